"""What changes in an Avandner battle. Field names are the stored form."""

from typing import Literal, Self

from msgspec import Struct, field
from msgspec.structs import replace

from game.engine.battle import State
from game.rulesets.avandner.board import Cell

ENEMY = "enemy"
"""Stands for the enemy wherever a character's id could."""

ChoiceKind = Literal["place", "order", "land", "turn", "thrust", "damage-enemy", "damage-character"]
"""The steps that can stop the battle. A damage step offers a microsphere."""
AutomaticKind = Literal[
    "begin", "triggers", "next-turn", "start-turn", "main-doctrine", "effect", "enemy-check"
]
StepKind = Literal[ChoiceKind, AutomaticKind]


class Step(Struct, frozen=True, gc=False, omit_defaults=True):
    """One entry of the agenda."""

    kind: StepKind
    who: str = ""
    doctrine: str = ""
    effect: int = 0
    """The index of the doctrine's effect."""
    provisional: int = 0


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


class AvandnerState(State, kw_only=True):
    characters: dict[str, CharacterState]
    enemy: EnemyState
    order: tuple[str, ...]
    agenda: list[Step]
    """What is still to be done, the next step last."""

    def clone(self) -> Self:
        return replace(
            self,
            characters={who: replace(each) for who, each in self.characters.items()},
            enemy=replace(self.enemy, used=self.enemy.used.copy()),
            agenda=self.agenda.copy(),
        )

    def survivors(self) -> list[str]:
        """The ids of the characters that are not destroyed, in action order."""
        return [who for who in self.order if self.characters[who].sphere > 0]
