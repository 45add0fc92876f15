"""Generated levels with their numbers pushed to the ends of what the validator takes."""

import random
from functools import partial

from game.content.levels import check_level, level_body
from tests.generic.avandner_levels import avandner_level
from tests.generic.cast_levels import cast_level
from tools.editor.paths import bounds_at, leaves, put

GENERATORS = {"cast": cast_level, "avandner": avandner_level}
EVERY_GENERATOR = GENERATORS | {"set-pieces": partial(avandner_level, set_pieces=True)}
"""Also Avandner levels with parts, escorts and hazards."""


def extreme_level(ruleset, seed, pushes=40, spared=("round_limit", "turn_limit")):
    """The limit on its length is spared, which keeps a battle that nobody can win short."""
    level, draw = EVERY_GENERATOR[ruleset](seed), random.Random(seed)
    if ruleset == "cast" and draw.random() < 0.3:
        width = draw.choice([60, 400])
        level = put(level, ("ground",), (level.ground * width)[:width])
        level = put(level, ("width",), width)
    numbers = [
        path
        for path, value in leaves(level)
        if type(value) in (int, float) and path[-1] not in (*spared, "sectors")
        if isinstance(path[-1], str)
    ]
    for path in draw.sample(numbers, min(pushes, len(numbers))):
        pushed = put(level, path, draw.choice(bounds_at(level, path)))
        checked, problems = check_level(level_body(pushed))
        level = level if problems else checked
    return level
