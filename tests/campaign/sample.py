"""A short campaign with round prices, and a bot to fly it."""

import tomli_w

import game
from game.bots import new_bot
from game.campaign.files import load_campaign
from tests.cast.drill import BLADE, BOOSTER, CORE, GENERATOR, RIFLE, cast, sov, weapon

OWN_RIFLE = RIFLE | {"weight": 100, "price": 5000}
LONG_RIFLE = weapon("sniper-rifle", range=14, damage=300, weight=250, price=12_000)
KNIFE = BLADE | {"weight": 50, "price": 2000}
PIERCING = {"id": "piercing", "piercing": True, "price": 1000}
AIM = {"id": "aim", "accuracy": 1, "experience": 20}
# It cannot miss, and one hit is the end of every part.
DOOM = weapon("shotgun", accuracy=30, falloff=0, range=30, damage=9999)
WHOLE_HP = 200 + 500 + 2 * 300 + 400


def _level(name, enemy, **rest):
    return {"name": name, "units": [cast("a", 3), enemy], **rest}


def typed():
    """The first and third missions cannot be lost, nor the second won."""
    frame = {"core": CORE, "generator": GENERATOR | {"weight": 600}, "booster": BOOSTER}
    target = sov("x", 8, hull={"hp": 100, "move": 0, "evasion_cap": 0})
    executioner = sov("x", 15, DOOM, hull={"hp": 99_999, "speed": 30})
    return {
        "name": {"en": "Border work", "ja": "国境の仕事"},
        "pilot": "Kite",
        "money": 3000,
        "machine": {"id": "mine", **frame, "right_hand": OWN_RIFLE},
        "shop": {"weapons": [KNIFE], "prefixes": [PIERCING]}
        | {name: [] for name in ("cores", "generators", "boosters", "auxiliaries")},
        "skills": [AIM],
        "missions": [
            {"level": _level("Range", target), "reward": {"money": 10_000, "experience": 30}},
            {
                "level": _level("Ambush", executioner),
                "reward": {"money": 50_000, "experience": 50},
                "stock": {"weapons": [LONG_RIFLE]},
                "failure": "They tow you home.",
            },
            {"level": _level("Payback", target), "reward": {"money": 200_000, "experience": 10}},
        ],
    }


def written(folder, body=None, name="border.toml"):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(tomli_w.dumps(body or typed()), encoding="utf-8")
    return folder / name


def border(folder):
    return load_campaign(written(folder))


def on_sale(pilot, name):
    return next(each for each in pilot.on_sale() if each.id == name)


def flown(career, seed=1, player="greedy"):
    """The career after its next mission."""
    battle = game.start_battle(career.level(), seed)
    bots = {"player": new_bot(player, "cast", seed), "enemy": new_bot("greedy", "cast", seed)}
    while battle.outcome is None:
        battle.apply(bots[battle.seat].choose(battle))
    return career.settled(career.account(battle))
