"""Making and changing a pack of the user's own from inside the game, with no source folder."""

import re
import unicodedata
from collections.abc import Container, Iterable
from pathlib import Path
from typing import Literal

from msgspec.structs import replace

from game.campaign.files import campaign_body, require_campaign
from game.campaign.schema import Campaign
from game.content import packs
from game.content.catalogues import load_catalogue
from game.content.ids import free_id, id_from
from game.content.levels import level_body, require_level
from game.content.offered import on_offer, with_inner_parts
from game.content.packs import About, Pack
from game.content.pictures import added, brought
from game.content.storage import PathLike
from game.engine.errors import LevelError
from game.engine.language import _
from game.engine.picture_names import names_in
from game.engine.schema import Level, Named, Picture
from game.packs import library
from game.packs.checks import is_reserved
from game.packs.kinds import kind_of
from game.packs.source import Built, sharing_pictures, with_file, with_parts

IfTaken = Literal["ask", "replace", "keep both"]
"""What to do if a pack has something else of the same id. "ask" raises `WouldLoseWork`."""


def own_pack(name: str) -> About:
    """Says which pack a name stands for: the user's own of that name, or else a new one."""
    theirs = {each for each in packs.installed_files() if not library.is_own(each)}
    wanted = id_from(name, marked=is_reserved(id_from(name)))
    return About(id=free_id(wanted, theirs), name=name.encode(errors="replace").decode()[:200])


def file_stem(about: About) -> str:
    """The pack's name as any system can take it in a file's name, or else its id."""
    stem = "-".join(re.findall(r"\w+", unicodedata.normalize("NFC", about.label)))[:60]
    return about.id if stem.lower() in ("", about.id) or is_reserved(id_from(stem)) else stem


def import_sheet(path: PathLike) -> Built:
    """Adds the parts in a workbook or CSV file to a pack that is named after it.

    A part replaces the one with its id. Those that the file does not have stay.
    """
    path = Path(path)
    with library.changing():
        old = _current(own_pack(path.stem))
        new, notes = with_file(old, path)
        return Built(_keep(_refitted(old, new)), notes)


def save_part(into: About, part: Named, pictures: Iterable[Picture] = ()) -> Pack:
    """Adds a part, a machine or a character, or replaces the one with its id.

    `pictures` has any that it names. The parts fitted to it are added too if their ids are new.
    """
    with library.changing():
        old = _current(into)
        kept, part = brought(old.pictures, part, (*old.pictures, *pictures))
        new = old._replace(pictures=kept)
        for inner in _inner_parts(part):
            if not _is_known(inner, new):
                new = with_parts(new, kind_of(inner), [bare(inner)])
        new = with_parts(new, kind_of(part), [bare(part)])
        return _keep(_refitted(old, new))


def save_made_part(
    part: Named, pictures: Iterable[Picture], into: About, if_taken: IfTaken
) -> Pack:
    """Saves a part from the editor. A changed built-in one gets a new id, from its name."""
    kind = kind_of(part)
    built_in = {each.id for each in getattr(load_catalogue(kind.game.ruleset), kind.section)}
    name = free_id(id_from(part.label), built_in) if part.id in built_in else part.id
    held = {each.id: each for each in _current(into).section(kind.game.ruleset.name, kind.section)}
    if name in held and held[name] != bare(replace(part, id=name)):
        name = _settled(name, {*held, *built_in}, if_taken)
    return save_part(into, replace(part, id=name), pictures)


def save_playable(stem: str, playable: Level | Campaign, into: About, if_taken: IfTaken) -> Pack:
    """Adds a level or a campaign, under a name that is made from `stem`."""
    name = id_from(stem, marked=is_reserved(id_from(stem)))
    with library.changing():
        pack = _current(into)
        same: bool
        if isinstance(playable, Level):
            field, held, body = "levels", pack.levels, level_body(playable)
            same = name in held and require_level(name, pack.whole(held[name])) == playable
        else:
            field, held, body = "campaigns", pack.campaigns, campaign_body(playable)
            same = name in held and require_campaign(name, pack.whole(held[name])) == playable
        if name in held and not same:
            name = _settled(name, held, if_taken)
        bodies = {**held, name: sharing_pictures(body, pack)}
        return _keep(
            pack._replace(levels=bodies) if field == "levels" else pack._replace(campaigns=bodies)
        )


def _settled(name: str, taken: Container[str], if_taken: IfTaken) -> str:
    if if_taken == "ask":
        raise library.WouldLoseWork(name, _("the pack has another of this id"))
    return name if if_taken == "replace" else free_id(name, taken)


def remove_playable(pack_id: str, name: str, is_campaign: bool) -> Pack:
    with library.changing():
        pack = packs.installed_pack(pack_id)
        held = pack.campaigns if is_campaign else pack.levels
        rest = {each: body for each, body in held.items() if each != name}
        return _keep(pack._replace(campaigns=rest) if is_campaign else pack._replace(levels=rest))


def remove_picture(pack_id: str, name: str) -> Pack:
    """Levels and campaigns that show it get their own copies. Refused if a part shows it."""
    with library.changing():
        old = packs.installed_pack(pack_id)
        for _place, part in old.every_part():
            if any(named == name for _path, named in names_in(part)):
                raise LevelError(name, _("“{name}” still uses it").format(name=part.label))
        new = old._replace(pictures=tuple(each for each in old.pictures if each.id != name))
        levels, campaigns = (
            {each: sharing_pictures(old.whole(body), new) for each, body in held.items()}
            for held in (old.levels, old.campaigns)
        )
        return _keep(new._replace(levels=levels, campaigns=campaigns))


def remove_part(pack_id: str, part: Named) -> Pack:
    """Takes out the pack's part with that type and id. Machines that have it keep their copies."""
    with library.changing():
        return _keep(with_parts(packs.installed_pack(pack_id), kind_of(part), [], without=part.id))


def save_picture(into: About, picture: Picture) -> str:
    """Adds a picture, and returns the id that it has in the pack."""
    with library.changing():
        pack = _current(into)
        pictures, name = added(pack.pictures, picture)
        _keep(pack._replace(pictures=pictures))
        return name


def _current(about: About) -> Pack:
    return packs.installed_pack(about.id) if about.id in packs.installed_files() else Pack(about)


def _keep(pack: Pack) -> Pack:
    library.store(pack, own=True)
    return pack


def _inner_parts(whole: Named) -> list[Named]:
    found: list[Named] = []

    def collect(part: Named) -> Named:
        found.append(part)
        return part

    with_inner_parts(whole, collect)
    return found


def _is_known(part: Named, pack: Pack) -> bool:
    kind = kind_of(part)
    ruleset = kind.game.ruleset
    catalogues = (load_catalogue(ruleset), on_offer(ruleset).catalogue)
    known = (
        *(getattr(c, kind.section) for c in catalogues),
        pack.section(ruleset.name, kind.section),
    )
    return any(each.id == part.id for section in known for each in section)


def fitted_to(part: Named) -> dict[str, Named]:
    """What is fitted to a single part, as a prefix is to a weapon. A whole machine gives none."""
    columns = kind_of(part).columns.values()
    if any(each.holds == "picture" for each in columns):
        return {}
    fields = (each.field for each in columns if each.holds == "part")
    return {name: getattr(part, name) for name in fields if getattr(part, name)}


def bare(part: Named) -> Named:
    """A part as it is sold, with nothing fitted to it."""
    return replace(part, **dict.fromkeys(fitted_to(part)))


def _refitted(old: Pack, new: Pack) -> Pack:
    """Gives the pack's machines and characters its changed parts, where they can still be built."""
    before = {(type(part), part.id): part for _place, part in old.every_part()}
    after = {(type(part), part.id): part for _place, part in new.every_part()}

    def updated(part: Named) -> Named:
        key = (type(part), part.id)
        if key in after and before.get(key) == bare(part):
            return replace(after[key], **fitted_to(part))
        return part

    for whole in after.values():
        kind, changed = kind_of(whole), with_inner_parts(whole, updated)
        if changed != whole and not any(kind.game.problems(changed)):
            new = with_parts(new, kind, [changed])
    return new
