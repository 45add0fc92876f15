"""The schema of a CAST level. Field names are the stored form."""

from functools import cached_property
from typing import Annotated, Literal, get_args

from msgspec import field

from game.engine.events import Side
from game.engine.language import N_, _
from game.engine.schema import Data, Named, PictureId, between, caption, shipped
from game.engine.story.level import MOST_TRIGGERS, Member, StoryLevel
from game.rulesets.cast.goal import MOST_CELLS, Backdrop, Cell, Goal, Orders, Turn
from game.rulesets.cast.triggers import CastTrigger, Conditions
from game.rulesets.cast.weapon_classes import CLASSES, Traits, WeaponClass

MOST_ALTITUDE = 20
MOST_UNITS = 80

Altitude = Annotated[int, between(0, MOST_ALTITUDE)]
Hp = Annotated[int, between(1, 99_999)]
Damage = Annotated[int, between(0, 9999)]
Energy = Annotated[int, between(0, 99)]
Weight = Annotated[int, between(0, 9999)]
Price = Annotated[int, between(0, 99_999_999)]
Stat = Annotated[int, between(0, 30)]
Change = Annotated[int, between(-20, 20)]

CoreKind = Literal["biped", "reverse-joint", "tank", "multi-leg"]
Body = Literal["sov", "vehicle", "turret", "transport"]
Part = Literal["head", "torso", "left-arm", "right-arm", "legs", "hull"]
Slot = Literal[
    "left-hand", "right-hand", "left-hangar", "right-hangar", "left-back", "right-back", "linked"
]
"""Where a weapon is fitted. It keeps that name all battle, also once drawn from its hangar."""
Arm = Literal[Slot, "bare-hands"]
"""Anything that a unit attacks with: the weapon in a slot, or its bare hands. Not a `Part`."""
Rank = Literal["trained", "recruit", "seasoned", "veteran"]
Prize = Literal["reinforcements", "bonus", "part-rate"]

SLOTS: tuple[Slot, ...] = get_args(Slot)
PART_NAMES: dict[str, str] = {
    "head": N_("Head"),
    "torso": N_("Torso"),
    "left-arm": N_("Left arm"),
    "right-arm": N_("Right arm"),
    "legs": N_("Legs"),
}
"""The parts of a CAST."""


class Equipment(Named, frozen=True, kw_only=True):
    weight: Weight = 0
    price: Price = 0


class Core(Named, frozen=True, kw_only=True):
    """A CAST's frame: its five parts, and what it can carry."""

    kind: CoreKind
    head: Hp
    torso: Hp
    arms: Hp
    """The HP of each arm."""
    legs: Hp
    speed: Stat
    move: Stat
    evasion: Stat = 0
    evasion_cap: Stat
    load: Annotated[int, between(1, 99_999)]
    lift: Annotated[float, between(0, 5)] = 0.0
    """A reverse-joint's bonus to its booster's lift."""
    price: Price = 0


class Hull(Named, frozen=True, kw_only=True):
    """The frame of any machine that is not a CAST (C29)."""

    body: Body
    hp: Hp
    speed: Stat
    move: Stat
    evasion_cap: Stat


class Generator(Equipment, frozen=True, kw_only=True):
    output: Energy
    capacity: Energy


class Booster(Equipment, frozen=True, kw_only=True):
    cost: Annotated[int, between(1, 99)]
    distance: Annotated[int, between(1, 30)]
    lift: Annotated[float, between(0, 5)]
    dodge: Annotated[int, between(1, 20)]


class Auxiliary(Equipment, frozen=True, kw_only=True):
    accuracy: Change = 0
    evasion: Change = 0
    speed: Change = 0
    part_rate: Annotated[int, between(-100, 100)] = 0
    output: Change = 0
    capacity: Change = 0
    armour: Annotated[int, between(0, 9999)] = 0
    """Added to the HP of every part."""


class Skill(Named, frozen=True, kw_only=True):
    experience: Annotated[int, between(0, 9999)] = 0
    """What it costs to learn."""
    accuracy: Change = 0
    evasion: Change = 0
    speed: Change = 0
    part_rate: Annotated[int, between(-100, 100)] = 0
    classes: Annotated[tuple[WeaponClass, ...], between(0, len(CLASSES))] = ()
    """If any are given, the accuracy and part rate count for these weapons only."""


class Prefix(Named, frozen=True, kw_only=True):
    """Changes to the weapon that bears it (C43)."""

    damage_percent: Annotated[int, between(-90, 200)] = 0
    accuracy: Change = 0
    range: Change = 0
    part_rate: Annotated[int, between(-100, 100)] = 0
    energy: Energy = 0
    piercing: bool = False
    drain: Energy = 0
    impact: Stat = 0
    weight: Annotated[int, between(-9999, 9999)] = 0
    price: Price = 0


class Weapon(Equipment, frozen=True, kw_only=True, dict=True):
    kind: WeaponClass = field(name="class")
    damage: Damage = 0
    damage_table: Annotated[tuple[Damage, ...], between(0, 12)] = ()
    """The damage on each face of a machine gun's die, in place of `damage`."""
    accuracy: Stat = 0
    optimal: Annotated[int, between(1, 60)] = 1
    falloff: Stat = 0
    range: Annotated[int, between(1, 60)] = 1
    part_rate: Annotated[int, between(0, 100)] = 0
    magazine: Annotated[int, between(0, 99)] = 0
    """0 for a weapon that uses no ammunition."""
    magazines: Annotated[int, between(1, 99)] = 1
    reload: Annotated[int, between(0, 20)] = 0
    energy: Energy = 0
    durability: Damage = 0
    scatter: Annotated[int, between(0, 8)] = 0
    blast: Annotated[int, between(0, 10)] = 0
    zones: Annotated[int, between(1, 4)] = 1
    locks: Annotated[int, between(0, 12)] = 0
    piercing: bool = False
    drain: Energy = 0
    impact: Stat = 0
    prefix: Annotated[Prefix | None, shipped("prefixes")] = None

    @cached_property
    def traits(self) -> Traits:
        return CLASSES[self.kind]


Fitted = Annotated[Weapon | None, shipped("weapons")]


PaintColour = Literal[
    "white",
    "grey",
    "black",
    "red",
    "orange",
    "yellow",
    "sand",
    "green",
    "teal",
    "blue",
    "violet",
    "pink",
]


class Paint(Data, frozen=True, kw_only=True):
    """A machine's colours, in place of its side's. No rule reads them."""

    armour: PaintColour = "white"
    trim: PaintColour = "blue"


class Machine(Named, frozen=True, kw_only=True):
    """A CAST, which has a core, or another machine, which has a hull."""

    core: Annotated[Core | None, shipped("cores")] = None
    hull: Annotated[Hull | None, shipped("hulls")] = None
    generator: Annotated[Generator | None, shipped("generators")] = None
    booster: Annotated[Booster | None, shipped("boosters")] = None
    auxiliaries: Annotated[
        tuple[Annotated[Auxiliary, shipped("auxiliaries")], ...], between(0, 2)
    ] = ()
    left_hand: Fitted = None
    right_hand: Fitted = None
    left_hangar: Fitted = None
    right_hangar: Fitted = None
    left_back: Fitted = None
    right_back: Fitted = None
    linked: Fitted = None
    picture: PictureId = None
    paint: Paint | None = None

    def weapons(self) -> dict[Slot, Weapon]:
        fitted = ((slot, getattr(self, field_of(slot))) for slot in SLOTS)
        return {slot: weapon for slot, weapon in fitted if weapon is not None}


def field_of(slot: Slot) -> str:
    return slot.replace("-", "_")


class Unit(Named, frozen=True, kw_only=True):
    side: Side
    cell: Cell
    altitude: Altitude | None = None
    """If it is not given, the unit starts on the ground."""
    rank: Rank | None = None
    arrives: Turn | None = None
    """Makes it a reinforcement, which comes as its side's round of that turn starts."""
    perception: Annotated[int, between(0, 101)] = 20
    skills: Annotated[tuple[Annotated[Skill, shipped("skills")], ...], between(0, 12)] = ()
    machine: Annotated[Machine, shipped("machines")]
    picture: PictureId = None
    """In place of its machine's."""
    portrait: PictureId = None
    waits: Annotated[
        bool, caption(N_("Waits for a trigger"), N_("It is absent until a trigger brings it in"))
    ] = False
    ally: Annotated[
        bool, caption(N_("Ally"), N_("A bot plays it, and losing it does not fail the mission"))
    ] = False
    orders: Annotated[Orders, caption(N_("Orders"))] = Orders()

    @property
    def late(self) -> bool:
        """Whether it is absent at the start."""
        return self.waits or self.arrives is not None


class Reward(Data, frozen=True, kw_only=True):
    money: Annotated[Price, caption(N_("Pay"))] = 0
    experience: Annotated[int, between(0, 9999), caption(N_("Experience"))] = 0


class Bonus(Named, frozen=True, kw_only=True):
    """An optional goal. Its reward is paid with the mission's, if that is won."""

    when: Conditions
    at_end: Annotated[
        bool, caption(N_("Judged at the end"), N_("It must hold as the mission is won"))
    ] = False
    by_turn: Annotated[Turn | None, caption(N_("By the end of turn"))] = None
    reward: Annotated[Reward, caption(N_("Reward in a campaign"))] = Reward()


class Rules(Data, frozen=True, kw_only=True):
    """The turn limit and the house rules. Each house rule is another reading of the text."""

    turn_limit: Turn = 30
    swap_recruit_and_trained: Annotated[bool, caption(N_("Swap the ranks Recruit and Trained"))] = (
        False
    )
    dodge_lasts_round: Annotated[
        bool,
        caption(
            N_("A boost dodge lasts the round"),
            N_("Its die also counts against the round's later attacks, and is not rolled again"),
        ),
    ] = False
    missiles_always_hit: Annotated[
        bool, caption(N_("Missiles cannot be evaded"), N_("They must still win the dice battle"))
    ] = False
    penalty_ends_with_turn: Annotated[
        bool,
        caption(
            N_("A cannon's penalty ends with the turn"),
            N_("Only a move in the same turn counts. So too for grenades and rockets"),
        ),
    ] = False
    part_tie_to_defender: Annotated[
        bool,
        caption(
            N_("A tied part roll is the defender's"),
            N_("The attacker must roll under the part rate to choose the part"),
        ),
    ] = False
    quick_reload: Annotated[
        bool,
        caption(
            N_("Reloading starts at once"),
            N_("The turn in which a magazine is emptied counts as a turn of reloading"),
        ),
    ] = False
    spare_magazines: Annotated[
        bool,
        caption(
            N_("Magazines are spares"),
            N_("A weapon's count of magazines leaves out the loaded one"),
        ),
    ] = False


class CastLevel(StoryLevel, frozen=True, kw_only=True, cache_hash=True):
    width: Annotated[int, between(2, MOST_CELLS)] = 20
    ceiling: Altitude = 6
    ground: Annotated[tuple[Altitude, ...], between(0, MOST_CELLS)] = ()
    """The height of each column from cell 1, or nothing for a flat lane."""
    backdrop: Backdrop = "city"
    goal: Goal = Goal()
    prize: Prize | None = None
    """What a perception check wins. With none, nobody checks."""
    reward: Reward = Reward()
    rules: Rules = Rules()
    units: Annotated[tuple[Unit, ...], between(2, MOST_UNITS)]
    bonuses: Annotated[tuple[Bonus, ...], between(0, 8)] = ()
    triggers: Annotated[tuple[CastTrigger, ...], between(0, MOST_TRIGGERS)] = ()

    def roster(self) -> dict[str, Member]:
        parts = {part: _(name) for part, name in PART_NAMES.items()}
        return {
            unit.id: Member(
                unit.name or unit.id,
                unit.portrait,
                parts if unit.machine.core else {},
                unit.waits,
            )
            for unit in self.units
        }

    @property
    def last_round(self) -> int:
        return self.rules.turn_limit

    @property
    def usual_par(self) -> int:
        return max(super().usual_par, self.goal.turns or 0)

    def round_name(self, number: int) -> str:
        return _("Turn {number}").format(number=number)


class Catalogue(Data, frozen=True, kw_only=True):
    cores: tuple[Core, ...]
    hulls: tuple[Hull, ...]
    generators: tuple[Generator, ...]
    boosters: tuple[Booster, ...]
    auxiliaries: tuple[Auxiliary, ...]
    skills: tuple[Skill, ...]
    prefixes: tuple[Prefix, ...]
    weapons: tuple[Annotated[Weapon, shipped("weapons")], ...]
    machines: tuple[Annotated[Machine, shipped("machines")], ...]
    """The ready CASTs, and the other machines that levels may field."""
