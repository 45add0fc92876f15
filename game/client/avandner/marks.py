"""Asks the engine what to mark on the dial."""

from collections.abc import Mapping

from game.client.avandner.board import Marks
from game.client.avandner.display_state import DisplayState
from game.engine.language import _
from game.rulesets.avandner import forecast
from game.rulesets.avandner.actions import Boost, Thrust, ToCell
from game.rulesets.avandner.battle import AvandnerBattle
from game.rulesets.avandner.board import Cell


def marks_for(
    shown: DisplayState,
    battle: AvandnerBattle | None,
    moves: Mapping[Cell, ToCell],
    move: ToCell | None,
) -> Marks:
    """The dial's marks. `battle` is None unless a person decides, with `move` under the cursor."""
    marks = Marks(shown.area, shown.targets)
    if shown.doctrine is None and shown.coming:
        marks.danger, marks.targets = forecast.threat(shown.setup, shown.state, shown.coming[0])
    placed = [who for who in marks.targets if shown.state.characters[who].cell]
    shown.boss.aim = [shown.position(who) for who in placed] or [
        shown.dial.middle(cell) for cell in marks.danger
    ]
    if battle is None:
        return marks
    marks.mover = battle.step.who
    marks.reach = {cell: _cost(battle, each) for cell, each in moves.items()}
    if isinstance(move, Boost | Thrust):
        options = shown.setup.options[move.who]
        by_start = options.boosts if isinstance(move, Boost) else options.thrusts
        marks.path = by_start[battle.state.characters[move.who].cell][move.cell].path
    if shown.doctrine is None and shown.coming:
        marks.warnings = {
            who: _("! {mean} expected").format(mean=round(damage.mean))
            for who in battle.state.survivors()
            if (cell := battle.state.characters[who].cell)
            and (damage := forecast.danger(battle, shown.coming[0], who, cell))
        }
    return marks


def _cost(battle: AvandnerBattle, move: ToCell) -> str:
    if not isinstance(move, Boost | Thrust):
        return ""
    stalls = isinstance(move, Thrust) and forecast.reaction(battle, move.cell).stalls
    return _("stall") if stalls else str(forecast.cost(battle, move))
