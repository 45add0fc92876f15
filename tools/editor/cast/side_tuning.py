"""Tuning every enemy of a CAST level at once."""

from collections.abc import Iterator
from typing import get_args

from msgspec.structs import replace

from game.engine.errors import FieldPath
from game.engine.language import _
from game.engine.story.conditions import Health
from game.rulesets.cast.level import CastLevel, Rank, Unit, field_of
from tools.editor.cast.edits import clamped
from tools.editor.paths import walk
from tools.editor.side_tuning import SideSetting, in_percent


def _enemies(level: CastLevel) -> dict[FieldPath, Unit]:
    return {("units", n, "machine"): u for n, u in enumerate(level.units) if u.side == "enemy"}


def _hp(level: CastLevel) -> Iterator[FieldPath]:
    """Yields each enemy's HP, and the marks on them that conditions wait for."""
    enemies = _enemies(level)
    for path, unit in enemies.items():
        if unit.machine.core:
            yield from ((*path, "core", part) for part in ("head", "torso", "arms", "legs"))
        else:
            yield (*path, "hull", "hp")
    ids = {unit.id for unit in enemies.values()}
    for path, each in (*walk(level.triggers, ("triggers",)), *walk(level.bonuses, ("bonuses",))):
        if isinstance(each, Health) and each.unit in ids and not each.percent:
            yield (*path, "at_most")


def _damage(level: CastLevel) -> Iterator[FieldPath]:
    for path, unit in _enemies(level).items():
        for slot, weapon in unit.machine.weapons().items():
            at = (*path, field_of(slot))
            yield (*at, "damage")
            yield from ((*at, "damage_table", n) for n in range(len(weapon.damage_table)))


def _promoted(level: CastLevel, steps: int) -> CastLevel:
    """Moves each enemy that has a rank up or down, as far as the ranks go."""
    ranks: list[Rank] = list(get_args(Rank))
    if level.rules.swap_recruit_and_trained:
        ranks[:2] = ranks[1::-1]

    def promoted(unit: Unit) -> Unit:
        if unit.side != "enemy" or unit.rank is None:
            return unit
        return replace(unit, rank=ranks[clamped(ranks.index(unit.rank) + steps, 0, len(ranks) - 1)])

    return replace(level, units=tuple(map(promoted, level.units)))


def side_settings(level: CastLevel) -> dict[str, SideSetting | None]:
    ranks = SideSetting(_("All enemy ranks, up or down"), _promoted, 0, (-3, 3), "{:+}")
    return {
        "hp": in_percent(_("All enemy HP"), _hp(level)),
        "damage": in_percent(_("All enemy damage"), _damage(level)),
        "ranks": ranks if any(unit.rank for unit in _enemies(level).values()) else None,
    }
