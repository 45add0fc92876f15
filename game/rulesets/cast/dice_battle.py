"""The dice battle and the counter (C15-C19)."""

from functools import cache

from game.engine.dice import Dice
from game.engine.events import Event, Modifier
from game.engine.language import N_
from game.rulesets.cast import attacks, weapons
from game.rulesets.cast import events as happened
from game.rulesets.cast.actions import Counter, NoCounter, UnitAction
from game.rulesets.cast.kit import Kit, Rating
from game.rulesets.cast.lane import halved
from game.rulesets.cast.setup import Setup
from game.rulesets.cast.state import CastState, Declared, Step, UnitState

FACES = 10
CARRY = 2


def initiative(kit: Kit, unit: UnitState) -> Rating:
    """Returns what a unit adds to its die: its action speed and any carried bonus."""
    if not unit.bonus:
        return kit.speed
    carried = Modifier("carried", "speed", unit.bonus)
    return Rating(kit.speed.total + unit.bonus, (*kit.speed.modifiers, carried))


def designator_wins(total: int, target_total: int) -> bool:
    return total >= target_total


@cache
def win_chance(lead: int) -> float:
    """The chance that a designator wins, if it adds `lead` more to its die than its target."""
    faces = range(1, FACES + 1)
    wins = [designator_wins(own + lead, other) for own in faces for other in faces]
    return sum(wins) / len(wins)


def fight(
    setup: Setup, state: CastState, declared: list[Declared], dice: Dice, events: list[Event]
) -> None:
    """Rolls the dice battle for the designations of one target, in order, the target last."""
    target, joined = declared[0].target, []
    for each in declared:
        if attacks.can_attack(setup, state, each.who, each.slot, target):
            joined.append(each)
        else:
            events.append(happened.AttackDropped(each.who, each.slot))
    if not joined:
        return
    units = [*(each.who for each in joined), target]
    added = {who: initiative(setup.kits[who], state.units[who]) for who in units}
    faces = {who: dice.roll(FACES, N_("dice battle"), who) for who in units}
    totals = {who: faces[who] + added[who].total for who in units}
    winners = [each for each in joined if designator_wins(totals[each.who], totals[target])]
    won = {each.who for each in winners}
    if len(winners) < halved(len(joined)):
        won.add(target)
    rolls = []
    for who in units:
        unit = state.units[who]
        unit.bonus = 0 if who in won else unit.bonus + CARRY
        modifiers = added[who].modifiers
        rolls.append(happened.Roll(who, faces[who], modifiers, totals[who], who in won, unit.bonus))
    events.append(happened.DiceBattle(tuple(rolls[:-1]), rolls[-1]))

    if beaten := tuple(each.who for each in joined if each.who not in won):
        state.schedule(Step("counter", target, beaten=beaten))
    winners.sort(key=lambda each: -totals[each.who])
    state.schedule(
        *(Step("attack", each.who, each.slot, target, alone=each.alone) for each in winners)
    )


def may_counter(unit: UnitState) -> bool:
    return not (unit.guarding or unit.asleep)


def counters(setup: Setup, state: CastState, who: str, beaten: tuple[str, ...]) -> list[Counter]:
    """Lists each weapon and enemy that a counter could pair (C17), none of them fired alone."""
    unit = state.units[who]
    if not may_counter(unit):
        return []
    return [
        Counter(who, slot, enemy)
        for slot in weapons.usable(setup.kits[who], unit)
        for enemy in beaten
        if attacks.can_attack(setup, state, who, slot, enemy)
    ]


def counter_choices(setup: Setup, state: CastState, step: Step) -> list[UnitAction]:
    """Lists the choices at a counter step. It is empty if no counter is possible."""
    possible = counters(setup, state, step.who, step.beaten)
    kit, unit = setup.kits[step.who], state.units[step.who]
    alone = [
        Counter(each.who, each.slot, each.target, alone=True)
        for each in possible
        if weapons.linked_joins(setup.lane, kit, unit, each.slot, state.units[each.target].place)
    ]
    return [*possible, *alone, NoCounter(step.who)] if possible else []


def counter(setup: Setup, state: CastState, action: Counter, events: list[Event]) -> None:
    who, slot, target = action.who, action.slot, action.target
    strike = attacks.fire_at(setup, state, who, slot, target, "counter", events, action.alone)
    state.schedule(strike, attacks.JUDGE)
