"""What is marked on the dial, as the engine reports it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from game.client.avandner.dial import Cursor
from game.client.avandner.display_state import DisplayState
from game.client.avandner.wording import energy
from game.engine.language import _
from game.rulesets.avandner import forecast, places, story
from game.rulesets.avandner.actions import Boost, Thrust, ToCell
from game.rulesets.avandner.board import Cell, Path
from game.rulesets.avandner.places import Grade, Survey
from game.rulesets.avandner.rehearsal import Carry, Fate


class Note(NamedTuple):
    """Cells that matter for something later than the enemy's next action."""

    kind: Literal["escort", "trigger", "danger"]
    cells: frozenset[Cell]
    words: str


@dataclass
class Marks:
    """What is drawn over the cells at this moment."""

    danger: frozenset[Cell] = frozenset()
    """The area that is being attacked, or before that the cells where standing gets one hurt."""
    targets: tuple[str, ...] = ()
    fates: Mapping[str, Fate] = field(default_factory=dict)
    grades: Mapping[Cell, Grade] = field(default_factory=dict)
    """The cells that can be chosen, and the one where the mover can stay."""
    mover: str = ""
    cursor: Cursor | None = None
    path: Path = ()
    """The way to the cell under the cursor, if that can be chosen."""
    cost: str = ""
    carried: tuple[Carry, ...] = ()
    """Where a doctrine would take the mover from the end of `path`."""
    aimed_at: str | None = None
    """The foe that Fire would attack."""
    pointed: str | None = None
    """The foe under the cursor, if choosing it would attack it."""
    at_random: tuple[str, ...] = ()
    """The characters among whom the next doctrine draws its target."""
    hazards: frozenset[Cell] = frozenset()
    notes: tuple[Note, ...] = ()
    escort_targets: tuple[tuple[str, str], ...] = ()
    """Each escort that is still to act in this round, with each character that it may name."""


def _waiting_escorts(shown: DisplayState) -> dict[str, tuple[frozenset[Cell], tuple[str, ...]]]:
    """The cells and characters threatened by each escort that is still to act in this round."""
    return {
        name: forecast.threat(shown.setup, shown.state, shown.escorts_next[name])
        for name, escort in shown.state.escorts.items()
        if escort.standby and name in shown.escorts_next
    }


def notes_for(shown: DisplayState) -> tuple[Note, ...]:
    form = _("{foe} attacks here as the round ends")
    notes = [
        Note("escort", cells, form.format(foe=shown.setup.foe_name(name)))
        for name, (cells, _named) in _waiting_escorts(shown).items()
        if cells
    ]
    for kind, watched, words in story.marks(shown.setup, shown.state):
        if kind == "danger":
            notes.append(Note(kind, frozenset(watched), _("Struck by {name}").format(name=words)))
        else:
            notes.append(Note("trigger", frozenset(watched), words))
    return tuple(dict.fromkeys(notes))


def marks_for(
    shown: DisplayState, survey: Survey | None, choosing: bool = False, move: ToCell | None = None
) -> Marks:
    """The dial's marks. `survey` is None between stops, and `move` is under the cursor."""
    marks = Marks(shown.area, shown.targets)
    marks.hazards, marks.notes = frozenset(forecast.hazard_damage(shown.state)), notes_for(shown)
    marks.escort_targets = tuple(
        (name, who)
        for name, (_cells, at_risk) in _waiting_escorts(shown).items()
        for who in at_risk
        if shown.cell_of(who)
    )
    struck = shown.area
    if shown.doctrine is None and shown.coming:
        struck = forecast.threat(shown.setup, shown.state, shown.coming[0])[0]
        marks.targets, marks.at_random = places.targets_of(
            shown.setup, shown.state, shown.coming[0]
        )
        # A reticle or an escort's line already says that its character is hurt anywhere.
        named = marks.targets or marks.at_random or marks.escort_targets
        marks.danger = shown.exposed if struck or not named else frozenset()
    placed = [who for who in (*marks.targets, *marks.at_random) if shown.state.characters[who].cell]
    if shown.actor not in shown.setup.escorts:
        shown.boss.aim = [*map(shown.position, placed)] or [*map(shown.dial.middle, struck)]
    if survey is None:
        return marks
    marks.fates, marks.mover = survey.fates, survey.who
    if choosing:
        marks.grades = {cell: each.grade for cell, each in survey.outlooks.items()}
    if move:
        outlook = survey.outlooks[move.cell]
        marks.path, marks.carried = (move.cell,), outlook.fate.carried
        if isinstance(move, Boost | Thrust):
            options = shown.setup.options[move.who]
            by_start = options.boosts if isinstance(move, Boost) else options.thrusts
            marks.path = by_start[shown.state.characters[move.who].cell][move.cell].path
            marks.cost = _("stall") if outlook.grade.price == "stalls" else energy(outlook.cost)
    return marks
