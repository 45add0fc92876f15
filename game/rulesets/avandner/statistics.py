"""Who attacked, who fell and to what, read from a battle's events."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from game.engine.events import Event
from game.engine.language import _, pgettext
from game.engine.statistics import Combatant, Fall, Grid, Source, Square, Tally
from game.rulesets.avandner import events as happened
from game.rulesets.avandner.areas import describe_area
from game.rulesets.avandner.board import CENTRE, Board, Cell, Ring, board_of
from game.rulesets.avandner.effects import EnemyAttack, LayHazard
from game.rulesets.avandner.level import AvandnerLevel
from game.rulesets.avandner.setup import setup_of
from game.rulesets.avandner.state import ENEMY

_RINGS: tuple[Ring, ...] = ("centre", "in", "out")


def combatants(level: AvandnerLevel) -> Iterator[Combatant]:
    for each in level.party:
        yield Combatant(each.id, each.label, "player", {w.id: w.label for w in each.weapons})
    setup = setup_of(level)
    for foe in setup.full_sphere:
        harmful = {
            name: doctrine.label
            for name, doctrine in setup.doctrines.items()
            if setup.owner[name] == foe
            and any(isinstance(effect, EnemyAttack | LayHazard) for effect in doctrine.effects)
        }
        yield Combatant(foe, setup.foe_name(foe) or foe, "enemy", harmful)


def square_of(board: Board, cell: Cell) -> Square:
    return board.sector.get(cell, 1), _RINGS.index(board.ring[cell])


def cell_at(board: Board, square: Square) -> Cell:
    sector, row = square
    return board.cell(sector, _RINGS[row]) if row else CENTRE


def grid(level: AvandnerLevel) -> Grid:
    """The dial unrolled: a column for each sector, and a row for each ring."""
    board = board_of(level.sectors)
    return Grid(
        level.sectors,
        (_("centre"), pgettext("ring", "in"), pgettext("ring", "out")),
        lambda square: describe_area(frozenset({cell_at(board, square)}), level.sectors),
        lambda square: {"cell": cell_at(board, square)},
        circular=True,
    )


class _Reader:
    """Counts one battle. `_READERS` says which method reads each kind of event."""

    def __init__(self, level: AvandnerLevel) -> None:
        self._setup = setup = setup_of(level)
        self._spheres = {each.id: each.frame.sphere for each in level.party} | setup.full_sphere
        self._cells = {name: each.cell for name, each in setup.escorts.items()}
        self._damage: Counter[Source] = Counter()
        self._attacks: dict[Source, int] = {}
        self._hits: dict[Source, int] = {}
        self._yet_to_hit: set[Source] = set()
        self._hazards_yet_to_hit: list[tuple[str, tuple[Cell, ...]]] = []
        self._rolls: list[tuple[Source, int]] = []
        """The source and the provisional damage of each part of what is about to land."""
        self._doctrine: Source = "", ""
        self._falls: dict[str, Fall] = {}
        self._first: str | None = None
        self._round = 0
        self._rounds_with_shots: set[int] = set()

    def round_began(self, event: happened.RoundBegan) -> None:
        self._round = event.round

    def turn_began(self, event: happened.TurnBegan) -> None:
        self._first = self._first or event.who

    def placed(self, event: happened.Placed | happened.Landed) -> None:
        self._cells[event.who] = event.cell

    def moved(self, event: happened.Boosted | happened.Thrusted) -> None:
        self._cells[event.who] = event.path[-1]

    def shifted(self, event: happened.Shifted) -> None:
        self._cells.update(zip(event.characters, event.cells, strict=True))

    def attacked(self, event: happened.Attacked) -> None:
        self._rolls = []
        for weapon in event.weapons:
            self._attack((event.who, weapon))

    def doctrine_began(self, event: happened.DoctrineBegan) -> None:
        self._rolls, self._doctrine = [], self._source(event.doctrine)

    def declared(self, _event: happened.AreaDeclared | happened.TargetsDeclared) -> None:
        self._attack(self._doctrine)

    def checked(self, event: happened.Checked) -> None:
        source = self._source(event.source) if event.who == ENEMY else (event.who, event.source)
        self._rolls.append((source, event.damage))
        self._rounds_with_shots.add(self._round)
        if event.hits and source in self._yet_to_hit:
            self._yet_to_hit.remove(source)
            _count(self._hits, source)

    def hazard_laid(self, event: happened.HazardLaid) -> None:
        _count(self._attacks, self._source(event.doctrine))
        self.hazard_cleared(event)
        self._hazards_yet_to_hit.append((event.doctrine, event.cells))

    def hazard_cleared(self, event: happened.HazardCleared | happened.HazardLaid) -> None:
        if (event.doctrine, event.cells) in self._hazards_yet_to_hit:
            self._hazards_yet_to_hit.remove((event.doctrine, event.cells))

    def hazard_struck(self, event: happened.HazardStruck) -> None:
        source = self._source(event.doctrine)
        self._rolls = [(source, 0)]
        for doctrine, cells in self._hazards_yet_to_hit:
            if doctrine == event.doctrine and self._cells.get(event.who) in cells:
                self._hazards_yet_to_hit.remove((doctrine, cells))
                _count(self._hits, source)
                break

    def damaged(self, event: happened.Damaged | happened.FoeDamaged) -> None:
        victim = event.who if isinstance(event, happened.Damaged) else event.foe
        rolls, self._rolls = self._rolls, []
        # A Double Trigger lands as one sum, which its weapons share by what each rolled.
        lost, total = self._spheres[victim] - event.sphere, sum(each for _source, each in rolls)
        for source, rolled in rolls:
            share = lost * rolled // total if total else lost
            self._damage[source] += share
            lost, total = lost - share, total - rolled
        if not event.sphere and rolls:
            self._fall(victim, max(rolls, key=lambda roll: roll[1])[0])
        self._spheres[victim] = event.sphere

    def sphere_set(self, event: happened.SphereSet) -> None:
        if not event.sphere:
            self._fall(ENEMY, self._doctrine)
        self._spheres[ENEMY] = event.sphere

    def healed(self, event: happened.Healed | happened.EscortArrived) -> None:
        self._spheres[event.foe] = event.sphere

    def _source(self, doctrine: str) -> Source:
        return self._setup.owner[doctrine], doctrine

    def _attack(self, source: Source) -> None:
        _count(self._attacks, source)
        self._yet_to_hit.add(source)

    def _fall(self, who: str, cause: Source) -> None:
        if self._spheres[who]:
            cell = self._cells.get(who)
            square = square_of(self._setup.board, cell) if cell else None
            self._falls[who] = Fall(who, cause, self._round, square)

    def tally(self) -> Tally:
        destroyed = frozenset(who for who, sphere in self._spheres.items() if not sphere)
        return Tally(
            destroyed,
            self._damage,
            self._attacks,
            self._hits,
            tuple(fall for who, fall in self._falls.items() if who in destroyed),
            self._first,
            self._round - len(self._rounds_with_shots),
        )


def _count(counts: dict[Source, int], source: Source) -> None:
    counts[source] = counts.get(source, 0) + 1


_READERS: dict[type[Event], Callable[[_Reader, Any], None]] = {
    happened.RoundBegan: _Reader.round_began,
    happened.TurnBegan: _Reader.turn_began,
    happened.Placed: _Reader.placed,
    happened.Landed: _Reader.placed,
    happened.Boosted: _Reader.moved,
    happened.Thrusted: _Reader.moved,
    happened.Shifted: _Reader.shifted,
    happened.Attacked: _Reader.attacked,
    happened.DoctrineBegan: _Reader.doctrine_began,
    happened.AreaDeclared: _Reader.declared,
    happened.TargetsDeclared: _Reader.declared,
    happened.Checked: _Reader.checked,
    happened.HazardLaid: _Reader.hazard_laid,
    happened.HazardCleared: _Reader.hazard_cleared,
    happened.HazardStruck: _Reader.hazard_struck,
    happened.Damaged: _Reader.damaged,
    happened.FoeDamaged: _Reader.damaged,
    happened.SphereSet: _Reader.sphere_set,
    happened.Healed: _Reader.healed,
    happened.EscortArrived: _Reader.healed,
}


def tally(level: AvandnerLevel, events: Iterable[Event]) -> Tally:
    reader = _Reader(level)
    for event in events:
        if read := _READERS.get(type(event)):
            read(reader, event)
    return reader.tally()
