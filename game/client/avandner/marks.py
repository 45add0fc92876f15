"""What is marked on the dial, as the engine reports it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from game.client.avandner.dial import Cursor
from game.client.avandner.display_state import DisplayState
from game.client.avandner.wording import energy
from game.engine.language import _
from game.rulesets.avandner import forecast
from game.rulesets.avandner.actions import Boost, Thrust, ToCell
from game.rulesets.avandner.board import Cell, Path
from game.rulesets.avandner.places import Grade, Survey
from game.rulesets.avandner.rehearsal import Carry, Fate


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
    can_fire: bool = False


def marks_for(
    shown: DisplayState, survey: Survey | None, choosing: bool = False, move: ToCell | None = None
) -> Marks:
    """The dial's marks. `survey` is None between stops, and `move` is under the cursor."""
    marks = Marks(shown.area, shown.targets)
    struck = shown.area
    if shown.doctrine is None and shown.coming:
        struck, marks.targets = forecast.threat(shown.setup, shown.state, shown.coming[0])
        # A reticle already says that its wearer is hurt anywhere.
        marks.danger = shown.exposed if struck or not marks.targets else frozenset()
    placed = [who for who in marks.targets if shown.state.characters[who].cell]
    shown.boss.aim = [shown.position(who) for who in placed] or [*map(shown.dial.middle, struck)]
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
