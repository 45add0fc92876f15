"""A level's triggers in an Avandner battle. They are checked wherever trigger doctrines are."""

from msgspec.structs import replace

from game.engine.dice import Dice
from game.engine.events import Event
from game.engine.language import _
from game.engine.memo import remembered_up_to
from game.engine.story.effects import Effect, Ending
from game.engine.story.hiding import with_known_pictures
from game.engine.story.references import units_named
from game.engine.story.reports import GoalReport, Mark, announcement, known_triggers, trigger_marks
from game.engine.story.story import Story
from game.rulesets.avandner import doctrines
from game.rulesets.avandner import events as happened
from game.rulesets.avandner.effects import OnCells
from game.rulesets.avandner.level import AvandnerLevel
from game.rulesets.avandner.setup import Setup, setup_of
from game.rulesets.avandner.state import AvandnerState, Step
from game.rulesets.avandner.story_triggers import StoryTrigger, goal_text

_CHECK = Step("triggers")


class AvandnerStory(Story[AvandnerLevel, AvandnerState]):
    def __init__(self, setup: Setup, state: AvandnerState, events: list[Event]) -> None:
        super().__init__(setup.level, state, events)
        self.setup = setup

    def health(self, unit: str) -> tuple[int, int]:
        if unit in self.setup.full_sphere:
            return self.state.foe(unit).sphere, self.setup.full_sphere[unit]
        return self.state.characters[unit].sphere, self.setup.party[unit].frame.sphere

    def lost(self, unit: str, part: str | None = None) -> bool:
        return self.health(part or unit)[0] == 0

    def has_come(self, unit: str) -> bool:
        return unit not in self.state.escorts or self.state.escorts[unit].present

    def before_placing(self) -> None:
        """Fires the opening triggers that need nobody to be on the dial."""
        self.fire_all([each for each in self.level.triggers if self._needs_no_dial(each)])

    def _needs_no_dial(self, trigger: StoryTrigger) -> bool:
        watches_cells = any(each.cells(self.level) for each in trigger.when)
        # A battle that ended now would be left with characters on no cell.
        ends = any(isinstance(each, Ending) for each in trigger.effects)
        return not (watches_cells or ends or trigger.doctrine_id in self.setup.doctrines)

    def check(self) -> None:
        """Starts the next trigger, or else the next trigger doctrine, or else ends the chain."""
        state = self.state
        if trigger := self.fire_next(self.level.triggers):
            assert isinstance(trigger, StoryTrigger)
            self.schedule(trigger)
            return
        doctrines.check_triggers(self.setup, state, self.events)
        if not state.enemy.chain:
            self.close()

    def schedule(self, trigger: StoryTrigger) -> None:
        """Puts the effects of a trigger that has fired on the agenda, and a check after them."""
        self.state.schedule(*_steps_of(trigger, self.repeat), _CHECK)

    def carry_out(self, step: Step, dice: Dice) -> None:
        """Carries out one effect of a trigger, or announces the doctrine effect that is next."""
        trigger = self.setup.triggers[step.doctrine]
        effect, self.repeat = trigger.effects[step.effect], step.repeat
        if isinstance(effect, Effect):
            effect.carry_out(self)
            return
        name, agenda = trigger.doctrine_id, self.state.agenda
        self.events.append(happened.DoctrineBegan(name, True))
        if name in self.setup.drawing:
            drawn = doctrines.random_target(self.state, dice, self.events)
            agenda[:] = [replace(s, who=drawn) if s.doctrine == name else s for s in agenda]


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
    """The setup without those triggers, and without the absent escorts that only they name."""
    level, escorts = setup.level, setup.level.enemy.escorts
    known = tuple(each for each in level.triggers if each.id not in triggers)
    kept = tuple(each for each in escorts if each.present)
    # One escort's doctrines may bring in another.
    for _each in escorts:
        named = units_named((known, replace(level.enemy, escorts=kept)))
        kept = tuple(each for each in escorts if each.present or each.id in named)
    level = replace(level, triggers=known, enemy=replace(level.enemy, escorts=kept))
    return setup_of(with_known_pictures(level))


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
    """The cells that each known trigger watches, and those that it would make dangerous."""
    level = setup.level
    dangers = [
        Mark("danger", setup.cells_in_order[effect.area], announcement(level, trigger))
        for trigger in known_triggers(level, state)
        for effect in trigger.effects
        if isinstance(effect, OnCells)
    ]
    return [*trigger_marks(level, state), *dangers]
