"""The schema of an Avandner level. Field names are the stored form."""

from typing import Annotated, Literal

from msgspec import field

from game.engine.errors import FieldPath
from game.engine.language import N_, _
from game.engine.schema import Data, Id, Named, PictureId, Text, between, caption, shipped
from game.engine.story.effects import Effect as StoryEffect
from game.engine.story.level import MOST_TRIGGERS, Member, StoryLevel
from game.rulesets.avandner.effects import BringIn, Effect, Heal, SetSphere
from game.rulesets.avandner.looks import BossSprite as BossSprite
from game.rulesets.avandner.looks import EscortSprite
from game.rulesets.avandner.ranges import (
    CriticalValue,
    Damage,
    Energy,
    Multiplier,
    PerPlayer,
    Round,
    Shots,
    Sphere,
    TargetValue,
)
from game.rulesets.avandner.state import ENEMY
from game.rulesets.avandner.story_triggers import StoryTrigger

MOST_CHARACTERS = 4

FrameClass = Literal["light", "medium", "heavy"]
Condition = Literal["always", "in", "out", "centre", "moved", "double"]


class Rules(Data, frozen=True, kw_only=True):
    """The numbers that our rulings chose, and the house rule for criticals."""

    round_limit: Round = 30
    step_cost: Energy = 1
    centre_cost: Energy = 3
    thrust_cost: Energy = 2
    thrust_penalty: Annotated[int, between(0, 10)] = 1
    double_penalty: Annotated[int, between(0, 10)] = 2
    criticals: Literal["second-edition", "first-edition"] = "second-edition"
    least_players: Annotated[int, between(1, MOST_CHARACTERS)] = 1
    """A smaller party counts as this many, since it has fewer doctrines to dodge between turns."""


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
    part: Annotated[
        Id | None, caption(N_("Needs the part"), N_("It is silenced while that part is broken"))
    ] = None


class Trigger(Doctrine, frozen=True, kw_only=True):
    """Fires when the enemy's sphere falls to `sphere` or less, or at the Set of `round`."""

    sphere: Sphere | None = None
    per_player: bool = False
    round: Round | None = None


class Loop(Named, frozen=True, kw_only=True):
    doctrines: Annotated[tuple[Doctrine, ...], between(1, 24)]


class Part(Named, frozen=True, kw_only=True):
    """A piece of the boss that can be broken, which silences the doctrines that need it (A26)."""

    sphere: Annotated[int, between(1, 99_999), caption(N_("Sphere"))]
    per_player: PerPlayer = False


class Escort(Named, frozen=True, kw_only=True):
    """A lesser enemy on a cell, which carries out one of its doctrines each round (A27)."""

    sprite: Annotated[EscortSprite, caption(N_("Look"))] = "drone"
    picture: PictureId = None
    """In place of its sprite."""
    cell: Annotated[
        str, between(1, 20), caption(N_("Cell"), N_("Where it stands, such as 3 in or 9 out"))
    ]
    sphere: Annotated[int, between(1, 99_999), caption(N_("Sphere"))]
    per_player: PerPlayer = False
    present: Annotated[
        bool, caption(N_("There from the start"), N_("If not, a doctrine must bring it in"))
    ] = True
    doctrines: Annotated[tuple[Doctrine, ...], between(1, 8)]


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
    parts: Annotated[tuple[Part, ...], between(0, 4)] = ()
    escorts: Annotated[tuple[Escort, ...], between(0, 6)] = ()

    def doctrines(self) -> dict[FieldPath, Doctrine]:
        """Every main doctrine, trigger and escort's doctrine, by its path in the level."""
        found: dict[FieldPath, Doctrine] = {
            ("enemy", "loops", n, "doctrines", m): doctrine
            for n, loop in enumerate(self.loops)
            for m, doctrine in enumerate(loop.doctrines)
        }
        found |= {("enemy", "triggers", n): each for n, each in enumerate(self.triggers)}
        return found | {
            ("enemy", "escorts", n, "doctrines", m): doctrine
            for n, escort in enumerate(self.escorts)
            for m, doctrine in enumerate(escort.doctrines)
        }

    def foes(self) -> dict[FieldPath, Part | Escort]:
        """What can be attacked besides the boss itself, by its path in the level."""
        found: dict[FieldPath, Part | Escort] = {
            ("enemy", "parts", n): part for n, part in enumerate(self.parts)
        }
        return found | {("enemy", "escorts", n): each for n, each in enumerate(self.escorts)}


class AvandnerLevel(StoryLevel, frozen=True, kw_only=True):
    sectors: Literal[6, 8, 10, 12] = 12
    rules: Rules = Rules()
    party: Annotated[
        tuple[Annotated[Character, shipped("characters")], ...], between(1, MOST_CHARACTERS)
    ]
    enemy: Enemy
    triggers: Annotated[tuple[StoryTrigger, ...], between(0, MOST_TRIGGERS)] = ()

    def roster(self) -> dict[str, Member]:
        party = {c.id: Member(c.name or c.id, c.portrait, {}) for c in self.party}
        enemy, every = self.enemy, (*self.enemy.doctrines().values(), *self.story_doctrines())
        boss = Member(enemy.name or ENEMY, enemy.portrait, {p.id: p.label for p in enemy.parts})
        brought = {e.escort for each in every for e in each.effects if isinstance(e, BringIn)}
        escorts = {
            each.id: Member(
                each.name or each.id, None, {}, not (each.present or each.id in brought)
            )
            for each in enemy.escorts
        }
        return party | {ENEMY: boss} | escorts

    @property
    def last_round(self) -> int:
        return self.rules.round_limit

    def round_name(self, number: int) -> str:
        return _("Round {number}").format(number=number)

    def story_doctrines(self) -> list[Doctrine]:
        """The doctrine effects of each of `triggers` that has any, as a doctrine of their own."""
        return [
            Doctrine(id=t.doctrine_id, name=t.name or t.id, description=t.description, effects=own)
            for t in self.triggers
            if (own := tuple(each for each in t.effects if not isinstance(each, StoryEffect)))
        ]

    @property
    def players(self) -> int:
        """What a value "for each player" is multiplied by."""
        return max(len(self.party), self.rules.least_players)

    def scaled(self, entry: Enemy | Part | Escort | Trigger | SetSphere | Heal) -> int:
        """An entry's sphere, times the number of players if it says so."""
        return (entry.sphere or 0) * (self.players if entry.per_player else 1)


class Catalogue(Data, frozen=True, kw_only=True):
    frames: tuple[Frame, ...]
    weapons: tuple[Weapon, ...]
    abilities: tuple[Ability, ...]
    characters: tuple[Annotated[Character, shipped("characters")], ...]
