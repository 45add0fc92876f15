"""Avandner's greedy bot, which takes the best whole turn and plans no further."""

from collections.abc import Iterator
from typing import NamedTuple, assert_never, cast

from game.bots.avandner.foes import foe_rates
from game.bots.avandner.timeline import Timeline, TimelineBuilder
from game.bots.avandner.timeline_cost import (
    Defender,
    Status,
    TimelineCost,
    defender_of,
    equivalent_cells,
    prices_of,
    status_of,
    timeline_cost,
)
from game.bots.bot import Bot
from game.engine.arithmetic import add_up
from game.engine.battle import AnyBattle
from game.engine.events import Action
from game.engine.memo import remembered_up_to
from game.rulesets.avandner import doctrines, enemy_attacks, forecast, turns
from game.rulesets.avandner.actions import (
    Attack,
    Boost,
    EndTurn,
    Hold,
    Microsphere,
    Order,
    Thrust,
    ToCell,
)
from game.rulesets.avandner.attacks import barrier_of
from game.rulesets.avandner.battle import AvandnerBattle
from game.rulesets.avandner.level import Trigger
from game.rulesets.avandner.setup import AttackOption
from game.rulesets.avandner.state import ENEMY, ChoiceKind

TURNS_WON_BY_KILLING = 3.0
NEAR_ITS_END = 0.5
"""The enemy's sphere, as a share of a good turn's damage, under which attack comes first."""


class AvandnerGreedy(Bot):
    """Keeps nothing between stops, so it can take over any one choice from a person."""

    def decide(self, view: AnyBattle) -> Action:
        assert isinstance(view, AvandnerBattle)
        match kind := cast(ChoiceKind, view.step.kind):
            case "turn":
                return _turn(view)
            case "thrust":
                return _reaction(view)
            case "order":
                return _order(view)
            case "place" | "land":
                return _cell(view)
            case "damage-enemy":
                return Microsphere(view.step.who, worth_adding(view))
            case "damage-character":
                return Microsphere(view.step.who, _worth_guarding(view))
            case _:
                assert_never(kind)


def _cost_for(battle: AvandnerBattle, who: str, timeline: Timeline) -> TimelineCost:
    character = battle.state.characters[who]
    return timeline_cost(defender_of(battle.setup, who, character, character.doubled), timeline)


class Aftermath(NamedTuple):
    """What follows an Attack that deals `damage` or more."""

    damage: int
    triggers: Timeline
    later: Timeline


class Foe(NamedTuple):
    """A part or an escort, and what a point of damage to it is worth."""

    id: str
    sphere: int
    barrier: int
    rate: float


class TurnContext(NamedTuple):
    """Everything that the worth of a turn depends on, apart from the character's status."""

    single: Defender
    double: Defender
    quiet: Timeline
    """What follows if it does not attack."""
    aftermaths: tuple[Aftermath, ...]
    """What follows each amount of damage that crosses a threshold, the least first."""
    sphere: int
    barrier: int
    winning: int | None
    """The least damage that wins, with a microsphere's help. None if the enemy would revive."""
    foes: tuple[Foe, ...]


def _turn(battle: AvandnerBattle) -> Action:
    who = battle.step.who
    character = battle.state.characters[who]
    status = status_of(character)
    if character.attacked:
        timeline = ("boost", *TimelineBuilder(battle, who).until_next_turn())
        costs = _cost_for(battle, who, timeline).boosts(status)
        cell = min(costs, key=costs.__getitem__)
        return EndTurn(who) if cell is None else Boost(who, cell)
    return max(_plans(_turn_context(battle, who), status, {}), key=lambda plan: plan[0])[1]


def _turn_context(battle: AvandnerBattle, who: str) -> TurnContext:
    """Gathers the context of the character's turn: this one, or at any other stop its next."""
    setup, enemy, character = battle.setup, battle.state.enemy, battle.state.characters[who]

    def foresee(fired: list[Trigger] | None) -> tuple[Timeline, Timeline]:
        builder = TimelineBuilder(battle, who)
        if battle.step.kind != "turn":
            builder.until_next_turn()
            return builder.of_triggers(fired or ()), builder.after_next_turn()
        if fired is not None:
            builder.state.enemy.last_attacker = who
        return builder.of_triggers(fired or ()), builder.until_next_turn()

    thresholds = forecast.damage_to_trigger(battle)
    aftermaths = []
    for damage in sorted({0, *(needed for _trigger, needed in thresholds)}):
        crossed = {trigger.id for trigger, needed in thresholds if needed <= damage}
        fired = [trigger for trigger in setup.level.enemy.triggers if trigger.id in crossed]
        aftermaths.append(Aftermath(damage, *foresee(fired)))
    revives = any(doctrines.revives(trigger) for trigger, _needed in thresholds)
    extra = setup.party[who].microsphere_value if character.microspheres else 0
    return TurnContext(
        defender_of(setup, who, character, doubled=False),
        defender_of(setup, who, character, doubled=True),
        foresee(None)[1],
        tuple(aftermaths),
        enemy.sphere,
        enemy.barrier,
        None if revives else enemy.sphere - extra,
        _foes(battle) if setup.foes else (),
    )


def _foes(battle: AvandnerBattle) -> tuple[Foe, ...]:
    state = battle.state
    rates = foe_rates(battle.setup, state)
    return tuple(
        Foe(foe, state.foe(foe).sphere, barrier_of(state, foe), rate) for foe, rate in rates
    )


def plan_against_a_foe(battle: AvandnerBattle) -> Action | None:
    """At a turn with its Attack to come: how the best plan begins, if it aims at another foe."""
    who = battle.step.who
    turn, status = _turn_context(battle, who), status_of(battle.state.characters[who])
    worth, action = max(_plans(turn, status, {}), key=lambda plan: plan[0])
    on_boss = max(each for each, _action in _plans(turn._replace(foes=()), status, {}))
    return action if worth > on_boss else None


Prospects = dict[tuple[Attack, str, bool], "_Prospect"]
"""Cached prospects, by Attack, the ring that it is made from, and whether after a move."""


def _plans(
    turn: TurnContext, status: Status, prospects: Prospects
) -> Iterator[tuple[float, Action]]:
    """The worth of each way to spend the turn, with its first action."""
    setup, who = turn.single.setup, turn.single.who
    options, rings = setup.options[who], setup.board.ring
    quiet, stalled = timeline_cost(turn.single, turn.quiet), status.stalled

    def attacks(cell: str, energy: int, moved: bool) -> Iterator[tuple[float, Action]]:
        ring = rings[cell]
        for option in options.attacks_from[ring]:
            if option.cost <= energy:
                key = (option.action, ring, moved)
                if key not in prospects:
                    prospects[key] = _prospect(turn, option, ring, moved)
                worth, branches = prospects[key]
                for chance, ahead in branches:
                    worth -= chance * ahead.cost(cell, energy - option.cost, stalled, moved)
                yield worth, option.action
        for foe in turn.foes:
            later = turn.aftermaths[0].later
            for action in turns.attacks_on(
                setup, who, foe.id, setup.range_needed(cell, foe.id), energy
            ):
                weapons = action.weapons
                odds = forecast.attack_from(setup, who, weapons, ring, moved, foe.barrier).damage
                defender = turn.double if len(weapons) == 2 else turn.single
                ahead = timeline_cost(defender, later if moved else ("boost", *later))
                cost = ahead.cost(cell, energy - options.attacks[weapons].cost, stalled, moved)
                yield foe.rate * odds.capped_mean(foe.sphere) - cost, action

    # Attacking first wins a tie, since the move can then answer the dice.
    yield from attacks(status.cell, status.energy, status.moved)
    yield -quiet.cost(*status), EndTurn(who)
    if not (status.moved or stalled):
        for cell, boost in options.boosts[status.cell].items():
            if (energy := status.energy - boost.cost) >= 0:
                worths = [worth for worth, _attack in attacks(cell, energy, True)]
                yield max([-quiet.cost(cell, energy, False, True), *worths]) - 1e-9, boost.action


class _Prospect(NamedTuple):
    gain: float
    branches: list[tuple[float, TimelineCost]]
    """The chance and the cost of each aftermath in which the enemy survives."""


def _prospect(turn: TurnContext, option: AttackOption, ring: str, moved: bool) -> _Prospect:
    defender = turn.double if len(option.weapons) == 2 else turn.single
    setup, who = defender.setup, defender.who
    odds = forecast.attack_from(setup, who, option.action.weapons, ring, moved, turn.barrier).damage
    gain = odds.capped_mean(turn.sphere)
    beyond = 0.0 if turn.winning is None else odds.at_least(turn.winning)
    gain += beyond * TURNS_WON_BY_KILLING * prices_of(setup, who).turn
    branches = []
    for damage, triggers, later in reversed(turn.aftermaths):
        if (chance := odds.at_least(damage) - beyond) > 0:
            beyond += chance
            timeline: Timeline = (*triggers, *later) if moved else (*triggers, "boost", *later)
            branches.append((chance, timeline_cost(defender, timeline)))
            gain += chance * _unavoidable(defender, triggers)
    return _Prospect(gain, branches)


@remembered_up_to(1024)
def _unavoidable(defender: Defender, triggers: Timeline) -> float:
    """The least that these triggers can cost. They must fire some day, so it is discounted."""
    setup, full = defender.setup, defender.setup.party[defender.who].frame.energy
    ahead = timeline_cost(defender, triggers)
    return min(ahead.cost(cell, full, False, False) for cell in setup.board.rim)


def _reaction(battle: AvandnerBattle) -> Action:
    who = battle.step.who
    declared = enemy_attacks.attack_in(battle.setup, battle.step)
    ahead = _cost_for(battle, who, (declared, *TimelineBuilder(battle, who).until_next_turn()))
    costs = ahead.reactions(status_of(battle.state.characters[who]))
    cell = min(costs, key=costs.__getitem__)
    return Hold(who) if cell is None else Thrust(who, cell)


def _order(battle: AvandnerBattle) -> Action:
    """Picks the action order in which waiting for their turns costs the characters least."""

    def exposure_of(who: str, order: tuple[str, ...]) -> float:
        ahead = _cost_for(battle, who, TimelineBuilder(battle, who, order).until_next_turn())
        return ahead.cost(*status_of(battle.state.characters[who]))

    def exposure(action: Action) -> float:
        assert isinstance(action, Order)
        return add_up(exposure_of(who, action.order) for who in sorted(action.order))

    return min(battle.legal_actions(), key=exposure)


def _cell(battle: AvandnerBattle) -> Action:
    """Picks the cell to start on or land on, by its safety and the turn that it allows."""
    who = battle.step.who
    _old, energy, stalled, moved = status_of(battle.state.characters[who])
    ahead = _cost_for(battle, who, TimelineBuilder(battle, who).until_next_turn())
    waiting = _cost_for(battle, who, ())
    turn = _turn_context(battle, who)
    prospects: Prospects = {}

    def worth(action: ToCell) -> float:
        status = Status(action.cell, energy, stalled, moved)
        # The turn's own worth takes the place of the guess at how ready it will be.
        danger = ahead.cost(*status) - waiting.cost(*status)
        plans = _plans(turn, status._replace(moved=False), prospects)
        return max([worth for worth, _action in plans]) - danger

    # Of cells that no area tells apart, the first stands for them all.
    alike = equivalent_cells(battle.setup)
    cells = [each for each in battle.legal_actions() if isinstance(each, ToCell)]
    return max([each for each in cells if alike[each.cell] == each.cell], key=worth)


def worth_adding(battle: AvandnerBattle) -> bool:
    """Whether to add a microsphere to an Attack: to win, or a spare one if a foe's end is near."""
    who, foe = battle.step.who, battle.step.foe
    character, sphere = battle.state.characters[who], battle.state.foe(foe).sphere
    finishes = forecast.pending_damage(battle, spend=True) >= sphere
    if foe != ENEMY:
        return finishes and character.microspheres > 1
    if finishes:
        return True
    left = sphere - forecast.pending_damage(battle, spend=False)
    return character.microspheres > 1 and left <= NEAR_ITS_END * prices_of(battle.setup, who).turn


def _worth_guarding(battle: AvandnerBattle) -> bool:
    """Whether to guard with a microsphere: to survive, or a spare one if none of it is wasted."""
    who = battle.step.who
    character = battle.state.characters[who]
    kept, spent = (forecast.pending_damage(battle, spend) for spend in (False, True))
    if kept >= character.sphere:
        return True
    return character.microspheres > 1 and kept - spent == battle.setup.party[who].microsphere_value
