"""CAST levels drawn at random, to meet machines and ground that nobody would design."""

import random
from typing import get_args

from game.engine.schema import captions
from game.rulesets.cast.level import SLOTS, Body, CoreKind, Prize, Rank, Rules, field_of
from game.rulesets.cast.validation import slots_for
from game.rulesets.cast.weapon_classes import WeaponClass
from tests.cast.drill import drill

CLASSES = get_args(WeaponClass)


def cast_level(seed):
    """Four seeds in a row give every goal."""
    draw = random.Random(seed)
    between, one_of = draw.randint, draw.choice

    def now_and_then(value, otherwise=0):
        return value if draw.random() < 0.2 else otherwise

    def effects():
        found = {"piercing": now_and_then(True, False), "energy": now_and_then(between(1, 4))}
        return found | {"drain": now_and_then(between(1, 6)), "impact": now_and_then(between(1, 4))}

    def weapon(slot):
        kind = one_of([kind for kind in CLASSES if slot in slots_for(kind)])
        reach = between(3, 12)
        made = {"id": kind, "class": kind, "range": reach, "optimal": between(1, reach)}
        made |= {"damage": between(0, 200), "accuracy": between(0, 10), "falloff": between(0, 2)}
        made |= {"part_rate": between(0, 100), "weight": between(0, 200), **effects()}
        made |= {"magazine": between(0, 3), "magazines": between(1, 3), "reload": between(0, 2)}
        area = {"scatter": between(1, 3), "blast": between(0, 2)}
        table = [between(1, 200) for _face in range(between(1, 4))]
        made |= {
            "blade": {"magazine": 0},
            "shield": {"durability": between(1, 300)},
            "machine-gun": {"damage": 0, "damage_table": table},
            "grenade": area,
            "rocket": area | {"zones": between(1, 3)},
            "missile": {"locks": between(1, 3), "magazine": between(1, 5)},
        }.get(kind, {})
        prefix = {"id": "prefix", "damage_percent": between(-50, 50), "accuracy": between(-2, 2)}
        return made | now_and_then({"prefix": prefix | effects()}, {})

    def aid(name):
        stats = {stat: between(-1, 2) for stat in ("accuracy", "evasion", "speed")}
        return {"id": name, "part_rate": between(-30, 30), **stats}

    def machine():
        frame = {"id": "frame", "speed": between(0, 4), "move": between(0, 4)}
        frame |= {"evasion_cap": between(0, 8)}
        made = {field_of(slot): weapon(slot) for slot in SLOTS if draw.random() < 0.55}
        made["generator"] = {"id": "generator", "output": between(0, 6), "capacity": between(0, 16)}
        booster = {"id": "booster", "cost": between(1, 5), "distance": between(1, 5)}
        booster |= {"lift": one_of([0.0, 0.5, 1.25]), "dodge": between(1, 10)}
        made["auxiliaries"] = [
            aid(name) | {"armour": between(0, 30)} for name in "pq"[: between(0, 2)]
        ]
        if draw.random() < 0.35:
            body = one_of(["sov", *get_args(Body)])
            made["hull"] = frame | {"body": body, "hp": between(1, 500)}
            return {"id": "machine", **made, **now_and_then({"booster": booster}, {})}
        kind = one_of(get_args(CoreKind))
        core = {part: between(20, 250) for part in ("head", "torso", "arms", "legs")}
        core |= {"kind": kind, "load": 1400, "evasion": now_and_then(1)}
        core |= {"lift": 0.5 * (kind == "reverse-joint")}
        return {"id": "machine", "core": frame | core, "booster": booster, **made}

    width, ceiling = between(4, 14), between(0, 6)
    ground = [between(0, ceiling)]
    while len(ground) < width:
        ground.append(min(max(ground[-1] + one_of([-2, -1, 0, 0, 0, 1, 2]), 0), ceiling))

    def unit(name, side, first):
        cell = between(1, width)
        made = {"id": name, "side": side, "cell": cell, "machine": machine()}
        made |= {"perception": one_of([0, 20, 90]), "skills": now_and_then([aid("knack")], [])}
        made |= now_and_then({"altitude": between(ground[cell - 1], ceiling)}, {})
        if side == "enemy" and (rank := one_of([None, "veteran", *get_args(Rank)])):
            made["rank"] = rank
        return made if first or draw.random() < 0.6 else made | {"arrives": between(1, 3)}

    units = [
        unit(name, side, not n)
        for side, names in (("player", "abc"), ("enemy", "xyz"))
        for n, name in enumerate(names[: between(1, 3)])
    ]
    limit = between(4, 9)
    goal = [
        {"kind": "destroy-all"},
        {"kind": "destroy-marked", "unit": "x"},
        {"kind": "protect", "unit": "a", **one_of([{}, {"turns": limit - 1}])},
        {"kind": "survive", "turns": limit},
    ][seed % 4]
    rules = {"turn_limit": limit, "swap_recruit_and_trained": now_and_then(True, False)}
    prize = one_of([{}, *({"prize": prize} for prize in get_args(Prize))])
    if seed % 2:
        rules |= {name: draw.random() < 0.7 for name in captions(Rules) if name not in rules}
    return drill(
        *units, width=width, ceiling=ceiling, ground=ground, goal=goal, rules=rules, **prize
    )
