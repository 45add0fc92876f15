"""The level choice."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from game.client import theme
from game.client.app import App
from game.client.battle.sortie import PERSON, USUAL_SEATS, Sortie
from game.client.screens import SCREENS, battle_scene
from game.client.sprites import backdrop
from game.client.ui.canvas import Canvas
from game.client.ui.controls import Button, Stepper
from game.client.ui.gauges import Picture
from game.client.ui.label import Label, note
from game.client.ui.scene import Scene
from game.client.ui.scroll import Position, Scroll
from game.client.ui.widget import Column, Panel, Row, Widget, spacer
from game.engine.errors import LevelError
from game.engine.events import Side
from game.engine.language import N_, _
from game.engine.schema import Level, localised
from game.files.levels import load_level, shipped_levels, user_levels
from game.rulesets import ruleset_of

_SEAT_NAMES = {
    PERSON: N_("Person"),
    "random": N_("Easy bot"),
    "greedy": N_("Normal bot"),
    "search": N_("Hard bot"),
}


class _Entry(NamedTuple):
    key: str
    path: Path
    level: Level | LevelError


def _entries(guided: bool) -> Iterator[_Entry]:
    firsts = [screen.first_battle for screen in SCREENS.values()]
    shipped = [path for name, path in shipped_levels().items() if (name in firsts) == guided]
    for prefix, paths in (("level", shipped), ("own", [] if guided else user_levels())):
        for path in paths:
            try:
                yield _Entry(f"{prefix}-{path.stem}", path, load_level(path))
            except LevelError as error:
                yield _Entry(f"{prefix}-{path.stem}", path, error)


def _in_ruleset_order(entry: _Entry) -> int:
    if isinstance(entry.level, LevelError):
        return len(SCREENS)
    return list(SCREENS).index(ruleset_of(entry.level).name)


class LevelChoice(Scene):
    def __init__(self, app: App, guided: bool = False) -> None:
        super().__init__(app)
        self._guided = guided
        self._entries = sorted(_entries(guided), key=_in_ruleset_order)
        self._chosen = self._entries[0]
        self._seats = dict(USUAL_SEATS)
        self._list, self._briefing = Position(), Position()

    def build(self) -> Widget:
        levels = Column([self._button(entry) for entry in self._entries])
        back = Button(_("Back"), self.back, hotkey=self.hotkey("back"), key="back", height=44)
        body = [
            Label(_("Learn to play") if self._guided else _("Choose a battle"), 30, bold=True),
            Row(
                [Column([Scroll(levels, self._list, grow=1), back], width=340), self._details()],
                14,
                grow=1,
            ),
        ]
        middle = Row([spacer(), Column(body, gap=10, width=1160), spacer()], height=664)
        return Column([spacer(), middle, spacer()], gap=0)

    def _button(self, entry: _Entry) -> Widget:
        if isinstance(entry.level, LevelError):
            title, detail = entry.path.name, _("Cannot be opened")
        else:
            title, detail = (
                localised(entry.level.name),
                _(SCREENS[ruleset_of(entry.level).name].title),
            )
        return Button(
            title or entry.path.stem,
            partial(self._pick, entry),
            detail,
            selected=entry is self._chosen,
            size=17,
            key=entry.key,
            height=58,
        )

    def _details(self) -> Widget:
        level = self._chosen.level
        if isinstance(level, LevelError):
            return Panel([Label(str(level), 15, theme.AMBER, lines=20)], pad=(20, 16), grow=1)
        ruleset = ruleset_of(level)
        screen = SCREENS[ruleset.name]
        seats = {name: _(words) for name, words in _SEAT_NAMES.items()}
        sides = {"player": _("Players"), "enemy": _("Enemy (GM)")}
        choices: list[Widget] = [
            Stepper(
                sides[side], seats, self._seats[side], partial(self._seat, side), f"seat-{side}"
            )
            for side in (() if self._guided else ruleset.seats)
        ]
        for choice in choices:
            choice.width = 300
        start = Button(_("Start"), self._start, selected=True, size=18, key="start", width=150)
        story = [
            note(localised(level.briefing), theme.TEXT, 15),
            note(screen.summary(level), size=14),
        ]
        return Panel(
            [
                Picture(partial(screen.poster, level), height=280),
                Label(localised(level.name), 24, theme.PLAYER, True),
                Scroll(Column(story, gap=8), self._briefing, key="briefing", grow=1),
                Row([*choices, spacer(), start], height=44),
            ],
            gap=8,
            pad=(16, 16),
            grow=1,
        )

    def command(self, name: str) -> None:
        super().command(name)
        # Tab must be able to pass the rest of the list on its way to this level's seats.
        if name in ("up", "down"):
            self._show(next((e for e in self._entries if e.key == self.focus), self._chosen))

    def _show(self, entry: _Entry) -> None:
        if entry is not self._chosen:
            self._chosen, self._briefing = entry, Position()
            self.refresh()

    def _pick(self, entry: _Entry) -> None:
        """The first click shows a level, and the second starts it."""
        if entry is self._chosen:
            self._start()
        self._show(entry)

    def _seat(self, side: Side, name: str) -> None:
        self._seats[side] = name
        self.refresh()

    def _start(self) -> None:
        if isinstance(level := self._chosen.level, Level):
            seed = SCREENS[ruleset_of(level).name].first_seed if self._guided else None
            sortie = Sortie(level, dict(self._seats), seed, self._guided)
            self.app.push(battle_scene(self.app, sortie))

    def draw_behind(self, canvas: Canvas) -> None:
        canvas.surface.blit(backdrop("ring", canvas.rect.size))
