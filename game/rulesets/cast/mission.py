"""Goals, reinforcements and the perception check (C49, C52-C55)."""

from game.engine.dice import Dice
from game.engine.events import Event, Outcome
from game.engine.language import N_
from game.rulesets.cast import events as happened
from game.rulesets.cast.dice_battle import CARRY
from game.rulesets.cast.goal import Goal
from game.rulesets.cast.level import CastLevel, Reward
from game.rulesets.cast.setup import Setup, players_under
from game.rulesets.cast.state import CastState


def check_perception(setup: Setup, state: CastState, dice: Dice, events: list[Event]) -> None:
    prize = setup.level.prize
    if prize is None:
        return
    for who in state.active(setup.sides["player"]):
        unit, perception = state.units[who], setup.kits[who].unit.perception
        if not perception or who in setup.allies:
            continue
        roll = dice.roll(100, N_("perception check"), who)
        won = prize if roll < perception else None
        if won == "reinforcements":
            state.forewarned = True
        elif won == "bonus":
            unit.bonus += CARRY
        elif won == "part-rate":
            unit.keen = True
        events.append(happened.PerceptionChecked(who, roll, perception, won, unit.bonus))


def bring_reinforcements(setup: Setup, state: CastState, events: list[Event]) -> None:
    for spec in setup.reinforcements:
        unit = state.units[spec.id]
        due = spec.side == state.side and not spec.waits and (spec.arrives or 0) <= state.round
        if due and unit.status == "waiting":
            unit.status = "active"
            events.append(happened.Arrived(spec.id, unit.place))


def goal_of(level: CastLevel, state: CastState) -> Goal:
    return state.goal or level.goal


def outcome_after_attack(setup: Setup, state: CastState) -> Outcome | None:
    """The outcome after an attack, if it has decided the battle. Failure comes before success."""
    goal, units = goal_of(setup.level, state), state.units
    fallen = goal.unit is not None and units[goal.unit].status == "destroyed"
    if fallen and goal.kind != "destroy-marked":
        return "enemy"
    if goal.kind == "escape":
        statuses = {units[who].status for who in runners(setup, goal)}
        if "escaped" in statuses and "active" not in statuses:
            return "player"
    if _players_gone(setup, state):
        return "enemy"
    if fallen or (not goal.first and wiped_out(setup, state, setup.sides["enemy"])):
        return "player"
    return None


def outcome_after_turn(setup: Setup, state: CastState) -> Outcome | None:
    """The outcome at the end of a turn, if the goal's time or the turn limit has been reached."""
    # A save or a script can begin with the players already destroyed, and see no further attack.
    if _players_gone(setup, state):
        return "enemy"
    turns = goal_of(setup.level, state).won_after
    if turns is not None and state.round >= turns:
        return "player"
    return "draw" if state.round >= setup.level.rules.turn_limit else None


def _players_gone(setup: Setup, state: CastState) -> bool:
    players = players_under(setup.level, state.goal) if state.goal else setup.players
    return wiped_out(setup, state, players)


def wiped_out(setup: Setup, state: CastState, units: tuple[str, ...]) -> bool:
    """Whether none of them is fighting or due. One that waits for a trigger may never come."""
    for who in units:
        status = state.units[who].status
        if status == "active" or (status == "waiting" and not setup.kits[who].unit.waits):
            return False
    return True


def runners(setup: Setup, goal: Goal) -> tuple[str, ...]:
    """The units that count for a goal that has a place. Allies count only in holding it."""
    if goal.unit:
        return (goal.unit,)
    side = setup.sides["player"]
    return side if goal.kind == "hold" else tuple(who for who in side if who not in setup.allies)


def in_place(setup: Setup, state: CastState, goal: Goal) -> list[str]:
    return [
        who for who in state.active(runners(setup, goal)) if state.units[who].cell in goal.cells
    ]


def contested(setup: Setup, state: CastState, goal: Goal) -> bool:
    return any(state.units[who].cell in goal.cells for who in state.active(setup.sides["enemy"]))


def gap_to(cells: range, cell: int) -> int:
    return max(cells[0] - cell, cell - cells[-1], 0)


def bonus_reward(level: CastLevel, state: CastState) -> Reward:
    """What the bonus goals add to the mission's pay. It is nothing unless the mission is won."""
    earned = [
        b.reward for b in level.bonuses if b.id in state.bonuses and state.outcome == "player"
    ]
    money, experience = sum(r.money for r in earned), sum(r.experience for r in earned)
    return Reward(money=money, experience=experience)
