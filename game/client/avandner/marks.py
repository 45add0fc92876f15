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
from game.rulesets.avandner.rehearsal import Fate


class Note(NamedTuple):
    """Cells that matter for something later than the enemy's next action."""

    kind: Literal["escort", "trigger", "danger"]
    cells: frozenset[Cell]
    words: str


@dataclass
class Marks:
    """What is drawn over the cells at this moment."""

    danger: frozenset[Cell] = frozenset()
    """The area that is being attacked, or before that where the next doctrine's attacks land."""
    displaced: bool = False
    """Whether characters are moved first, so that those are not the cells to keep off now."""
    later: frozenset[Cell] = frozenset()
    """The cells of `grades` that are struck after that, but before the mover's next turn."""
    targets: tuple[str, ...] = ()
    fates: Mapping[str, Fate] = field(default_factory=dict)
    grades: Mapping[Cell, Grade] = field(default_factory=dict)
    """The cells that can be chosen, and the one where the mover can stay."""
    mover: str = ""
    cursor: Cursor | None = None
    path: Path = ()
    """The way to the cell under the cursor, if that can be chosen."""
    cost: str = ""
    path_fate: Fate | None = None
    """What would come to the mover at the end of `path`."""
    aimed_at: str | None = None
    """The foe that Fire would attack."""
    pointed: str | None = None
    """The foe under the cursor, if choosing it would attack it."""
    at_random: tuple[str, ...] = ()
    """The characters among whom the next doctrine draws its target."""
    hazards: frozenset[Cell] = frozenset()
    coming_hazards: frozenset[Cell] = frozenset()
    """Where the main doctrines of the round ahead lay new ones."""
    notes: tuple[Note, ...] = ()
    escort_targets: tuple[tuple[str, str], ...] = ()
    """Each escort that is still to act in this round, with each character that it may name."""

    def arrows(self, shown: DisplayState) -> dict[str, tuple[Cell, Fate]]:
        """Who will be carried, from where, and to what end. The mover starts where `path` ends."""
        found = {who: (shown.cell_of(who), each) for who, each in self.fates.items()}
        if self.path_fate:
            found[self.mover] = self.path[-1], self.path_fate
        return {who: (cell, each) for who, (cell, each) in found.items() if each.carried}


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
    marks = Marks(danger=shown.area, targets=shown.targets)
    marks.hazards, marks.notes = frozenset(forecast.hazard_damage(shown.state)), notes_for(shown)
    marks.escort_targets = tuple(
        (name, who)
        for name, (_cells, at_risk) in _waiting_escorts(shown).items()
        for who in at_risk
        if shown.cell_of(who)
    )
    laid = (forecast.hazards_of(shown.setup, each) for each in shown.round_ahead())
    marks.coming_hazards = frozenset[Cell]().union(*laid) - marks.hazards
    struck = shown.area
    if shown.doctrine is None and shown.coming:
        struck = forecast.threat(shown.setup, shown.state, shown.coming[0])[0]
        marks.targets, marks.at_random = places.targets_of(
            shown.setup, shown.state, shown.coming[0]
        )
        marks.danger = forecast.strike_of(shown.setup, shown.coming[0])
    placed = [who for who in (*marks.targets, *marks.at_random) if shown.state.characters[who].cell]
    if shown.actor not in shown.setup.escorts:
        shown.boss.aim = [*map(shown.position, placed)] or [*map(shown.dial.middle, struck)]
    if survey is None:
        return marks
    marks.fates, marks.mover = survey.fates, survey.who
    if choosing:
        outlooks = survey.outlooks
        marks.grades = {cell: each.grade for cell, each in outlooks.items()}
        marks.displaced = bool(marks.danger) and any(o.fate.hit_after for o in outlooks.values())
        marks.displaced |= any(
            each.fate.carried and not each.fate.attacked
            for cell, each in outlooks.items()
            if cell in marks.danger
        )
        marks.later = frozenset(
            cell for cell, o in outlooks.items() if o.fate.later and o.grade.danger != "lethal"
        )
    if move:
        outlook = survey.outlooks[move.cell]
        marks.path, marks.path_fate = (move.cell,), outlook.fate
        if isinstance(move, Boost | Thrust):
            options = shown.setup.options[move.who]
            by_start = options.boosts if isinstance(move, Boost) else options.thrusts
            marks.path = by_start[shown.state.characters[move.who].cell][move.cell].path
            marks.cost = _("stall") if outlook.grade.price == "stalls" else energy(outlook.cost)
    return marks
