"""The controls under the board, which change with the question being asked."""

from collections.abc import Container
from functools import partial

from game.client import theme
from game.client.cast import wording
from game.client.cast.cards import roster
from game.client.cast.decision import CastDecision, answer_key
from game.client.keys import CHOICES
from game.client.ui.controls import Button, Switch
from game.client.ui.label import Label, percent
from game.client.ui.widget import Column, Row, Widget, grid
from game.engine.events import Action
from game.engine.language import _
from game.rulesets.cast import forecast, stakes, weapons
from game.rulesets.cast.actions import (
    Counter,
    EndAction,
    Guard,
    Hover,
    NoDodge,
    Purge,
)
from game.rulesets.cast.battle import CastBattle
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


def _grid(decision: CastDecision, buttons: list[Button], keyless: Container[str] = ()) -> Widget:
    """Lays buttons out three to a row, or two while they are few, and gives them number keys."""
    numbered = (each for each in buttons if each.key not in keyless and not each.hotkey)
    for button, command in zip(numbered, CHOICES, strict=False):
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
                name,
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

    no_end = None if EndAction(who) in legal else _("The attack is already declared")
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
        action_button(_("Fire"), "fire", aim, decision.why_not_fire() or _("No enemy is in range")),
        *([action_button(_("Guard"), "guard", Guard(who), "")] if Guard(who) in legal else []),
        button(_("End action"), decision.end_action, "end", why_not=no_end, grow=1),
    ]
    return [Row(moving, gap=4, height=_ROW - 4), Row(ending, gap=4, height=_ROW)]


def _question(decision: CastDecision) -> list[Widget]:
    """The answers to a prompt. A fatal one has no key, so that no habit can give it.

    A weapon has the key that it has in an action, and that gives its best counter.
    """
    options, scene, counters = decision.options, decision.scene, decision.keyed_counters()
    buttons, keyless = [], set()
    for action in dict.fromkeys([*counters, *options.answers]):
        answer, fatal = options.answers[action], options.is_fatal(action)
        title, detail = _answer_words(options.battle, action, answer)
        key, accent, hotkey = answer_key(action), theme.PLAYER, None
        if fatal or isinstance(action, Counter):
            keyless.add(key)
        if fatal:
            chance = percent(stakes.risk(options.battle, answer))
            title, accent = f"× {title}", theme.ENEMY
            detail = _("Destroys you: {chance}").format(chance=chance)
        elif key == "end":
            hotkey = scene.hotkey("end")
        elif action in counters:
            hotkey = scene.hotkey(CHOICES[counters[action]])
        press, lit = partial(scene.act, action), fatal or action == options.advised_answer
        buttons.append(
            Button(title, press, detail, hotkey, selected=lit, accent=accent, size=13.5, key=key)
        )
    order = scene.standing_order_button()
    order.width = 290
    label = Label(_("Standing order"), 13, theme.MUTED, align="right", grow=1)
    return [_grid(decision, buttons, keyless), Row([label, order], gap=8, height=_ROW - 8)]


def _answer_words(battle: CastBattle, action: Action, answer: forecast.Answer) -> tuple[str, str]:
    """The title and the detail of an answer's button."""
    if isinstance(answer, forecast.PartAnswer):
        before = battle.state.units[answer.target].hp[answer.part]
        detail = _("Destroys it") if answer.destroys else f"{before} → {answer.hp or _('lost')}"
        return term(answer.part), detail
    if isinstance(answer, forecast.DodgeAnswer):
        if isinstance(action, NoDodge):
            mean = round(answer.result.damage.mean)
            return _("Take the hit"), _("{damage} dmg").format(damage=mean)
        form = _("{cost} EN, {chance} to escape")
        return _("Boost dodge"), form.format(
            cost=answer.cost, chance=percent(1 - answer.result.hit)
        )
    if isinstance(action, Counter) and answer:
        name = weapon_name(battle.setup, action.who, action.slot)
        target = unit_name(battle.setup, action.target)
        form = _("{target}: {damage} dmg") if answer.plain.hit else _("Misses {target}")
        if answer.plain.destroys:
            form = _("Destroys {target}: {chance}")
        chance, mean = percent(answer.plain.destroys), round(answer.plain.damage.mean)
        title = _("{weapon} alone").format(weapon=name) if action.alone else name
        return title, form.format(target=target, chance=chance, damage=mean)
    return _("Hold fire"), ""
