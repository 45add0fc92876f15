"""What happens in a CAST battle.

`energy`, `hp`, `rounds`, `durability`, `locks`, `bonus` and `movement` are the values left
afterwards. `slot` is a weapon of `who`, or of `by` where an event has one.
"""

from typing import Literal

from msgspec import Struct

from game.engine.events import Event, Modifier, Side, events_in
from game.engine.language import N_
from game.engine.story.events import STORY_EVENTS
from game.rulesets.cast.goal import Backdrop, Goal, Orders
from game.rulesets.cast.lane import Path, Place
from game.rulesets.cast.level import Arm, Part, Prize
from game.rulesets.cast.state import Gait, Phase

Manner = Literal["attack", "counter", "sweep", "zone", "linked"]
Modifiers = tuple[Modifier, ...]


class InitiativeRolled(Event, frozen=True):
    words = N_("1D2 = {roll}. First in every turn: {first}")
    roll: int
    first: Side


class PerceptionChecked(Event, frozen=True):
    who: str
    roll: int
    perception: int
    prize: Prize | None
    """What the check won, or None if it failed."""
    bonus: int


class TurnBegan(Event, frozen=True):
    words = N_("Turn {turn}")
    turn: int

    def round_begun(self) -> int:
        return self.turn


class RoundBegan(Event, frozen=True):
    words = N_("Round: {side}")
    side: Side


class PhaseBegan(Event, frozen=True):
    words = N_("Phase: {phase}")
    phase: Phase

    def worth_logging(self) -> bool:
        return False


class Arrived(Event, frozen=True):
    words = N_("{who} arrives at cell {cell}")
    reveals = True

    who: str
    place: Place


class Recovered(Event, frozen=True):
    """A unit's round starts: it regains EN, and is no longer exposed, guarding or locking."""

    words = N_("{who} regains {gained} EN ({energy} now)")
    who: str
    gained: int
    energy: int
    movement: int

    def worth_logging(self) -> bool:
        return self.gained > 0


class Reloaded(Event, frozen=True):
    words = N_("{who} has reloaded {weapon}")
    who: str
    slot: Arm
    rounds: int


class ActionBegan(Event, frozen=True):
    words = N_("{who} acts")
    who: str


class Moved(Event, frozen=True):
    who: str
    gait: Gait
    start: Place
    path: Path
    cost: int
    energy: int
    gained: int
    movement: int


class Hovered(Event, frozen=True):
    words = N_("{who} hovers: {cost} EN")
    who: str
    cost: int
    energy: int


class Dropped(Event, frozen=True):
    words = N_("{who} drops to altitude {altitude}")
    who: str
    start: Place
    place: Place


class Purged(Event, frozen=True):
    who: str
    slot: Arm | None
    """The weapon that was dropped, or None if the hand was already bare."""
    drawn: Arm | None


class Guarded(Event, frozen=True):
    words = N_("{who} gives up attacking to guard: evasion +2")
    who: str


class HeldFire(Event, frozen=True):
    words = N_("{who} holds fire")
    who: str


class Locked(Event, frozen=True):
    words = N_("{who} locks on {target} with {weapon} (locks: {locks})")
    who: str
    slot: Arm
    target: str
    locks: int


class LocksLost(Event, frozen=True):
    words = N_("{who} loses its locks on {target}")
    who: str
    slot: Arm
    target: str


class Designated(Event, frozen=True):
    words = N_("{who} designates {target} with {weapon}")
    who: str
    slot: Arm
    target: str


class SweepDeclared(Event, frozen=True):
    words = N_("{who} readies a sweep with {weapon}")
    who: str
    slot: Arm


class ZoneChosen(Event, frozen=True):
    words = N_("{who} aims {weapon} at cells {first}-{last}")
    who: str
    slot: Arm
    first: int
    last: int


class AttackDropped(Event, frozen=True):
    words = N_("{who}'s attack with {weapon} is dropped")
    who: str
    slot: Arm


class Roll(Struct, frozen=True, gc=False):
    """One unit's part in a dice battle."""

    who: str
    roll: int
    modifiers: Modifiers
    total: int
    won: bool
    bonus: int


class DiceBattle(Event, frozen=True):
    designators: tuple[Roll, ...]
    target: Roll


class CounterWaived(Event, frozen=True):
    words = N_("{who} does not counter")
    who: str


class Fired(Event, frozen=True):
    """A weapon has been fired and paid for. A missile launcher has then used up its locks."""

    who: str
    slot: Arm
    manner: Manner
    target: str
    """Empty for a sweep or a zone."""
    shots: int
    cost: int
    energy: int
    rounds: int
    magazines: int
    reloaded: int
    """If it is now empty but not spent, the turn in which it can fire again. Otherwise 0."""


class Exposed(Event, frozen=True):
    words = N_("{who} fired on the move and cannot evade until its next round")
    who: str


class ExposureEnded(Event, frozen=True):
    words = N_("{who} can evade again")
    who: str


class DamageRolled(Event, frozen=True):
    words = N_("{weapon}: 1D{faces} = {roll}, {damage} damage")
    who: str
    slot: Arm
    faces: int
    roll: int
    damage: int


class Scattered(Event, frozen=True):
    words = N_("Cells {first}-{last}: 1D{faces} = {roll}, it lands on {cell}")
    who: str
    slot: Arm
    first: int
    last: int
    roll: int
    cell: int
    blast: int


class Dodged(Event, frozen=True):
    words = N_("{who} boost dodges for {cost} EN: 1D{faces} = {roll}")
    who: str
    faces: int
    roll: int
    cost: int
    energy: int


class DodgeKept(Event, frozen=True):
    words = N_("{who} keeps evasion +{roll} until the round ends")
    who: str
    roll: int


class HitChecked(Event, frozen=True):
    who: str
    slot: Arm
    target: str
    accuracy: int | None
    """None for a laser, which needs none."""
    accuracy_modifiers: Modifiers
    evasion: int | None
    """None if the target cannot evade."""
    evasion_modifiers: Modifiers
    hit: bool


class PartRolled(Event, frozen=True):
    words = N_(
        "1D100 = {roll} against part rate {part_rate} ({modifiers}): {chooser} chooses the part"
    )
    who: str
    target: str
    roll: int
    part_rate: int
    modifiers: Modifiers
    chooser: str


class ShieldHit(Event, frozen=True):
    """A shield has taken a blow. It breaks if no durability is left."""

    who: str
    shield: Arm
    damage: int
    durability: int
    by: str
    slot: Arm


class Damaged(Event, frozen=True):
    words = N_("{who}, {part}: {damage} damage ({hp} left)")
    who: str
    part: Part
    damage: int
    """The whole blow, even if the part had less HP than this."""
    hp: int
    by: str
    slot: Arm


class PartLost(Event, frozen=True):
    words = N_("{who} loses a part: {part}")
    who: str
    part: Part
    energy: int
    output: int
    capacity: int


class Destroyed(Event, frozen=True):
    words = N_("{who} is destroyed")
    who: str


class Drained(Event, frozen=True):
    words = N_("{who} is drained of {lost} EN")
    who: str
    lost: int
    energy: int


class Pushed(Event, frozen=True):
    words = N_("{who} is pushed back to cell {cell}")
    who: str
    start: Place
    path: Path


class Withdrew(Event, frozen=True):
    words = N_("{who} withdraws")
    who: str


class Escaped(Event, frozen=True):
    words = N_("{who} has escaped")
    who: str


class Woke(Event, frozen=True):
    words = N_("{who} wakes")
    who: str


class OrdersGiven(Event, frozen=True):
    who: str
    orders: Orders


class Repaired(Event, frozen=True):
    words = N_("{who}, {part}: {gained} HP repaired ({hp} now)")
    who: str
    part: Part
    gained: int
    hp: int


class GoalChanged(Event, frozen=True):
    goal: Goal


class GroundHeld(Event, frozen=True):
    words = N_("The ground is held: {held} of {turns}")
    held: int
    turns: int


class BonusEarned(Event, frozen=True):
    reveals = True

    bonus: str


class BackdropChanged(Event, frozen=True):
    backdrop: Backdrop

    def worth_logging(self) -> bool:
        return False


EVENTS = (*events_in(__name__), *STORY_EVENTS)
