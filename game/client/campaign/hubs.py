"""The one registry of the games' campaign screens, and opening a career on the right one."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from game.campaign.career import Career
from game.campaign.difficulty import Difficulty
from game.campaign.games import game_of
from game.campaign.schema import Campaign
from game.client.app import App
from game.client.campaign.avandner import hub as avandner
from game.client.campaign.cast import hub as cast
from game.client.campaign.hub import Hub
from game.client.ui.widget import Widget


class CampaignScreens(NamedTuple):
    hub: type[Hub[Any]]
    cover: Callable[[Any], Widget]
    """Makes the picture of a career that is about to begin, for the choice of campaigns."""
    terms: Callable[[Any, Difficulty], list[str]]
    """Says what a difficulty does in a campaign, a line for each thing."""
    facts: Callable[[Any], list[Widget]] = lambda _campaign: []
    """Makes the game's own figures for that page."""
    buttons: tuple[Callable[[App], Widget], ...] = ()
    """What it offers there besides campaigns."""
    preparations: Callable[[App, Any, Callable[[Any], object]], list[Widget]] = lambda *_any: []
    """Makes the buttons that change that career, and pass it on."""


HUBS = {
    "cast": CampaignScreens(
        cast.CastHub,
        cast.cover,
        cast.terms,
        cast.facts,
        (cast.free_garage_button,),
        cast.preparations,
    ),
    "avandner": CampaignScreens(avandner.AvandnerHub, avandner.cover, avandner.terms),
}


def screens_of(campaign: Campaign) -> CampaignScreens:
    return HUBS[game_of(campaign).ruleset.name]


def open_hub(
    app: App,
    career: Career,
    autosave: Path | None = None,
    in_battle: bool = False,
    trial: bool = False,
) -> Hub[Any]:
    """Opens a career, under any talk or pick that is due, unless its battle is about to open."""
    app.push(hub := screens_of(career.campaign).hub(app, career, autosave))
    hub.trial = trial
    hub.refresh()
    if not in_battle:
        hub.open_what_is_due()
    return hub
