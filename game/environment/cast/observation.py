"""A view of a CAST battle, as numbers and as text."""

from collections.abc import Iterator
from typing import get_args

from game.engine.events import Side
from game.environment.encoding import Feature, fields_of, one_of, share, triggers_fired
from game.rulesets.cast import mission, strikes, weapons
from game.rulesets.cast.battle import CastBattle
from game.rulesets.cast.dice_battle import FACES
from game.rulesets.cast.goal import GoalKind
from game.rulesets.cast.kit import Kit
from game.rulesets.cast.lane import distance
from game.rulesets.cast.state import ChoiceKind, Declared, Step, UnitState

_STATUSES = ("waiting", "active", "destroyed", "withdrawn", "escaped")
_YES_OR_NO = (
    *("acted", "walked", "boosted", "climbed", "hovered"),
    *("exposed", "guarding", "keen", "asleep"),
)
_RATING = 10
"""A usual accuracy or evasion."""


def features(view: CastBattle, side: Side) -> Iterator[Feature]:
    state, level = view.state, view.level
    step = view.step if state.agenda else Step("begin")
    yield "round", share(state.round, level.last_round)
    yield "own-round", state.side == side
    yield "own-side-first", state.first == side
    yield from one_of("choice", get_args(ChoiceKind), step.kind)
    yield from _attack_in_hand(view, step)
    yield from _goal(view)
    yield from triggers_fired(level, state.story)
    declared = {each.who: each for each in state.declared}
    for who, unit in state.units.items():
        kit = view.setup.kits[who]
        yield f"{who}.own", kit.side == side
        yield f"{who}.choosing", who == view.chooser
        yield f"{who}.attacker", who in step.beaten or (who == step.who and bool(step.target))
        yield f"{who}.target", who == step.target
        yield f"{who}.named-by-goal", who == mission.goal_of(level, state).unit
        yield from _place(view, who, unit)
        yield from _condition(kit, unit)
        yield from _weapons(view, kit, unit)
        yield from _declared(view, kit, declared.get(who))


def _attack_in_hand(view: CastBattle, step: Step) -> Iterator[Feature]:
    """What is at stake in a dodge or a choice of part."""
    lead = damage = 0.0
    if step.kind == "strike":
        shots, evasion = strikes.shots_and_evasion(view.setup, view.state, step)
        accuracy = max((shot.accuracy.total for shot in shots if shot.accuracy), default=0)
        lead = share(accuracy - (evasion.total if evasion else 0), _RATING)
    if step.kind in ("strike", "part"):
        faces = strikes.damage_faces(view.setup.kits[step.who], step.slot)
        blow = max(faces) * step.shots if step.damage is None else step.damage
        damage = share(blow, max(view.setup.kits[step.target].hp.values()))
    yield "attack.accuracy-over-evasion", lead
    yield "attack.damage", damage


def _goal(view: CastBattle) -> Iterator[Feature]:
    level = view.level
    goal = mission.goal_of(level, view.state)
    yield from one_of("goal", get_args(GoalKind), goal.kind)
    yield "goal.first", share(goal.first or 0, level.width)
    yield "goal.last", share(goal.last or goal.first or 0, level.width)
    yield "goal.turns", share(goal.turns or 0, level.last_round)
    yield "goal.held", share(view.state.held, goal.turns or 0)


def _place(view: CastBattle, who: str, unit: UnitState) -> Iterator[Feature]:
    lane = view.setup.lane
    chooser = view.state.units.get(view.chooser, unit)
    yield f"{who}.cell", share(unit.cell, lane.width)
    yield f"{who}.altitude", share(unit.altitude, lane.ceiling)
    yield f"{who}.airborne", lane.airborne(unit.place)
    yield f"{who}.cells-from-chooser", share(unit.cell - chooser.cell, lane.width)
    apart = 0 if chooser is unit else distance(unit.place, chooser.place)
    yield f"{who}.distance-from-chooser", share(apart, lane.width)
    yield f"{who}.blocked-from-chooser", lane.blocker(chooser.place, unit.place) is not None


def _condition(kit: Kit, unit: UnitState) -> Iterator[Feature]:
    who = kit.id
    yield from one_of(f"{who}.status", _STATUSES, unit.status)
    yield from ((f"{who}.hp.{part}", share(hp, kit.hp[part])) for part, hp in unit.hp.items())
    yield f"{who}.energy", share(unit.energy, kit.capacity)
    yield f"{who}.movement", share(unit.movement, _RATING)
    yield f"{who}.dodge", share(unit.dodge, kit.dodge)
    yield f"{who}.bonus", share(unit.bonus, FACES)
    yield from fields_of(who, unit, _YES_OR_NO)


def _weapons(view: CastBattle, kit: Kit, unit: UnitState) -> Iterator[Feature]:
    for slot, held in unit.weapons.items():
        name, weapon = f"{kit.id}.{slot}", kit.weapons[slot]
        yield f"{name}.usable", weapons.hindrance(kit, unit, slot) is None
        yield from one_of(f"{name}.status", ("ready", "stowed"), held.status)
        if weapon.magazine:
            wait = max(held.reloaded - view.state.round, 0)
            yield f"{name}.rounds", share(held.rounds, weapon.magazine)
            yield f"{name}.magazines", share(held.magazines, weapon.magazines)
            yield f"{name}.reloading", share(wait, weapon.reload + 1)
        if weapon.traits.blocks:
            yield f"{name}.durability", share(held.durability, weapon.durability)
        if weapon.traits.locks:
            yield f"{name}.locks", share(held.locks, weapon.magazine)
            yield from one_of(f"{name}.locked-on", view.setup.foes[kit.id], held.locked_on)


def _declared(view: CastBattle, kit: Kit, attack: Declared | None) -> Iterator[Feature]:
    name = f"{kit.id}.declared"
    yield from one_of(f"{name}.slot", kit.attacking, attack and attack.slot)
    yield from one_of(f"{name}.target", view.setup.foes[kit.id], attack and attack.target)
    zones = dict(enumerate(attack.zones if attack else ()))
    for n in range(max(each.zones * each.traits.area for each in kit.weapons.values())):
        yield f"{name}.zone.{n + 1}", share(zones.get(n, 0), view.level.width)


def lines(view: CastBattle) -> Iterator[str]:
    for who, unit in view.state.units.items():
        hp = " ".join(f"{part}={left}" for part, left in unit.hp.items())
        place = f"cell={unit.cell} altitude={unit.altitude}"
        yield f"{who}: {view.setup.kits[who].side} {unit.status} {place} energy={unit.energy} {hp}"
