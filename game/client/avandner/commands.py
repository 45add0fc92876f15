"""The controls under the party's cards, which change with the question being asked."""

from functools import partial
from typing import TYPE_CHECKING

from game.client import theme
from game.client.avandner import previews, wording
from game.client.keys import CHOICES
from game.client.ui.controls import Button
from game.client.ui.widget import Column, Row, Widget, spacer
from game.engine.language import _, pgettext
from game.rulesets.avandner import forecast
from game.rulesets.avandner.actions import Attack, Boost, EndTurn, Hold, Microsphere, Order, ToCell
from game.rulesets.avandner.log import name_of
from game.rulesets.avandner.state import ENEMY

if TYPE_CHECKING:
    from game.client.avandner.scene import AvandnerScene


def commands(scene: "AvandnerScene", move: ToCell | None, attack: Attack | None) -> list[Widget]:
    if scene.stop is None:
        acting = scene.shown.actor in scene.shown.setup.party
        return [
            *(_weapons(scene, scene.shown.actor, None) if acting else []),
            spacer(),
            *scene.role.result_button(),
        ]
    battle, who = scene.battle, scene.battle.step.who
    if scene.stop == "turn":
        return _turn(scene, who, move, attack)
    if scene.stop in ("place", "land"):
        hint = previews.advice(_("Forecast"), _("Point at a lit cell to see the danger there."))
        preview = previews.standing(battle, who, move.cell) if move else hint
        return [preview, Row([scene.undo_button()], height=44)]
    if scene.stop == "order":
        rows, answer = _ordering(scene), (_("Begin the round"), Order(scene.order))
        return _question(scene, rows, *answer)
    if scene.stop == "thrust":
        preview = previews.reaction(battle, move.cell if move else None)
        return _question(scene, [preview], _("Hold position"), Hold(who))
    return _question(scene, _microsphere(scene, who), _("Keep it"), Microsphere(who, False))


def _question(
    scene: "AvandnerScene", rows: list[Widget], title: str, usual: Order | Hold | Microsphere
) -> list[Widget]:
    answer = Button(
        title,
        partial(scene.act, usual),
        hotkey=scene.hotkey("end"),
        selected=True,
        key="end",
        grow=2,
        stacked=True,
    )
    undo = scene.undo_button(stacked=True)
    return [
        *rows,
        scene.automatic_switch(scene.prompt() or ""),
        Row([undo, answer], gap=5, height=46),
    ]


def _turn(
    scene: "AvandnerScene", who: str, move: ToCell | None, attack: Attack | None
) -> list[Widget]:
    if isinstance(move, Boost):
        preview = previews.standing(scene.battle, who, move.cell, move)
    elif attack:
        preview = previews.attack(scene.battle, attack)
    else:
        preview = previews.standing(scene.battle, who, scene.battle.state.characters[who].cell)
    fire = Button(
        pgettext("Avandner", "Fire"),
        lambda: scene.act(attack) if attack else None,
        hotkey=scene.hotkey("fire"),
        why_not=None if attack else _("No weapon can fire now"),
        stacked=True,
        key="fire",
        grow=1,
    )
    end = partial(scene.act, EndTurn(who))
    buttons = [
        scene.undo_button(stacked=True),
        fire,
        Button(_("End turn"), end, hotkey=scene.hotkey("end"), stacked=True, key="end", grow=1),
    ]
    weapons = scene.kept("weapons", lambda: Column(_weapons(scene, who, attack), gap=5))
    return [weapons, preview, scene.kept("turn", lambda: Row(buttons, gap=5, height=46))]


def _weapons(scene: "AvandnerScene", who: str, attack: Attack | None) -> list[Widget]:
    return [
        Button(
            weapon.label,
            partial(scene.pick, weapon.id),
            numbers := f"{wording.check(weapon)} · {wording.energy(weapon.energy)}",
            scene.hotkey(command),
            forecast.why_not_attack(scene.battle, who, (weapon.id,)) if scene.stop else numbers,
            selected=attack is not None and weapon.id in attack.weapons and bool(scene.picked),
            accent=scene.shown.colours[who],
            size=14,
            key=f"weapon-{weapon.id}",
            tooltip=wording.about_weapon(weapon),
        )
        for weapon, command in zip(scene.shown.setup.party[who].weapons, CHOICES, strict=False)
    ]


def _ordering(scene: "AvandnerScene") -> list[Widget]:
    party = scene.shown.setup.party
    buttons = [
        Button(
            f"{place}.  {party[who].label}",
            partial(scene.promote, who),
            hotkey=scene.hotkey(CHOICES[list(party).index(who)]),
            selected=place == 1,
            accent=scene.shown.colours[who],
            key=f"first-{who}",
            height=36,
        )
        for place, who in enumerate(scene.order, 1)
    ]
    words = _("Pick a character to move it to the front. The enemy acts after each turn.")
    return [*buttons, previews.advice(_("Action order"), words)]


def _microsphere(scene: "AvandnerScene", who: str) -> list[Widget]:
    battle, dealing = scene.battle, scene.battle.step.kind == "damage-enemy"
    form = (
        _("Deal {spent} damage instead of {kept}")
        if dealing
        else _("Take {spent} damage instead of {kept}")
    )
    detail = form.format(
        spent=forecast.pending_damage(battle, True), kept=forecast.pending_damage(battle, False)
    )
    victim = ENEMY if dealing else who
    words = _("{who}'s sphere is {sphere}. Microspheres do not come back during a battle.").format(
        who=name_of(battle.setup, victim),
        sphere=(battle.state.enemy if dealing else battle.state.characters[who]).sphere,
    )
    spend = partial(scene.act, Microsphere(who, True))
    return [
        Button(
            _("Spend a microsphere"),
            spend,
            detail,
            scene.hotkey(CHOICES[0]),
            accent=theme.GOOD,
            key="spend",
            height=52,
        ),
        previews.advice(_("Microsphere"), words),
    ]
