"""The schema of a CAST level. Field names are the stored form."""

from functools import cached_property
from typing import Annotated, Literal, get_args

from msgspec import field

from game.engine.events import Side
from game.engine.schema import Data, Id, Level, Named, PictureId, between, shipped
from game.rulesets.cast.weapon_classes import CLASSES, Traits, WeaponClass

MOST_CELLS = 400
MOST_ALTITUDE = 20
MOST_TURNS = 200
MOST_UNITS = 80

Cell = Annotated[int, between(1, MOST_CELLS)]
Altitude = Annotated[int, between(0, MOST_ALTITUDE)]
Turn = Annotated[int, between(1, MOST_TURNS)]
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
GoalKind = Literal["destroy-all", "destroy-marked", "protect", "survive"]
Prize = Literal["reinforcements", "bonus", "part-rate"]
Backdrop = Literal["city", "desert", "snow", "harbour", "forest", "foundry", "highland"]

SLOTS: tuple[Slot, ...] = get_args(Slot)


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


class Goal(Data, frozen=True, kw_only=True):
    kind: GoalKind = "destroy-all"
    unit: Id | None = None
    """The marked or the protected unit."""
    turns: Turn | None = None
    """How long to survive, or to protect."""


class Reward(Data, frozen=True, kw_only=True):
    money: Price = 0
    experience: Annotated[int, between(0, 9999)] = 0


class Rules(Data, frozen=True, kw_only=True):
    turn_limit: Turn = 30
    swap_recruit_and_trained: bool = False


class CastLevel(Level, frozen=True, kw_only=True, cache_hash=True):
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
