"""The dice battle and the counter (C15-C19)."""

from functools import cache
from operator import itemgetter

from game.engine.dice import Dice
from game.engine.events import Event, Modifier
from game.engine.language import N_
from game.engine.memo import remembered
from game.rulesets.cast import attacks, weapons
from game.rulesets.cast import events as happened
from game.rulesets.cast.actions import Counter, NoCounter, UnitAction
from game.rulesets.cast.kit import Kit, Rating
from game.rulesets.cast.lane import halved
from game.rulesets.cast.setup import Setup
from game.rulesets.cast.state import CastState, Declared, Step, UnitState

FACES = 10
CARRY = 2
_PURPOSE = N_("dice battle")


def initiative(kit: Kit, unit: UnitState) -> Rating:
    """Returns what a unit adds to its die: its action speed and any carried bonus."""
    return _speed_with(kit, unit.bonus) if unit.bonus else kit.speed


@remembered
def _speed_with(kit: Kit, bonus: int) -> Rating:
    carried = Modifier("carried", "speed", bonus)
    return Rating(kit.speed.total + bonus, (*kit.speed.modifiers, carried))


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
    faces = [dice.roll(FACES, _PURPOSE, each.who) for each in joined]
    target_face = dice.roll(FACES, _PURPOSE, target)
    target_speed = initiative(setup.kits[target], state.units[target])
    rolls, winners, beaten = [], [], []
    for each, face in zip(joined, faces, strict=True):
        speed = initiative(setup.kits[each.who], state.units[each.who])
        won = designator_wins(face + speed.total, target_face + target_speed.total)
        rolls.append(_settle(state, each.who, face, speed, won))
        if won:
            attack = Step("attack", each.who, each.slot, target, alone=each.alone)
            winners.append((face + speed.total, attack))
        else:
            beaten.append(each.who)
    won = len(winners) < halved(len(joined))
    target_roll = _settle(state, target, target_face, target_speed, won)
    events.append(happened.DiceBattle(tuple(rolls), target_roll))

    if beaten:
        state.schedule(Step("counter", target, beaten=tuple(beaten)))
    if winners:
        winners.sort(key=itemgetter(0), reverse=True)
        state.schedule(*[attack for _total, attack in winners])


def _settle(state: CastState, who: str, face: int, speed: Rating, won: bool) -> happened.Roll:
    """Gives a loser its bonus for the next dice battle, and takes a winner's away."""
    unit = state.units[who]
    unit.bonus = 0 if won else unit.bonus + CARRY
    return happened.Roll(who, face, speed.modifiers, face + speed.total, won, unit.bonus)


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
    if not possible:
        return []
    kit, unit = setup.kits[step.who], state.units[step.who]
    alone = [
        Counter(each.who, each.slot, each.target, alone=True)
        for each in possible
        if weapons.linked_joins(setup.lane, kit, unit, each.slot, state.units[each.target].place)
    ]
    return [*possible, *alone, NoCounter(step.who)]


def counter(setup: Setup, state: CastState, action: Counter, events: list[Event]) -> None:
    who, slot, target = action.who, action.slot, action.target
    strike = attacks.fire_at(setup, state, who, slot, target, "counter", events, action.alone)
    state.schedule(strike, attacks.JUDGE)
