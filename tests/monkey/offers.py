"""What a battle screen lets a person do at a stop, to be held against the legal actions."""

import copy
from itertools import permutations
from unittest.mock import patch

from game.client.cast.options import Declaration, mode_of
from game.client.cast.scene import CastScene
from game.client.ui.controls import Button
from game.rulesets.avandner import actions as avandner
from game.rulesets.avandner.state import ENEMY
from game.rulesets.cast import actions as cast

_ACTING = ("end", "fire", "hover", "guard", "spend", "answer-", "purge-")


def _enabled(scene, start):
    buttons = (each for each in scene.controls() if isinstance(each, Button) and not each.why_not)
    return [each for each in buttons if each.key.startswith(start)]


def _pressed(scene):
    """The action behind each enabled button that takes one."""
    # The guide refuses what its lesson does not ask for, which tests/client/test_guide.py checks.
    unguided = patch.object(scene.role, "why_not", return_value=None)
    with unguided, patch.object(scene, "send") as send:
        for button in _enabled(scene, _ACTING):
            button.command("confirm")
            if scene.app.scene is not scene:
                scene.app.scene.control("go").command("confirm")
    return [scene.battle.parse_action(call.args[0].stages[0]) for call in send.call_args_list]


def _of_kind(actions, kind):
    return {each for each in actions if isinstance(each, kind)}


def _names(scene, start):
    return {each.key.removeprefix(start) for each in _enabled(scene, start)}


def check_offers(scene):
    legal, pressed = scene.role.game.table.record.battle.legal_actions(), _pressed(scene)
    assert set(pressed) <= set(legal), pressed
    (_check_cast if isinstance(scene, CastScene) else _check_avandner)(scene, legal, set(pressed))


def _check_cast(scene, legal, pressed):
    declarations = _of_kind(legal, Declaration)
    staged = _of_kind(legal, cast.Move | cast.Select | cast.Purge) | declarations
    assert set(legal) - staged <= pressed
    assert _names(scene, "unit-") == {each.who for each in _of_kind(legal, cast.Select)}
    purges = _of_kind(legal, cast.Purge)
    if scene.decision.purging:
        assert purges <= pressed
    else:
        assert bool(_enabled(scene, "purge")) == bool(purges)
        assert _names(scene, "weapon-") == {each.slot for each in declarations}
    assert all(mode_of(each) in scene.decision.options.modes(each.slot) for each in declarations)
    if scene.stop == "action":
        routes = scene.decision.options.routes(scene.decision.boosting).values()
        assert all(route.actions[0] in legal for route in routes)
        assert bool(routes) >= bool(_of_kind(legal, cast.Move))


def _check_avandner(scene, legal, pressed):
    attacks, orders = _of_kind(legal, avandner.Attack), _of_kind(legal, avandner.Order)
    assert set(scene.decision.moves().values()) == _of_kind(legal, avandner.ToCell)
    assert set(legal) - attacks - orders - set(scene.decision.moves().values()) <= pressed
    aimed = {each for each in attacks if scene.decision.foe in (None, each.foe)}
    assert _names(scene, "weapon-") == {weapon for each in aimed for weapon in each.weapons}
    assert bool(_of_kind(pressed, avandner.Attack)) == bool(aimed)
    assert all(scene.control(f"foe-{each.foe}") for each in attacks if each.foe != ENEMY)
    assert {each.order for each in orders} == set(permutations(_names(scene, "first-"))) - {()}
    for attack in attacks:
        picking = copy.copy(scene.decision)
        picking.picked, picking.foe = attack.weapons, attack.foe
        assert picking.attack() == attack
