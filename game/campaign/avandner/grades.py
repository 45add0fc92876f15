"""The marks that an Avandner battle is graded by."""

from game.campaign.grades import Mark, par_of
from game.engine.language import N_
from game.rulesets.avandner.battle import AvandnerBattle
from game.rulesets.avandner.level import AvandnerLevel

ABOUT_LOSSES = N_("A loss is a character who ends the battle at sphere 0.")


def marks(level: AvandnerLevel) -> tuple[Mark, ...]:
    """None asks for sphere to be kept, since no play escapes a boss's target attacks."""
    # Any win by a pair would meet the mark for one loss.
    return "par", "one-loss" if len(level.party) > 2 else "losses", "early-or-whole"


def missed(battle: AvandnerBattle) -> tuple[Mark, ...]:
    level = battle.setup.level
    lost = len(level.party) - len(battle.state.survivors())
    met = {
        "par": battle.round <= par_of(level),
        "losses": not lost,
        "one-loss": lost <= 1,
        "early-or-whole": battle.round < par_of(level) or not lost,
    }
    return tuple(mark for mark in marks(level) if not met[mark])
