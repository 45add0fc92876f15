"""Tuning the boss and its escorts as a whole."""

from game.engine.errors import FieldPath
from game.engine.language import _
from game.engine.story.conditions import Health
from game.rulesets.avandner.effects import EnemyAttack, Heal, LayHazard, SetSphere
from game.rulesets.avandner.level import AvandnerLevel, Enemy, Escort, Part, Trigger
from game.rulesets.avandner.state import ENEMY
from tools.editor.paths import walk, within
from tools.editor.side_tuning import SideSetting, in_percent


def side_settings(level: AvandnerLevel) -> dict[str, SideSetting | None]:
    """A sphere takes along its marks and what heals it, so that phases keep their shares."""
    escort_ids = {each.id for each in level.enemy.escorts}
    # Each has the boss's numbers, and then the escorts'.
    spheres: tuple[list[FieldPath], list[FieldPath]] = [], []
    damage: tuple[list[FieldPath], list[FieldPath]] = [], []
    for path, each in (*walk(level.enemy, ("enemy",)), *walk(level.triggers, ("triggers",))):
        of_escort = within(path, ("enemy", "escorts"))
        if isinstance(each, Enemy | Part | Escort | Trigger | SetSphere):
            spheres[isinstance(each, Escort)].append((*path, "sphere"))
        elif isinstance(each, Heal):
            spheres[each.foe in escort_ids].append((*path, "sphere"))
        elif isinstance(each, Health) and not each.percent and each.unit in {ENEMY, *escort_ids}:
            spheres[each.unit != ENEMY].append((*path, "at_most"))
        elif isinstance(each, EnemyAttack):
            damage[of_escort].extend(((*path, "multiplier"), (*path, "critical_bonus")))
        elif isinstance(each, LayHazard):
            damage[of_escort].append((*path, "damage"))
    settings = {
        "sphere": in_percent(_("All enemy sphere"), (*spheres[0], *spheres[1])),
        "damage": in_percent(_("All enemy damage"), (*damage[0], *damage[1])),
    }
    if not escort_ids:
        return settings
    return settings | {
        "boss-sphere": in_percent(_("The boss's sphere, parts and phases"), spheres[0]),
        "boss-damage": in_percent(_("The boss's damage"), damage[0]),
        "escort-sphere": in_percent(_("The escorts' sphere"), spheres[1]),
        "escort-damage": in_percent(_("The escorts' damage"), damage[1]),
    }
