"""Pictures are imported clean, live once in what is stored, and stay out of the rules' way."""

import io
import pickle
import random

import msgpack
import pytest
from msgspec.structs import replace
from PIL import Image, ImageCms, PngImagePlugin

import game
from game.bots import thinker
from game.campaign import machine_files
from game.campaign.catalogue import cast_catalogue
from game.campaign.files import export_campaign, load_campaign, save_campaign
from game.campaign.games import begin_career
from game.campaign.stored import career_table, require_career
from game.content import size_limits
from game.content.levels import export_level, save_level
from game.content.picture_files import Crop, import_picture, pixels_of, preview
from game.table.saves import Save, SavedBattle, packed_save
from tests.packs.sample import BLUE, CLEAR, RED, drawing, put, saved
from tools.matches.batch import Batch, play_batch
from tools.matches.pool import LocalPool

UNITS = [
    {"id": "a", "side": "player", "cell": 2, "machine": {"base": "trooper", "picture": "hero"}},
    {"id": "b", "side": "enemy", "cell": 9, "machine": "rifle-sov", "portrait": "art/face.png"},
]
LEVEL = {
    "ruleset": "cast",
    "name": "Pictured",
    "backdrop_picture": "art/face.png",
    "pictures": [{"id": "hero", "file": "a.png", "scale": 2, "facing": "left"}],
    "units": UNITS,
}


def grid(picture):
    size, rgba = pixels_of(picture)
    return [
        [tuple(rgba[n : n + 4]) for n in range(row * size[0] * 4, (row + 1) * size[0] * 4, 4)]
        for row in range(size[1])
    ]


@pytest.fixture
def typed(tmp_path):
    put(tmp_path / "a.png", saved(drawing()))
    put(tmp_path / "art/face.png", saved(drawing(size=(3, 3))))
    return put(tmp_path / "level.toml", LEVEL)


def test_a_drawing_keeps_its_pixels_and_transparency_and_is_cropped(tmp_path):
    path = put(tmp_path / "My Mech.png", saved(drawing()))
    whole = import_picture(path, scale=2, facing="left")
    assert (whole.id, whole.scale, whole.facing) == ("my-mech", 2, "left")
    assert grid(whole) == [[BLUE, RED, RED, RED], [RED, RED, RED, CLEAR]]
    assert grid(import_picture(path, crop=Crop(2, 1, 2, 1))) == [[RED, CLEAR]]
    with pytest.raises(game.LevelError, match="does not lie inside its 4 × 2"):
        import_picture(path, crop=Crop(2, 1, 3, 1))


@pytest.mark.parametrize(
    ("orientation", "size", "blue"),
    [
        *((1, (4, 2), (0, 0)), (2, (4, 2), (3, 0)), (3, (4, 2), (3, 1)), (4, (4, 2), (0, 1))),
        *((5, (2, 4), (0, 0)), (6, (2, 4), (1, 0)), (7, (2, 4), (1, 3)), (8, (2, 4), (0, 3))),
    ],
)
def test_a_photograph_is_turned_upright(orientation, size, blue, tmp_path):
    (exif := Image.Exif())[0x0112] = orientation
    path = put(tmp_path / "x.png", saved(drawing(), exif=exif))
    assert preview(path).full_size == size
    assert grid(import_picture(path))[blue[1]][blue[0]] == BLUE


@pytest.mark.parametrize("form", ["JPEG", "PNG", "WEBP"])
def test_metadata_is_dropped(form, tmp_path):
    (exif := Image.Exif())[0x013B] = "SECRET artist"
    exif.get_ifd(0x8825)[1] = "SECRET place"
    (text := PngImagePlugin.PngInfo()).add_text("Comment", "SECRET")
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    options = {"exif": exif, "xmp": b"SECRET", "icc_profile": profile, "comment": "SECRET"}
    content = saved(Image.new("RGB", (40, 20), "red"), form, pnginfo=text, **options)
    picture = import_picture(put(tmp_path / "x.jpg", content))
    assert b"SECRET" in content and b"SECRET" not in picture.content
    assert not {"exif", "xmp", "icc_profile"} & set(Image.open(io.BytesIO(picture.content)).info)
    assert grid(picture)[5][5] == pytest.approx(RED, abs=6)


@pytest.mark.parametrize(
    ("mode", "colour", "form", "grey"),
    [("I;16", 128 * 257, "PNG", 128), ("L", 90, "JPEG", 90), ("CMYK", (0, 0, 0, 55), "JPEG", 200)],
)
def test_other_colour_modes_keep_their_brightness(mode, colour, form, grey, tmp_path):
    path = put(tmp_path / "x.png", saved(Image.new(mode, (8, 8), colour), form))
    assert grid(import_picture(path))[0][0] == pytest.approx((grey, grey, grey, 255), abs=3)


def test_a_large_picture_is_shrunk_and_another_format_refused(tmp_path):
    wide = import_picture(put(tmp_path / "x.png", saved(Image.new("RGB", (4096, 64)))))
    assert pixels_of(wide).size == (2048, 32)
    for content in (saved(drawing(), "GIF"), b"<svg/>"):
        with pytest.raises(game.LevelError, match="not a PNG, JPEG or WebP"):
            import_picture(put(tmp_path / "y.png", content))


def test_export_and_import_give_the_same_bytes_and_replace_no_file(typed, tmp_path):
    level = game.load_level(typed)
    assert [(each.id, each.scale) for each in level.pictures] == [("hero", 2), ("face", 1)]
    assert (level.backdrop_picture, level.units[1].portrait) == ("face", "face")
    other = put(tmp_path / "out/x-pictures/hero_1.webp", b"someone's work")
    export_level(level, tmp_path / "out/x.toml")
    save_level(level, tmp_path / "1.msgpack")
    save_level(game.load_level(tmp_path / "out/x.toml"), tmp_path / "2.msgpack")
    assert (tmp_path / "1.msgpack").read_bytes() == (tmp_path / "2.msgpack").read_bytes()
    assert other.read_bytes() == b"someone's work"


def test_saves_and_replays_hold_each_picture_once(typed, tmp_path):
    level = game.load_level(typed)
    record = game.record_battle(level, 1)
    game.save_battle(record.battle, tmp_path / "save")
    game.save_replay(record, tmp_path / "replay")
    assert game.load_battle(tmp_path / "save").level == level
    assert game.load_replay(tmp_path / "replay").level == level
    for name in ("save", "replay"):
        assert [(tmp_path / name).read_bytes().count(p.content) for p in level.pictures] == [1, 1]


def test_a_boss_and_a_character_have_pictures(tmp_path):
    export_level(game.load_level("fortress"), path := tmp_path / "x.toml")
    put(tmp_path / "a.png", saved(drawing()))
    text = path.read_text(encoding="utf-8").replace("[enemy]\n", '[enemy]\npicture = "a.png"\n')
    level = game.load_level(
        put(path, text.replace("[[party]]\n", '[[party]]\nportrait = "a.png"\n'))
    )
    assert (level.enemy.picture, level.party[0].portrait, len(level.pictures)) == ("a", "a", 1)


@pytest.mark.parametrize("name", ["../a.png", "..\\a.png", "C:\\a.png", "link.png", "{absolute}"])
def test_a_typed_level_reads_no_picture_outside_its_folder(name, typed, tmp_path):
    named = name.format(absolute=tmp_path / "a.png")
    path = put(tmp_path / "art/x.toml", LEVEL | {"pictures": [{"id": "hero", "file": named}]})
    (tmp_path / "art/link.png").symlink_to(tmp_path / "a.png")
    with pytest.raises(game.LevelError, match=r"pictures\.1: .* not a file in this file's folder"):
        game.load_level(path)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: saved(drawing()), "not a still WebP"),
        (lambda: saved(drawing(), "WEBP", xmp=b"where I live"), "not a still WebP"),
        (lambda: saved(drawing(), "WEBP") + b"more", "not a still WebP"),
        (lambda: saved(drawing(), "WEBP", save_all=True, append_images=[drawing(BLUE)]), "still"),
        (lambda: saved(drawing(size=(2049, 2)), "WEBP"), "2049 × 2 pixels"),
        (lambda: saved(drawing(size=(2, 2049)), "WEBP", lossless=True), "2 × 2049 pixels"),
        (lambda: bytes(2**20 + 1), "limit of 1 MB"),
    ],
)
def test_a_strangers_picture_is_refused_undecoded(content, cause, typed, tmp_path, monkeypatch):
    save_level(game.load_level(typed), path := tmp_path / "x.msgpack")
    stored = msgpack.unpackb(path.read_bytes())
    stored["pictures"][0]["content"] = content()
    monkeypatch.delattr(Image, "open")
    with pytest.raises(game.LevelError, match=rf"pictures\.1\.content: .*{cause}"):
        game.load_level(put(path, msgpack.packb(stored)))


def test_a_name_without_its_picture_is_refused(typed, tmp_path):
    level = game.load_level(typed)
    save_level(replace(level, pictures=level.pictures[1:]), tmp_path / "x.msgpack")
    with pytest.raises(game.LevelError, match=r"units\.1\.machine\.picture: 'hero' is unknown"):
        game.load_level(tmp_path / "x.msgpack")


def test_a_campaign_holds_its_levels_pictures_once(typed, tmp_path):
    put(tmp_path / "b.png", saved(drawing(size=(5, 5))))
    other = LEVEL | {"pictures": [{"id": "hero", "file": "b.png"}], "backdrop_picture": "hero"}
    missions = [{"level": "level.toml"}, {"level": other}, {"level": "level.toml"}]
    machine = {"base": "trooper", "picture": "art/face.png"}
    body = {"name": "x", "machine": machine, "missions": missions}
    campaign = load_campaign(put(tmp_path / "campaign.toml", body))
    assert [each.id for each in campaign.pictures] == ["face", "hero", "hero-2"]
    assert campaign.missions[1].level.backdrop_picture == "hero-2"
    career = require_career("", career_table(begin_career(campaign)))
    assert career.level().pictures == campaign.pictures[:1]
    export_campaign(campaign, tmp_path / "out/x.toml")
    save_campaign(load_campaign(tmp_path / "out/x.toml"), tmp_path / "x.msgpack")
    assert load_campaign(tmp_path / "x.msgpack") == campaign


def test_a_saved_machine_keeps_its_picture(typed):
    level = game.load_level(typed)
    machine = machine_files.save_machine(level.units[0].machine, "Mine", level.pictures)
    assert machine_files.saved_machines() == [machine]
    assert machine_files.saved_pictures(machine) == level.pictures[:1]
    bare = machine_files.save_machine(replace(cast_catalogue().machines[0], picture="gone"), "Bare")
    assert bare.picture is None


def test_pictures_do_not_make_an_autosave_count_its_values(tmp_path, monkeypatch):
    noise = Image.frombytes("RGB", (500, 500), random.Random(1).randbytes(750_000))
    picture = import_picture(put(tmp_path / "x.png", saved(noise, compress_level=0)))
    level = replace(game.load_level("duel"), pictures=(picture, replace(picture, id="y")))
    monkeypatch.delattr(size_limits, "check_packed")
    save = Save("", SavedBattle(game.record_battle(level, 1), {}, {}))
    assert len(packed_save(save, "x")) > size_limits.MOST_PACKED_VALUES


def test_no_picture_goes_to_a_worker(typed, monkeypatch):
    level, sent, dumps = game.load_level(typed), [], pickle.dumps
    monkeypatch.setattr(pickle, "dumps", lambda value: sent.append(dumps(value)) or sent[-1])
    batch = Batch(level, {"player": "random", "enemy": "random"}, 2, 1)
    with LocalPool(1) as pool:
        assert list(pool.play(batch)) == list(play_batch(batch))
    bot = thinker.Thinker("greedy", 1)
    bot.consult(game.start_battle(level, 1))
    bot.close()
    assert sum(b"Pictured" in each for each in sent) >= 2
    assert not any(each.content in b"".join(sent) for each in level.pictures)
