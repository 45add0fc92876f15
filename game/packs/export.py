"""Writing a source folder: that of an existing pack, or a template for a new one."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from game.campaign.files import CAMPAIGN, MOST_TOML_BYTES, campaign_body
from game.content import storage
from game.content.catalogues import load_catalogue
from game.content.fields import plain
from game.content.ids import id_from
from game.content.levels import LEVEL, level_body
from game.content.packs import About, Pack
from game.content.picture_files import write_pictures
from game.content.pictures import Pictures
from game.content.storage import Fields, PathLike
from game.content.toml_files import write_toml
from game.engine.errors import LevelError
from game.engine.language import _
from game.engine.schema import Named, localised
from game.packs.checks import checked, is_reserved
from game.packs.kinds import Kind, every_kind
from game.packs.sheet_writing import workbook
from game.packs.sheets import Findings, workbook_sheets
from game.packs.source import MANIFEST, MOST_TYPED_BYTES, TYPED_PARTS, with_parts, with_sheets
from game.packs.workbooks import Workbook

WORKBOOK = "parts.xlsx"
_EXAMPLES = 2


def new_source(folder: PathLike) -> None:
    """Makes a folder that builds as it is, with a sheet of examples for each kind of part."""
    folder = _empty(folder)
    name = folder.resolve().name or "pack"
    pack_id = id_from(name, marked=is_reserved(id_from(name)))
    # A name that the disk gives may not be valid Unicode.
    about = About(id=pack_id, name=name.encode(errors="replace").decode(), version="1")
    write_toml(folder / MANIFEST, plain(about))
    storage.write_bytes(folder / WORKBOOK, workbook((k, _examples(k)) for k in every_kind()))
    with storage.writing(folder):
        for each in ("pictures", "levels", "campaigns"):
            (folder / each).mkdir()


def _examples(kind: Kind) -> list[Named]:
    return [
        replace(
            part,
            id=f"example-{part.id}",
            name=_("Example {name}").format(name=part.label),
            description=localised(part.description),
        )
        for part in getattr(load_catalogue(kind.game.ruleset), kind.section)[:_EXAMPLES]
    ]


def export_source(pack: Pack, folder: PathLike) -> None:
    """Writes a new folder that builds to the same pack."""
    folder = _empty(folder)
    playable = checked(pack.about.id, pack)
    _write_parts(pack, folder)
    for name, level in playable.levels.items():
        path = folder / "levels" / f"{name}.toml"
        write_toml(path, LEVEL.stamp(_typed(level_body(level), level.pictures, pack, path)))
    for name, campaign in playable.campaigns.items():
        path = folder / "campaigns" / f"{name}.toml"
        body = _typed(campaign_body(campaign), campaign.pictures, pack, path)
        write_toml(path, CAMPAIGN.stamp(body), MOST_TOML_BYTES)
    # Written last, so that a folder that was left unfinished does not build.
    listed = write_pictures(pack.pictures, folder / MANIFEST, "pictures")
    write_toml(folder / MANIFEST, plain(pack.about) | ({"pictures": listed} if listed else {}))


def _typed(body: Fields, pictures: Pictures, pack: Pack, path: Path) -> Fields:
    entries = [
        each.id
        if each in pack.pictures
        else write_pictures((each,), path, f"{path.stem}-pictures")[0]
        for each in pictures
    ]
    return body | {"pictures": entries}


def _write_parts(pack: Pack, folder: Path) -> None:
    """A kind goes to the workbook if its sheet reads back the same, and otherwise to TOML."""
    in_sheets: list[tuple[Kind, Sequence[Named]]] = []
    typed: dict[str, Fields] = {}
    so_far = pack._replace(parts={})
    for kind in every_kind():
        parts = pack.section(kind.game.ruleset.name, kind.section)
        before, so_far = so_far, with_parts(so_far, kind, parts)
        fits = not parts or _read_back(before, kind, parts) == so_far
        in_sheets.append((kind, parts if fits else ()))
        if not fits:
            typed.setdefault(kind.game.ruleset.name, {})[kind.section] = plain(parts)
    storage.write_bytes(folder / WORKBOOK, workbook(in_sheets))
    if typed:
        write_toml(folder / TYPED_PARTS, typed, MOST_TYPED_BYTES)


def _read_back(pack: Pack, kind: Kind, parts: Sequence[Named]) -> Pack | None:
    found = Findings([], [])
    try:
        book = Workbook(WORKBOOK, workbook([(kind, parts)]))
        pack = with_sheets(pack, list(workbook_sheets(book, WORKBOOK, "", found)), found)
    except LevelError:
        return None
    return None if found.problems else pack


def _empty(folder: PathLike) -> Path:
    folder = Path(folder)
    with storage.writing(folder):
        if folder.exists() and any(not each.name.startswith(".") for each in folder.iterdir()):
            raise LevelError(folder, _("it already has files; give a new or an empty folder"))
    return folder
