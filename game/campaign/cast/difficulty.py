"""What a difficulty does to a CAST mission."""

from msgspec.structs import replace

from game.campaign.cast.schema import Terms
from game.campaign.difficulty import scaled, with_thresholds
from game.rulesets.cast.level import CastLevel, Reward, Unit

_MOST_PAY = 99_999_999


def paid(reward: Reward, terms: Terms) -> Reward:
    return replace(reward, money=scaled(reward.money, terms.pay, _MOST_PAY))


def on_terms(level: CastLevel, terms: Terms) -> CastLevel:
    if terms.pay != 100:
        bonuses = tuple(replace(each, reward=paid(each.reward, terms)) for each in level.bonuses)
        level = replace(level, reward=paid(level.reward, terms), bonuses=bonuses)
    if terms.enemy_health != 100:
        enemies = {each.id for each in level.units if each.side == "enemy"}
        units = (_scaled(u, terms.enemy_health) if u.id in enemies else u for u in level.units)
        level = with_thresholds(replace(level, units=tuple(units)), enemies, terms.enemy_health)
    return level


def _scaled(unit: Unit, percent: int) -> Unit:
    core, hull = unit.machine.core, unit.machine.hull
    if core:
        parts = ("head", "torso", "arms", "legs")
        core = replace(core, **{part: scaled(getattr(core, part), percent) for part in parts})
    hull = hull and replace(hull, hp=scaled(hull.hp, percent))
    return replace(unit, machine=replace(unit.machine, core=core, hull=hull))
