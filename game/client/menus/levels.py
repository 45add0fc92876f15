"""The level choice: a skirmish on any level, or a guided first battle."""

from functools import partial

from game.campaign.records.schema import Best
from game.client import grades, theme
from game.client.app import App
from game.client.battle.screen import Skirmish
from game.client.menus import record_words
from game.client.menus.level_groups import LevelEntry, LevelGroup, guided_levels, level_groups
from game.client.menus.level_marks import LevelMarks
from game.client.pack_marks import marked, pack_holding
from game.client.screens import begin_battle, screen_of
from game.client.ui.controls import Button, Stepper, Switch, list_row, pager
from game.client.ui.gauges import Picture
from game.client.ui.label import Label, note
from game.client.ui.menu import Menu
from game.client.ui.scroll import Scroll
from game.client.ui.widget import Column, Panel, Row, Widget, grid, spacer
from game.content.kinds import is_typed
from game.engine.errors import LevelError
from game.engine.events import Side
from game.engine.language import N_, _
from game.engine.schema import Level, localised
from game.rulesets import RULESETS, ruleset_of
from game.table.entries import before_opening
from game.table.seats import (
    ALLIES,
    OFFERED_PLAYERS,
    PERSON,
    USUAL_SEATS,
    Seat,
    seat_for_each_pilot,
    seat_for_each_side,
)
from game.table.sortie import Sortie

_PAGE = 40
"""The most of one group that are listed at once, so that any number of levels stays quick."""


def _units_of(best: Best) -> str:
    return record_words.origin(best) if best.subject.origin == "own-units" else ""


def _mark(best: Best) -> str:
    """A win with other units than the level's own is in brackets."""
    return f"({record_words.result(best)})" if _units_of(best) else record_words.result(best)


class LevelChoice(Menu):
    heading = N_("Skirmish")

    def __init__(self, app: App, guided: bool = False) -> None:
        super().__init__(app)
        self._guided = guided
        self._groups = [] if guided else level_groups()
        self._entries = guided_levels() if guided else [e for s in self._groups for e in s.entries]
        self._chosen = self._entries[0]
        self._changed_levels: dict[LevelEntry, Level] = {}
        """The levels that have been given other machines."""
        self._seats = dict(USUAL_SEATS)
        self._gm = self._real_dice = False
        self._page = 0
        self._marks = LevelMarks(app)
        self.focus = self._chosen.key
        for group in self._groups:
            if group.fault:
                app.notify(str(group.fault), 10)

    @property
    def _level(self) -> Level | LevelError:
        return self._changed_levels.get(self._chosen, self._chosen.level)

    def build(self) -> Widget:
        self._marks.reread_if_changed()
        back = self.back_button(_("Back"), height=44)
        side: list[Widget] = [self.scrolling("list", Column(self._listing(), gap=4)), back]
        if self._groups:
            side.insert(0, Row([self._tab(group) for group in self._groups], gap=4, height=34))
        heading = Label(_("Learn to play") if self._guided else _(self.heading), 30, bold=True)
        return self.page(heading, [Column(side, width=340), self._details()], (1160, 684), gap=14)

    def _tab(self, group: LevelGroup) -> Widget:
        empty = str(group.fault or _("Levels that you save in the editor go here"))
        return Button(
            _(group.tab),
            partial(self._show_group, group),
            why_not=None if group.entries else empty,
            selected=self._chosen in group.entries,
            size=14,
            stacked=True,
            key=f"group-{group.key}",
            grow=1,
        )

    def _listing(self) -> list[Widget]:
        if self._guided:
            return [self._button(entry, 58) for entry in self._entries]
        rows: list[Widget] = []
        for group in self._groups:
            entries, own = group.entries, group.key == "yours"
            if entries:
                rows.append(Label(_(group.title), 13, theme.MUTED, True, height=26))
            if own:
                rows += pager(_("Levels"), len(entries), _PAGE, self._page, self._turn_page)
                entries = entries[self._page * _PAGE :][:_PAGE]
            rows += [self._button(entry, 48 if own else None) for entry in entries]
        return rows

    def _button(self, entry: LevelEntry, height: float | None) -> Widget:
        """A level's row. With a `height` it has room to name the level's game too."""
        game = _(RULESETS[entry.ruleset].title) if entry.ruleset else _("Cannot be opened")
        if is_typed(entry.path):
            game = f"{game} (TOML)"
        game = marked(game, pack_holding(entry.path))
        best = self._marks.best(entry)
        return list_row(
            entry.title,
            partial(self._show, entry),
            self._start,
            entry is self._chosen,
            detail=game if height else "",
            mark=best and (_mark(best), grades.COLOURS[best.grade]),
            size=17 if self._guided else 15,
            key=entry.key,
            height=height or 34,
        )

    def _details(self) -> Widget:
        level = self._level
        if isinstance(level, LevelError):
            return Panel([Label(str(level), 15, theme.AMBER, lines=20)], pad=(20, 16), grow=1)
        screen = screen_of(level)
        start = self.main_button(_("Start"), self._start, key="start", width=190)
        story = [
            note(localised(level.briefing), theme.TEXT, 15),
            note(screen.summary(level), size=14),
        ]
        if best := self._marks.best(self._chosen):
            result = filter(None, (record_words.result(best), _units_of(best)))
            said = _("Your record: {result}").format(result=" · ".join(result))
            story.insert(0, note(said, grades.COLOURS[best.grade], 14))
        choices = [] if self._guided else [self._player_choices(level)]
        units = [] if self._guided else [self._units_button()]
        body = [
            Picture(partial(screen.poster, level), height=280 if self._guided else 240),
            Label(self._chosen.title, 24, theme.PLAYER, True),
            self.scrolling("briefing", Column(story, gap=8), focusable=True),
            *choices,
            Row([*units, spacer(), start], height=46),
        ]
        return Panel(body, gap=8, pad=(16, 16), grow=1)

    def _player_choices(self, level: Level) -> Widget:
        names = {name: _(words) for name, words in OFFERED_PLAYERS.items()}
        titles, choose = {"player": _("Players"), "enemy": _("Enemy (GM)")}, self._set_player
        seats: list[Widget] = [
            Stepper(titles[side], names, self._seats[side], partial(choose, side), f"seat-{side}")
            for side in ruleset_of(level).sides
        ]
        if len(seats) == 1:
            seats.append(Label(_("The enemy follows its doctrines"), 13, theme.MUTED))
        return Column(grid([*seats, *self._table_switches()], 2, height=38, gap=8), gap=8)

    def _table_switches(self) -> list[Widget]:
        def choose(gm: bool, real_dice: bool) -> None:
            self._gm, self._real_dice = gm, real_dice
            self.refresh()

        gm = Switch(
            _("A table with a GM"),
            partial(choose, not self._gm, self._real_dice),
            on=self._gm,
            key="gm",
            tooltip=_("Each pilot has a seat, and the GM can correct and rewind the battle."),
        )
        dice = Switch(
            _("Real dice"),
            partial(choose, self._gm, not self._real_dice),
            on=self._real_dice,
            key="real-dice",
            tooltip=_("You roll your own dice, and give the game their faces."),
        )
        return [gm, dice]

    def _seating(self, level: Level) -> list[Seat]:
        battle = before_opening(level, 0)
        seats = seat_for_each_side(battle, self._seats)
        if self._gm:
            seats = [
                seat if seat.id == ALLIES else seat._replace(player=self._seats[seat.side])
                for seat in seat_for_each_pilot(battle)
            ]
            if "enemy" not in ruleset_of(level).sides:
                # An enemy that makes no choices keeps its seat only for its dice.
                seats[-1] = seats[-1]._replace(player=USUAL_SEATS["enemy"])
        return [it._replace(real_dice=self._real_dice and it.player == PERSON) for it in seats]

    def _units_button(self) -> Widget:
        original = self._chosen.level
        assert isinstance(original, Level)
        skirmish = Skirmish(original, self._sortie(), self._change_level, self._begin)
        button = screen_of(original).units_button(self.app, skirmish)
        button.width = 383
        return button

    def _show(self, entry: LevelEntry) -> None:
        self._chosen = entry
        self.scroll_to_top("briefing")
        self.refresh()

    def _show_group(self, group: LevelGroup) -> None:
        self._page = 0
        self._show(group.entries[0])
        self.focus = self._chosen.key
        # From the far end, so that the group comes to rest at the top, under its heading.
        self.scroll_positions["list"].offset = 10**6
        self.refresh()
        listing = next(each for each in self.root.walk() if isinstance(each, Scroll))
        for row in listing.content.parts():
            if isinstance(row, Label) and row.words == _(group.title):
                listing.reveal(row.rect)

    def _turn_page(self, page: int) -> None:
        self._page = page
        self.refresh()

    def _set_player(self, side: Side, name: str) -> None:
        self._seats[side] = name
        self.refresh()

    def _change_level(self, level: Level) -> None:
        self._changed_levels[self._chosen] = level
        self.refresh()

    def _sortie(self) -> Sortie:
        level = self._level
        assert isinstance(level, Level)
        seed = screen_of(level).guided_seed if self._guided else None
        return Sortie(level, dict(self._seats), seed, self._guided)

    def _start(self) -> None:
        if isinstance(level := self._level, Level):
            seating = self._seating(level) if self._gm or self._real_dice else ()
            self._begin(self.app, self._sortie()._replace(seating=seating, gm=self._gm))

    def _begin(self, app: App, sortie: Sortie) -> None:
        begin_battle(app, sortie)
