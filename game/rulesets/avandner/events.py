"""What happens in an Avandner battle. `energy` and `sphere` are the values left afterwards."""

from typing import Literal

from game.engine.events import Event, Modifier, events_in
from game.engine.language import N_
from game.rulesets.avandner.board import Cell, Path
from game.rulesets.avandner.check import Mark

ShiftKind = Literal["rotate", "push-out", "pull-in"]


class RoundBegan(Event, frozen=True):
    words = N_("Round {round}: Set")
    round: int

    def round_begun(self) -> int:
        return self.round


class Placed(Event, frozen=True):
    words = N_("{who} is placed on {cell}")
    who: str
    cell: Cell


class Recovered(Event, frozen=True):
    words = N_("{who} regains {gained} energy")
    who: str
    gained: int
    energy: int


class StallEnded(Event, frozen=True):
    words = N_("{who} restarts the engine and regains nothing")
    who: str


class Ordered(Event, frozen=True):
    order: tuple[str, ...]


class Landed(Event, frozen=True):
    words = N_("{who} leaves the centre for {cell}")
    who: str
    cell: Cell


class TurnBegan(Event, frozen=True):
    words = N_("{who}'s turn")
    who: str


class Boosted(Event, frozen=True):
    words = N_("{who} boosts to {cell}: {cost} energy")
    who: str
    path: Path
    cost: int
    energy: int


class Attacked(Event, frozen=True):
    who: str
    weapons: tuple[str, ...]
    cost: int
    energy: int


class Checked(Event, frozen=True):
    """An attack check. `source` is the character's weapon or the enemy's doctrine."""

    who: str
    victim: str
    source: str
    modifiers: tuple[Modifier, ...]
    target: int
    multiplier: int
    dice: tuple[int, ...]
    marks: tuple[Mark, ...]
    hits: int
    criticals: int
    damage: int


class MicrosphereSpent(Event, frozen=True):
    words = N_("{who} spends a microsphere ({left} left)")
    who: str
    left: int


class Damaged(Event, frozen=True):
    who: str
    provisional: int
    modifiers: tuple[Modifier, ...]
    damage: int
    sphere: int


class Destroyed(Event, frozen=True):
    words = N_("{who} is destroyed")
    who: str


class DoctrineBegan(Event, frozen=True):
    doctrine: str
    trigger: bool


class AreaDeclared(Event, frozen=True):
    cells: tuple[Cell, ...]
    victims: tuple[str, ...]


class TargetsDeclared(Event, frozen=True):
    victims: tuple[str, ...]


class Thrusted(Event, frozen=True):
    words = N_("{who} Jig Thrusts to {cell}: {cost} energy")
    who: str
    path: Path
    cost: int
    energy: int


class Held(Event, frozen=True):
    words = N_("{who} holds position")
    who: str


class Escaped(Event, frozen=True):
    words = N_("{who} is out of the area: no check")
    who: str


class Stalled(Event, frozen=True):
    words = N_("{who}'s engine stalls")
    who: str


class Shifted(Event, frozen=True):
    """A doctrine has moved `characters`, all at once, to `cells`."""

    how: ShiftKind
    clockwise: int
    characters: tuple[str, ...]
    cells: tuple[Cell, ...]


class Drained(Event, frozen=True):
    words = N_("{who} is drained of {lost} energy")
    who: str
    lost: int
    energy: int


class SphereSet(Event, frozen=True):
    sphere: int
    revived: bool


class BarrierChanged(Event, frozen=True):
    reduction: int


class LoopSwitched(Event, frozen=True):
    loop: str


EVENTS = events_in(__name__)
