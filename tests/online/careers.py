"""Careers for a table, and the requests that a campaign's screens would send."""

import tempfile
from pathlib import Path

import msgpack

from game.campaign.files import load_campaign
from game.campaign.games import begin_career, game_of
from game.online.protocol import ChangePilot
from tests.campaign.sample import written


def career_of(body):
    with tempfile.TemporaryDirectory() as folder:
        return begin_career(load_campaign(written(Path(folder), body)))


def request_for(before, after):
    place, fields = game_of(before.campaign).group.change_between(before, after)
    return ChangePilot(len(before.history), place, msgpack.packb(fields))
