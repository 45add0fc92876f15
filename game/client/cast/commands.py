"""The controls under the board, which change with the question being asked."""

from functools import partial

from game.client import theme
from game.client.cast import wording
from game.client.cast.cards import roster
from game.client.cast.decision import CastDecision, answer_key
from game.client.keys import CHOICES
from game.client.ui.controls import Button, Switch
from game.client.ui.label import percent
from game.client.ui.widget import Column, Row, Widget, grid
from game.engine.events import Action
from game.engine.language import _
from game.rulesets.cast import forecast, weapons
from game.rulesets.cast.actions import (
    Counter,
    Dodge,
    EndAction,
    Guard,
    Hover,
    NoDodge,
    Purge,
)
from game.rulesets.cast.attack_odds import StrikeOdds
from game.rulesets.cast.names import term, unit_name, weapon_name

_ROW = 40


def commands(decision: CastDecision) -> Widget:
    return Column(_rows(decision), gap=4, width=480)


def _rows(decision: CastDecision) -> list[Widget]:
    match decision.stop:
        case None:
            return [roster(decision.shown, "player"), *decision.scene.role.result_button()]
        case "select":
            return [
                _grid(decision, _units(decision)),
                Row([decision.scene.undo_button()], height=_ROW),
            ]
        case "action" | "zone":
            choices = _purges(decision) if decision.purging else _weapons(decision)
            return [_grid(decision, choices), *_actions(decision)]
    return _question(decision)


def _grid(decision: CastDecision, buttons: list[Button]) -> Widget:
    """Lays buttons out three to a row, or two while they are few, and gives them number keys."""
    for button, command in zip(buttons, CHOICES, strict=False):
        button.rekey(decision.scene.hotkey(command))
    rows = grid(buttons, 3 if len(buttons) > 4 else 2, height=46, gap=4)
    return decision.scene.scrolling("choices", Column(rows, gap=4))


def _choice(title: str, press: partial[None], detail: str, key: str) -> Button:
    return Button(title, press, detail, size=13.5, key=key, grow=1)


def _units(decision: CastDecision) -> list[Button]:
    setup = decision.shown.setup
    return [
        _choice(
            unit_name(setup, who),
            partial(decision.select, who),
            setup.kits[who].unit.machine.label,
            f"unit-{who}",
        )
        for who in decision.options.selectable
    ]


def _weapons(decision: CastDecision) -> list[Button]:
    battle, who = decision.battle, decision.options.who
    kit, unit = battle.setup.kits[who], battle.state.units[who]
    buttons = []
    for slot in decision.arms():
        why_not = None
        if not decision.options.modes(slot):
            why_not = forecast.why_not(battle, who, slot) or _("The attack is already declared")
        name, weapon = weapon_name(battle.setup, who, slot), kit.weapons[slot]
        buttons.append(
            Button(
                name if len(decision.arms()) <= 4 or slot == "bare-hands" else term(weapon.kind),
                partial(decision.pick, slot),
                wording.damage_and_ammunition(kit, unit, slot),
                why_not=why_not,
                keeps_detail=True,
                selected=slot == decision.slot,
                accent=decision.shown.colour(who),
                size=13.5,
                key=f"weapon-{slot}",
                tooltip=f"{name}\n{wording.about_weapon(weapon)}",
                grow=1,
            )
        )
    return buttons


def _purges(decision: CastDecision) -> list[Button]:
    setup, who = decision.battle.setup, decision.options.who
    unit, buttons = decision.battle.state.units[who], []
    for purge in (each for each in decision.options.legal if isinstance(each, Purge)):
        held, spare = (
            weapon_name(setup, who, slot or "bare-hands")
            for slot in (weapons.in_hand(unit, purge.slot), weapons.in_hangar(unit, purge.slot))
        )
        press = partial(decision.scene.act, purge)
        buttons.append(_choice(term(purge.slot), press, f"{held} → {spare}", f"purge-{purge.slot}"))
    return buttons


def _actions(decision: CastDecision) -> list[Widget]:
    options, who = decision.options, decision.options.who
    legal, aim = options.legal, decision.aim()

    scene, button = decision.scene, partial(decision.scene.hotkey_button, size=13.5)

    def action_button(title: str, command: str, action: Action | None, why_not: str) -> Button:
        if action and action in legal:
            return button(title, partial(scene.act, action), command, grow=1)
        return button(title, lambda: None, command, why_not=why_not, grow=1)

    declared = _("The attack is already declared")
    airborne = decision.battle.setup.lane.airborne(decision.battle.state.units[who].place)
    no_hover = (
        _("It is staying up already, or cannot pay") if airborne else _("It is on the ground")
    )
    can_purge = any(isinstance(each, Purge) for each in legal)
    moving: list[Widget] = [
        Switch(
            _("Boost"),
            decision.toggle_boosting,
            hotkey=decision.scene.hotkey("boost"),
            on=decision.boosting,
            size=13.5,
            key="boost",
            tooltip=_("Boost even where it could walk. Only boosting earns evasion."),
            grow=1.2,
        ),
        action_button(_("Hover"), "hover", Hover(who), no_hover),
        button(
            _("Purge"),
            decision.toggle_purging,
            "purge",
            why_not=None if can_purge else _("Its hands hold nothing to purge"),
            selected=decision.purging,
            grow=0.9,
        ),
        button(
            _(wording.MODES[decision.mode()]),
            decision.next_mode,
            "mode",
            why_not=None if len(decision.modes()) > 1 else _("This weapon has one way to fire"),
            tooltip=_("Changes how the weapon is used, or leaves the linked weapon out"),
            grow=1.4,
        ),
    ]
    ending = [
        decision.scene.undo_button(),
        action_button(_("Fire"), "fire", aim, _("No enemy is in range")),
        *([action_button(_("Guard"), "guard", Guard(who), "")] if Guard(who) in legal else []),
        action_button(_("End action"), "end", EndAction(who), declared),
    ]
    return [Row(moving, gap=4, height=_ROW - 4), Row(ending, gap=4, height=_ROW)]


def _question(decision: CastDecision) -> list[Widget]:
    setup, buttons = decision.battle.setup, []
    last: list[Widget] = [decision.scene.standing_order_button()]
    last[0].grow = 1.2
    for action, answer in decision.options.answers.items():
        press, key = partial(decision.scene.act, action), answer_key(action)
        if key == "end":
            title = _("Take the hit") if isinstance(action, NoDodge) else _("Hold fire")
            last.append(decision.scene.hotkey_button(title, press, "end", grow=1))
        elif isinstance(answer, forecast.PartAnswer):
            before = decision.battle.state.units[answer.target].hp[answer.part]
            after = _("destroyed") if answer.destroys else answer.hp or _("lost")
            buttons.append(_choice(term(answer.part), press, f"{before} → {after}", key))
            buttons[-1].accent = theme.AMBER
        elif isinstance(action, Dodge) and isinstance(answer, forecast.DodgeAnswer):
            detail = _("{cost} EN, {chance} to escape").format(
                cost=answer.cost, chance=percent(1 - answer.result.hit)
            )
            buttons.append(_choice(_("Boost dodge"), press, detail, key))
        elif isinstance(action, Counter) and isinstance(answer, StrikeOdds):
            weapon = setup.kits[action.who].weapons[action.slot]
            kind = action.slot if action.slot == "bare-hands" else weapon.kind
            detail = f"{percent(answer.plain.hit)} {unit_name(setup, action.target)}"
            title = _("{weapon} alone").format(weapon=term(kind)) if action.alone else term(kind)
            buttons.append(_choice(title, press, detail, key))
    return [_grid(decision, buttons), Row(last, gap=4, height=_ROW)]
