"""The marks that a CAST battle is graded by."""

from game.campaign.grades import Mark, par_of
from game.engine.language import N_
from game.rulesets.cast.battle import CastBattle
from game.rulesets.cast.level import CastLevel

ABOUT_LOSSES = N_("A loss is a machine of your side destroyed, or a part of one that you steer.")


def marks(level: CastLevel) -> tuple[Mark, ...]:
    return "par", "losses", "bonuses" if level.bonuses else "health"


def missed(battle: CastBattle) -> tuple[Mark, ...]:
    """An ally counts only if it is destroyed, since the player does not steer it."""
    setup, state, level = battle.setup, battle.state, battle.setup.level
    side = setup.sides["player"]
    own = [who for who in side if who not in setup.allies]
    left = [hp for who in own for hp in state.units[who].hp.values()]
    met = {
        "par": battle.round <= par_of(level),
        "losses": all(left) and all(state.units[who].status != "destroyed" for who in side),
        "bonuses": all(each.id in state.bonuses for each in level.bonuses),
        "health": 2 * sum(left) >= sum(sum(setup.kits[who].hp.values()) for who in own),
    }
    return tuple(mark for mark in marks(level) if not met[mark])
