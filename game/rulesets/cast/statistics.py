"""Who attacked, who fell and to what, read from a battle's events."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from game.engine.events import Event
from game.engine.language import _
from game.engine.memo import remembered
from game.engine.statistics import Combatant, Fall, Grid, Source, Square, Tally
from game.rulesets.cast import events as happened
from game.rulesets.cast.battle import CastBattle
from game.rulesets.cast.lane import Place
from game.rulesets.cast.level import CastLevel
from game.rulesets.cast.names import term, weapon_label
from game.rulesets.cast.setup import setup_of


def combatants(level: CastLevel) -> Iterator[Combatant]:
    for unit in level.units:
        fitted = unit.machine.weapons().items()
        weapons: dict[str, str] = {s: weapon_label(w) for s, w in fitted if not w.traits.blocks}
        weapons["bare-hands"] = term("bare-hands")
        yield Combatant(unit.id, unit.label, unit.side, weapons)


def grid(level: CastLevel) -> Grid:
    """The lane from the side: a column for each cell, and a row for each altitude."""
    lane = setup_of(level).lane

    def fields(square: Square) -> dict[str, object]:
        return {"cell": square[0], "altitude": square[1]}

    return Grid(
        lane.width,
        tuple(map(str, range(lane.ceiling + 1))),
        lambda square: _("cell {cell}, altitude {altitude}").format(**fields(square)),
        fields,
        tuple(lane.ground[cell] for cell in range(1, lane.width + 1)),
    )


@remembered
def _start(level: CastLevel) -> tuple[dict[tuple[str, str], int], dict[str, Place]]:
    """What each part and each weapon of each unit can take, and where each unit stands."""
    units = CastBattle.new_state(level).units.items()
    whole: dict[tuple[str, str], int] = {}
    for who, unit in units:
        whole |= {(who, part): hp for part, hp in unit.hp.items()}
        whole |= {(who, slot): held.durability for slot, held in unit.weapons.items()}
    return whole, {who: unit.place for who, unit in units}


class _Reader:
    """Counts one battle. `_READERS` says which method reads each kind of event."""

    def __init__(self, level: CastLevel) -> None:
        whole, places = _start(level)
        self._left, self._places = whole.copy(), places.copy()
        self._damage: Counter[Source] = Counter()
        self._attacks: dict[Source, int] = {}
        self._hits: dict[Source, int] = {}
        self._yet_to_hit: set[Source] = set()
        self._last_blow: Source = "", ""
        self._falls: list[Fall] = []
        self._first: str | None = None
        self._turn = 0
        self._turns_with_shots: set[int] = set()

    def turn_began(self, event: happened.TurnBegan) -> None:
        self._turn = event.turn

    def round_began(self, event: happened.RoundBegan) -> None:
        self._first = self._first or event.side

    def moved(self, event: happened.Moved | happened.Pushed) -> None:
        self._places[event.who] = event.path[-1]

    def placed(self, event: happened.Dropped | happened.Arrived) -> None:
        self._places[event.who] = event.place

    def fired(self, event: happened.Fired) -> None:
        source = event.who, event.slot
        self._attacks[source] = self._attacks.get(source, 0) + 1
        self._yet_to_hit.add(source)
        self._turns_with_shots.add(self._turn)

    def checked(self, event: happened.HitChecked) -> None:
        if event.hit and (source := (event.who, event.slot)) in self._yet_to_hit:
            self._yet_to_hit.remove(source)
            self._hits[source] = self._hits.get(source, 0) + 1

    def damaged(self, event: happened.Damaged) -> None:
        self._take((event.who, event.part), event.hp, (event.by, event.slot))

    def shield_hit(self, event: happened.ShieldHit) -> None:
        self._take((event.who, event.shield), event.durability, (event.by, event.slot))

    def _take(self, struck: tuple[str, str], left: int, source: Source) -> None:
        self._damage[source] += self._left[struck] - left
        self._left[struck], self._last_blow = left, source

    def repaired(self, event: happened.Repaired) -> None:
        self._left[event.who, event.part] = event.hp

    def destroyed(self, event: happened.Destroyed) -> None:
        place = self._places[event.who]
        square = place.cell, place.altitude
        self._falls.append(Fall(event.who, self._last_blow, self._turn, square))

    def tally(self) -> Tally:
        return Tally(
            frozenset(fall.who for fall in self._falls),
            self._damage,
            self._attacks,
            self._hits,
            tuple(self._falls),
            self._first,
            self._turn - len(self._turns_with_shots),
        )


_READERS: dict[type[Event], Callable[[_Reader, Any], None]] = {
    happened.TurnBegan: _Reader.turn_began,
    happened.RoundBegan: _Reader.round_began,
    happened.Moved: _Reader.moved,
    happened.Pushed: _Reader.moved,
    happened.Dropped: _Reader.placed,
    happened.Arrived: _Reader.placed,
    happened.Fired: _Reader.fired,
    happened.HitChecked: _Reader.checked,
    happened.Damaged: _Reader.damaged,
    happened.ShieldHit: _Reader.shield_hit,
    happened.Repaired: _Reader.repaired,
    happened.Destroyed: _Reader.destroyed,
}


def tally(level: CastLevel, events: Iterable[Event]) -> Tally:
    reader = _Reader(level)
    for event in events:
        if read := _READERS.get(type(event)):
            read(reader, event)
    return reader.tally()
