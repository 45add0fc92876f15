"""Two short campaigns that branch, one for each game."""

from tests.campaign.sample import DOOM, typed
from tests.cast.drill import cast, sov

KILLED = [{"condition": "unit-lost", "unit": "x"}]


def _level(name, enemy, **rest):
    return {"name": name, "units": [cast("a", 3), cast("b", 2), enemy], **rest}


def fork(pilots=2):
    """After the gate comes a pick: the depot cannot be lost, nor the trap won."""
    target = sov("x", 8, hull={"hp": 100, "move": 0, "evasion_cap": 0})
    executioner = sov("x", 15, DOOM, hull={"hp": 99_999, "speed": 30})
    gate = _level(
        "Gate",
        target,
        bonuses=[{"id": "kill", "when": KILLED, "reward": {"money": 700, "experience": 3}}],
        triggers=[{"id": "t", "when": KILLED, "effects": [{"effect": "set-flag", "flag": "loud"}]}],
    )
    heard = {"effect": "set-flag", "flag": "expected"}
    depot = _level(
        "Depot",
        target,
        triggers=[{"id": "t", "when": [{"condition": "flag", "flag": "loud"}], "effects": [heard]}],
    )
    radio = {"speaker": "Control", "portrait": "operator", "words": "Two jobs. Pick one."}
    ends = [{"after": "won", "to": ["peace"]}, {"to": ["ruin"]}]
    body = typed()
    partners = [
        {"pilot": n, "money": 500, "machine": body["machine"]} for n in ("Wren", "Io", "Ash")
    ]
    return body | {
        "partners": partners[: pilots - 1],
        "opening": [{"unit": "pilot-2", "words": "Ready when you are."}, {"words": "Dawn comes."}],
        "endings": [
            {"id": "peace", "name": "Peace", "result": "won", "description": "The road is open."},
            {
                "id": "ruin",
                "result": "lost",
                "description": "The road stays shut.",
                "talk": [{"unit": "pilot-1", "words": "We walk home."}],
            },
        ],
        "missions": [
            {
                "id": "gate",
                "level": gate,
                "reward": {"money": 10_000, "experience": 30},
                "routes": [{"after": "won", "to": ["depot", "trap"], "talk": [radio]}, ends[1]],
            },
            {
                "id": "depot",
                "level": depot,
                "reward": {"money": 2000},
                "talk": [{"unit": "pilot-1", "words": "There it is."}],
                "routes": ends,
            },
            {"id": "trap", "level": _level("Trap", executioner), "routes": ends},
        ],
    }


def hunt(full=False):
    """Two harmless bosses. In a `full` party nobody has room for another weapon."""
    gun = {"shots": 6, "target": 6, "multiplier": 9, "energy": 0, "range": 2}
    guns = [gun | {"id": f"gun-{n}"} for n in range(1, 5 if full else 2)]
    party = [{"base": who, "weapons": guns} for who in ("sakuya", "aurora", "lancer", "archer")]

    def level(name):
        loops = [{"id": "idle", "doctrines": [{"id": "wait", "effects": []}]}]
        enemy = {"name": name, "sphere": 1, "loops": loops}
        return {"name": name, "party": ["lancer"], "enemy": enemy}

    rewards = [
        {"id": "beam", "weapon": "nova-beam", "description": "Cut from the wreck."},
        {"id": "plate", "name": "Spare plates", "sphere": 15, "microspheres": 1},
        {"id": "wings", "frame": "condor", "ability": "plating"},
    ]
    return {
        "ruleset": "avandner",
        "name": "The hunt",
        "ending": "The sky is clear.",
        "party": party[: 4 if full else 2],
        "missions": [
            {
                "id": "first",
                "level": level("Shell"),
                "rewards": rewards,
                "routes": [{"to": ["first"]}, {"to": ["second"]}],
            },
            {"id": "second", "level": level("Heart"), "rewards": rewards},
        ],
    }
