"""Small levels with round numbers, and a `Drill` to play them on with chosen dice."""

from msgspec.structs import replace

from game.content.levels import require_level
from game.engine.dice import ScriptedDice
from game.rulesets.cast import events as happened
from game.rulesets.cast.battle import CastBattle

CORE = {"id": "core", "kind": "biped", "head": 200, "torso": 500, "arms": 300, "legs": 400}
CORE |= {"speed": 3, "move": 3, "evasion_cap": 6, "load": 1000}
HULL = {"id": "hull", "body": "sov", "hp": 500, "speed": 3, "move": 4, "evasion_cap": 6}
# Its weight keeps a CAST between the light and the heavy build.
GENERATOR = {"id": "generator", "output": 5, "capacity": 15, "weight": 700}
BOOSTER = {"id": "booster", "cost": 3, "distance": 4, "lift": 1.0, "dodge": 6}
WHOLE = {"head": 200, "torso": 500, "left-arm": 300, "right-arm": 300, "legs": 400}

WIN, LOSE = [10, 1], [1, 10]
"""The dice of a lone designator and its target."""
AIMED, STRAY = [1], [100]
"""Part rolls that let the attacker choose, and the defender."""


def weapon(kind, **fields):
    """The worked examples' rifle, as another class or with other numbers."""
    plain = {"id": kind, "class": kind, "accuracy": 8, "optimal": 5, "falloff": 1, "range": 9}
    return plain | {"part_rate": 40, "damage": 120} | fields


RIFLE = weapon("rifle")
BLADE = weapon("blade", optimal=1, range=1, damage=400)
SHIELD = {"id": "shield", "class": "shield", "durability": 200}
SHOTGUN = weapon("shotgun", damage=80)
MACHINE_GUN = weapon("machine-gun", damage=0, damage_table=[101, 200, 300], magazine=5)
CANNON = weapon("cannon")
GRENADE = weapon("grenade", damage=80, scatter=3, blast=1, magazine=5)
ROCKET = weapon("rocket", damage=30, scatter=2, zones=2, magazine=5)
MISSILE = weapon("missile", damage=100, locks=2, magazine=5)
RAILGUN = weapon("railgun", energy=4)
LASER = weapon("laser", accuracy=0, damage=20)
LINKED = weapon("linked", accuracy=0, part_rate=0, optimal=1, range=6, damage=50, magazine=3)

_OF_THE_UNIT = (
    "altitude",
    "rank",
    "arrives",
    "perception",
    "skills",
    "waits",
    "ally",
    "orders",
    "portrait",
)


def _unit(name, cell, fields):
    """Units named `x`, `y` and `z` are the enemy's."""
    own = {key: fields.pop(key) for key in _OF_THE_UNIT if key in fields}
    machine = {key: value for key, value in fields.items() if value is not None}
    side = "enemy" if name in "xyz" else "player"
    return {"id": name, "side": side, "cell": cell, "machine": {"id": "machine", **machine}, **own}


def cast(name, cell, held=RIFLE, *, core=(), generator=(), booster=(), **fields):
    frame = {"core": CORE | dict(core), "generator": GENERATOR | dict(generator)}
    frame |= {"booster": BOOSTER | dict(booster), "right_hand": held}
    return _unit(name, cell, frame | fields)


def sov(name, cell, held=None, *, hull=(), **fields):
    return _unit(name, cell, {"hull": HULL | dict(hull), "right_hand": held} | fields)


def body(*units, heights=None, **fields):
    """`heights` gives the ground of the cells that have any."""
    if heights:
        fields["ground"] = [heights.get(cell, 0) for cell in range(1, 21)]
    return {"ruleset": "cast", "name": "Drill", "units": list(units), **fields}


def drill(*units, **fields):
    return require_level("the drill", body(*units, **fields))


class Drill:
    """`Drill(level, x={"energy": 1, "legs": 0})` starts from those values and parts' HP."""

    def __init__(self, level, first="player", dice=(), **units):
        self.state = state = CastBattle.new_state(level)
        state.first = first
        for who, values in units.items():
            unit = state.units[who]
            for name, value in values.items():
                if name in unit.hp:
                    unit.hp[name] = value
                elif name in unit.weapons:
                    unit.weapons[name] = replace(unit.weapons[name], **value)
                else:
                    setattr(unit, name, value)
        self.battle = CastBattle(level, state, ScriptedDice(dice))
        assert not self.battle.dice.faces, "some dice were not rolled"
        self.events = list(self.battle.opening)

    def __getitem__(self, who):
        return self.state.units[who]

    def play(self, *choices, dice=()):
        """Takes the choices, which must roll just those dice. `seen` then reads their events.

        A unit is selected as it is first named.
        """
        battle, self.events = self.battle, []
        battle.dice.faces.extend(dice)
        for text in choices:
            if battle.step.kind == "select" and not text.startswith("select"):
                self.events += battle.apply(battle.parse_action(f"select {text.split()[0]}"))
            self.events += battle.apply(battle.parse_action(text))
        assert not battle.dice.faces, "some dice were not rolled"
        return self

    def seen(self, kind, *fields):
        rows = [tuple(getattr(e, f) for f in fields) for e in self.events if isinstance(e, kind)]
        return [row[0] for row in rows] if len(fields) == 1 else rows

    def checks(self):
        return self.seen(happened.HitChecked, "accuracy", "evasion", "hit")

    def choices(self, prefix=""):
        """What follows `prefix` in each legal action that starts with it."""
        texts = map(str, self.battle.legal_actions())
        return {text.removeprefix(prefix).strip() for text in texts if text.startswith(prefix)}

    def numbers(self, prefix):
        return sorted(map(int, self.choices(prefix)))


def duel(own=None, other=None, first="player", a=(), x=(), **fields):
    """Unless they are given, `a` has a rifle at cell 5 and `x` is unarmed at cell 10."""
    level = drill(own or cast("a", 5), other or cast("x", 10, None), **fields)
    return Drill(level, first, a=dict(a), x=dict(x))
