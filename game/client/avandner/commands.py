"""The controls under the party's cards, which change with the question being asked."""

from functools import partial

from game.client import theme
from game.client.avandner import previews, wording
from game.client.avandner.decision import AvandnerDecision
from game.client.avandner.marks import notes_for
from game.client.keys import CHOICES
from game.client.ui.controls import Button
from game.client.ui.widget import Column, Row, Widget, spacer
from game.engine.language import _, pgettext
from game.rulesets.avandner import forecast
from game.rulesets.avandner.actions import Attack, Boost, Hold, Microsphere, Order, ToCell
from game.rulesets.avandner.board import Cell
from game.rulesets.avandner.log import name_of
from game.rulesets.avandner.rehearsal import strikes_while_waiting


def commands(
    decision: AvandnerDecision, move: ToCell | None, attack: Attack | None
) -> list[Widget]:
    """`move` and `attack` are the choices to preview."""
    if decision.stop is None:
        actor = decision.shown.actor
        weapons = _weapons(decision, actor, None) if actor in decision.shown.setup.party else []
        return [*weapons, spacer(), *decision.scene.role.result_button()]
    battle, who = decision.battle, decision.battle.step.who
    if decision.stop == "turn":
        return _turn(decision, who, move, attack)
    if decision.stop in ("place", "land"):
        hint = previews.advice(_("Forecast"), _("Point at a lit cell to see the danger there."))
        preview = _position(decision, move.cell) if move else hint
        return [preview, Row([decision.scene.undo_button()], height=44)]
    if decision.stop == "order":
        rows = decision.scene.kept("order", lambda: Column(_ordering(decision), gap=5, grow=1))
        return _question(decision, [rows], _("Begin the round"), Order(decision.order))
    if decision.stop == "thrust":
        preview = previews.reaction(battle, decision.survey, move.cell if move else None)
        return _question(decision, [preview], _("Hold position"), Hold(who))
    return _question(decision, _microsphere(decision, who), _("Keep it"), Microsphere(who, False))


def _position(decision: AvandnerDecision, cell: Cell) -> Widget:
    notes = [each.words for each in notes_for(decision.shown) if cell in each.cells]
    return previews.position(decision.battle, decision.survey, cell, notes)


def _question(
    decision: AvandnerDecision, rows: list[Widget], title: str, usual: Order | Hold | Microsphere
) -> list[Widget]:
    scene = decision.scene
    take = partial(scene.act, usual)
    advised = isinstance(usual, Order) or usual == decision.advised
    answer = scene.hotkey_button(title, take, "end", selected=advised, stacked=True, grow=2)
    buttons = Row([scene.undo_button(stacked=True), answer], gap=5, height=46)
    return [*rows, scene.standing_order_button(), buttons]


def _turn(
    decision: AvandnerDecision, who: str, move: ToCell | None, attack: Attack | None
) -> list[Widget]:
    scene, battle = decision.scene, decision.battle
    if isinstance(move, Boost):
        preview = _position(decision, move.cell)
    elif attack:
        preview = previews.attack(battle, decision.survey, attack)
    else:
        preview = _position(decision, battle.state.characters[who].cell)
    attack = decision.attack()
    button = partial(scene.hotkey_button, stacked=True, grow=1)
    fire = button(
        pgettext("Avandner", "Fire"),
        lambda: scene.act(attack) if attack else None,
        "fire",
        why_not=None
        if attack
        else _("Has attacked this turn")
        if battle.state.characters[who].attacked
        else _("No weapon can fire now"),
    )
    end = button(_("End turn"), decision.end_turn, "end")
    buttons = [scene.undo_button(stacked=True), fire, end]
    weapons = scene.kept("weapons", lambda: Column(_weapons(decision, who, attack), gap=5))
    return [weapons, preview, scene.kept("turn", lambda: Row(buttons, gap=5, height=46))]


def _weapons(decision: AvandnerDecision, who: str, attack: Attack | None) -> list[Widget]:
    return [
        Button(
            weapon.label,
            partial(decision.pick, weapon.id),
            f"{wording.check(weapon)} · {wording.energy(weapon.energy)}",
            decision.scene.hotkey(command),
            decision.why_not(weapon.id) if decision.stop else _("It is not your move"),
            keeps_detail=not decision.stop,
            selected=attack is not None and weapon.id in attack.weapons and bool(decision.picked),
            accent=decision.shown.colours[who],
            size=14,
            key=f"weapon-{weapon.id}",
            tooltip=wording.about_weapon(weapon),
        )
        for weapon, command in zip(decision.shown.setup.party[who].weapons, CHOICES, strict=False)
    ]


def _ordering(decision: AvandnerDecision) -> list[Widget]:
    battle, party = decision.battle, decision.shown.setup.party

    def button(place: int, who: str) -> Widget:
        struck = strikes_while_waiting(battle, who, Order(decision.order))
        warning = _("Hit before its turn: {name}")
        return Button(
            f"{place}.  {party[who].label}",
            partial(decision.move_to_front, who),
            warning.format(name=wording.doctrine_names(battle.setup, struck[:1])) * bool(struck),
            hotkey=decision.scene.hotkey(CHOICES[list(party).index(who)]),
            selected=place == 1,
            accent=decision.shown.colours[who],
            mark=("!", theme.ENEMY) if struck else None,
            key=f"first-{who}",
            height=44,
            tooltip=wording.doctrine_names(battle.setup, struck),
        )

    words = _("Pick a character to move it to the front. The enemy acts after each turn.")
    if decision.advised == Order(decision.order) != Order(tuple(battle.state.survivors())):
        words = wording.lines(_("This new order is suggested as the safest overall."), words)
    buttons = [button(*each) for each in enumerate(decision.order, 1)]
    return [*buttons, previews.advice(_("Action order"), words)]


def _microsphere(decision: AvandnerDecision, who: str) -> list[Widget]:
    battle, dealing = decision.battle, decision.battle.step.kind == "damage-enemy"
    form = (
        _("Deal {spent} damage instead of {kept}")
        if dealing
        else _("Take {spent} damage instead of {kept}")
    )
    detail = form.format(
        spent=forecast.pending_damage(battle, True), kept=forecast.pending_damage(battle, False)
    )
    victim = battle.step.foe if dealing else who
    words = _("{who}'s sphere is {sphere}. Microspheres do not come back during a battle.").format(
        who=name_of(battle.setup, victim),
        sphere=(battle.state.foe(victim) if dealing else battle.state.characters[who]).sphere,
    )
    spend = partial(decision.scene.act, Microsphere(who, True))
    return [
        Button(
            _("Spend a microsphere"),
            spend,
            detail,
            decision.scene.hotkey(CHOICES[0]),
            selected=decision.advised == Microsphere(who, True),
            accent=theme.GOOD,
            key="spend",
            height=52,
        ),
        previews.microsphere(battle, words),
    ]
