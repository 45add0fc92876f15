"""The schema of an Avandner level. Field names are the stored form."""

from typing import Annotated, Literal

from msgspec import field

from game.engine.errors import FieldPath
from game.engine.schema import Data, Level, Named, PictureId, Text, between, shipped
from game.rulesets.avandner.effects import Effect, SetSphere
from game.rulesets.avandner.ranges import (
    CriticalValue,
    Damage,
    Energy,
    Multiplier,
    Round,
    Shots,
    Sphere,
    TargetValue,
)

MOST_CHARACTERS = 4

FrameClass = Literal["light", "medium", "heavy"]
Condition = Literal["always", "in", "out", "centre", "moved", "double"]
BossSprite = Literal[
    "fortress",
    "lighthouse",
    "maelstrom",
    "mantis",
    "hive",
    "bastion",
    "eclipse",
    "leviathan",
    "citadel",
    "seraph",
]


class Rules(Data, frozen=True, kw_only=True):
    """The numbers that our rulings chose, and the house rule for criticals."""

    round_limit: Round = 30
    step_cost: Energy = 1
    centre_cost: Energy = 3
    thrust_cost: Energy = 2
    thrust_penalty: Annotated[int, between(0, 10)] = 1
    double_penalty: Annotated[int, between(0, 10)] = 2
    criticals: Literal["second-edition", "first-edition"] = "second-edition"


class Frame(Named, frozen=True, kw_only=True):
    weight: FrameClass = field(name="class")
    sphere: Annotated[int, between(1, 9999)]
    energy: Energy
    output: Energy
    speed: Annotated[int, between(0, 12)]
    thrust: Annotated[int, between(0, 6)]


class Weapon(Named, frozen=True, kw_only=True):
    shots: Shots
    target: TargetValue
    multiplier: Multiplier
    energy: Energy
    range: Annotated[int, between(0, 2)]
    critical: CriticalValue = 1
    critical_bonus: Damage = 0


class Ability(Named, frozen=True, kw_only=True):
    when: Condition = "always"
    shots: Annotated[int, between(-10, 10)] = 0
    target: Annotated[int, between(-10, 10)] = 0
    damage: Annotated[int, between(-999, 999)] = 0
    reduction: Annotated[int, between(-999, 999)] = 0


class Character(Named, frozen=True, kw_only=True):
    frame: Annotated[Frame, shipped("frames")]
    weapons: Annotated[tuple[Annotated[Weapon, shipped("weapons")], ...], between(1, 4)]
    abilities: Annotated[tuple[Annotated[Ability, shipped("abilities")], ...], between(0, 4)] = ()
    microspheres: Annotated[int, between(0, 9)] = 2
    microsphere_value: Damage = 10
    picture: PictureId = None
    portrait: PictureId = None

    def reduces_damage(self, when: Condition) -> bool:
        """Whether an ability with that condition changes the damage that it takes."""
        return any(each.when == when and each.reduction for each in self.abilities)


class Doctrine(Named, frozen=True, kw_only=True):
    uses: Annotated[int, between(1, 99)] | None = None
    effects: Annotated[tuple[Effect, ...], between(0, 8)]


class Trigger(Doctrine, frozen=True, kw_only=True):
    """Fires when the enemy's sphere falls to `sphere` or less, or at the Set of `round`."""

    sphere: Sphere | None = None
    per_player: bool = False
    round: Round | None = None


class Loop(Named, frozen=True, kw_only=True):
    doctrines: Annotated[tuple[Doctrine, ...], between(1, 24)]


class Enemy(Data, frozen=True, kw_only=True):
    name: Text
    description: Text = ""
    sprite: BossSprite = "fortress"
    picture: PictureId = None
    """In place of its sprite."""
    portrait: PictureId = None
    sphere: Annotated[int, between(1, 99_999)]
    per_player: bool = False
    loops: Annotated[tuple[Loop, ...], between(1, 8)]
    """The battle starts in the first loop."""
    triggers: Annotated[tuple[Trigger, ...], between(0, 16)] = ()

    def doctrines(self) -> dict[FieldPath, Doctrine]:
        """Every main doctrine and trigger, by its path in the level."""
        found: dict[FieldPath, Doctrine] = {
            ("enemy", "loops", n, "doctrines", m): doctrine
            for n, loop in enumerate(self.loops)
            for m, doctrine in enumerate(loop.doctrines)
        }
        return found | {("enemy", "triggers", n): each for n, each in enumerate(self.triggers)}


class AvandnerLevel(Level, frozen=True, kw_only=True):
    sectors: Literal[6, 8, 10, 12] = 12
    rules: Rules = Rules()
    party: Annotated[
        tuple[Annotated[Character, shipped("characters")], ...], between(1, MOST_CHARACTERS)
    ]
    enemy: Enemy

    def scaled(self, entry: Enemy | Trigger | SetSphere) -> int:
        """An entry's sphere, times the number of players if it says so."""
        return (entry.sphere or 0) * (len(self.party) if entry.per_player else 1)


class Catalogue(Data, frozen=True, kw_only=True):
    frames: tuple[Frame, ...]
    weapons: tuple[Weapon, ...]
    abilities: tuple[Ability, ...]
    characters: tuple[Annotated[Character, shipped("characters")], ...]
