"""CAST's entry in `SCREENS`."""

from game.campaign.machine_files import saved_machines, saved_pictures
from game.client.battle.screen import Screen
from game.client.cast import glossary, poster
from game.client.cast.lineup import machines_button
from game.client.cast.scene import CastScene
from game.rulesets.cast import RULESET

MISSIONS = (
    "stray-sov",
    "over-the-ridge",
    "night-run",
    "water-convoy",
    "scrapyard-swarm",
    "first-refusal",
    "out-of-reach",
    "the-ferry",
    "the-bailiff",
    "the-ledger",
    "until-dawn",
    "white-silence",
    "bad-debt",
    "shield-wall",
    "repossession",
    "last-toll",
    "turnpike",
    "foreclosure",
)
"""The shipped campaign's levels, in its order."""

SCREEN = Screen(
    CastScene,
    poster.poster,
    poster.summary,
    poster.draw_battle,
    machines_button,
    lambda _level: saved_machines(),
    glossary.PRIMER,
    levels=("first-contact", "duel", "squad", *MISSIONS),
    guided_seed=1045,
    tab=RULESET.title,
    heading=RULESET.title,
    saved_pictures=saved_pictures,
    scenery=poster.scenery,
)
