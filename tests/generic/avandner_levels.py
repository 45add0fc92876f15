"""Avandner levels drawn at random, to meet mixes of effects that nobody would design."""

import random
from typing import get_args

from game.rulesets.avandner.level import Condition, FrameClass
from game.rulesets.avandner.looks import BossSprite, EscortSprite
from game.rulesets.avandner.targets import Targets
from tests.avandner.drill import character, doctrine, drill, effect

AREAS = ("odd", "even in", "5-2 out", "in; centre", "all", "centre", "1,4")
PARTS, ESCORTS = ("cannon", "mast"), ("left", "right", "late")


def avandner_level(seed, set_pieces=False):
    """Sixteen seeds in a row give every party size on every board.

    `set_pieces` adds parts, escorts, hazards, healing, random targets and new looks.
    """
    draw = random.Random(seed)
    between, one_of = draw.randint, draw.choice

    def check():
        dice = {"shots": between(1, 4), "target": between(-1, 10), "multiplier": between(0, 12)}
        return dice | {"critical": between(0, 2), "critical_bonus": between(0, 3)}

    def pilot(name):
        frame = {"class": one_of(get_args(FrameClass)), "sphere": between(10, 90)}
        frame |= {"energy": between(2, 9), "output": between(0, 5)}
        frame |= {"speed": between(0, 4), "thrust": between(0, 3)}
        weapons = [
            {"id": f"weapon-{n}", "energy": between(0, 3), "range": 2 - n, **check()}
            for n in range(between(1, 3))
        ]
        stat = one_of(["shots", "target", "damage", "reduction"])
        ability = {"id": "knack", "when": one_of(get_args(Condition)), stat: between(-3, 3)}
        spheres = between(0, 2)
        return character(name, frame, weapons=weapons, abilities=[ability], microspheres=spheres)

    def size():
        return {"sphere": between(1, 15), "per_player": one_of([True, False])}

    def set_piece_effect():
        hazard = {"area": one_of(AREAS), "damage": between(1, 15), "rounds": between(1, 3)}
        choices = [
            effect("lay-hazard", **hazard),
            effect("heal", foe=one_of(["enemy", *PARTS, *ESCORTS]), **size()),
            effect("bring-in", escort=one_of(ESCORTS)),
            effect("withdraw", escort=one_of(ESCORTS)),
            effect("change-look", sprite=one_of(get_args(BossSprite))),
            effect("target-attack", who="random", **check()),
        ]
        return one_of(choices)

    def needs():
        return {"part": one_of([None, None, *PARTS])} if set_pieces else {}

    def escort(name):
        place = {"cell": f"{between(1, 6)} {one_of(['in', 'out'])}", "present": name != "late"}
        look = {"id": name, "sprite": one_of(get_args(EscortSprite))}
        return look | place | size() | {"doctrines": doctrines(name)}

    def any_effect():
        if set_pieces and draw.random() < 0.4:
            return set_piece_effect()
        who = one_of([each for each in get_args(Targets) if set_pieces or each != "random"])
        choices = [
            effect("area-attack", area=one_of(AREAS), **check()),
            effect("target-attack", who=who, **check()),
            effect("rotate", cells=between(-11, 11), who=who),
            effect("push-out", who=who),
            effect("pull-in", who=who),
            effect("drain", energy=between(1, 4), who=who),
            effect("stall", who=who),
            effect("set-sphere", sphere=one_of([0, 5, 20, 60]), per_player=one_of([True, False])),
            effect("barrier", reduction=between(1, 9)),
            effect("switch-loop", loop=one_of(["first", "second"])),
        ]
        return draw.choices(choices, weights=[4, 4, *[1] * 8])[0]

    def doctrines(prefix, condition=dict):
        return [
            doctrine(
                f"{prefix}-{n}", *effects, uses=one_of([None, None, 1, 2]), **condition(), **needs()
            )
            for n in range(between(1, 4))
            for effects in [[any_effect() for _effect in range(between(0, 3))]]
        ]

    rules = {"round_limit": between(3, 8), "criticals": one_of(["first-edition", "second-edition"])}
    rules |= {name: between(0, 3) for name in ("step_cost", "centre_cost", "thrust_cost")}
    return drill(
        party=[pilot(name) for name in "abcd"[: seed % 4 + 1]],
        sectors=(6, 8, 10, 12)[seed // 4 % 4],
        rules=rules,
        sphere=between(20, 90),
        mains=doctrines("main"),
        loops=[{"id": "second", "doctrines": doctrines("other")}],
        triggers=doctrines(
            "trigger", lambda: one_of([{"sphere": one_of([0, 15, 40])}, {"round": between(1, 3)}])
        ),
        parts=[{"id": name, **size()} for name in PARTS if set_pieces],
        escorts=[escort(name) for name in ESCORTS if set_pieces],
    )
