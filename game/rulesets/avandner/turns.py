"""The Set and the characters' turns (A4-A10)."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import permutations

from game.engine.events import Action, Event
from game.engine.memo import remembered
from game.rulesets.avandner import doctrines, hazards
from game.rulesets.avandner import events as happened
from game.rulesets.avandner.actions import Attack, Boost, EndTurn, Order
from game.rulesets.avandner.board import CENTRE, Cell
from game.rulesets.avandner.setup import Setup
from game.rulesets.avandner.state import AvandnerState, Step

_END_OF_SET = (Step("order"), Step("triggers"), Step("next-turn"))
_AFTER_TURN = (Step("main-doctrine"), Step("triggers"), Step("next-turn"))


def first_set(state: AvandnerState, events: list[Event]) -> None:
    """Begins round 1, in which characters are placed. Energy starts full, so none is regained."""
    events.append(happened.RoundBegan(state.round))
    survivors = state.survivors()
    for who in survivors:
        state.characters[who].standby = True
    _ready_escorts(state)
    unplaced = [Step("place", who) for who in survivors if not state.characters[who].cell]
    state.schedule(*unplaced, *_END_OF_SET)


def _ready_escorts(state: AvandnerState) -> None:
    for escort in state.escorts.values():
        escort.standby = escort.fighting


def _later_set(setup: Setup, state: AvandnerState, events: list[Event]) -> None:
    state.round += 1
    events.append(happened.RoundBegan(state.round))
    if state.hazards:
        hazards.clear_expired(state, events)
    if state.escorts:
        _ready_escorts(state)
    for who in state.survivors():
        recover(setup, state, who, events)
    state.schedule(*_END_OF_SET)


def recover(setup: Setup, state: AvandnerState, who: str, events: list[Event]) -> None:
    """Readies a character at a Set, which ends its stall or else restores energy."""
    character, frame = state.characters[who], setup.party[who].frame
    character.standby = True
    if character.stalled:
        character.stalled = False
        events.append(happened.StallEnded(who))
    elif gained := min(frame.output, frame.energy - character.energy):
        character.energy += gained
        events.append(happened.Recovered(who, gained, character.energy))


def order_choices(state: AvandnerState) -> Sequence[Action]:
    """Lists every action order, starting with the one from the last round."""
    return _orders_of(*state.survivors())


@lru_cache(maxsize=64)
def _orders_of(*survivors: str) -> tuple[Order, ...]:
    return tuple(map(Order, permutations(survivors)))


def set_order(state: AvandnerState, action: Order, events: list[Event]) -> None:
    state.order = (*action.order, *[who for who in state.order if who not in action.order])
    if len(action.order) > 1:
        events.append(happened.Ordered(action.order))


def next_turn(setup: Setup, state: AvandnerState, events: list[Event]) -> None:
    waiting, landings = [], []
    for who in state.survivors():
        character = state.characters[who]
        if character.standby:
            waiting.append(who)
        if character.cell == CENTRE:
            landings.append(Step("land", who))
    if waiting:
        state.schedule(*landings, Step("start-turn", waiting[0]))
    elif state.escorts and (escorts := doctrines.waiting_escorts(setup, state)):
        state.schedule(Step("escort", foe=escorts[0]), Step("triggers"), Step("next-turn"))
    elif state.survive and state.round >= state.survive:
        state.end("player", events)
    elif state.round >= setup.rules.round_limit:
        state.end("draw", events)
    else:
        _later_set(setup, state, events)


def start_turn(state: AvandnerState, who: str, events: list[Event]) -> None:
    character = state.characters[who]
    character.standby = character.moved = character.attacked = character.doubled = False
    events.append(happened.TurnBegan(who))
    state.schedule(Step("turn", who), *_AFTER_TURN)


def turn_choices(setup: Setup, state: AvandnerState, who: str) -> Sequence[Action]:
    character = state.characters[who]
    if character.sphere == 0:
        return (EndTurn(who),)
    may_boost = not (character.moved or character.stalled)
    cell, energy, may_attack = character.cell, character.energy, not character.attacked
    choices = _choices(setup, who, cell, energy, may_attack, may_boost)
    if setup.foes and may_attack:
        for foe in filter(state.foes().__contains__, setup.foes):
            choices += attacks_on(setup, who, foe, setup.range_needed(cell, foe), energy)
    return choices


@remembered
def attacks_on(setup: Setup, who: str, foe: str, needed: int, energy: int) -> tuple[Attack, ...]:
    """The Attacks on a foe that have the range `needed` and cost at most `energy`."""
    return tuple(
        Attack(who, weapons, foe)
        for weapons, option in setup.options[who].attacks.items()
        if option.range >= needed and option.cost <= energy
    )


@remembered
def _choices(
    setup: Setup, who: str, cell: Cell, energy: int, may_attack: bool, may_boost: bool
) -> tuple[Action, ...]:
    options = setup.options[who]
    choices: list[Action] = [EndTurn(who)]
    if may_attack:
        in_range = options.attacks_from[setup.board.ring[cell]]
        choices += [option.action for option in in_range if option.cost <= energy]
    if may_boost:
        boosts = options.boosts[cell].values()
        choices += [option.action for option in boosts if option.cost <= energy]
    return tuple(choices)


def boost(setup: Setup, state: AvandnerState, action: Boost, events: list[Event]) -> None:
    character = state.characters[action.who]
    option = setup.options[action.who].boosts[character.cell][action.cell]
    character.energy -= option.cost
    character.cell, character.moved = action.cell, True
    events.append(happened.Boosted(action.who, option.path, option.cost, character.energy))
