"""The greedy bot of the ring: the best whole turn as things stand, with no plan beyond it."""

from collections.abc import Iterator
from typing import NamedTuple, assert_never, cast

from game.bots.avandner.outlook import (
    Footing,
    Outlook,
    Pilot,
    footing_of,
    likeness_of,
    outlook_of,
    pilot_of,
    prices_of,
)
from game.bots.avandner.timeline import Foresight, Timeline
from game.bots.bot import Bot
from game.engine.arithmetic import add_up
from game.engine.battle import AnyBattle
from game.engine.events import Action
from game.engine.memo import remembered_up_to
from game.rulesets.avandner import doctrines, enemy_attacks, forecast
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
from game.rulesets.avandner.battle import AvandnerBattle
from game.rulesets.avandner.board import RANGE_NEEDED
from game.rulesets.avandner.level import Trigger
from game.rulesets.avandner.setup import AttackOption
from game.rulesets.avandner.state import ChoiceKind

TURNS_WON_BY_KILLING = 3.0
NEAR_ITS_END = 0.5
"""The enemy's sphere, as a share of a good turn's damage, under which attack comes first."""


class AvandnerGreedy(Bot):
    """It keeps nothing between stops, so it can take over any one choice from a person."""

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
                return Microsphere(view.step.who, _worth_adding(view))
            case "damage-character":
                return Microsphere(view.step.who, _worth_guarding(view))
            case _:
                assert_never(kind)


def _outlook(battle: AvandnerBattle, who: str, timeline: Timeline) -> Outlook:
    character = battle.state.characters[who]
    return outlook_of(pilot_of(battle.setup, who, character, character.doubled), timeline)


class Aftermath(NamedTuple):
    """What follows an Attack that deals `damage` or more."""

    damage: int
    triggers: Timeline
    later: Timeline


class Turn(NamedTuple):
    """All that the worth of a turn hangs on, beside the character's footing."""

    single: Pilot
    double: Pilot
    quiet: Timeline
    """What follows if it does not attack."""
    aftermaths: tuple[Aftermath, ...]
    """Least damage first."""
    sphere: int
    barrier: int
    winning: int | None
    """The least damage that wins, with a microsphere's help. None if the enemy would revive."""


def _turn(battle: AvandnerBattle) -> Action:
    who = battle.step.who
    character = battle.state.characters[who]
    footing = footing_of(character)
    if character.attacked:
        timeline = ("boost", *Foresight(battle, who).until_next_turn())
        costs = _outlook(battle, who, timeline).boosts(footing)
        cell = min(costs, key=costs.__getitem__)
        return EndTurn(who) if cell is None else Boost(who, cell)
    return max(_plans(_survey(battle, who), footing, {}), key=lambda plan: plan[0])[1]


def _survey(battle: AvandnerBattle, who: str) -> Turn:
    """The character's turn now or, at any other stop, its next one."""
    setup, enemy, character = battle.setup, battle.state.enemy, battle.state.characters[who]

    def foresee(fired: list[Trigger] | None) -> tuple[Timeline, Timeline]:
        sight = Foresight(battle, who)
        if battle.step.kind != "turn":
            sight.until_next_turn()
            return sight.of_triggers(fired or ()), sight.after_next_turn()
        if fired is not None:
            sight.state.enemy.last_attacker = who
        return sight.of_triggers(fired or ()), sight.until_next_turn()

    thresholds = forecast.damage_to_trigger(battle)
    aftermaths = []
    for damage in sorted({0, *(needed for _trigger, needed in thresholds)}):
        crossed = {trigger.id for trigger, needed in thresholds if needed <= damage}
        fired = [trigger for trigger in setup.level.enemy.triggers if trigger.id in crossed]
        aftermaths.append(Aftermath(damage, *foresee(fired)))
    revives = any(doctrines.revives(trigger) for trigger, _needed in thresholds)
    extra = setup.party[who].microsphere_value if character.microspheres else 0
    return Turn(
        pilot_of(setup, who, character, doubled=False),
        pilot_of(setup, who, character, doubled=True),
        foresee(None)[1],
        tuple(aftermaths),
        enemy.sphere,
        enemy.barrier,
        None if revives else enemy.sphere - extra,
    )


Prospects = dict[tuple[Attack, str, bool], "_Prospect"]
"""By the Attack, the ring that it is made from, and whether the character has moved."""


def _plans(turn: Turn, footing: Footing, prospects: Prospects) -> Iterator[tuple[float, Action]]:
    """The worth of each way to spend the turn, with its first action."""
    setup, who = turn.single.setup, turn.single.who
    options, rings = setup.options[who], setup.board.ring
    quiet, stalled = outlook_of(turn.single, turn.quiet), footing.stalled

    def attacks(cell: str, energy: int, moved: bool) -> Iterator[tuple[float, Action]]:
        ring = rings[cell]
        for option in options.attacks.values():
            if option.cost <= energy and option.range >= RANGE_NEEDED[ring]:
                key = (option.action, ring, moved)
                if key not in prospects:
                    prospects[key] = _prospect(turn, option, ring, moved)
                worth, branches = prospects[key]
                for chance, outlook in branches:
                    worth -= chance * outlook.cost(cell, energy - option.cost, stalled, moved)
                yield worth, option.action

    # Attacking first wins a tie, since the move can then answer the dice.
    yield from attacks(footing.cell, footing.energy, footing.moved)
    yield -quiet.cost(*footing), EndTurn(who)
    if not (footing.moved or stalled):
        for cell, boost in options.boosts[footing.cell].items():
            if (energy := footing.energy - boost.cost) >= 0:
                worths = [worth for worth, _attack in attacks(cell, energy, True)]
                yield max([-quiet.cost(cell, energy, False, True), *worths]) - 1e-9, boost.action


class _Prospect(NamedTuple):
    gain: float
    branches: list[tuple[float, Outlook]]
    """The chance of each aftermath short of a win."""


def _prospect(turn: Turn, option: AttackOption, ring: str, moved: bool) -> _Prospect:
    pilot = turn.double if len(option.weapons) == 2 else turn.single
    setup, who = pilot.setup, pilot.who
    odds = forecast.attack_from(setup, who, option.action.weapons, ring, moved, turn.barrier).damage
    gain = odds.capped_mean(turn.sphere)
    beyond = 0.0 if turn.winning is None else odds.at_least(turn.winning)
    gain += beyond * TURNS_WON_BY_KILLING * prices_of(setup, who).turn
    branches = []
    for damage, triggers, later in reversed(turn.aftermaths):
        if (chance := odds.at_least(damage) - beyond) > 0:
            beyond += chance
            timeline: Timeline = (*triggers, *later) if moved else (*triggers, "boost", *later)
            branches.append((chance, outlook_of(pilot, timeline)))
            gain += chance * _unavoidable(pilot, triggers)
    return _Prospect(gain, branches)


@remembered_up_to(1024)
def _unavoidable(pilot: Pilot, triggers: Timeline) -> float:
    """Thresholds must be crossed some day, so what they cost at best is no reason to wait."""
    setup, full = pilot.setup, pilot.setup.party[pilot.who].frame.energy
    outlook = outlook_of(pilot, triggers)
    return min(outlook.cost(cell, full, False, False) for cell in setup.board.rim)


def _reaction(battle: AvandnerBattle) -> Action:
    who = battle.step.who
    declared = enemy_attacks.attack_in(battle.setup, battle.step)
    outlook = _outlook(battle, who, (declared, *Foresight(battle, who).until_next_turn()))
    costs = outlook.reactions(footing_of(battle.state.characters[who]))
    cell = min(costs, key=costs.__getitem__)
    return Hold(who) if cell is None else Thrust(who, cell)


def _order(battle: AvandnerBattle) -> Action:
    """Whoever would suffer most from waiting goes first."""

    def exposure_of(who: str, order: tuple[str, ...]) -> float:
        outlook = _outlook(battle, who, Foresight(battle, who, order).until_next_turn())
        return outlook.cost(*footing_of(battle.state.characters[who]))

    def exposure(action: Action) -> float:
        assert isinstance(action, Order)
        return add_up(exposure_of(who, action.order) for who in sorted(action.order))

    return min(battle.legal_actions(), key=exposure)


def _cell(battle: AvandnerBattle) -> Action:
    """The safest cell until its turn, and of those the one that makes for the best turn."""
    who = battle.step.who
    _old, energy, stalled, moved = footing_of(battle.state.characters[who])
    outlook = _outlook(battle, who, Foresight(battle, who).until_next_turn())
    waiting = _outlook(battle, who, ())
    turn = _survey(battle, who)
    prospects: Prospects = {}

    def worth(action: ToCell) -> float:
        footing = Footing(action.cell, energy, stalled, moved)
        # The turn's own worth takes the place of the guess at how ready it will be.
        danger = outlook.cost(*footing) - waiting.cost(*footing)
        plans = _plans(turn, footing._replace(moved=False), prospects)
        return max([worth for worth, _action in plans]) - danger

    # Of cells that no area tells apart, the first stands for them all.
    alike = likeness_of(battle.setup)
    cells = [each for each in battle.legal_actions() if isinstance(each, ToCell)]
    return max([each for each in cells if alike[each.cell] == each.cell], key=worth)


def _worth_adding(battle: AvandnerBattle) -> bool:
    """To destroy the enemy, or once it is so near its end that guarding matters less."""
    who, sphere = battle.step.who, battle.state.enemy.sphere
    if forecast.pending_damage(battle, spend=True) >= sphere:
        return True
    character = battle.state.characters[who]
    left = sphere - forecast.pending_damage(battle, spend=False)
    return character.microspheres > 1 and left <= NEAR_ITS_END * prices_of(battle.setup, who).turn


def _worth_guarding(battle: AvandnerBattle) -> bool:
    """To survive, or when none of it is wasted and it is not the last."""
    who = battle.step.who
    character = battle.state.characters[who]
    kept, spent = (forecast.pending_damage(battle, spend) for spend in (False, True))
    if kept >= character.sphere:
        return True
    return character.microspheres > 1 and kept - spent == battle.setup.party[who].microsphere_value
