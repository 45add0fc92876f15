"""How a CAST mission stands, for the screen. Ask of a view, or of a state projected from one."""

from game.engine.language import _
from game.engine.schema import localised
from game.engine.story.conditions import Condition, Health, PartLost, UnitLost
from game.engine.story.reports import GoalReport, Mark, trigger_marks
from game.engine.story.trigger import all_in_words
from game.rulesets.cast import mission
from game.rulesets.cast.goal import Goal
from game.rulesets.cast.goal_words import goal_text
from game.rulesets.cast.level import Bonus, CastLevel
from game.rulesets.cast.setup import Setup
from game.rulesets.cast.state import CastState
from game.rulesets.cast.story import CastStory
from game.rulesets.cast.triggers import Repair


def goals(setup: Setup, state: CastState) -> list[GoalReport]:
    """The mission's goal, and then each bonus goal."""
    level, goal = setup.level, mission.goal_of(setup.level, state)
    last = goal.won_after or level.rules.turn_limit
    main = GoalReport(
        goal_text(level, goal),
        _progress(setup, state, goal),
        max(last - state.round + 1, 1),
        "open" if state.outcome is None else "done" if state.outcome == "player" else "failed",
    )
    return [main, *(_bonus_report(setup, state, each, last) for each in level.bonuses)]


def _progress(setup: Setup, state: CastState, goal: Goal) -> str:
    if goal.kind == "hold":
        contested = mission.contested(setup, state, goal)
        form = (
            _("Held {held} of {turns}; an enemy is on it")
            if contested
            else _("Held {held} of {turns}")
        )
        return form.format(held=state.held, turns=goal.turns)
    if goal.cells:
        runners = mission.runners(setup, goal)
        gaps = [mission.gap_to(goal.cells, state.units[who].cell) for who in state.active(runners)]
        if goal.kind == "escape" and len(runners) > 1:
            out = sum(state.units[who].status == "escaped" for who in runners)
            return _("Escaped: {count} of {total}").format(count=out, total=out + len(gaps))
        return _("Cells to go: {count}").format(count=min(gaps, default=0))
    if goal.unit:
        unit, whole = state.units[goal.unit], sum(setup.kits[goal.unit].hp.values())
        left = 0 if unit.status == "destroyed" else sum(unit.hp.values())
        return _("HP {left} of {whole}").format(left=left, whole=whole)
    return _("Enemies on the field: {count}").format(count=len(state.active(setup.sides["enemy"])))


def bonus_text(level: CastLevel, bonus: Bonus) -> str:
    return localised(bonus.name) or all_in_words(level, bonus.when) or bonus.id


def _broken_for_good(setup: Setup, state: CastState, condition: Condition) -> bool:
    """Whether it asks that a unit be spared some harm which is done, and which nothing repairs."""
    if not (condition.negated and isinstance(condition, Health | PartLost | UnitLost)):
        return False
    story = CastStory(setup, state, [])
    if isinstance(condition, Health) and not story.lost(condition.unit):
        due = (t for t in setup.level.triggers if t.armed(state))
        effects = (effect for trigger in due for effect in trigger.effects)
        if any(isinstance(each, Repair) and condition.unit in each.units for each in effects):
            return False
    return condition.holds(story)


def _bonus_report(setup: Setup, state: CastState, bonus: Bonus, last: int) -> GoalReport:
    left = min(bonus.by_turn or last, max(last, state.round)) - state.round + 1
    reward = _("Reward: {money:,} and {experience} experience").format(
        money=bonus.reward.money, experience=bonus.reward.experience
    )
    report = GoalReport(bonus_text(setup.level, bonus), reward, max(left, 0), bonus=bonus.id)
    if state.outcome in ("enemy", "draw"):
        return report._replace(status="failed")
    if bonus.id in state.bonuses:
        return report._replace(status="done")
    broken = any(_broken_for_good(setup, state, each) for each in bonus.when)
    return report._replace(status="failed") if broken or left <= 0 or state.outcome else report


def marks(setup: Setup, state: CastState) -> list[Mark]:
    """The cells that the goal, an open bonus goal or a known trigger points at."""
    level, goal = setup.level, mission.goal_of(setup.level, state)
    found = [Mark("goal", tuple(goal.cells), goal_text(level, goal))] if goal.cells else []
    for bonus, report in zip(level.bonuses, goals(setup, state)[1:], strict=True):
        if report.status == "open":
            areas = filter(None, (each.cells(level) for each in bonus.when))
            found += [Mark("bonus", cells, report.words) for cells in areas]
    return [*found, *trigger_marks(level, state)]
