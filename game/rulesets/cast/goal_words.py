"""Goals and orders in the current language."""

from game.engine.language import _
from game.engine.story.level import StoryLevel
from game.rulesets.cast.goal import Goal, Orders


def cells_text(first: int, last: int) -> str:
    form = _("cell {first}") if first == last else _("cells {first}-{last}")
    return form.format(first=first, last=last)


def goal_text(level: StoryLevel, goal: Goal) -> str:
    protect = _("Protect {unit} for {turns} turns, or destroy every enemy")
    form = {
        "destroy-all": _("Destroy every enemy"),
        "destroy-marked": _("Destroy {unit}"),
        "protect": protect if goal.turns else _("Protect {unit} and destroy every enemy"),
        "survive": _("Survive for {turns} turns"),
        "reach": _("Get {unit} to {area}") if goal.unit else _("Reach {area}"),
        "escape": _("Get {unit} out by {area}") if goal.unit else _("Escape by {area}"),
        "hold": _("Hold {area} for {turns} turns"),
    }[goal.kind]
    area = cells_text(goal.first, goal.last or goal.first) if goal.first else "?"
    return form.format(unit=level.name_of(goal.unit or ""), turns=goal.turns, area=area)


def orders_text(level: StoryLevel, orders: Orders) -> str:
    form = {
        "fight": _("Fight freely"),
        "hold": _("Hold position"),
        "guard": _("Guard {unit}"),
        "hunt": _("Hunt {unit}"),
    }[orders.kind]
    words = form.format(unit=level.name_of(orders.unit or ""))
    if not orders.wakes_within:
        return words
    form = _("Asleep until an enemy is within {distance}. Then: {orders}")
    return form.format(distance=orders.wakes_within, orders=words)
