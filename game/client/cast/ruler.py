"""The figures on the ruler under the lane: an accuracy for each cell that a click could choose."""

from collections.abc import Mapping
from typing import NamedTuple

from game.client.cast.options import Options
from game.rulesets.cast import forecast
from game.rulesets.cast.lane import distance
from game.rulesets.cast.level import Arm


class Ruler(NamedTuple):
    accuracy: Mapping[int, int] = {}
    """The accuracy for each cell."""
    target: str = ""
    """The enemy that it is measured against, if there is one."""


def firing_ruler(options: Options, slot: Arm, target: str) -> Ruler:
    """Gives the accuracy that the acting unit would have if it fired from each cell.

    With no `target`, it takes the enemy that the weapon would do best against, or the nearest.
    """
    battle, who = options.battle, options.who
    foes = battle.state.active(battle.setup.foes[who])
    if not foes or battle.setup.kits[who].weapons[slot].traits.passive:
        return Ruler()
    if not target and (best := options.best(slot)):
        mean_damage = options.mean_damage(best)
        target = max(mean_damage, key=mean_damage.__getitem__)
    start = forecast.firing_place(battle, who)
    target = target or min(foes, key=lambda foe: distance(start, battle.state.units[foe].place))
    ratings = forecast.accuracy_from_cells(battle, who, slot, target)
    return Ruler({cell: rating.total for cell, rating in ratings.items()}, target)


def landing_ruler(options: Options, slot: Arm) -> Ruler:
    """Gives the accuracy of a shell that lands on each cell, for choosing a zone."""
    here = options.battle.state.units[options.who].cell
    ratings = forecast.accuracy_by_distance(options.battle, options.who, slot)
    return Ruler({here + side * gap: ratings[gap].total for gap in ratings for side in (-1, 1)})
