"""The Records screen: what has been beaten, how well, and the replay of each best result."""

from collections import defaultdict
from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path

from game.campaign.difficulty import DIFFICULTIES, DIFFICULTY_NAMES, Difficulty
from game.campaign.records import store
from game.campaign.records.schema import Best, Subject
from game.client import grades, theme
from game.client.app import App
from game.client.menus import record_words as words
from game.client.screens import screen_of
from game.client.ui.controls import Button, pager
from game.client.ui.dialog import confirm_deletion
from game.client.ui.gauges import Picture
from game.client.ui.label import Label, note
from game.client.ui.menu import Menu
from game.client.ui.widget import Column, Panel, Row, Widget, spacer
from game.engine.errors import LevelError
from game.engine.language import N_, _
from game.engine.schema import localised
from game.rulesets import RULESETS
from game.table import folders
from game.table.replays import Replay

_PAGE = 40
_DAY = 86_400
"""Windows cannot give the date of an earlier time."""
_TABS = {"level": N_("Skirmish"), "mission": N_("Campaign"), "ending": N_("Endings")}


class RecordList(Menu):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._read()
        self._open(next((each.kind for each in self._subjects), "level"))

    def _read(self) -> None:
        bests, self._faults = self.app.or_notify(store.read_records, store.Records({}, {}))
        self._bests = bests
        self._subjects: dict[Subject, dict[Difficulty, Path]] = defaultdict(dict)
        for path, best in bests.items():
            self._subjects[best.subject].setdefault(best.difficulty, path)
        self._loaded: tuple[Path, Replay | LevelError] | None = None

    def _open(self, tab: str) -> None:
        self._tab, self._page = tab, 0
        self.scroll_to_top("list")
        self._show(next(iter(self._listed()), None))

    def _listed(self) -> list[Subject]:
        return [each for each in self._subjects if each.kind == self._tab]

    def _show(self, subject: Subject | None) -> None:
        self._shown = subject
        self.refresh()

    def _foremost(self, subject: Subject) -> Best:
        best = words.foremost(self._bests[each] for each in self._subjects[subject].values())
        assert best is not None
        return best

    def build(self) -> Widget:
        tabs = [
            Button(
                _(name),
                partial(self._open, tab),
                selected=tab == self._tab,
                size=14,
                stacked=True,
                key=f"tab-{tab}",
                grow=1,
            )
            for tab, name in _TABS.items()
        ]
        listed, first = self._listed(), self._page * _PAGE
        rows = pager(_("Records"), len(listed), _PAGE, self._page, self._turn_page)
        rows += [self._row(n, each) for n, each in enumerate(listed[first:][:_PAGE], first + 1)]
        side = [
            Row(tabs, gap=4, height=34),
            self.scrolling("list", Column(rows, gap=4)),
            self.back_button(_("Back"), height=44),
        ]
        details = self._details(self._shown) if self._shown else self._advice()
        panel = Panel([*details, *self._fault_note()], gap=8, pad=(16, 16), grow=1)
        heading = Label(_("Records"), 30, bold=True)
        return self.page(heading, [Column(side, width=400), panel], (1160, 684), gap=14)

    def _turn_page(self, page: int) -> None:
        self._page = page
        self.refresh()

    @staticmethod
    def _belongs_to(best: Best) -> str:
        where = " ".join(localised(best.campaign).split()) or _(RULESETS[best.ruleset].title)
        return " · ".join(filter(None, (words.origin(best), where)))

    def _row(self, number: int, subject: Subject) -> Widget:
        best, show = self._foremost(subject), partial(self._show, subject)
        return Button(
            words.title(best),
            show,
            self._belongs_to(best),
            mark=(words.result(best), grades.COLOURS[best.grade]),
            selected=subject == self._shown,
            preview=show,
            key=f"record-{number}",
            height=50,
        )

    def _advice(self) -> list[Widget]:
        advice = _(
            "Win a skirmish or a campaign's mission, or reach an ending. "
            "Your best result on each difficulty is kept here, with its replay."
        )
        links = self.app.links
        ways = [
            Button(_("Skirmish"), partial(self._go, links.levels), key="battle", width=190),
            Button(_("Campaign"), partial(self._go, links.campaigns), key="campaign", width=190),
        ]
        empty = Label(_("Nothing here yet"), 24, theme.PLAYER, True)
        return [empty, note(advice, size=15), Row(ways, height=44), spacer()]

    def _go(self, link: Callable[[App], object]) -> None:
        self.app.close(self)
        link(self.app)

    def _fault_note(self) -> list[Widget]:
        if not self._faults:
            return []
        path, fault = next(iter(self._faults.items()))
        said = _("Records that cannot be read: {count}. {cause}")
        said = said.format(count=len(self._faults), cause=fault.cause_first())
        delete = partial(self._ask_to_delete, path, path.name)
        button = Button(_("Delete"), delete, size=13, key="delete-damaged")
        return [Row([Label(said, 13, theme.AMBER, lines=2, grow=1), button], height=36)]

    def _replay(self, path: Path) -> Replay | LevelError:
        if self._loaded is None or self._loaded[0] != path:
            try:
                screen_of((replay := store.replay_in(path)).level)
                self._loaded = path, replay
            except LevelError as error:
                self._loaded = path, error
        return self._loaded[1]

    def _details(self, subject: Subject) -> list[Widget]:
        best, paths = self._foremost(subject), self._subjects[subject]
        replay = self._replay(paths[best.difficulty])
        picture: Widget
        if isinstance(replay, LevelError):
            picture = Label(replay.cause_first(), 15, theme.AMBER, lines=6, grow=1)
        else:
            picture = Picture(partial(screen_of(replay.level).poster, replay.level), grow=1)
        ending = _("The grade is the mean of the career's missions. The replay is of its last.")
        return [
            picture,
            Label(words.title(best), 24, theme.PLAYER, True),
            Label(self._belongs_to(best), 14, theme.AMBER if words.origin(best) else theme.MUTED),
            *(self._result(each, paths.get(each)) for each in DIFFICULTIES),
            *([note(ending)] if subject.kind == "ending" else []),
        ]

    def _result(self, difficulty: Difficulty, path: Path | None) -> Widget:
        name = Label(_(DIFFICULTY_NAMES[difficulty]), 16, bold=True, width=110)
        if path is None:
            return Row([name, Label(_("No record"), 14, theme.FAINT, grow=1)], height=42)
        best = self._bests[path]
        length = _(RULESETS[best.ruleset].round_title).format(number=best.turns)
        if best.subject.kind == "ending":
            length = _("{count} turns in all").format(count=best.turns)
        day = f"{datetime.fromtimestamp(max(best.time, _DAY)):%Y-%m-%d}"
        delete = partial(self._ask_to_delete, path, f"{words.title(best)}, {name.words}")
        cells = [
            name,
            Label(best.grade or "-", 26, grades.COLOURS[best.grade], True, width=40),
            Label(f"{length} · {day}", 14, theme.MUTED, grow=1),
            Button(_("Watch the replay"), partial(self._watch, path), key=f"watch-{difficulty}"),
            Button(_("Delete"), delete, size=13, key=f"delete-{difficulty}"),
        ]
        return Row(cells, height=42)

    def _watch(self, path: Path) -> None:
        if isinstance(replay := self._replay(path), LevelError):
            self.app.refuse(_("It cannot be opened: {cause}").format(cause=replay.cause_first()))
        else:
            self.app.links.replay(self.app, replay)

    def _ask_to_delete(self, path: Path, name: str) -> None:
        def delete() -> None:
            shown = self._shown
            self.app.or_notify(partial(folders.delete, path), None)
            self._read()
            self._open(self._tab)
            if shown in self._subjects:
                self._show(shown)

        confirm_deletion(self.app, N_("Delete the record?"), name, delete)
