"""When the enemy acts: the main loop and the triggers (A16, A21, A22)."""

from collections.abc import Iterable, Iterator

from game.engine.events import Event
from game.engine.memo import remembered
from game.rulesets.avandner import events as happened
from game.rulesets.avandner.effects import Effect, SetSphere, SwitchLoop
from game.rulesets.avandner.level import Doctrine, Trigger
from game.rulesets.avandner.setup import Setup
from game.rulesets.avandner.state import AvandnerState, EnemyState, Step


def has_uses(enemy: EnemyState, doctrine: Doctrine) -> bool:
    return doctrine.uses is None or enemy.used.get(doctrine.id, 0) < doctrine.uses


def take_main(setup: Setup, enemy: EnemyState) -> Doctrine | None:
    """Moves the loop on past its next doctrine that has uses left, and returns that."""
    loop = setup.loops[enemy.loop].doctrines
    for _tried in loop:
        doctrine = loop[enemy.next_doctrine]
        enemy.next_doctrine = (enemy.next_doctrine + 1) % len(loop)
        if has_uses(enemy, doctrine):
            return doctrine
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
        carry_out(state, doctrine, events)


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
        and has_uses(enemy, setup.doctrines[name])
    )
    enemy.met = met
    enemy.due += set_off
    enemy.chain += set_off
    for trigger in setup.level.enemy.triggers:
        if trigger.id in enemy.due and (enemy.sphere > 0 or revives(trigger)):
            enemy.due = tuple(name for name in enemy.due if name != trigger.id)
            state.schedule(Step("triggers"))
            carry_out(state, trigger, events)
            return
    enemy.due = enemy.chain = ()
    if enemy.sphere == 0:
        state.end("player", events)


def carry_out(state: AvandnerState, doctrine: Doctrine, events: list[Event]) -> None:
    count_use(state.enemy, doctrine)
    events.append(happened.DoctrineBegan(doctrine.id, isinstance(doctrine, Trigger)))
    state.schedule(*[Step("effect", "", doctrine.id, n) for n in range(len(doctrine.effects))])
