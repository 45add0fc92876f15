import pytest

import game
from game.content.levels import save_level, shipped_levels
from game.content.storage import user_folder

TOWER = """\
ruleset = "avandner"
name = { en = "The Watchtower", ja = "見張り塔" }
sectors = 8
party = ["aurora", { base = "sakuya", weapons = [{ base = "chain-gun", shots = 9 }] }]

[enemy]
name = "Watchtower"
sphere = 90
per_player = true

[[enemy.loops]]
id = "main"

[[enemy.loops.doctrines]]
id = "east"
effects = [{ effect = "area-attack", area = "1-4 in", shots = 8, target = 6, multiplier = 5 }]
"""


@pytest.fixture
def typed(tmp_path):
    def write(content=TOWER):
        path = tmp_path / "tower.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


def test_list_prints_a_level_a_line_name_first(boostline):
    ran = boostline("level", "list")
    rows = [line.split(maxsplit=2) for line in ran.out.splitlines()]
    assert (ran.status, [row[0] for row in rows]) == (0, list(shipped_levels()))
    assert ["fortress", "avandner", "The Fortress"] in rows


def test_list_shows_your_own_levels_and_passes_over_a_broken_one(boostline, typed):
    mine, broken = (user_folder("levels") / f"{name}.msgpack" for name in ("mine", "broken"))
    save_level(game.load_level(typed()), mine)
    broken.touch()
    ran = boostline("level", "list")
    assert ran.out.splitlines()[-1] == f"{mine}  avandner  The Watchtower"
    assert (ran.status, ran.err) == (0, f"boostline: {broken}: the file is empty\n")


def test_a_title_cannot_steer_the_terminal(boostline, typed):
    level = game.load_level(typed(TOWER.replace("The Watchtower", r"a\u001b[2J\nb")))
    save_level(level, user_folder("levels") / "mine.msgpack")
    assert boostline("level", "list").out.splitlines()[-1].endswith(r"a\x1b[2J\nb")


def test_check_passes_every_shipped_level(boostline):
    ran = boostline("level", "check", *shipped_levels())
    assert ran == (0, "".join(f"{name}: ok\n" for name in shipped_levels()), "")


def test_check_lists_every_problem_and_goes_on_to_the_next_file(boostline, typed):
    path = typed(TOWER.replace("1-4 in", "1-9 in").replace("sphere = 90", "sphere = 0"))
    ran = boostline("level", "check", path, "fortress")
    assert (ran.status, ran.out) == (2, "fortress: ok\n")
    assert [line.removeprefix(f"boostline: {path}: ") for line in ran.err.splitlines()] == [
        "enemy.sphere: 0 is out of range; use 1 to 99999",
        "enemy.loops.1.doctrines.1.effects.1.area: there is no sector 9; use 1 to 8",
    ]


@pytest.mark.sweep(short=4)
@pytest.mark.parametrize("name", shipped_levels())
def test_export_then_import_gives_the_same_bytes(boostline, name, tmp_path):
    typed, packed = tmp_path / "out.toml", tmp_path / "out.msgpack"
    assert boostline("level", "export", name, typed) == (0, "", "")
    assert boostline("level", "import", typed, packed) == (0, "", "")
    assert packed.read_bytes() == shipped_levels()[name].read_bytes()


def test_import_spells_out_the_catalogue_with_its_changes(boostline, typed, tmp_path):
    boostline("level", "import", typed(), tmp_path / "out.msgpack")
    aurora, sakuya = game.load_level(tmp_path / "out.msgpack").party
    assert (aurora.frame.id, sakuya.frame.id) == ("kestrel", "condor")
    assert [(each.id, each.shots, each.target) for each in sakuya.weapons] == [("chain-gun", 9, 5)]


def test_changes_reach_into_the_parts_that_a_catalogue_entry_names(typed):
    changes = "frame.speed = 5, weapons.rail-lance.shots = 3, weapons.1.range = 0"
    level = game.load_level(typed(TOWER.replace('"aurora"', f'{{ base = "aurora", {changes} }}')))
    frame, (rifle, lance, _blade) = level.party[0].frame, level.party[0].weapons
    assert (frame.id, frame.speed, frame.thrust) == ("kestrel", 5, 3)
    assert (rifle.shots, rifle.range, lance.shots, lance.range) == (4, 0, 3, 1)


def test_a_part_with_its_own_id_inherits_nothing(typed):
    frame = (
        'id = "mine", class = "heavy", sphere = 9, energy = 1, output = 1, speed = 1, thrust = 1'
    )
    text = TOWER.replace('"aurora"', f'{{ base = "aurora", frame = {{ {frame} }} }}')
    assert game.load_level(typed(text)).party[0].frame.label == "mine"


@pytest.mark.parametrize(
    "content", [TOWER.encode("utf-8-sig"), TOWER.replace("\n", "\r\n"), TOWER.rstrip()]
)
def test_a_file_as_editors_save_it_is_the_same_level(typed, content):
    assert game.load_level(typed(content)) == game.load_level(typed())


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "the file is empty"),
        (TOWER[:-30], "not valid TOML"),
        (TOWER[: TOWER.index("[enemy]")], "enemy: it is missing"),
        (b"\x89PNG\r\n\x1a\n", "not UTF-8"),
        (TOWER.encode("utf-16"), "save it again as UTF-8"),
        ('name = "plain"'.encode("utf-16-le"), "save it again as UTF-8"),
        (TOWER.encode("euc-jp"), "save it again as UTF-8"),
        (TOWER.encode("shift-jis"), "save it again as UTF-8"),
        ('[project]\nname = "other"', "ruleset: it is missing"),
        ("version = 3\n" + TOWER, "version 3"),
        (f"```toml\n{TOWER}```", "line 1, column 1): '`'"),
        (TOWER.replace("sectors = ", "sectors =\u3000"), "IDEOGRAPHIC SPACE"),
        (TOWER.replace("\n", "\r\n").replace('"main"', "“main”"), "LEFT DOUBLE QUOTATION MARK"),
        (TOWER.replace("= 8\n", '= "8"\n'), "sectors: '8' is text; write it without quotes"),
        (TOWER.replace("90", '"90"'), "enemy.sphere: '90' is text; write it without quotes"),
        (TOWER.replace("true", '"true"'), "per_player: 'true' is text; write it without quotes"),
        (TOWER.replace("90", '"lots"'), "enemy.sphere: 'lots' does not fit; write a whole number"),
        (TOWER.replace("sectors", "sector"), "did you mean 'sectors'?"),
        (TOWER.replace("aurora", "Aurora"), "party.1: 'Aurora' is unknown; did you mean 'aurora'?"),
        ("a = " + "[" * 5000, "nested deeper than the limit"),
        (b"#" * (2**20 + 1), "larger than the limit of 1 MB"),
    ],
    ids=lambda value: repr(value)[-24:],
)
def test_import_names_the_cause_and_keeps_the_old_file(boostline, typed, tmp_path, content, cause):
    out, path = tmp_path / "out.msgpack", typed(content)
    out.write_bytes(b"the old one")
    message = boostline("level", "import", path, out).refusal()
    assert message.startswith(f"boostline: {path}: ") and cause in message
    assert out.read_bytes() == b"the old one"


def test_a_missing_source_is_named(boostline, tmp_path):
    for command, source, out in (
        ("import", "a.toml", "b.msgpack"),
        ("export", "a.msgpack", "b.toml"),
    ):
        message = boostline("level", command, tmp_path / source, tmp_path / out).refusal()
        assert f"{source}: there is no such file" in message
    assert list(tmp_path.iterdir()) == []


def test_a_slip_cannot_overwrite_the_source(boostline, typed):
    path = typed()
    assert "must end in .msgpack" in boostline("level", "import", path, path).refusal()
    assert path.read_bytes() == TOWER.encode()


def test_a_target_that_cannot_be_written_is_named(boostline, typed):
    out = typed() / "out.toml"
    assert f"{out}: it cannot be written" in boostline("level", "export", "fortress", out).refusal()
