"""A view of an Avandner battle, as numbers and as text."""

from collections.abc import Iterator
from typing import get_args

from game.engine.events import Side
from game.environment.encoding import Feature, fields_of, one_of, share, triggers_fired
from game.rulesets.avandner import doctrines
from game.rulesets.avandner.battle import AvandnerBattle
from game.rulesets.avandner.effects import OnCells
from game.rulesets.avandner.hazards import hazard_on
from game.rulesets.avandner.state import ENEMY, ChoiceKind, Step

_YES_OR_NO = ("standby", "stalled", "moved", "attacked", "doubled")
_DAMAGE = 100
"""A usual amount of damage."""


def features(view: AvandnerBattle, side: Side) -> Iterator[Feature]:
    state, level = view.state, view.level
    step = view.step if state.agenda else Step("begin")
    yield "round", share(state.round, level.last_round)
    yield "survive", share(state.survive or 0, level.last_round)
    yield from one_of("choice", get_args(ChoiceKind), step.kind)
    yield "attack.damage", share(step.provisional, _DAMAGE)
    struck = step.kind == "damage-enemy" and step.foe
    yield from one_of("attack.foe", view.setup.full_sphere, struck)
    yield from triggers_fired(level, state.story)
    for who in state.characters:
        yield from _character(view, who)
    yield from _foes(view)
    yield from _doctrines(view, step)
    yield from _cells(view, step)


def _character(view: AvandnerBattle, who: str) -> Iterator[Feature]:
    state, spec = view.state, view.setup.party[who]
    character = state.characters[who]
    yield f"{who}.choosing", who == view.chooser
    yield f"{who}.sphere", share(character.sphere, spec.frame.sphere)
    yield f"{who}.energy", share(character.energy, spec.frame.energy)
    yield f"{who}.microspheres", share(character.microspheres, spec.microspheres)
    yield f"{who}.order", share(state.order.index(who), len(state.order))
    yield f"{who}.last-attacker", who == state.enemy.last_attacker
    yield f"{who}.thrust-steps", share(character.thrust_steps, spec.frame.thrust)
    yield from fields_of(who, character, _YES_OR_NO)
    yield from one_of(f"{who}.cell", view.setup.board.cells, character.cell)


def _foes(view: AvandnerBattle) -> Iterator[Feature]:
    state = view.state
    for foe, full in view.setup.full_sphere.items():
        yield f"foe.{foe}.sphere", share(state.foe(foe).sphere, full)
    yield f"foe.{ENEMY}.barrier", share(state.enemy.barrier, _DAMAGE)
    for name, escort in state.escorts.items():
        yield from fields_of(f"foe.{name}", escort, ("present", "standby"))


def _doctrines(view: AvandnerBattle, step: Step) -> Iterator[Feature]:
    setup, ahead = view.setup, view.state.clone()
    coming = [doctrines.take_main(setup, ahead.enemy)]
    for name, escort in ahead.escorts.items():
        if escort.fighting:
            coming.append(doctrines.take_escorts(setup, ahead, name))
    next_up = {each.id for each in coming if each}
    for name, doctrine in setup.doctrines.items():
        yield f"doctrine.{name}.now", name == step.doctrine
        yield f"doctrine.{name}.next", name in next_up
        if doctrine.uses:
            yield f"doctrine.{name}.used", share(ahead.enemy.used.get(name, 0), doctrine.uses)


def _cells(view: AvandnerBattle, step: Step) -> Iterator[Feature]:
    setup = view.setup
    attack = setup.effect_of(step) if step.kind == "thrust" else None
    area = setup.area(attack) if isinstance(attack, OnCells) else frozenset()
    for cell in setup.board.cells:
        hazard = hazard_on(view.state.hazards, cell)
        yield f"cell.{cell}.attacked", cell in area
        yield f"cell.{cell}.hazard", share(hazard.damage if hazard else 0, _DAMAGE)


def lines(view: AvandnerBattle) -> Iterator[str]:
    state = view.state
    for who, it in state.characters.items():
        numbers = f"sphere={it.sphere} energy={it.energy} microspheres={it.microspheres}"
        yield f"{who}: cell={it.cell or '-'} {numbers}"
    for foe in (ENEMY, *state.foes()):
        yield f"{foe}: sphere={state.foe(foe).sphere}"
