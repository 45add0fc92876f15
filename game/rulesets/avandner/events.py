"""What happens in an Avandner battle. `energy` and `sphere` are the values left afterwards."""

from typing import Literal

from game.engine.events import Event, Modifier, events_in
from game.engine.language import N_
from game.engine.story.events import STORY_EVENTS
from game.rulesets.avandner.board import Cell, Path
from game.rulesets.avandner.check import Mark
from game.rulesets.avandner.looks import BossSprite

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
    """An attack check. `source` is the character's weapon or the enemy's doctrine.

    `enemy` stands for its parts and escorts too: `Aimed` and `EscortTurnBegan` say which.
    """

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


class Aimed(Event, frozen=True):
    """The Attack that follows is on a part or an escort."""

    words = N_("{who} takes aim at {foe}")
    who: str
    foe: str


class FoeDamaged(Event, frozen=True):
    """Damage to a part or an escort. The boss's own is `Damaged`."""

    foe: str
    provisional: int
    modifiers: tuple[Modifier, ...]
    damage: int
    sphere: int


class PartBroken(Event, frozen=True):
    words = N_("{foe} is broken")
    foe: str


class EscortDestroyed(Event, frozen=True):
    words = N_("{foe} is destroyed")
    foe: str


class Silenced(Event, frozen=True):
    """A doctrine's time has come, but the part `foe` that it needs is broken."""

    words = N_("{doctrine} is silenced: {foe} is broken")
    doctrine: str
    foe: str


class EscortTurnBegan(Event, frozen=True):
    words = N_("{foe}'s turn")
    foe: str


class EscortArrived(Event, frozen=True):
    words = N_("{foe} arrives on {cell}")
    foe: str
    cell: Cell
    sphere: int


class EscortWithdrew(Event, frozen=True):
    words = N_("{foe} withdraws")
    foe: str


class Healed(Event, frozen=True):
    words = N_("{foe} regains {gained}: sphere {sphere}")
    foe: str
    gained: int
    sphere: int


class HazardLaid(Event, frozen=True):
    words = N_("Hazard ({area}): {damage} damage, until round {until} ends")
    doctrine: str
    cells: tuple[Cell, ...]
    damage: int
    until: int


class HazardStruck(Event, frozen=True):
    """A character has ended its turn in a hazard. `Damaged` follows."""

    words = N_("{who} ends the turn in the hazard of {doctrine}")
    who: str
    doctrine: str


class HazardCleared(Event, frozen=True):
    words = N_("The hazard of {doctrine} ({area}) clears")
    doctrine: str
    cells: tuple[Cell, ...]


class Drawn(Event, frozen=True):
    """A die with a face for each survivor, in action order, has picked a doctrine's target."""

    words = N_("Random target, 1D{faces}: [{face}] {who}")
    who: str
    faces: int
    face: int


class LookChanged(Event, frozen=True):
    words = N_("The enemy changes its form")
    sprite: BossSprite
    picture: str | None


class GoalChanged(Event, frozen=True):
    survive: int | None


EVENTS = (*events_in(__name__), *STORY_EVENTS)
