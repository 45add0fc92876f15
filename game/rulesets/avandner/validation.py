"""Faults in an Avandner level or state that no single field shows."""

from collections.abc import Iterator, Sequence

from game.engine.errors import FieldPath, NotationError, Problem
from game.engine.language import _
from game.engine.schema import not_among, out_of_bounds, quoted, repeated_ids
from game.engine.story.checks import progress_problems, story_problems
from game.rulesets.avandner.areas import parse_area
from game.rulesets.avandner.board import board_of
from game.rulesets.avandner.effects import (
    BringIn,
    Effect,
    EnemyAttack,
    Heal,
    OnCells,
    SwitchLoop,
    Withdraw,
)
from game.rulesets.avandner.level import AvandnerLevel, Escort, Part
from game.rulesets.avandner.setup import Setup, setup_of
from game.rulesets.avandner.state import ENEMY, AvandnerState, Step

MOST_ENEMY_SPHERE = 400_000
RULE_MODIFIERS = ("double-trigger", "jig-thrust", "microsphere", "barrier")
"""Sources of modifiers that are not abilities."""
_NEED_NOBODY = (
    "begin",
    "order",
    "triggers",
    "next-turn",
    "main-doctrine",
    "escort",
    "draw",
    "effect",
)


def level_problems(level: AvandnerLevel) -> Iterator[Problem]:
    party = [(("party", n), each) for n, each in enumerate(level.party)]
    yield from repeated_ids([*party, *level.enemy.foes().items()], [ENEMY])
    for n, character in enumerate(level.party):
        yield from repeated_ids(
            (("party", n, "weapons", m), weapon) for m, weapon in enumerate(character.weapons)
        )
        yield from repeated_ids(
            ((("party", n, "abilities", m), each) for m, each in enumerate(character.abilities)),
            RULE_MODIFIERS,
        )
    enemy = level.enemy
    yield from repeated_ids((("enemy", "loops", n), loop) for n, loop in enumerate(enemy.loops))
    for n, trigger in enumerate(enemy.triggers):
        if (trigger.sphere is None) == (trigger.round is None):
            message = _("a trigger needs one condition; give either sphere or round")
            yield Problem(("enemy", "triggers", n), message)
    doctrines = enemy.doctrines()
    yield from repeated_ids(doctrines.items())
    for n, escort in enumerate(enemy.escorts):
        rim = board_of(level.sectors).rim
        yield from not_among(("enemy", "escorts", n, "cell"), escort.cell, rim)
    parts = [part.id for part in enemy.parts]
    for path, doctrine in doctrines.items():
        if doctrine.part is not None:
            yield from _not_listed((*path, "part"), doctrine.part, parts)
        for n, effect in enumerate(doctrine.effects):
            for problem in _effect_problems(level, effect):
                yield problem.under(*path, "effects", n)
    yield from story_problems(level)
    for n, each in enumerate(level.triggers):
        for m, done in enumerate(each.effects):
            if isinstance(done, Effect):
                found = _effect_problems(level, done)
                yield from (problem.under("triggers", n, "effects", m) for problem in found)


def _effect_problems(level: AvandnerLevel, effect: Effect) -> Iterator[Problem]:
    enemy = level.enemy
    if isinstance(effect, SwitchLoop):
        yield from not_among(("loop",), effect.loop, [loop.id for loop in enemy.loops])
    elif isinstance(effect, BringIn | Withdraw):
        yield from _not_listed(("escort",), effect.escort, [each.id for each in enemy.escorts])
    elif isinstance(effect, Heal):
        foes = [ENEMY, *(each.id for each in enemy.foes().values())]
        yield from not_among(("foe",), effect.foe, foes)
    elif isinstance(effect, OnCells):
        try:
            parse_area(effect.area, level.sectors)
        except NotationError as error:
            yield Problem(("area",), str(error))


def _not_listed(path: FieldPath, name: str, listed: Sequence[str]) -> Iterator[Problem]:
    """Like `not_among`, for a list of the level's that may be empty."""
    if listed:
        yield from not_among(path, name, listed)
    else:
        message = _("{value} is unknown; the level has none yet, so add one")
        yield Problem(path, message.format(value=quoted(name)))


def state_problems(level: AvandnerLevel, state: AvandnerState) -> Iterator[Problem]:
    setup = setup_of(level)
    party = sorted(setup.party)
    if sorted(state.characters) != party or sorted(state.order) != party:
        message = _("characters and order must each hold exactly: {party}")
        yield Problem((), message.format(party=", ".join(party)))
        return
    yield from out_of_bounds(("round",), state.round, 1, setup.rules.round_limit)
    placing = {step.who for step in state.agenda if step.kind == "place"}
    fresh = state.agenda == [Step("begin")]
    for who, character in state.characters.items():
        spec = setup.party[who]
        for name, most in (
            ("sphere", spec.frame.sphere),
            ("energy", spec.frame.energy),
            ("microspheres", spec.microspheres),
            ("thrust_steps", spec.frame.thrust),
        ):
            yield from out_of_bounds(("characters", who, name), getattr(character, name), 0, most)
        # A GM can end a battle before everyone is placed.
        if character.cell or not (fresh or who in placing or state.outcome or not character.sphere):
            yield from not_among(("characters", who, "cell"), character.cell, setup.board.cells)
    yield from _enemy_problems(setup, state, least_sphere=int(fresh))
    yield from progress_problems(level, state)
    if state.survive is not None:
        yield from out_of_bounds(("survive",), state.survive, 1, setup.rules.round_limit)
    if faults := list(_foe_problems(setup, state)):
        yield from faults
        return
    yield from _hazard_problems(setup, state)
    if state.outcome is None:
        if not state.survivors():
            yield Problem(("characters",), _("nobody is left to fight; give one a sphere above 0"))
        if not _can_go_on(setup, state, placing):
            yield Problem(("agenda",), _("it holds steps that this battle cannot take"))


def _enemy_problems(setup: Setup, state: AvandnerState, least_sphere: int) -> Iterator[Problem]:
    enemy = state.enemy
    yield from out_of_bounds(("enemy", "sphere"), enemy.sphere, least_sphere, MOST_ENEMY_SPHERE)
    yield from out_of_bounds(("enemy", "barrier"), enemy.barrier, 0, 10**9)
    yield from not_among(("enemy", "loop"), enemy.loop, list(setup.loops))
    if enemy.last_attacker:
        yield from not_among(("enemy", "last_attacker"), enemy.last_attacker, list(setup.party))
    if enemy.loop in setup.loops:
        last = len(setup.loops[enemy.loop].doctrines) - 1
        yield from out_of_bounds(("enemy", "next_doctrine"), enemy.next_doctrine, 0, last)
    triggers = [trigger.id for trigger in setup.level.enemy.triggers]
    for field in ("met", "due", "chain"):
        for name in getattr(enemy, field):
            yield from not_among(("enemy", field), name, triggers)
    for name, count in enemy.used.items():
        yield from not_among(("enemy", "used"), name, list(setup.doctrines))
        yield from out_of_bounds(("enemy", "used", name), count, 0, 10**9)


def _foe_problems(setup: Setup, state: AvandnerState) -> Iterator[Problem]:
    enemy = setup.level.enemy
    lists: list[tuple[FieldPath, list[str], Sequence[Part | Escort]]] = [
        (("enemy", "parts"), list(state.enemy.parts), enemy.parts),
        (("escorts",), list(state.escorts), enemy.escorts),
    ]
    for path, held, foes in lists:
        if sorted(held) != (names := sorted(each.id for each in foes)):
            message = _("it must hold exactly: {names}")
            yield Problem(path, message.format(names=", ".join(names) or _("nothing")))
            return
        for name in names:
            sphere = state.foe(name).sphere
            yield from out_of_bounds((*path, name, "sphere"), sphere, 0, setup.full_sphere[name])
    for name, escort in state.escorts.items():
        last = len(setup.escorts[name].doctrines) - 1
        yield from out_of_bounds(("escorts", name, "next_doctrine"), escort.next_doctrine, 0, last)
        if escort.standby and not escort.fighting:
            message = _("an escort that is absent or destroyed cannot be on standby")
            yield Problem(("escorts", name, "standby"), message)
    if state.enemy.picture is not None:
        pictures = [each.id for each in setup.level.pictures]
        yield from _not_listed(("enemy", "picture"), state.enemy.picture, pictures)


def _hazard_problems(setup: Setup, state: AvandnerState) -> Iterator[Problem]:
    yield from out_of_bounds(("hazards",), len(state.hazards), 0, len(setup.effects))
    for n, hazard in enumerate(state.hazards):
        yield from not_among(("hazards", n, "doctrine"), hazard.doctrine, list(setup.doctrines))
        yield from out_of_bounds(("hazards", n, "damage"), hazard.damage, 1, 999)
        yield from out_of_bounds(("hazards", n, "until"), hazard.until, state.round, 400)
        for cell in hazard.cells:
            yield from not_among(("hazards", n, "cells"), cell, setup.board.cells)


def _can_go_on(setup: Setup, state: AvandnerState, placing: set[str]) -> bool:
    """Whether the agenda is one that real play could have left."""
    agenda = state.agenda
    fielded = placing | {who for who, each in state.characters.items() if each.cell}
    if not placing <= setup.party.keys():
        return False
    if not agenda or agenda[0].kind not in ("begin", "next-turn", "start-turn"):
        return False
    # Nothing may happen to a character before it has a cell.
    if any(step.kind != "place" for step in agenda[len(agenda) - len(placing) :]):
        return False
    for step in agenda:
        if step.kind == "story":
            trigger = setup.triggers.get(step.doctrine)
            if trigger is None or not 0 <= step.effect < len(trigger.effects):
                return False
            continue
        if step.provisional < 0 or (step.kind not in _NEED_NOBODY and step.who not in fielded):
            return False
        if step.kind == "escort":
            if step.foe not in state.escorts:
                return False
        elif step.foe != ENEMY and (step.kind != "damage-enemy" or step.foe not in state.foes()):
            return False
        if step.kind == "draw" and step.doctrine not in setup.drawing:
            return False
        if step.kind == "effect" and step.doctrine in setup.drawing and step.who not in fielded:
            return False
        if step.kind in ("effect", "thrust", "enemy-check", "damage-character"):
            doctrine = setup.doctrines.get(step.doctrine)
            if doctrine is None or not 0 <= step.effect < len(doctrine.effects):
                return False
            if step.kind != "effect" and not isinstance(doctrine.effects[step.effect], EnemyAttack):
                return False
    return True
