"""A short run of the monkey, and proof that its checks can fail."""

from unittest.mock import patch

import pytest

from game.bots import new_bot
from game.bots.chances import Chances
from game.client.avandner.party.scene import PartyChoice
from game.client.campaign.cast.garage import Garage
from game.client.cast.decision import CastDecision
from game.rulesets.avandner import forecast
from tests.monkey.monkey import Monkey, episode
from tests.monkey.starts import STARTS
from tests.monkey.thinking import in_this_process
from tools.editor.meter import Meter


@pytest.fixture(autouse=True)
def no_playouts():
    """They would take the cores from other tests. The long run has them."""
    greedy_hints = patch("game.bots.thinker.new_bot", lambda _name, *how: new_bot("greedy", *how))
    with (
        patch.object(Meter, "run_once"),
        patch.object(Chances, "poll"),
        in_this_process(),
        greedy_hints,
    ):
        yield


@pytest.mark.sweep(short=5)
@pytest.mark.parametrize("start", STARTS)
def test_wild_input_breaks_nothing_and_leaves_a_way_out(start, tmp_path):
    tally = episode(start, 0, 100, tmp_path)
    assert sum(tally.values()) and ("battle" not in start or tally["offers checked"])


def test_it_notices_a_control_that_is_enabled_for_no_legal_action(tmp_path):
    with patch.object(forecast, "why_not_attack", return_value=None), pytest.raises(AssertionError):
        for seed in range(9):
            episode("avandner battle", seed, 200, tmp_path)


def test_it_notices_a_hint_that_fails(tmp_path):
    with patch.object(CastDecision, "show_hint", side_effect=KeyError), pytest.raises(KeyError):
        for seed in range(9):
            episode("cast battle", seed, 200, tmp_path)


def test_it_notices_a_screen_that_cannot_be_left(tmp_path):
    with patch.object(Garage, "back"), pytest.raises(AssertionError, match="no way out"):
        episode("free garage", 0, 0, tmp_path)


def test_it_notices_a_cancel_that_changes_something(tmp_path):
    faulty = patch.object(PartyChoice, "back", lambda self: self.level.party[1:] and self._remove())
    with (
        faulty,
        patch.object(Monkey, "leave"),
        pytest.raises(AssertionError, match="PartyChoice'>"),
    ):
        for seed in range(9):
            episode("party", seed, 100, tmp_path)
