"""A level's triggers in an Avandner battle. They are checked wherever trigger doctrines are."""

from msgspec.structs import replace

from game.engine.events import Event
from game.engine.language import _
from game.engine.memo import remembered_up_to
from game.engine.story.effects import Effect
from game.engine.story.reports import GoalReport, Mark, announcement, known_triggers, trigger_marks
from game.engine.story.story import Story
from game.rulesets.avandner import doctrines
from game.rulesets.avandner import events as happened
from game.rulesets.avandner.effects import AreaAttack
from game.rulesets.avandner.level import AvandnerLevel
from game.rulesets.avandner.setup import Setup, setup_of
from game.rulesets.avandner.state import ENEMY, AvandnerState, Step
from game.rulesets.avandner.story_triggers import StoryTrigger, goal_text

_CHECK = Step("triggers")


class AvandnerStory(Story[AvandnerLevel, AvandnerState]):
    def __init__(self, setup: Setup, state: AvandnerState, events: list[Event]) -> None:
        super().__init__(setup.level, state, events)
        self.setup = setup

    def health(self, unit: str) -> tuple[int, int]:
        if unit == ENEMY:
            return self.state.enemy.sphere, self.level.scaled(self.level.enemy)
        return self.state.characters[unit].sphere, self.setup.party[unit].frame.sphere

    def lost(self, unit: str, part: str | None = None) -> bool:
        return part is None and self.health(unit)[0] == 0

    def before_placing(self) -> None:
        """Fires the opening triggers that need nobody to be on the dial."""
        self.fire_all([each for each in self.level.triggers if self._needs_no_dial(each)])

    def _needs_no_dial(self, trigger: StoryTrigger) -> bool:
        watches_cells = any(each.cells(self.level) for each in trigger.when)
        return not watches_cells and trigger.doctrine_id not in self.setup.doctrines

    def check(self) -> None:
        """Starts the next trigger, or else the next trigger doctrine, or else ends the chain."""
        state = self.state
        if trigger := self.fire_next(self.level.triggers):
            assert isinstance(trigger, StoryTrigger)
            state.schedule(*_steps_of(trigger, self.repeat), _CHECK)
            return
        doctrines.check_triggers(self.setup, state, self.events)
        if not state.enemy.chain:
            self.close()

    def carry_out(self, step: Step) -> None:
        """Carries out one effect of a trigger, or announces the doctrine effect that is next."""
        trigger = self.setup.triggers[step.doctrine]
        effect, self.repeat = trigger.effects[step.effect], step.repeat
        if isinstance(effect, Effect):
            effect.carry_out(self)
        else:
            self.events.append(happened.DoctrineBegan(trigger.doctrine_id, True))


def _steps_of(trigger: StoryTrigger, repeat: bool) -> list[Step]:
    steps, done = [], 0
    for index, effect in trigger.in_order():
        if isinstance(effect, Effect) or not done:
            steps.append(Step("story", "", trigger.id, index, repeat=repeat))
        if not isinstance(effect, Effect):
            steps.append(Step("effect", "", trigger.doctrine_id, done))
            done += 1
    return steps


@remembered_up_to(16)
def setup_without(setup: Setup, triggers: frozenset[str]) -> Setup:
    known = tuple(each for each in setup.level.triggers if each.id not in triggers)
    return setup_of(replace(setup.level, triggers=known))


def goals(setup: Setup, state: AvandnerState) -> list[GoalReport]:
    """The goal and how it stands, for the screen."""
    last = state.survive or setup.rules.round_limit
    report = GoalReport(
        goal_text(setup.level, state.survive),
        _("Sphere left: {sphere}").format(sphere=state.enemy.sphere),
        max(last - state.round + 1, 1),
        "open" if state.outcome is None else "done" if state.outcome == "player" else "failed",
    )
    return [report]


def marks(setup: Setup, state: AvandnerState) -> list[Mark]:
    """The cells that each known trigger watches, and those that it would attack."""
    level = setup.level
    dangers = [
        Mark("danger", setup.cells_in_order[effect.area], announcement(level, trigger))
        for trigger in known_triggers(level, state)
        for effect in trigger.effects
        if isinstance(effect, AreaAttack)
    ]
    return [*trigger_marks(level, state), *dangers]
