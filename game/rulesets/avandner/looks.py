"""The shipped sprites that a level can give to its boss and its escorts."""

from typing import Literal

BossSprite = Literal[
    "fortress",
    "lighthouse",
    "maelstrom",
    "mantis",
    "hive",
    "bastion",
    "eclipse",
    "leviathan",
    "citadel",
    "seraph",
]
EscortSprite = Literal["drone", "turret", "walker", "pylon"]
