"""The forecast panel: what the choice under the cursor would bring."""

from collections.abc import Sequence

from game.client import theme
from game.client.avandner import wording
from game.client.avandner.cells import HAZARD
from game.client.ui.gauges import Histogram
from game.client.ui.label import Label, note, percent, tenths
from game.client.ui.widget import AtMost, Panel, Row, Widget
from game.engine.events import Modifier
from game.engine.language import N_, _, listed
from game.engine.odds import Odds
from game.rulesets.avandner import forecast, stakes
from game.rulesets.avandner.actions import Attack, Boost
from game.rulesets.avandner.battle import AvandnerBattle
from game.rulesets.avandner.board import Cell
from game.rulesets.avandner.log import cell_name, describe_modifier
from game.rulesets.avandner.places import Survey
from game.rulesets.avandner.rehearsal import Fate
from game.rulesets.avandner.state import ENEMY

_MOST_TRIGGER_LINES = 4


def _panel(title: str, cost: str, rows: Sequence[Widget], colour: theme.Colour) -> Widget:
    heading = Row([Label(title, 15, bold=True, grow=1), Label(cost, 13, theme.AMBER, True)])
    return AtMost(Panel([heading, *rows], gap=1, pad=(12, 6), edge=colour))


def _modifiers(battle: AvandnerBattle, modifiers: Sequence[Modifier]) -> list[Widget]:
    named = listed([describe_modifier(battle.setup, each) for each in modifiers])
    return [Label(named, 12, theme.MUTED, lines=2)] if named else []


def _mean(odds: Odds) -> str:
    return _("Mean damage {mean}").format(mean=tenths(odds.mean))


def _to_destroy(battle: AvandnerBattle, damage: Odds, foe: str) -> Widget:
    chance, part = damage.at_least(battle.state.foe(foe).sphere), foe in battle.state.enemy.parts
    form = _("{chance} to break it") if part else _("{chance} to destroy it")
    words = form.format(chance=percent(chance))
    return Label(words, 13, theme.GOOD if chance else theme.MUTED, bool(chance))


def _target(battle: AvandnerBattle, foe: str) -> list[Widget]:
    """Names the foe, in a level that has more than the boss."""
    words = _("Target: {foe}").format(foe=battle.setup.foe_name(foe))
    return [Label(words, 13, theme.TEXT, True)] if battle.setup.foes else []


def _to_be_destroyed(chance: float, form: str = N_("{chance} to be destroyed")) -> Widget:
    words = _(form).format(chance=percent(chance))
    return Label(words, 13, theme.ENEMY if chance else theme.MUTED, bool(chance))


def _triggers(risks: Sequence[stakes.TriggerRisk]) -> list[Widget]:
    lines = []
    for trigger, _needed, chance, fatal in risks:
        words = _("{chance} to set off {name}").format(chance=percent(chance), name=trigger.label)
        lines.append(Label(words, 13, theme.AMBER))
        if fatal:
            then = _("then {chance} to be destroyed").format(chance=percent(fatal))
            lines.append(Label(then, 12, theme.ENEMY, align="right"))
    if more := lines[_MOST_TRIGGER_LINES:]:
        count = _("and {count} more").format(count=len(more))
        rest = wording.lines(*(each.words for each in more))
        lines[_MOST_TRIGGER_LINES:] = [Label(count, 12, theme.AMBER, tooltip=rest)]
    return [*lines]


def _no_thrust(battle: AvandnerBattle, action: Attack | Boost) -> list[Widget]:
    words = _("Leaves no energy to dodge with")
    about = _("A Jig Thrust needs at least 1 energy, and none comes back before the next Set.")
    warning = Label(words, 13, theme.AMBER, True, tooltip=about)
    return [warning] if stakes.takes_last_thrust(battle, action) else []


def _waste(battle: AvandnerBattle, damage: Odds, foe: str) -> list[Widget]:
    left = battle.state.foe(foe).sphere
    warning = Label(_("Mostly wasted: it has only {left} left").format(left=left), 13, theme.AMBER)
    return [warning] if foe != ENEMY and damage.mean > 2 * left else []


def attack(battle: AvandnerBattle, survey: Survey, action: Attack) -> Widget:
    who, foe = action.who, action.foe
    option = battle.setup.options[who].attacks[action.weapons]
    expected = forecast.attack(battle, who, action.weapons, foe)
    damage, sphere = expected.damage, battle.state.foe(foe).sphere
    risks = stakes.trigger_risks(battle, who, battle.state.characters[who].cell, damage, foe)
    threshold = risks[0].needed if risks else sphere if damage.at_least(sphere) else None
    rows = [
        *_target(battle, foe),
        *_modifiers(battle, expected.modifiers),
        Histogram(damage, threshold=threshold, grow=1),
        Row(
            [Label(_mean(damage), 14, theme.PLAYER, True, grow=1), _to_destroy(battle, damage, foe)]
        ),
        *_waste(battle, damage, foe),
        *_no_thrust(battle, action),
        *_triggers(risks),
        _to_be_destroyed(survey.fates[who].fatal, N_("If you stay: {chance} to be destroyed")),
    ]
    title = option.weapons[0].label
    if len(option.weapons) == 2:
        title = _("Double Trigger")
        rows.insert(0, Label(" + ".join(each.label for each in option.weapons), 12.5))
    return _panel(title, wording.energy(option.cost), rows, theme.PLAYER)


def _taken(battle: AvandnerBattle, who: str, coming: Fate) -> list[Widget]:
    rows: list[Widget] = []
    if coming.hazard:
        words = _("The hazard deals {damage} as the turn ends").format(damage=coming.hazard)
        rows.append(Label(words, 13, HAZARD, lines=2))
    if coming.carried:
        moved = _("The enemy moves you to {cell}").format(cell=cell_name(coming.carried[-1].cell))
        rows.append(Label(moved, 13, theme.TEXT))
    if coming.damage:
        size = _mean(coming.damage)
        if 0 < coming.attacked < 1:
            size = _("{chance} to be attacked, for a mean of {mean}").format(
                chance=percent(coming.attacked), mean=tenths(coming.mean_if_attacked)
            )
        rows += [
            Histogram(coming.damage, theme.ENEMY, battle.state.characters[who].sphere, grow=1),
            Label(size, 14, theme.ENEMY, True, lines=2),
        ]
    rows.append(_to_be_destroyed(coming.fatal))
    if coming.later:
        words = _("Then hit by {name} before your next turn")
        named = wording.doctrine_names(battle.setup, coming.later)
        rows.append(Label(words.format(name=named), 13, theme.AMBER, lines=2))
    return rows


def _shot(
    battle: AvandnerBattle, who: str, cell: Cell, dealt: Odds | None, foe: str
) -> list[Widget]:
    if battle.step.kind == "turn" and battle.state.characters[who].attacked:
        return []
    if dealt is None:
        return [Label(_("No attack is possible from there"), 13, theme.AMBER)]
    best = _("Best attack from there: mean {mean}").format(mean=tenths(dealt.mean))
    rows: list[Widget] = [*_target(battle, foe), Label(best, 13, theme.PLAYER)]
    # An escort that is yet to arrive has no sphere to weigh the shot against.
    if foe == ENEMY or foe in battle.state.foes():
        rows.append(_to_destroy(battle, dealt, foe))
    if battle.step.kind == "turn":
        rows += _triggers(stakes.trigger_risks(battle, who, cell, dealt, foe))
    return rows


def position(battle: AvandnerBattle, survey: Survey, cell: Cell, notes: Sequence[str]) -> Widget:
    """The shot from `cell`, and what the enemy's next action would do to a character there."""
    who, (_grade, cost, dealt, coming, foe) = survey.who, survey.outlooks[cell]
    rows = _shot(battle, who, cell, dealt, foe)
    if coming.struck_by:
        names = wording.doctrine_names(battle.setup, coming.struck_by)
        rows.append(Label(_("Exposed to {name}").format(name=names), 13, theme.ENEMY, lines=2))
    elif not coming.damage:
        for doctrine in forecast.coming_doctrines(battle, 1):
            safe = _("Safe from {name}").format(name=doctrine.label)
            rows.append(Label(safe, 14, theme.GOOD, True, lines=2))
    if notes:
        first = notes[0] + " …" * (len(notes) > 1)
        rows.append(Label(first, 12, theme.AMBER, lines=2, tooltip=wording.lines(*notes)))
    rows += _taken(battle, who, coming)
    if battle.step.kind == "turn" and cell != battle.state.characters[who].cell:
        rows += _no_thrust(battle, Boost(who, cell))
        title = _("Boost to {cell}").format(cell=cell_name(cell))
        return _panel(title, wording.energy(cost), rows, theme.EDGE)
    return _panel(_("On {cell}").format(cell=cell_name(cell)), "", rows, theme.EDGE)


def reaction(battle: AvandnerBattle, survey: Survey, cell: Cell | None) -> Widget:
    """The forecast of a Jig Thrust to `cell`, or with None of holding position."""
    who, result, rows = survey.who, forecast.reaction(battle, cell), list[Widget]()
    if result.stalls:
        rows.append(Label(_("Overdraws: the engine will stall"), 13, theme.AMBER, True))
    if result.hit is None:
        rows.append(Label(_("Out of the area: no check"), 14, theme.GOOD, True))
    else:
        rows.append(Label(wording.check(result.hit.checks[0]), 12.5))
        rows += _modifiers(battle, result.hit.modifiers)
    rows += _taken(battle, who, survey.outlooks[cell].fate if cell else survey.fates[who])
    if cell is None:
        return _panel(_("Hold position"), "", rows, theme.ENEMY)
    holding = N_("If you stay: {chance} to be destroyed")
    rows.append(_to_be_destroyed(survey.fates[who].fatal, holding))
    title = _("Jig Thrust to {cell}").format(cell=cell_name(cell))
    return _panel(title, wording.energy(result.cost), rows, theme.AMBER)


def microsphere(battle: AvandnerBattle, words: str) -> Widget:
    """What hangs on spending a microsphere, over the `words` that explain it."""
    at_stake, rows = stakes.microsphere_stakes(battle), list[Widget]()
    if at_stake.kills_or_saves:
        dealing = battle.step.kind == "damage-enemy"
        verdict = _("Spending it destroys the enemy") if dealing else _("Spending it saves you")
        if dealing and (foe := battle.step.foe) != ENEMY:
            verdict = _("Spending it destroys {foe}").format(foe=battle.setup.foe_name(foe))
        rows.append(Label(verdict, 14, theme.GOOD, True))
    elif at_stake.last_chance:
        rows.append(note(_("It may be the last chance to use one"), theme.AMBER, 14))
    if names := wording.doctrine_names(battle.setup, at_stake.sets_off):
        rows.append(note(_("Spending it sets off {name}").format(name=names), theme.AMBER, 14))
    rows += [
        _to_be_destroyed(at_stake.spent.fatal, N_("Spend and stay: {chance} to be destroyed")),
        _to_be_destroyed(at_stake.kept.fatal, N_("Keep and stay: {chance} to be destroyed")),
    ]
    return _panel(_("Microsphere"), "", [*rows, note(words)], theme.EDGE)


def advice(title: str, words: str) -> Widget:
    return _panel(title, "", [note(words)], theme.EDGE)
