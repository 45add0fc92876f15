"""What a difficulty does to an Avandner battle."""

from typing import Any

from msgspec.structs import replace

from game.campaign.avandner.schema import Terms
from game.campaign.difficulty import rebuilt, scaled, with_thresholds
from game.rulesets.avandner.effects import Heal, SetSphere
from game.rulesets.avandner.level import AvandnerLevel, Enemy, Escort, Part, Trigger
from game.rulesets.avandner.state import ENEMY


def on_terms(level: AvandnerLevel, terms: Terms) -> AvandnerLevel:
    """Every sphere of the enemy's is scaled, so its phases come at the same shares."""
    if (percent := terms.enemy_health) == 100:
        return level

    def change(each: Any) -> Any:
        if isinstance(each, Enemy | Part | Escort | Trigger | SetSphere | Heal) and each.sphere:
            return replace(each, sphere=scaled(each.sphere, percent))
        return each

    foes = {ENEMY, *(each.id for each in level.enemy.foes().values())}
    return with_thresholds(rebuilt(level, change), foes, percent)
