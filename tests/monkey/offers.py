"""What a battle screen lets a person do at a stop, to be held against the legal actions."""

import copy
from itertools import permutations
from unittest.mock import patch

from game.client.cast.orders import Declaration, mode_of
from game.client.cast.scene import CastScene
from game.client.ui.controls import Button
from game.rulesets.avandner import actions as ring
from game.rulesets.cast import actions as lane

_ACTING = ("end", "fire", "hover", "guard", "spend", "answer-", "purge-")


def _enabled(scene, start):
    buttons = (each for each in scene.controls() if isinstance(each, Button) and not each.why_not)
    return [each for each in buttons if each.key.startswith(start)]


def _pressed(scene):
    """The action behind each enabled button that takes one."""
    with patch.object(scene, "_apply") as apply:
        for button in _enabled(scene, _ACTING):
            button.command("confirm")
    return [call.args[0] for call in apply.call_args_list]


def _of_kind(actions, kind):
    return {each for each in actions if isinstance(each, kind)}


def _names(scene, start):
    return {each.key.removeprefix(start) for each in _enabled(scene, start)}


def check_offers(scene):
    legal, pressed = scene.record.battle.legal_actions(), _pressed(scene)
    assert set(pressed) <= set(legal), pressed
    (_check_lane if isinstance(scene, CastScene) else _check_ring)(scene, legal, set(pressed))


def _check_lane(scene, legal, pressed):
    declarations = _of_kind(legal, Declaration)
    staged = _of_kind(legal, lane.Move | lane.Select | lane.Purge) | declarations
    assert set(legal) - staged <= pressed
    assert _names(scene, "unit-") == {each.who for each in _of_kind(legal, lane.Select)}
    purges = _of_kind(legal, lane.Purge)
    if scene.purging:
        assert purges <= pressed
    else:
        assert bool(_enabled(scene, "purge")) == bool(purges)
        assert _names(scene, "weapon-") == {each.slot for each in declarations}
    assert all(mode_of(each) in scene.orders.modes(each.slot) for each in declarations)
    if scene.stop == "action":
        routes = scene.orders.routes(scene.boosting).values()
        assert all(route.actions[0] in legal for route in routes)
        assert bool(routes) >= bool(_of_kind(legal, lane.Move))


def _check_ring(scene, legal, pressed):
    attacks, orders = _of_kind(legal, ring.Attack), _of_kind(legal, ring.Order)
    assert set(scene.moves().values()) == _of_kind(legal, ring.ToCell)
    assert set(legal) - attacks - orders - set(scene.moves().values()) <= pressed
    assert _names(scene, "weapon-") == {weapon for each in attacks for weapon in each.weapons}
    assert bool(_of_kind(pressed, ring.Attack)) == bool(attacks)
    assert {each.order for each in orders} == set(permutations(_names(scene, "first-"))) - {()}
    for attack in attacks:
        picking = copy.copy(scene)
        picking.picked = attack.weapons
        assert picking.attack() == attack
