"""The controls under the board, which change with the question being asked."""

from functools import partial
from typing import TYPE_CHECKING

from game.client import theme
from game.client.cast import wording
from game.client.cast.cards import roster
from game.client.keys import CHOICES
from game.client.ui.controls import Button, Switch
from game.client.ui.label import percent
from game.client.ui.scroll import Scroll
from game.client.ui.widget import Column, Row, Widget, spacer
from game.engine.events import Action
from game.engine.language import _
from game.rulesets.cast import forecast, weapons
from game.rulesets.cast.actions import (
    Counter,
    Dodge,
    EndAction,
    Guard,
    Hover,
    NoCounter,
    NoDodge,
    Purge,
)
from game.rulesets.cast.attack_odds import StrikeOdds
from game.rulesets.cast.level import Arm
from game.rulesets.cast.names import term, unit_name, weapon_name

if TYPE_CHECKING:
    from game.client.cast.scene import CastScene

_ROW = 40


def commands(scene: "CastScene") -> list[Widget]:
    match scene.stop:
        case None:
            return [roster(scene.shown, "player"), *scene.role.result_button()]
        case "select":
            return [_grid(scene, _units(scene)), Row([scene.undo_button()], height=_ROW)]
        case "action" | "zone":
            choices = _hands(scene) if scene.purging else _weapons(scene)
            return [_grid(scene, choices), *_actions(scene)]
    return _question(scene)


def _grid(scene: "CastScene", buttons: list[Button]) -> Widget:
    """Numbered for their keys, three to a row, or two while they are few."""
    for button, command in zip(buttons, CHOICES, strict=False):
        button.rekey(scene.hotkey(command))
    across = 3 if len(buttons) > 4 else 2
    cells: list[Widget] = [*buttons, *(spacer() for _gap in range(-len(buttons) % across))]
    rows = [Row(cells[n : n + across], gap=4, height=46) for n in range(0, len(cells), across)]
    return Scroll(Column(rows, gap=4), scene.choices_position, grow=1)


def _choice(title: str, press: partial[None], detail: str, key: str) -> Button:
    return Button(title, press, detail, size=13.5, key=key, grow=1)


def _units(scene: "CastScene") -> list[Button]:
    setup = scene.shown.setup
    return [
        _choice(
            unit_name(setup, who),
            partial(scene.select, who),
            setup.kits[who].unit.machine.label,
            f"unit-{who}",
        )
        for who in scene.orders.selectable
    ]


def arms(scene: "CastScene") -> list[Arm]:
    """The acting unit's weapons, in the order of their keys."""
    return [*scene.shown.mounted(scene.orders.who).values(), "bare-hands"]


def _weapons(scene: "CastScene") -> list[Button]:
    battle, who = scene.battle, scene.orders.who
    kit, unit = battle.setup.kits[who], battle.state.units[who]
    buttons = []
    for slot in arms(scene):
        why_not = None
        if not scene.orders.modes(slot):
            why_not = forecast.why_not(battle, who, slot) or _("The attack is already declared")
        name, weapon = weapon_name(battle.setup, who, slot), kit.weapons[slot]
        buttons.append(
            Button(
                name if len(arms(scene)) <= 4 or slot == "bare-hands" else term(weapon.kind),
                partial(scene.pick, slot),
                wording.supply(kit, unit, slot),
                why_not=why_not,
                keeps_detail=True,
                selected=slot == scene.slot,
                accent=scene.shown.colour(who),
                size=13.5,
                key=f"weapon-{slot}",
                tooltip=f"{name}\n{wording.about_weapon(weapon)}",
                grow=1,
            )
        )
    return buttons


def _hands(scene: "CastScene") -> list[Button]:
    setup, who = scene.battle.setup, scene.orders.who
    unit, buttons = scene.battle.state.units[who], []
    for purge in (each for each in scene.orders.legal if isinstance(each, Purge)):
        held, spare = (
            weapon_name(setup, who, slot or "bare-hands")
            for slot in (weapons.in_hand(unit, purge.slot), weapons.in_hangar(unit, purge.slot))
        )
        press = partial(scene.act, purge)
        buttons.append(_choice(term(purge.slot), press, f"{held} → {spare}", f"purge-{purge.slot}"))
    return buttons


def _actions(scene: "CastScene") -> list[Widget]:
    orders, who = scene.orders, scene.orders.who
    legal, aim = orders.legal, scene.aim()

    def button(title: str, command: str, action: Action | None, why_not: str) -> Button:
        return Button(
            title,
            lambda: scene.act(action) if action else None,
            hotkey=scene.hotkey(command),
            why_not=None if action in legal else why_not,
            size=13.5,
            key=command,
            grow=1,
        )

    declared = _("The attack is already declared")
    airborne = scene.battle.setup.lane.airborne(scene.battle.state.units[who].place)
    no_hover = (
        _("It is staying up already, or cannot pay") if airborne else _("It is on the ground")
    )
    can_purge = any(isinstance(each, Purge) for each in legal)
    moving: list[Widget] = [
        Switch(
            _("Boost"),
            scene.toggle_boosting,
            hotkey=scene.hotkey("boost"),
            on=scene.boosting,
            size=13.5,
            key="boost",
            tooltip=_("Boost even where it could walk. Only boosting earns evasion."),
            grow=1.2,
        ),
        button(_("Hover"), "hover", Hover(who), no_hover),
        Button(
            _("Purge"),
            scene.toggle_purging,
            hotkey=scene.hotkey("purge"),
            why_not=None if can_purge else _("Its hands hold nothing to purge"),
            selected=scene.purging,
            size=13.5,
            key="purge",
            grow=0.9,
        ),
        Button(
            _(wording.MODES[scene.mode()]),
            scene.next_mode,
            hotkey=scene.hotkey("mode"),
            why_not=None if len(scene.modes()) > 1 else _("This weapon has one way to fire"),
            size=13.5,
            key="mode",
            tooltip=_("Changes how the weapon is used, or leaves the linked weapon out"),
            grow=1.4,
        ),
    ]
    ending = [
        scene.undo_button(),
        button(_("Fire"), "fire", aim, _("No enemy is in range")),
        *([button(_("Guard"), "guard", Guard(who), "")] if Guard(who) in legal else []),
        button(_("End action"), "end", EndAction(who), declared),
    ]
    return [Row(moving, gap=4, height=_ROW - 4), Row(ending, gap=4, height=_ROW)]


def answer_key(action: Action) -> str:
    return "end" if isinstance(action, NoDodge | NoCounter) else f"answer-{action}"


def _question(scene: "CastScene") -> list[Widget]:
    setup, buttons = scene.battle.setup, []
    last: list[Widget] = [scene.automatic_switch(scene.prompt() or "")]
    last[0].grow = 1.2
    for action, answer in scene.orders.answers.items():
        press, key = partial(scene.act, action), answer_key(action)
        if key == "end":
            title = _("Take the hit") if isinstance(action, NoDodge) else _("Hold fire")
            last.append(Button(title, press, hotkey=scene.hotkey("end"), key=key, grow=1))
        elif isinstance(answer, forecast.PartAnswer):
            before = scene.battle.state.units[answer.target].hp[answer.part]
            after = _("destroyed") if answer.destroys else answer.hp or _("lost")
            buttons.append(_choice(term(answer.part), press, f"{before} → {after}", key))
            buttons[-1].accent = theme.AMBER
        elif isinstance(action, Dodge) and isinstance(answer, forecast.DodgeAnswer):
            detail = _("{cost} EN, {chance} to escape").format(
                cost=answer.cost, chance=percent(1 - answer.result.hit)
            )
            buttons.append(_choice(_("Boost dodge"), press, detail, key))
        elif isinstance(action, Counter) and isinstance(answer, StrikeOdds):
            kind = (
                action.slot
                if action.slot == "bare-hands"
                else setup.kits[action.who].weapons[action.slot].kind
            )
            detail = f"{percent(answer.plain.hit)} {unit_name(setup, action.target)}"
            title = _("{weapon} alone").format(weapon=term(kind)) if action.alone else term(kind)
            buttons.append(_choice(title, press, detail, key))
    return [_grid(scene, buttons), Row(last, gap=4, height=_ROW)]
