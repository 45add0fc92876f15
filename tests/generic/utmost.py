"""Levels made to cost the most that the limits allow, each in one way."""

from tests.avandner import drill as ring
from tests.cast import drill as lane


def _dice():
    """Two kinds of damage that never add up alike, on chains of criticals."""

    def check(n):
        dice = {"shots": 50, "target": 5, "critical": 2}
        return dice | {"multiplier": 997 - 6 * n, "critical_bonus": 983 - 14 * n}

    weapons = [{"id": f"gun-{n}", "energy": 0, "range": 2, **check(n)} for n in range(4)]
    knacks = [{"id": f"knack-{n}", "shots": 10} for n in range(4)]
    frame = {"sphere": 9999, "energy": 30, "output": 30, "speed": 12, "thrust": 6}
    party = [ring.character(who, frame, weapons=weapons, abilities=knacks) for who in "abcd"]
    blows = [ring.effect("area-attack", area="1-6", **check(n)) for n in range(8)]
    rules = {"criticals": "first-edition", "round_limit": 2}
    return ring.drill(party=party, sphere=99_999, mains=[ring.doctrine("all", *blows)], rules=rules)


def _triggers():
    """Each sets the sphere to where it sets off the others, and attacks as often as it may."""
    jab = ring.effect("target-attack", who="all", shots=1, target=0, multiplier=1)
    triggers = [
        ring.doctrine(
            f"echo-{n}",
            *[jab] * 6,
            ring.effect("set-sphere", sphere=99_999),
            ring.effect("set-sphere", sphere=(1, 99_999)[n % 2]),
            sphere=99_998 - n,
        )
        for n in range(16)
    ]
    frame = {"sphere": 9999, "energy": 30, "output": 30, "speed": 12, "thrust": 6}
    party = [ring.character(who, frame) for who in "abcd"]
    mains = [ring.doctrine("drop", ring.effect("set-sphere", sphere=1))]
    rules = {"round_limit": 1}
    return ring.drill(party=party, sphere=99_999, mains=mains, triggers=triggers, rules=rules)


def _mobility():
    frame = {"core": {"move": 30, "evasion_cap": 30}, "generator": {"output": 99, "capacity": 99}}
    frame |= {"booster": {"cost": 1, "distance": 30, "lift": 5.0, "dodge": 20}}
    gun = lane.weapon("rocket", range=60, scatter=8, blast=10, zones=4)
    units = (lane.cast(who, cell, gun, **frame) for who, cell in (("a", 180), ("x", 220)))
    ground = [cell // 7 % 3 for cell in range(400)]
    return lane.drill(*units, width=400, ceiling=20, ground=ground, rules={"turn_limit": 2})


def _volleys():
    table = [101 * n + n * n for n in range(1, 13)]
    arms = {
        "left_hand": lane.weapon("machine-gun", damage=0, damage_table=table, accuracy=30),
        "left_back": lane.weapon("rocket", range=60, scatter=8, blast=10, zones=4, accuracy=12),
        "linked": lane.LINKED | {"range": 60, "magazine": 0},
        "core": {"head": 500, "torso": 100, "arms": 700, "legs": 900},
    }
    missiles = lane.weapon("missile", damage=13, locks=12, magazine=99, range=60, accuracy=30)
    units = (lane.cast(who, cell, missiles, **arms) for who, cell in (("a", 8), ("x", 12)))
    return lane.drill(*units, rules={"turn_limit": 9})


def _crowd():
    def unit(n):
        made = lane.cast("ax"[n % 2], 10 + n % 2, lane.MACHINE_GUN, left_back=lane.ROCKET)
        return made | {"id": f"unit-{n}"}

    return lane.drill(*map(unit, range(80)), rules={"turn_limit": 1})


UTMOST = {make.__name__[1:]: make for make in (_dice, _triggers, _mobility, _volleys, _crowd)}
