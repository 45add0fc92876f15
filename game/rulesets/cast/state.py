"""What changes in a CAST battle. Field names are the stored form."""

from collections.abc import Iterable
from typing import Literal, Self

from msgspec import Struct, field
from msgspec.structs import replace

from game.engine.battle import State
from game.engine.events import Event, Outcome, Side
from game.rulesets.cast.goal import Backdrop, Goal, Orders
from game.rulesets.cast.lane import Place
from game.rulesets.cast.level import Arm, Part

Phase = Literal["recovery", "actions", "combat"]
Gait = Literal["walk", "boost", "climb"]
MovesMade = tuple[bool, bool, bool, bool]
"""Whether a unit has walked, boosted, climbed and hovered in its round."""
ChoiceKind = Literal["select", "action", "zone", "strike", "part", "counter"]
"""The steps that can stop the battle. `zone` is a rocket's later zone; `strike` offers a dodge."""
StepKind = Literal[ChoiceKind, "begin", "end-round", "combat", "attack", "blow", "effects", "judge"]


class Step(Struct, frozen=True, gc=False, omit_defaults=True):
    """One entry of the agenda. In an attack, `who` attacks `target` with `slot`."""

    kind: StepKind
    who: str = ""
    slot: Arm = "bare-hands"
    target: str = ""
    shots: int = 1
    """The missiles in a strike."""
    linked: bool = False
    """Whether the linked weapon has joined a strike."""
    impacts: tuple[int, ...] = ()
    """The cells from which a blast reaches the target."""
    damage: int | None = None
    """The damage of a blow, once it is known."""
    aimed_by: Arm = "bare-hands"
    """The weapon whose part rate a blow uses."""
    chooser: str = ""
    """Who chooses the part."""
    beaten: tuple[str, ...] = ()
    """The designators that may be countered."""
    alone: bool = False
    """Whether an attack leaves the linked weapon out."""


class Declared(Struct, frozen=True, gc=False, omit_defaults=True):
    """An attack that waits for the combat phase. With no target and no zones, it is a sweep."""

    who: str
    slot: Arm
    target: str = ""
    zones: tuple[int, ...] = ()
    """The lowest cell of each zone."""
    alone: bool = False
    """Whether a designation leaves the linked weapon out."""


class WeaponState(Struct, frozen=True, kw_only=True, gc=False):
    status: Literal["ready", "stowed", "gone"] = "ready"
    rounds: int = 0
    magazines: int = 1
    """The magazines left, including the one that is loaded."""
    reloaded: int = 0
    """The turn in which an empty weapon can fire again."""
    durability: int = 0
    locks: int = 0
    locked_on: str = ""


class UnitState(Struct, kw_only=True, gc=False):
    status: Literal["waiting", "active", "destroyed", "withdrawn", "escaped"] = "active"
    cell: int
    altitude: int
    energy: int
    hp: dict[Part, int]
    weapons: dict[Arm, WeaponState]
    bonus: int = 0
    """The bonus that it carries into its next dice battle."""
    keen: bool = False
    """Whether its perception check won it a higher part rate."""
    # The rest tell of its side's latest round, and hold until the next begins.
    acted: bool = False
    walked: bool = False
    boosted: bool = False
    climbed: bool = False
    hovered: bool = False
    movement: int = 0
    """The evasion earned by moving, before the cap."""
    exposed: bool = False
    """It cannot evade, having fired a heavy weapon on the move."""
    guarding: bool = False
    locking: Arm | None = None
    dodge: int = 0
    """The die of a boost dodge that a house rule keeps until this round ends."""
    orders: Orders = Orders()

    @property
    def asleep(self) -> bool:
        return self.orders.wakes_within is not None

    @property
    def on_field(self) -> bool:
        """Whether it is there to be seen, whole or as a wreck."""
        return self.status in ("active", "destroyed")

    @property
    def place(self) -> Place:
        return Place(self.cell, self.altitude)

    @property
    def moved(self) -> bool:
        return self.walked or self.boosted or self.climbed

    @property
    def moves_made(self) -> MovesMade:
        return self.walked, self.boosted, self.climbed, self.hovered

    def lost(self, part: Part) -> bool:
        return self.hp.get(part) == 0

    def intact(self) -> tuple[Part, ...]:
        return tuple([part for part, hp in self.hp.items() if hp])

    def clone(self) -> Self:
        return replace(self, hp=self.hp.copy(), weapons=self.weapons.copy())


class CastState(State, kw_only=True):
    units: dict[str, UnitState]
    first: Side | None = None
    """The side with the first round of each turn. It is rolled for unless it is given."""
    side: Side = "player"
    """Whose round it is."""
    phase: Phase = "recovery"
    forewarned: bool = False
    """Whether the player side knows of the enemy's reinforcements."""
    declared: list[Declared] = field(default_factory=list)
    goal: Goal | None = None
    """What a trigger has put in place of the level's goal. So too with `backdrop`."""
    backdrop: Backdrop | None = None
    held: int = 0
    """The turns for which the goal's ground has been held."""
    bonuses: tuple[str, ...] = ()
    """The bonus goals that have been met."""
    agenda: list[Step]
    """What is still to be done, the next step last."""

    def clone(self) -> Self:
        copy = replace(self)
        copy.units = {who: unit.clone() for who, unit in self.units.items()}
        copy.declared, copy.agenda = self.declared.copy(), self.agenda.copy()
        return copy

    def end(self, outcome: Outcome, events: list[Event]) -> None:
        super().end(outcome, events)
        self.declared.clear()

    def active(self, among: Iterable[str]) -> list[str]:
        """Returns those of `among` that are on the field and not destroyed."""
        return [who for who in among if self.units[who].status == "active"]
