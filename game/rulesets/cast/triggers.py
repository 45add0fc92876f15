"""CAST's own conditions and effects, each with its fields, rule and words in one class.

Class and field names are the stored form. The editor makes the forms from the fields.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, ClassVar

from game.engine.errors import Problem
from game.engine.events import Side
from game.engine.language import N_, _, listed
from game.engine.schema import Id, between, caption, out_of_bounds, refers_to
from game.engine.story.conditions import Condition, SharedCondition
from game.engine.story.effects import BringIn, Effect, SharedEffect, UnitIds, Withdraw
from game.engine.story.trigger import EFFECTS, MOST_CONDITIONS, MOST_EFFECTS, WHEN, Trigger
from game.rulesets.cast import goal_checks, goal_words
from game.rulesets.cast.goal import BACKDROP_NAMES, Backdrop, Cell, Goal, Orders

if TYPE_CHECKING:
    from game.rulesets.cast.level import CastLevel
    from game.rulesets.cast.story import CastStory


class InArea(Condition, frozen=True, kw_only=True):
    title, about = N_("Unit in an area"), N_("A unit is on certain cells")
    example: ClassVar = {"first": 1, "last": 2}

    first: Annotated[Cell, caption(N_("First cell"))]
    last: Annotated[Cell, caption(N_("Last cell"))]
    unit: Annotated[
        Id | None, refers_to("unit"), caption(N_("Unit"), N_("If none is named, any of the side"))
    ] = None
    side: Annotated[Side, caption(N_("Side"))] = "player"

    def holds(self, story: "CastStory") -> bool:  # type: ignore[override]
        state = story.state
        units = state.active([self.unit] if self.unit else story.setup.sides[self.side])
        return any(self.first <= state.units[who].cell <= self.last for who in units)

    def cells(self, level: "CastLevel") -> tuple[int, ...]:
        return tuple(range(self.first, self.last + 1))

    def words(self, level: "CastLevel") -> str:
        anyone = _("A player unit") if self.side == "player" else _("An enemy unit")
        return _("{unit} is in {area}").format(
            unit=level.name_of(self.unit) if self.unit else anyone,
            area=goal_words.cells_text(self.first, self.last),
        )

    def problems(self, level: "CastLevel") -> Iterator[Problem]:
        yield from out_of_bounds(("first",), self.first, 1, level.width)
        yield from out_of_bounds(("last",), self.last, min(self.first, level.width), level.width)


class ChangeGoal(Effect, frozen=True, kw_only=True):
    title, about = N_("Change the goal"), N_("Gives the mission another goal")
    example: ClassVar = {"goal": Goal()}

    goal: Annotated[Goal, caption(N_("Goal"))]

    def carry_out(self, story: "CastStory") -> None:
        story.change_goal(self.goal)

    def words(self, level: "CastLevel") -> str:
        return _("New goal: {goal}").format(goal=goal_words.goal_text(level, self.goal))

    def problems(self, level: "CastLevel") -> Iterator[Problem]:
        return (each.under("goal") for each in goal_checks.goal_problems(level, self.goal))


class GiveOrders(Effect, frozen=True, kw_only=True):
    title, about = N_("Give orders"), N_("Changes how bots play some units, and wakes them")
    example: ClassVar = {"orders": Orders()}

    units: UnitIds
    orders: Annotated[Orders, caption(N_("Orders"))] = Orders()

    def carry_out(self, story: "CastStory") -> None:
        for who in self.units:
            story.give_orders(who, self.orders)

    def words(self, level: "CastLevel") -> str:
        return _("Orders for {units}: {orders}").format(
            units=listed([level.name_of(each) for each in self.units]),
            orders=goal_words.orders_text(level, self.orders),
        )

    def problems(self, level: "CastLevel") -> Iterator[Problem]:
        found = (
            p for who in self.units for p in goal_checks.orders_problems(level, who, self.orders)
        )
        return (each.under("orders") for each in dict.fromkeys(found))


class Repair(Effect, frozen=True, kw_only=True):
    title, about = N_("Repair units"), N_("Restores HP to each part that is not lost")
    example: ClassVar = {"hp": 100}

    units: UnitIds
    hp: Annotated[int, between(1, 99_999), caption(N_("HP for each part"))]

    def carry_out(self, story: "CastStory") -> None:
        for who in story.state.active(self.units):
            story.repair(who, self.hp)

    def words(self, level: "CastLevel") -> str:
        units = listed([level.name_of(each) for each in self.units])
        return _("Repairs {units}: {hp} HP a part").format(units=units, hp=self.hp)


class ChangeBackdrop(Effect, frozen=True, kw_only=True):
    title, about = N_("Change the backdrop"), N_("Gives the field another look")
    example: ClassVar = {"backdrop": "snow"}

    backdrop: Annotated[Backdrop, caption(N_("Backdrop"))]

    def carry_out(self, story: "CastStory") -> None:
        story.change_backdrop(self.backdrop)

    def words(self, level: "CastLevel") -> str:
        return _("The backdrop changes: {backdrop}").format(
            backdrop=_(BACKDROP_NAMES[self.backdrop])
        )


CastCondition = SharedCondition | InArea
CastEffect = SharedEffect | BringIn | Withdraw | ChangeGoal | GiveOrders | Repair | ChangeBackdrop
Conditions = Annotated[tuple[CastCondition, ...], between(1, MOST_CONDITIONS), WHEN]


class CastTrigger(Trigger, frozen=True, kw_only=True):
    when: Conditions
    effects: Annotated[tuple[CastEffect, ...], between(0, MOST_EFFECTS), EFFECTS]
