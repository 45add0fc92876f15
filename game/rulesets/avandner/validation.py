"""Faults in an Avandner level or state that no single field shows."""

from collections.abc import Iterator

from game.engine.errors import NotationError, Problem
from game.engine.language import _
from game.engine.schema import not_among, out_of_bounds, repeated_ids
from game.rulesets.avandner.areas import parse_area
from game.rulesets.avandner.effects import AreaAttack, EnemyAttack, SwitchLoop
from game.rulesets.avandner.level import AvandnerLevel
from game.rulesets.avandner.setup import Setup, setup_of
from game.rulesets.avandner.state import ENEMY, AvandnerState, Step

MOST_ENEMY_SPHERE = 400_000
RULE_MODIFIERS = ("double-trigger", "jig-thrust", "microsphere", "barrier")
"""Sources of modifiers that are not abilities."""


def level_problems(level: AvandnerLevel) -> Iterator[Problem]:
    yield from repeated_ids(((("party", n), each) for n, each in enumerate(level.party)), [ENEMY])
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
    loops = [loop.id for loop in enemy.loops]
    for path, doctrine in doctrines.items():
        for n, effect in enumerate(doctrine.effects):
            if isinstance(effect, SwitchLoop):
                yield from not_among((*path, "effects", n, "loop"), effect.loop, loops)
            elif isinstance(effect, AreaAttack):
                try:
                    parse_area(effect.area, level.sectors)
                except NotationError as error:
                    yield Problem((*path, "effects", n, "area"), str(error))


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
        needs_nobody = ("begin", "order", "triggers", "next-turn", "main-doctrine", "effect")
        if step.provisional < 0 or (step.kind not in needs_nobody and step.who not in fielded):
            return False
        if step.kind in ("effect", "thrust", "enemy-check", "damage-character"):
            doctrine = setup.doctrines.get(step.doctrine)
            if doctrine is None or not 0 <= step.effect < len(doctrine.effects):
                return False
            if step.kind != "effect" and not isinstance(doctrine.effects[step.effect], EnemyAttack):
                return False
    return True
