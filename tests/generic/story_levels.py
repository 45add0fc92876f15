"""Generated levels with stories drawn at random, from every condition and effect."""

import random
from typing import get_args

from game.content.fields import plain as as_stored
from game.content.levels import level_body, require_level
from game.engine.story.level import Music
from tests.generic.avandner_levels import AREAS, avandner_level
from tests.generic.cast_levels import cast_level

FLAGS = ("red", "green")


def condition(kind, **fields):
    return {"condition": kind, **fields}


def effect(kind, **fields):
    return {"effect": kind, **fields}


def trigger(name, when, *effects, **fields):
    when = [when] if isinstance(when, dict) else when
    return {"id": name, "when": when, "effects": list(effects), **fields}


def talk(*words, **fields):
    return effect("talk", lines=[{"words": each, **fields} for each in words])


def _conditions(draw, units, own):
    choices = [
        condition("start"),
        condition("round", round=draw.randint(1, 3), onward=draw.random() < 0.5),
        condition("every", rounds_apart=draw.randint(1, 2)),
        condition("health", unit=draw.choice(units), at_most=draw.randint(40, 99), percent=True),
        condition("unit-lost", unit=draw.choice(units)),
        condition("flag", flag=draw.choice(FLAGS)),
        *own(),
    ]
    chosen = draw.sample(choices, draw.choice([1, 1, 1, 2]))
    return [each | {"negated": draw.random() < 0.15} for each in chosen]


def _triggers(draw, units, conditions, effects):
    def some_effects():
        choices = [
            talk({"en": "Now!", "ja": "今だ！"}, unit=draw.choice(units)),
            talk("Dusk falls.", "It rains."),
            effect("set-flag", flag=draw.choice(FLAGS)),
            effect("set-flag", flag=draw.choice(FLAGS), clear=True),
            effect("change-music", music=draw.choice(get_args(Music))),
            effect("change-portrait", unit=draw.choice(units)),
            *effects(),
        ]
        ending = [effect(draw.choice(["win", "lose"]))] * (draw.random() < 0.04)
        return [*ending, *draw.sample(choices, draw.randint(1, 4))]

    return [
        trigger(
            f"trigger-{n}",
            _conditions(draw, units, conditions),
            *some_effects(),
            repeats=draw.random() < 0.5,
            hidden=draw.random() < 0.5,
        )
        for n in range(draw.randint(3, 8))
    ]


def cast_story(seed):
    """Three seeds in a row give every goal that has a place."""
    draw, body = random.Random(f"story {seed}"), level_body(cast_level(seed))
    between, one_of = draw.randint, draw.choice
    units = body["units"]
    ids, sides = [u["id"] for u in units], {u["id"]: u["side"] for u in units}

    def place():
        first = between(1, body["width"])
        return {"first": first, "last": min(first + between(0, 3), body["width"])}

    def goal(kind):
        named = one_of([{}, {"unit": "a"}])
        return {"kind": kind} | {
            "reach": place() | named,
            "escape": place() | named,
            "hold": place() | {"turns": between(1, 3)},
            "survive": {"turns": between(2, 4)},
            "destroy-marked": {"unit": one_of([who for who in ids if sides[who] == "enemy"])},
        }[kind]

    def orders(who):
        other = one_of(ids)
        about = {"kind": "guard" if sides[other] == sides[who] else "hunt", "unit": other}
        chosen = one_of([{}, {"kind": "hold"}, *[about] * 2 * (other != who)])
        return chosen | one_of([{}, {}, {"wakes_within": between(1, 4)}])

    def conditions():
        found = [condition("in-area", **place(), side=one_of(["player", "enemy"]))]
        found.append(condition("in-area", **place(), unit=one_of(ids)))
        if casts := [u["id"] for u in units if "core" in u["machine"]]:
            found.append(condition("part-lost", unit=one_of(casts), part=one_of(["head", "legs"])))
        return found

    def effects():
        who, kinds = one_of(ids), ["reach", "escape", "hold", "survive", "destroy-marked"]
        return [
            effect("bring-in", units=draw.sample(ids, 2)),
            effect("bring-in", units=ids),
            effect("withdraw", units=[one_of([each for each in ids if each != "a"])]),
            effect("change-goal", goal=goal(one_of(kinds))),
            effect("give-orders", units=[who], orders=orders(who)),
            effect("repair", units=ids, hp=between(1, 60)),
            effect("change-backdrop", backdrop=one_of(["desert", "snow"])),
        ]

    for unit in units:
        if unit["id"] != "a":
            unit["orders"] = orders(unit["id"])
            unit["ally"] = unit["side"] == "player" and draw.random() < 0.5
        if unit["id"] not in "ax" and "arrives" not in unit:
            unit["waits"] = draw.random() < 0.5
    if seed % 4:
        body["goal"] = goal(["reach", "escape", "hold"][seed % 3])
    body["bonuses"] = [
        {"id": f"bonus-{n}", "when": _conditions(draw, ids, conditions), "at_end": bool(n)}
        for n in range(between(0, 2))
    ]
    body |= {"triggers": _triggers(draw, ids, conditions, effects), "flags": FLAGS[: seed % 2]}
    return require_level("the story", body)


def avandner_story(seed):
    draw, plain = random.Random(f"story {seed}"), avandner_level(seed, set_pieces=seed % 3 > 0)
    body, party = level_body(plain), [each.id for each in plain.party]
    borrowed = [as_stored(e) for each in plain.enemy.doctrines().values() for e in each.effects]
    escorts = [each.id for each in plain.enemy.escorts]

    def conditions():
        named = draw.choice([{}, {"unit": draw.choice(party)}])
        broken = [condition("part-lost", unit="enemy", part=p.id) for p in plain.enemy.parts]
        return [condition("in-area", area=draw.choice(AREAS), **named), *broken]

    def effects():
        goal = effect("change-goal", **draw.choice([{}, {"survive": draw.randint(1, 3)}]))
        return [goal, *draw.sample(borrowed, min(len(borrowed), 5))]

    body["triggers"] = _triggers(draw, [*party, "enemy", *escorts], conditions, effects)
    return require_level("the story", body | {"flags": FLAGS[: seed % 2]})


STORIES = {"cast": cast_story, "avandner": avandner_story}
