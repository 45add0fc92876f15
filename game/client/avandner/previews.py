"""The forecast panel: what the choice under the cursor would bring."""

from collections.abc import Sequence

from game.client import theme
from game.client.avandner import wording
from game.client.ui.gauges import Histogram
from game.client.ui.label import Label, note, percent, tenths
from game.client.ui.widget import AtMost, Panel, Row, Widget
from game.engine.events import Modifier
from game.engine.language import _, listed
from game.engine.odds import Odds
from game.rulesets.avandner import forecast
from game.rulesets.avandner.actions import Attack, Boost
from game.rulesets.avandner.battle import AvandnerBattle
from game.rulesets.avandner.board import Cell
from game.rulesets.avandner.log import cell_name, describe_modifier


def _panel(title: str, cost: str, rows: Sequence[Widget], colour: theme.Colour) -> Widget:
    heading = Row([Label(title, 15, bold=True, grow=1), Label(cost, 13, theme.AMBER, True)])
    return AtMost(Panel([heading, *rows], gap=1, pad=(12, 6), edge=colour))


def _modifiers(battle: AvandnerBattle, modifiers: Sequence[Modifier]) -> list[Widget]:
    named = listed([describe_modifier(battle.setup, each) for each in modifiers])
    return [Label(named, 12, theme.MUTED, lines=2)] if named else []


def _mean(odds: Odds) -> str:
    return _("Mean damage {mean}").format(mean=tenths(odds.mean))


def attack(battle: AvandnerBattle, action: Attack) -> Widget:
    option = battle.setup.options[action.who].attacks[action.weapons]
    expected = forecast.attack(battle, action.who, action.weapons)
    damage, sphere = expected.damage, battle.state.enemy.sphere
    stakes = [
        (needed, _("{chance} to set off {name}").format(chance=percent(chance), name=trigger.label))
        for trigger, needed in forecast.damage_to_trigger(battle)
        if (chance := damage.at_least(needed))
    ]
    if damage.at_least(sphere) and not any(needed == sphere for needed, _words in stakes):
        stakes.append(
            (sphere, _("{chance} to destroy it").format(chance=percent(damage.at_least(sphere))))
        )
    rows = [
        *_modifiers(battle, expected.modifiers),
        Histogram(damage, threshold=stakes[0][0] if stakes else None, grow=1),
        Label(_mean(damage), 14, theme.PLAYER, True),
        *(Label(words, 13, theme.AMBER) for _needed, words in stakes[:2]),
    ]
    title = _("Double Trigger") if len(option.weapons) == 2 else option.weapons[0].label
    return _panel(title, wording.energy(option.cost), rows, theme.PLAYER)


def _taken(battle: AvandnerBattle, who: str, damage: Odds) -> list[Widget]:
    sphere = battle.state.characters[who].sphere
    rows: list[Widget] = [
        Histogram(damage, theme.ENEMY, sphere, grow=1),
        Label(_mean(damage), 14, theme.ENEMY, True),
    ]
    if fatal := damage.at_least(sphere):
        rows.append(
            Label(_("{chance} to be destroyed").format(chance=percent(fatal)), 13, theme.AMBER)
        )
    return rows


def position(battle: AvandnerBattle, who: str, cell: Cell, boost: Boost | None = None) -> Widget:
    """What the coming doctrine would do to a character on `cell`."""
    title, cost, rows = cell_name(cell), "", list[Widget]()
    if boost:
        option = battle.setup.options[who].boosts[battle.state.characters[who].cell][cell]
        title, cost = _("Boost to {cell}").format(cell=title), wording.energy(option.cost)
        rows += _attack_after(battle, boost)
    else:
        title = _("On {cell}").format(cell=title)
    for doctrine in forecast.coming_doctrines(battle, 1):
        damage = forecast.danger(battle, doctrine, who, cell, boosting=boost is not None)
        if damage is None:
            safe = _("Safe from {name}").format(name=doctrine.label)
            rows += [Label(safe, 14, theme.GOOD, True, lines=2)]
        else:
            exposed = _("Exposed to {name}").format(name=doctrine.label)
            rows += [Label(exposed, 13, theme.ENEMY), *_taken(battle, who, damage)]
    return _panel(title, cost, rows, theme.EDGE)


def _attack_after(battle: AvandnerBattle, boost: Boost) -> list[Widget]:
    if battle.state.characters[boost.who].attacked:
        return []
    means = [each.damage.mean for each in forecast.attacks_after(battle, boost)]
    if not means:
        return [Label(_("No attack is possible from there"), 13, theme.AMBER)]
    best = _("Best attack from there: mean {mean}").format(mean=tenths(max(means)))
    return [Label(best, 13, theme.PLAYER)]


def reaction(battle: AvandnerBattle, cell: Cell | None) -> Widget:
    """The forecast of a Jig Thrust to `cell`, or with None of holding position."""
    result, rows = forecast.reaction(battle, cell), list[Widget]()
    if result.stalls:
        rows.append(Label(_("Overdraws: the engine will stall"), 13, theme.AMBER, True))
    if result.hit is None:
        rows += [Label(_("Out of the area: no check"), 14, theme.GOOD, True)]
    else:
        rows += [
            Label(wording.check(result.hit.checks[0]), 12.5),
            *_modifiers(battle, result.hit.modifiers),
            *_taken(battle, battle.step.who, result.hit.damage),
        ]
    if cell is None:
        return _panel(_("Hold position"), "", rows, theme.ENEMY)
    title = _("Jig Thrust to {cell}").format(cell=cell)
    return _panel(title, wording.energy(result.cost), rows, theme.AMBER)


def advice(title: str, words: str) -> Widget:
    return _panel(title, "", [note(words)], theme.EDGE)
