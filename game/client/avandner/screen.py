"""Avandner's entry in `SCREENS`."""

from game.client.avandner import glossary, poster
from game.client.avandner.party.parts import saved_characters
from game.client.avandner.party.scene import party_button
from game.client.avandner.scene import AvandnerScene
from game.client.battle.screen import Screen
from game.engine.language import N_

SORTIES = (
    "first-sortie",
    "lighthouse",
    "hive",
    "maelstrom",
    "leviathan",
    "citadel",
    "fortress",
    "bastion",
    "eclipse",
    "mantis",
    "seraph",
)
"""The shipped Avandner levels, from the one that `greedy` wins most to the one it wins least."""

SCREEN = Screen(
    AvandnerScene,
    poster.poster,
    poster.summary,
    poster.draw_battle,
    party_button,
    saved_characters,
    glossary.PRIMER,
    levels=SORTIES,
    guided_seed=7,
    tab=N_("Avandner"),
    heading=N_("Avandner sorties, easiest first"),
)
