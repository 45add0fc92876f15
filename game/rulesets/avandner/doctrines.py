"""When the enemy acts: the main loop, the triggers and the escorts (A16, A21, A22, A26, A27)."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from game.engine.dice import Dice
from game.engine.events import Event
from game.engine.language import N_
from game.engine.memo import remembered
from game.rulesets.avandner import events as happened
from game.rulesets.avandner.effects import Effect, SetSphere, SwitchLoop
from game.rulesets.avandner.level import Doctrine, Trigger
from game.rulesets.avandner.setup import Setup
from game.rulesets.avandner.state import ENEMY, AvandnerState, EnemyState, EscortState, Step

_DRAW = N_("random target")


def has_uses(enemy: EnemyState, doctrine: Doctrine) -> bool:
    return doctrine.uses is None or enemy.used.get(doctrine.id, 0) < doctrine.uses


def is_silenced(enemy: EnemyState, doctrine: Doctrine) -> bool:
    return doctrine.part in enemy.parts and enemy.parts[doctrine.part].sphere == 0


def may_fire(enemy: EnemyState, trigger: Doctrine) -> bool:
    return has_uses(enemy, trigger) and not is_silenced(enemy, trigger)


def take_main(setup: Setup, enemy: EnemyState) -> Doctrine | None:
    """Moves the loop on past its next doctrine that has uses left, and returns that.

    A silenced one keeps its place in the loop, and is returned without its effects.
    """
    return _take(setup.loops[enemy.loop].doctrines, enemy, enemy)


def take_escorts(setup: Setup, state: AvandnerState, escort: str) -> Doctrine | None:
    """Like `take_main`, for an escort's own loop."""
    return _take(setup.escorts[escort].doctrines, state.escorts[escort], state.enemy)


def _take(
    loop: Sequence[Doctrine], owner: EnemyState | EscortState, enemy: EnemyState
) -> Doctrine | None:
    for _tried in loop:
        doctrine = loop[owner.next_doctrine]
        owner.next_doctrine = (owner.next_doctrine + 1) % len(loop)
        if has_uses(enemy, doctrine):
            silenced = doctrine.part and is_silenced(enemy, doctrine)
            return replace(doctrine, effects=()) if silenced else doctrine
    return None


def follow_loop_switches(enemy: EnemyState, effects: Iterable[Effect]) -> None:
    """For looking ahead: applies those of `effects` that switch the loop, and no others."""
    for effect in effects:
        if isinstance(effect, SwitchLoop):
            enemy.loop, enemy.next_doctrine = effect.loop, 0


def coming_mains(setup: Setup, enemy: EnemyState) -> Iterator[Doctrine]:
    """Yields each main doctrine to come, unless a trigger intervenes. It moves `enemy` on."""
    while doctrine := take_main(setup, enemy):
        count_use(enemy, doctrine)
        follow_loop_switches(enemy, doctrine.effects)
        yield doctrine


def count_use(enemy: EnemyState, doctrine: Doctrine) -> None:
    enemy.used[doctrine.id] = enemy.used.get(doctrine.id, 0) + 1


def main_doctrine(setup: Setup, state: AvandnerState, events: list[Event]) -> None:
    if state.enemy.barrier:
        state.enemy.barrier = 0
        events.append(happened.BarrierChanged(0))
    if doctrine := take_main(setup, state.enemy):
        carry_out(setup, state, doctrine, events)


def waiting_escorts(setup: Setup, state: AvandnerState) -> list[str]:
    """The escorts that have still to act in this round, in the order in which they will."""
    return [name for name in setup.escorts if state.escorts[name].standby]


def escort_doctrine(setup: Setup, state: AvandnerState, escort: str, events: list[Event]) -> None:
    state.escorts[escort].standby = False
    events.append(happened.EscortTurnBegan(escort))
    if doctrine := take_escorts(setup, state, escort):
        carry_out(setup, state, doctrine, events)


@remembered
def triggers_met(setup: Setup, sphere: int, round_number: int | None) -> tuple[str, ...]:
    """The ids of the triggers whose condition holds at that sphere and round."""
    level = setup.level
    return tuple(
        trigger.id
        for trigger in level.enemy.triggers
        if (
            sphere <= level.scaled(trigger)
            if trigger.round is None
            else round_number == trigger.round
        )
    )


def revives(trigger: Trigger) -> bool:
    return any(isinstance(effect, SetSphere) and effect.sphere for effect in trigger.effects)


def check_triggers(setup: Setup, state: AvandnerState, events: list[Event]) -> None:
    """Starts the next trigger of the chain and comes back after it, or ends the chain."""
    enemy = state.enemy
    met = triggers_met(setup, enemy.sphere, state.round)
    if met == enemy.met and enemy.sphere > 0 and not (enemy.due or enemy.chain):
        return
    set_off = tuple(
        name
        for name in met
        if name not in enemy.met
        and name not in enemy.chain
        and may_fire(enemy, setup.doctrines[name])
    )
    enemy.met = met
    enemy.due += set_off
    enemy.chain += set_off
    for trigger in setup.level.enemy.triggers:
        if trigger.id in enemy.due and (enemy.sphere > 0 or revives(trigger)):
            enemy.due = tuple(name for name in enemy.due if name != trigger.id)
            state.schedule(Step("triggers"))
            carry_out(setup, state, trigger, events)
            return
    enemy.due = enemy.chain = ()
    if enemy.sphere == 0:
        state.end("player", events)


def carry_out(setup: Setup, state: AvandnerState, doctrine: Doctrine, events: list[Event]) -> None:
    count_use(state.enemy, doctrine)
    if doctrine.part and is_silenced(state.enemy, doctrine):
        events.append(happened.Silenced(doctrine.id, doctrine.part))
        return
    events.append(happened.DoctrineBegan(doctrine.id, type(doctrine) is Trigger))
    if doctrine.id in setup.drawing:
        state.schedule(Step("draw", "", doctrine.id))
    else:
        schedule_effects(state, doctrine, "")


def schedule_effects(state: AvandnerState, doctrine: Doctrine, drawn: str) -> None:
    state.schedule(*[Step("effect", drawn, doctrine.id, n) for n in range(len(doctrine.effects))])


def draw(state: AvandnerState, doctrine: Doctrine, dice: Dice, events: list[Event]) -> None:
    schedule_effects(state, doctrine, random_target(state, dice, events))


def random_target(state: AvandnerState, dice: Dice, events: list[Event]) -> str:
    """Picks the one character that all of a doctrine's random effects name."""
    survivors, face = state.survivors(), 1
    if len(survivors) > 1:
        face = dice.roll(len(survivors), _DRAW, ENEMY)
        events.append(happened.Drawn(survivors[face - 1], len(survivors), face))
    return survivors[face - 1]
