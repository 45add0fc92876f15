"""What changes in an Avandner battle. Field names are the stored form."""

from typing import Literal, Self

from msgspec import Struct, field
from msgspec.structs import replace

from game.engine.battle import State
from game.rulesets.avandner.board import Cell
from game.rulesets.avandner.looks import BossSprite

ENEMY = "enemy"
"""Stands for the enemy wherever a character's id could, and among foes for the boss itself.

A *foe* is whatever an Attack can be aimed at: the boss, one of its parts, or an escort (A25).
"""

ChoiceKind = Literal["place", "order", "land", "turn", "thrust", "damage-enemy", "damage-character"]
"""The steps that can stop the battle. A damage step offers a microsphere."""
AutomaticKind = Literal[
    "begin",
    "triggers",
    "next-turn",
    "start-turn",
    "main-doctrine",
    "escort",
    "draw",
    "effect",
    "enemy-check",
    "story",
]
StepKind = Literal[ChoiceKind, AutomaticKind]


class Step(Struct, frozen=True, gc=False, omit_defaults=True):
    """One entry of the agenda."""

    kind: StepKind
    who: str = ""
    """A character. For an effect, it is the one that its doctrine drew, if any (A30)."""
    doctrine: str = ""
    effect: int = 0
    """The index of the doctrine's effect."""
    provisional: int = 0
    foe: str = ENEMY
    """The foe that an Attack damages, or the escort that acts."""
    repeat: bool = False
    """In a story step, whose `doctrine` is a trigger's id: whether that has fired before."""


class CharacterState(Struct, kw_only=True, gc=False):
    sphere: int
    energy: int
    microspheres: int
    cell: Cell = ""
    """Empty until it is placed."""
    standby: bool = False
    stalled: bool = False
    # These three tell of its latest turn, and hold until its next begins.
    moved: bool = False
    attacked: bool = False
    doubled: bool = False
    thrust_steps: int = 0
    """The length of its Jig Thrust against the attack now declared."""


class PartState(Struct, gc=False):
    sphere: int
    """0 while it is broken."""


class EscortState(Struct, kw_only=True, gc=False):
    sphere: int
    present: bool
    """False before it is brought in and once it is withdrawn. A destroyed one is still present."""
    standby: bool = False
    next_doctrine: int = 0

    @property
    def fighting(self) -> bool:
        return self.present and self.sphere > 0


class Hazard(Struct, frozen=True, gc=False):
    """Cells that harm whoever ends a turn on them (A28)."""

    doctrine: str
    cells: tuple[Cell, ...]
    damage: int
    until: int
    """The last round in which it is there."""


class EnemyState(Struct, kw_only=True, gc=False):
    sphere: int
    loop: str
    next_doctrine: int = 0
    """An index into the loop."""
    barrier: int = 0
    used: dict[str, int] = field(default_factory=dict)
    """How often each doctrine has been carried out."""
    last_attacker: str = ""
    met: tuple[str, ...] = ()
    """Triggers whose condition held at the last check, which therefore cannot become true."""
    due: tuple[str, ...] = ()
    """Triggers waiting to be carried out in this chain."""
    chain: tuple[str, ...] = ()
    """Triggers that have been set off in this chain."""
    parts: dict[str, PartState] = field(default_factory=dict)
    sprite: BossSprite | None = None
    """With `picture`, the look that a doctrine has given it. None while it has the level's."""
    picture: str | None = None


class AvandnerState(State, kw_only=True):
    characters: dict[str, CharacterState]
    enemy: EnemyState
    order: tuple[str, ...]
    survive: int | None = None
    """The round whose end wins the battle, once a trigger has made that the goal."""
    escorts: dict[str, EscortState] = field(default_factory=dict)
    hazards: tuple[Hazard, ...] = ()
    agenda: list[Step]
    """What is still to be done, the next step last."""

    def clone(self) -> Self:
        copy = replace(
            self,
            characters={who: replace(each) for who, each in self.characters.items()},
            enemy=replace(self.enemy, used=self.enemy.used.copy()),
            agenda=self.agenda.copy(),
        )
        # These two never gain a key, so an empty one is safe to share.
        if self.escorts:
            copy.escorts = {name: replace(each) for name, each in self.escorts.items()}
        if self.enemy.parts:
            copy.enemy.parts = {name: replace(each) for name, each in self.enemy.parts.items()}
        return copy

    def foe(self, name: str) -> EnemyState | PartState | EscortState:
        return self.enemy if name == ENEMY else self.enemy.parts.get(name) or self.escorts[name]

    def foes(self) -> list[str]:
        """The ids of the whole parts and the fighting escorts."""
        parts = [name for name, part in self.enemy.parts.items() if part.sphere]
        return parts + [name for name, escort in self.escorts.items() if escort.fighting]

    def survivors(self) -> list[str]:
        """The ids of the characters that are not destroyed, in action order."""
        return [who for who in self.order if self.characters[who].sphere > 0]
