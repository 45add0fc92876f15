"""Small levels with round numbers, and a `Drill` to play them on with chosen dice."""

from game.content.levels import require_level
from game.engine.dice import ScriptedDice
from game.rulesets.avandner.battle import AvandnerBattle

FRAME = {"id": "frame", "class": "medium", "sphere": 100, "energy": 8, "output": 3}
FRAME |= {"speed": 3, "thrust": 2}
GUN = {"id": "gun", "shots": 2, "target": 6, "multiplier": 10, "energy": 1, "range": 2}
LANCE = {"id": "lance", "shots": 1, "target": 5, "multiplier": 20, "energy": 2, "range": 1}
BLADE = {"id": "blade", "shots": 1, "target": 8, "multiplier": 30, "energy": 2, "range": 0}
ONE_SHOT = {"shots": 1, "target": 6, "multiplier": 10}


def character(name, frame=None, **fields):
    plain = {"id": name, "weapons": [GUN, LANCE, BLADE], "microspheres": 0}
    return plain | {"frame": FRAME | (frame or {})} | fields


def effect(kind, **fields):
    return {"effect": kind, **fields}


def area(cells, **fields):
    return effect("area-attack", area=cells, **ONE_SHOT | fields)


def target(who, **fields):
    return effect("target-attack", who=who, **ONE_SHOT | fields)


def doctrine(name, *effects, **fields):
    return {"id": name, "effects": list(effects), **fields}


def escort(name, cell, *effects, sphere=20, **fields):
    """An escort whose one doctrine, `NAME-acts`, has `effects`."""
    doctrines = [doctrine(f"{name}-acts", *effects)]
    return {"id": name, "cell": cell, "sphere": sphere, "doctrines": doctrines} | fields


def drill(
    *effects,
    party="a",
    mains=None,
    loops=(),
    triggers=(),
    sphere=200,
    parts=(),
    escorts=(),
    **fields,
):
    """An enemy whose one main doctrine has `effects`, unless `mains` lists several.

    `triggers` are its trigger doctrines, and `story` the level's own triggers.
    """
    first = {"id": "first", "doctrines": mains or [doctrine("main", *effects)]}
    body = {
        "ruleset": "avandner",
        "name": "Drill",
        "party": [character(each) if isinstance(each, str) else each for each in party],
        "enemy": {"name": "Boss", "sphere": sphere, "loops": [first, *loops], "triggers": triggers},
    }
    body["triggers"] = fields.pop("story", ())
    body["enemy"] |= {"parts": parts, "escorts": escorts}
    return require_level("the drill", body | fields)


class Drill:
    """`Drill(level, a="3 in", b={"cell": "4 out", "energy": 1})` starts from those values."""

    def __init__(self, level, enemy=None, **characters):
        self.state = state = AvandnerBattle.new_state(level)
        self.enemy = state.enemy
        for name, value in (enemy or {}).items():
            setattr(self.enemy, name, value)
        for who, values in characters.items():
            for name, value in ({"cell": values} if isinstance(values, str) else values).items():
                setattr(state.characters[who], name, value)
        self.battle = AvandnerBattle(level, state, ScriptedDice())
        self.events = list(self.battle.opening)

    def __getitem__(self, who):
        return self.state.characters[who]

    def play(self, *choices, dice=()):
        """Takes the choices, which must roll just those dice. `seen` then reads their events."""
        self.battle.dice.faces.extend(dice)
        self.events = []
        for text in choices:
            self.events += self.battle.apply(self.battle.parse_action(text))
        assert not self.battle.dice.faces, "some dice were not rolled"
        return self

    def seen(self, kind, field):
        return [getattr(event, field) for event in self.events if isinstance(event, kind)]

    def choices(self, prefix=""):
        """What follows `prefix` in each legal action that starts with it."""
        texts = map(str, self.battle.legal_actions())
        return {text.removeprefix(prefix).strip() for text in texts if text.startswith(prefix)}
