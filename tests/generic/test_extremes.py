"""Whatever validates must play."""

import pytest

import game
from game.bots import BOTS, new_bot
from game.rulesets.avandner.events import DoctrineBegan
from tests.generic import checks
from tests.generic.extremes import EVERY_GENERATOR, extreme_level
from tests.generic.utmost import UTMOST
from tools.matches.batch import play_match


@pytest.mark.sweep(short=9)
@pytest.mark.parametrize("ruleset", EVERY_GENERATOR)
@pytest.mark.parametrize("seed", range(12))
def test_a_level_at_the_ends_of_its_ranges_plays_to_an_end(ruleset, seed, tmp_path):
    level = extreme_level(ruleset, seed)
    for check in (checks.check_ends, checks.check_bounds, checks.check_events_read):
        check(level, seed)
    checks.check_replay(level, seed, tmp_path)
    assert play_match(level, dict.fromkeys(("player", "enemy"), "greedy"), seed).outcome


@pytest.mark.parametrize("name", UTMOST)
def test_the_costliest_levels_end(name):
    checks.check_ends(UTMOST[name](), 1)


@pytest.mark.sweep(short=4)
@pytest.mark.parametrize("name", ["dice", "triggers"])
@pytest.mark.parametrize("bot", BOTS)
def test_every_bot_can_decide_on_the_costliest_rings(name, bot):
    battle, player = game.start_battle(UTMOST[name](), 1), new_bot(bot, "avandner", 1)
    while battle.step.kind != "turn":
        battle.apply(battle.legal_actions()[0])
    assert player.choose(battle) in battle.legal_actions()


def test_triggers_that_set_each_other_off_fire_once_each_in_a_chain():
    battle, begun = game.start_battle(UTMOST["triggers"](), 1), []
    while battle.outcome is None:
        # Nobody attacks, so only the main doctrine starts a chain.
        events = battle.apply(battle.legal_actions()[0])
        begun += [each.doctrine for each in events if isinstance(each, DoctrineBegan)]
    assert begun == ["drop", *(f"echo-{n}" for n in range(16))] * 4
