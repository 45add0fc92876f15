"""Avandner's own conditions and effects for a level's triggers, which are not doctrines (A21).

Class and field names are the stored form. The editor makes the forms from the fields.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated, ClassVar

from game.engine.errors import NotationError, Problem
from game.engine.language import N_, _
from game.engine.schema import Id, between, caption, out_of_bounds, refers_to
from game.engine.story.conditions import Condition, SharedCondition
from game.engine.story.effects import Effect, SharedEffect
from game.engine.story.trigger import EFFECTS, MOST_CONDITIONS, MOST_EFFECTS, WHEN, Trigger
from game.rulesets.avandner import effects
from game.rulesets.avandner import events as happened
from game.rulesets.avandner.areas import describe_area, parse_area
from game.rulesets.avandner.board import Cell, board_of
from game.rulesets.avandner.ranges import Round
from game.rulesets.avandner.state import ENEMY

if TYPE_CHECKING:
    from game.rulesets.avandner.level import AvandnerLevel
    from game.rulesets.avandner.story import AvandnerStory


class InArea(Condition, frozen=True, kw_only=True):
    title, about = N_("Unit in an area"), N_("A unit is on certain cells")
    example: ClassVar = {"area": "centre"}

    area: effects.Area
    unit: Annotated[
        Id | None, refers_to("unit"), caption(N_("Unit"), N_("If none is named, any character"))
    ] = None

    def holds(self, story: "AvandnerStory") -> bool:  # type: ignore[override]
        state, area = story.state, parse_area(self.area, story.level.sectors)
        watched = (who for who in state.survivors() if self.unit in (None, who))
        return any(state.characters[who].cell in area for who in watched)

    def cells(self, level: "AvandnerLevel") -> tuple[Cell, ...]:
        area = parse_area(self.area, level.sectors)
        return tuple(cell for cell in board_of(level.sectors).cells if cell in area)

    def words(self, level: "AvandnerLevel") -> str:
        area = self.area
        with suppress(NotationError):
            area = describe_area(parse_area(area, level.sectors), level.sectors)
        unit = level.name_of(self.unit) if self.unit else _("A character")
        return _("{unit} is in {area}").format(unit=unit, area=area)

    def problems(self, level: "AvandnerLevel") -> Iterator[Problem]:
        if self.unit and all(each.id != self.unit for each in level.party):
            yield Problem(("unit",), _("only a character moves; name one, or none"))
        try:
            parse_area(self.area, level.sectors)
        except NotationError as error:
            yield Problem(("area",), str(error))


class ChangeGoal(Effect, frozen=True, kw_only=True):
    title, about = N_("Change the goal"), N_("Lets the party win by lasting out")
    example: ClassVar = {"survive": 5}

    survive: Annotated[
        Round | None,
        caption(N_("Survive to the end of round"), N_("With none, only destroying the boss wins")),
    ] = None

    def carry_out(self, story: "AvandnerStory") -> None:
        if story.state.survive != self.survive:
            story.state.survive = self.survive
            story.events.append(happened.GoalChanged(self.survive))

    def words(self, level: "AvandnerLevel") -> str:
        return _("New goal: {goal}").format(goal=goal_text(level, self.survive))

    def problems(self, level: "AvandnerLevel") -> Iterator[Problem]:
        if self.survive is not None:
            yield from out_of_bounds(("survive",), self.survive, 1, level.rules.round_limit)


def goal_text(level: "AvandnerLevel", survive: int | None) -> str:
    lasting = _("Survive to the end of round {round}, or destroy {unit}")
    form = lasting if survive else _("Destroy {unit}")
    return form.format(unit=level.name_of(ENEMY), round=survive)


AvandnerCondition = SharedCondition | InArea
AvandnerEffect = SharedEffect | ChangeGoal | effects.Effect


class StoryTrigger(Trigger, frozen=True, kw_only=True):
    when: Annotated[tuple[AvandnerCondition, ...], between(1, MOST_CONDITIONS), WHEN]
    effects: Annotated[tuple[AvandnerEffect, ...], between(0, MOST_EFFECTS), EFFECTS]

    @property
    def doctrine_id(self) -> str:
        """The id under which its doctrine effects are carried out. No doctrine can have it."""
        return f"trigger:{self.id}"
