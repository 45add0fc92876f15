"""The ways in which a doctrine names characters (A18, A30)."""

from typing import Literal

from game.engine.language import N_, _
from game.rulesets.avandner.board import Board
from game.rulesets.avandner.state import AvandnerState

Targets = Literal["all", "highest", "lowest", "in", "out", "centre", "last-attacker", "random"]
_WORDS = {
    "all": N_("everyone"),
    "highest": N_("highest sphere"),
    "lowest": N_("lowest sphere"),
    "in": N_("everyone in"),
    "out": N_("everyone out"),
    "centre": N_("everyone in the centre"),
    "last-attacker": N_("the last attacker"),
    "random": N_("one at random"),
}


def describe_targets(targets: Targets) -> str:
    return _(_WORDS[targets])


def named_by(board: Board, state: AvandnerState, targets: Targets, drawn: str = "") -> list[str]:
    """The surviving characters that `targets` names, in action order, which also breaks ties.

    `random` names the one who was `drawn`, or before the draw everyone who could be.
    """
    survivors, characters = state.survivors(), state.characters
    if targets == "all":
        return survivors
    if targets in ("in", "out", "centre"):
        return [who for who in survivors if board.ring.get(characters[who].cell) == targets]
    if targets == "random":
        return [who for who in survivors if drawn in ("", who)]
    if targets == "last-attacker" and state.enemy.last_attacker in survivors:
        return [state.enemy.last_attacker]
    extreme = min if targets == "lowest" else max
    return [extreme(survivors, key=lambda who: characters[who].sphere)]
