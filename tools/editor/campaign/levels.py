"""A mission's level: picking it, making a new one, and editing it inside its campaign."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from game.campaign.games import GAMES, game_of
from game.campaign.schema import Campaign
from game.client.pack_marks import marked, pack_holding
from game.client.ui.chooser import Option
from game.client.ui.file_dialog import FileDialog, Wanted
from game.content.levels import load_level, shipped_levels, user_levels
from game.content.names import SUFFIXES
from game.content.pictures import with_pictures
from game.content.storage import user_folder
from game.engine.data import ASSETS
from game.engine.errors import FieldPath, LevelError
from game.engine.language import _
from game.engine.schema import Level, Translations, localised
from game.rulesets import ruleset_of
from tools.editor.context import Context
from tools.editor.draft import Draft
from tools.editor.identities import Identities
from tools.editor.paths import fields_of, get, put

CAMPAIGN_NAME = Translations(en="New campaign", ja="新しいキャンペーン")
MISSION_NAME = Translations(en="Mission", ja="ミッション")


def in_a_level(path: FieldPath) -> bool:
    return path[:1] == ("missions",) and path[2:3] == ("level",) and len(path) > 3


def _blank_level(ruleset: str, number: int) -> Level:
    name = Translations(en=f"{MISSION_NAME.en} {number}", ja=f"{MISSION_NAME.ja}{number}")
    return replace(load_level(ASSETS / "templates" / f"{ruleset}.toml"), name=name)


def blank_campaign(ruleset: str) -> Campaign:
    return GAMES[ruleset].new(CAMPAIGN_NAME, _blank_level(ruleset, 1))


def _brought(context: Context, level: Level) -> Level:
    """Returns the level as a mission holds it, with its pictures among the campaign's."""
    return replace(context.supply.bring(level, level.pictures), pictures=())


def level_options(context: Context, number: int, take: Callable[[Any], object]) -> list[Option]:
    """Returns an option for a new level, for a file, and for each level of the campaign's game."""
    app, ruleset = context.app, game_of(context.draft.level).ruleset

    def use(level: Level) -> None:
        take(_brought(context, level))

    def use_file(path: Path) -> None:
        if level := app.or_notify(partial(load_level, path), None):
            if ruleset_of(level) is ruleset:
                use(level)
            else:
                app.refuse(_("That level is of the other game"))

    dialog = FileDialog(app, Wanted(_("Open"), SUFFIXES), user_folder("levels"), None, use_file)
    options = [
        Option("-new", _("A new level"), lambda: use(_blank_level(ruleset.name, number))),
        Option("-file", _("From a file…"), partial(app.push, dialog)),
    ]
    own = {f"-own-{n}": path for n, path in enumerate(app.or_notify(user_levels, []))}
    for key, path in (own | shipped_levels()).items():
        try:
            level = load_level(path)
        except LevelError as error:
            options.append(Option(key, path.name, str, why_not=error.cause_first()))
            continue
        if ruleset_of(level) is ruleset:
            origin = pack_holding(path) or (_("Your levels") if key in own else None)
            title, detail = localised(level.name), marked(path.stem, origin)
            options.append(Option(key, title, partial(use, level), detail))
    return options


class MissionLevel:
    """A level that is open in an editor of its own. All its edits are one step of the campaign's.

    A field that both have, such as a party, is the campaign's there too.
    """

    def __init__(self, context: Context, path: FieldPath) -> None:
        self._context, self._path = context, path
        campaign = context.draft.level
        level = get(campaign, path)
        self._shared = [name for name in ("party",) if name in fields_of(type(campaign))]
        level = replace(level, **{name: getattr(campaign, name) for name in self._shared})
        self.opened = with_pictures(level, campaign.pictures)

    def store(self, draft: Draft) -> None:
        context, edited = self._context, draft.level != self.opened

        def change(campaign: Any) -> Any:
            if not edited:
                return campaign
            level = _brought(context, draft.level)
            after = replace(campaign, **{name: getattr(level, name) for name in self._shared})
            return context.supply.with_pictures(campaign, put(after, self._path, level))

        def track(identities: Identities) -> Identities:
            """Passes on which unit went where, since the campaign names some of them."""
            for stable, order in draft.identities.orders.items():
                if edited and len(stable) == 1:
                    path = stable if stable[0] in self._shared else (*self._path, *stable)
                    identities = identities.rearranged(path, [n if n >= 0 else None for n in order])
            return identities

        # The campaign is checked once, when its editor is in view again.
        context.draft.edit(change, self, replaces=True, track=track)
