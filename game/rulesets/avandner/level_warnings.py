"""Warnings about a valid Avandner level: things that its author cannot have meant."""

from collections.abc import Iterator

from game.engine.errors import Problem
from game.engine.language import _
from game.engine.story.checks import Prospects, story_warnings
from game.engine.story.references import references
from game.rulesets.avandner.doctrines import revives
from game.rulesets.avandner.effects import (
    BringIn,
    Effect,
    EnemyAttack,
    LayHazard,
    SetSphere,
    SwitchLoop,
)
from game.rulesets.avandner.level import AvandnerLevel, Trigger


def unintended(level: AvandnerLevel) -> Iterator[Problem]:
    enemy, doctrines = level.enemy, level.enemy.doctrines()
    every = [*doctrines.values(), *level.story_doctrines()]
    effects = [effect for doctrine in every for effect in doctrine.effects]
    yield from story_warnings(Prospects(level))
    for n, trigger in enumerate(enemy.triggers):
        others = (e for each in every if each is not trigger for e in each.effects)
        set_to = (level.scaled(each) for each in others if isinstance(each, SetSphere))
        highest = max([level.scaled(enemy), *set_to])
        for problem in _trigger(level, trigger, highest):
            yield problem.under("enemy", "triggers", n)
    entered = {enemy.loops[0].id, *(each.loop for each in effects if isinstance(each, SwitchLoop))}
    for n, loop in enumerate(enemy.loops):
        if loop.id not in entered:
            yield Problem(("enemy", "loops", n), _("no doctrine switches to this loop"))
    for path, doctrine in doctrines.items():
        if isinstance(doctrine, Trigger) and not doctrine.effects:
            yield Problem((*path, "effects"), _("this trigger does nothing"))
    yield from _foes(level)
    if not any(map(_harms, effects)):
        yield Problem(("enemy",), _("the boss has no attack that does damage"))
    for n, character in enumerate(level.party):
        for m, weapon in enumerate(character.weapons):
            if weapon.energy > character.frame.energy:
                message = _("it costs more energy than the frame can hold")
                yield Problem(("party", n, "weapons", m, "energy"), message)


def _harms(effect: Effect) -> bool:
    return (
        effect.multiplier > 0 if isinstance(effect, EnemyAttack) else isinstance(effect, LayHazard)
    )


def _foes(level: AvandnerLevel) -> Iterator[Problem]:
    enemy, doctrines = level.enemy, level.enemy.doctrines()
    needed = {doctrine.part for doctrine in doctrines.values()}
    needed |= {each.id for each in references(level.triggers) if each.referent == "part"}
    for n, part in enumerate(enemy.parts):
        if part.id not in needed:
            message = _("no doctrine needs this part, so breaking it silences nothing")
            yield Problem(("enemy", "parts", n), message)
    coming = _escorts_that_can_come(level)
    for n, escort in enumerate(enemy.escorts):
        if escort.id not in coming:
            message = _("it never appears: it starts absent, and nothing brings it in")
            yield Problem(("enemy", "escorts", n), message)


def _escorts_that_can_come(level: AvandnerLevel) -> set[str]:
    escorts = {escort.id: escort for escort in level.enemy.escorts}
    coming = {name for name, escort in escorts.items() if escort.present}
    absent = {each.id for name in escorts.keys() - coming for each in escorts[name].doctrines}
    acting = [each for each in level.enemy.doctrines().values() if each.id not in absent]
    acting += level.story_doctrines()
    for doctrine in acting:
        for effect in doctrine.effects:
            if isinstance(effect, BringIn) and effect.escort not in coming:
                coming.add(effect.escort)
                acting += escorts[effect.escort].doctrines
    return coming


def _trigger(level: AvandnerLevel, trigger: Trigger, highest: int) -> Iterator[Problem]:
    """Warns of a trigger that fires never or for ever. `highest` is the boss's greatest sphere."""
    if trigger.round is not None:
        if trigger.round > level.rules.round_limit:
            yield Problem(("round",), _("it cannot fire: the battle ends before that round"))
    elif level.scaled(trigger) >= highest:
        yield Problem(("sphere",), _("it cannot fire: the boss's sphere is never above this"))
    elif not trigger.sphere and not revives(trigger):
        message = _("it cannot fire: at sphere 0 only a trigger that sets the sphere does")
        yield Problem(("sphere",), message)
    elif not trigger.sphere and trigger.uses is None:
        yield Problem(("uses",), _("the boss comes back every time; limit the uses"))
