"""Faults in a story, and things that its author cannot have meant."""

from collections.abc import Iterable, Iterator, Sequence

from game.engine.battle import State
from game.engine.errors import FieldPath, Problem
from game.engine.language import _
from game.engine.schema import not_among, out_of_bounds, repeated_ids
from game.engine.story.conditions import Condition, Flag, Piece
from game.engine.story.effects import BringIn, SetFlag
from game.engine.story.level import MOST_FLAGS, MOST_TRIGGERS, MUSIC_NAMES, StoryLevel
from game.engine.story.references import references
from game.engine.story.trigger import MOST_EFFECTS, Trigger


def story_problems(level: StoryLevel) -> Iterator[Problem]:
    yield from repeated_ids((("triggers", n), each) for n, each in enumerate(level.triggers))
    for n, trigger in enumerate(level.triggers):
        yield from piece_problems(level, ("triggers", n, "when"), trigger.when)
        yield from piece_problems(level, ("triggers", n, "effects"), trigger.effects)


def piece_problems(
    level: StoryLevel, path: FieldPath, pieces: Iterable[object]
) -> Iterator[Problem]:
    for n, piece in enumerate(pieces):
        problems = list(unknown_units(level, piece))
        if not problems and isinstance(piece, Piece):
            problems += piece.problems(level)
        yield from (each.under(*path, n) for each in problems)


def unknown_units(level: StoryLevel, value: object) -> Iterator[Problem]:
    if named := [each for each in references(value) if each.referent == "unit"]:
        units = list(level.roster())
        for each in named:
            yield from not_among(each.path, each.id, units)


def progress_problems(level: StoryLevel, state: State) -> Iterator[Problem]:
    """Yields each reason why the flags and the story of a stored state do not fit its level."""
    past, triggers = state.story, [each.id for each in level.triggers]
    yield from out_of_bounds(
        ("flags",), len(state.flags), 0, MOST_FLAGS + MOST_TRIGGERS * MOST_EFFECTS
    )
    yield from out_of_bounds(("story", "checked"), past.checked, 0, state.round)
    for field in ("fired", "met", "chain"):
        for name in getattr(past, field):
            yield from not_among(("story", field), name, triggers)
    if past.music is not None:
        yield from not_among(("story", "music"), past.music, list(MUSIC_NAMES))
    for n, each in enumerate(past.portraits):
        yield from not_among(("story", "portraits", n, "who"), each.who, list(level.roster()))


def flags_set_by(triggers: Iterable[Trigger]) -> frozenset[str]:
    effects = (effect for each in triggers for effect in each.effects)
    return frozenset(each.flag for each in effects if isinstance(each, SetFlag) and not each.clear)


class Prospects:
    """What could ever happen in a valid level, going by which triggers can set off which."""

    def __init__(self, level: StoryLevel) -> None:
        self.level = level
        self.flags = set(level.flags)
        self.units = {unit for unit, member in level.roster().items() if not member.waits}
        self.triggers: list[Trigger] = []
        """The triggers that can fire."""
        waiting = list(level.triggers)
        while ready := [each for each in waiting if not self.obstacle(each.when)]:
            waiting = [each for each in waiting if each not in ready]
            self.triggers += ready
            self.flags |= flags_set_by(ready)
            effects = (effect for each in ready for effect in each.effects)
            self.units.update(*(each.units for each in effects if isinstance(each, BringIn)))

    def obstacle(self, conditions: Sequence[Condition]) -> str | None:
        """Why these conditions can never hold together, if that is plain."""
        last = self.level.last_round
        rounds = set(range(1, last + 1))
        for each in conditions:
            if each.negated:
                if any(other.opposite() == each for other in conditions):
                    return _("its conditions contradict each other")
                continue
            if (possible := each.rounds(last)) is not None:
                if not possible:
                    return _("the battle ends before that round")
                rounds &= set(possible)
            if isinstance(each, Flag) and each.flag not in self.flags:
                return _("nothing sets the flag '{flag}'").format(flag=each.flag)
            unit = getattr(each, "unit", None)
            if unit and unit not in self.units:
                return _("{unit} never comes").format(unit=self.level.name_of(unit))
        return None if rounds else _("its conditions contradict each other")

    def warnings(
        self, path: FieldPath, conditions: Sequence[Condition], form: str
    ) -> list[Problem]:
        """Warns of conditions that cannot hold, in the words of `form`, or of an idle flag."""
        if obstacle := self.obstacle(conditions):
            return [Problem(path, form.format(obstacle=obstacle))]
        return [
            Problem((*path, n, "flag"), _("nothing sets the flag '{flag}'").format(flag=each.flag))
            for n, each in enumerate(conditions)
            if isinstance(each, Flag) and each.flag not in self.flags
        ]


def story_warnings(prospects: Prospects) -> Iterator[Problem]:
    for n, trigger in enumerate(prospects.level.triggers):
        form = _("it cannot fire: {obstacle}")
        yield from prospects.warnings(("triggers", n, "when"), trigger.when, form)
        if not trigger.effects:
            yield Problem(("triggers", n, "effects"), _("this trigger does nothing"))
