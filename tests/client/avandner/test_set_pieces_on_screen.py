import pytest

from game.bots import new_bot
from game.client.battle.result import Result
from tests.generic.avandner_levels import avandner_level


@pytest.mark.parametrize("seed", [25, 26, 28])
def test_a_battle_with_parts_escorts_and_hazards_is_shown_to_its_end(window, seed):
    hands, bot = window(), new_bot("random", "avandner", seed)
    scene = hands.open_battle(avandner_level(seed, set_pieces=True), seed)
    while scene.battle.outcome is None:
        scene.act(bot.choose(scene.battle))
        hands.wait()
        hands.frame(draw=True)
    assert isinstance(hands.scene, Result)
