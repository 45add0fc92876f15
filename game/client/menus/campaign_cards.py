"""The title screen's card for each shipped campaign. It reads only what a card shows."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

import msgspec

from game.client import theme
from game.client.sprites import sprite
from game.client.ui.gauges import Picture
from game.client.ui.label import Label
from game.client.ui.tiles import Tile
from game.client.ui.widget import Column, Row, Widget, spacer
from game.engine.data import LEVELS
from game.engine.language import _
from game.engine.schema import Text, localised
from game.engine.talk import shipped_portraits
from game.rulesets import RULESETS


class _Member(msgspec.Struct):
    id: str
    portrait: str | None = None


class Cover(msgspec.Struct):
    ruleset: str
    name: Text
    description: Text = ""
    portrait: str | None = None
    party: tuple[_Member, ...] = ()

    @property
    def face(self) -> str:
        names = (self.portrait, *(each.portrait or each.id for each in self.party))
        return next((each for each in names if each and each in shipped_portraits()), "pilot-1")


def shipped_covers() -> Iterator[tuple[Path, Cover]]:
    """One that cannot be read has none. The choice of campaigns says why."""
    for path in sorted((LEVELS / "campaigns").glob("*.msgpack")):
        with suppress(OSError, ValueError):
            if (cover := msgspec.msgpack.decode(path.read_bytes(), type=Cover)).ruleset in RULESETS:
                yield path, cover


def card(path: Path, cover: Cover, press: Callable[[], object]) -> Widget:
    game = _("{game} campaign").format(game=_(RULESETS[cover.ruleset].title))
    name, about = localised(cover.name), localised(cover.description)
    face = Picture(partial(sprite, f"portraits/{cover.face}", team=theme.PLAYER), width=76)
    words = [
        spacer(),
        Label(game, 13, theme.AMBER, True),
        Label(name, 20, bold=True, lines=2),
        spacer(),
    ]
    body = Row([face, Column(words, gap=0, grow=1)], gap=12)
    return Tile(name, press, body=body, key=f"card-{path.stem}", tooltip=about)
