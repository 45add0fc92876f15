"""Each lesson of the guided battle comes up only where what it says is so."""

import random

from game.client.avandner.lessons import LESSONS
from game.engine.events import BattleEnded
from game.rulesets.avandner import events as happened
from game.rulesets.avandner.actions import Attack, Boost, EndTurn


def struck(battle, *actions):
    """Whether the main doctrine attacks the character once its turn has ended that way."""
    battle, who = battle.clone(), battle.step.who
    events = [event for action in actions for event in battle.apply(action)]
    while not any(isinstance(each, happened.TurnBegan | BattleEnded) for each in events):
        legal = battle.legal_actions()
        if battle.step.kind == "thrust":
            return True
        events += battle.apply(EndTurn(who) if EndTurn(who) in legal else legal[0])
    return any(isinstance(each, happened.Checked) for each in events)


def test_the_advice_on_safety_and_on_weapons_holds_wherever_it_is_given(window):
    hands, met = window(), set()
    for seed in range(5):
        scene, draw = hands.open_battle("first-sortie", seed), random.Random(seed)
        while (battle := scene.battle).outcome is None:
            legal = battle.legal_actions()
            due = {each.title for each in LESSONS if each.due(scene.decision)}
            if "End the turn" in due:
                assert not struck(battle, EndTurn("aurora"))
            if "Step out of danger" in due:
                assert struck(battle, EndTurn("aurora"))
                assert any(not struck(battle, each) for each in legal if isinstance(each, Boost))
            if "Double Trigger" in due:
                assert Attack("aurora", ("pulse-rifle", "rail-lance")) in legal
            met |= due
            attacks = [each for each in legal if isinstance(each, Attack)]
            scene.act(draw.choice(attacks if attacks and draw.random() < 0.5 else legal))
            hands.wait(step=60)
        hands.click_on("leave")
    assert met == {each.title for each in LESSONS}
