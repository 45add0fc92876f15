"""The marks that an Avandner battle is graded by."""

from game.campaign.grades import Mark, par_of
from game.engine.language import N_
from game.rulesets.avandner.battle import AvandnerBattle
from game.rulesets.avandner.level import AvandnerLevel

ABOUT_LOSSES = N_("A loss is a character who ends the battle at sphere 0.")


def marks(_level: AvandnerLevel) -> tuple[Mark, ...]:
    return "par", "losses", "health"


def missed(battle: AvandnerBattle) -> tuple[Mark, ...]:
    level = battle.setup.level
    left = [each.sphere for each in battle.state.characters.values()]
    met = {
        "par": battle.round <= par_of(level),
        "losses": all(left),
        "health": 2 * sum(left) >= sum(each.frame.sphere for each in level.party),
    }
    return tuple(mark for mark in marks(level) if not met[mark])
