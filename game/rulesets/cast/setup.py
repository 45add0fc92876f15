"""Look-up tables for a level, built once and shared by all its battles."""

from game.engine.events import Side
from game.engine.memo import Memo, remembered
from game.rulesets.cast.goal import Goal, Orders
from game.rulesets.cast.kit import Kit
from game.rulesets.cast.lane import Lane
from game.rulesets.cast.level import CastLevel

OTHER: dict[Side, Side] = {"player": "enemy", "enemy": "player"}


class Setup:
    def __init__(self, level: CastLevel, whole: "Setup | None" = None) -> None:
        """`whole` is the setup that this one is cut down from. They share their caches."""
        self.level = level
        self.memo: Memo = whole.memo if whole else level.memo
        self.lane: Lane = (
            whole.lane if whole else Lane(level.width, level.ceiling, level.ground, self.memo)
        )
        self.kits: dict[str, Kit] = {
            unit.id: whole.kits[unit.id]
            if whole and whole.kits[unit.id].unit is unit
            else Kit(unit, level.rules, self.memo)
            for unit in level.units
        }
        self.sides = {
            side: tuple(unit.id for unit in level.units if unit.side == side) for side in OTHER
        }
        self.players = players_under(level, level.goal)
        """The units whose loss, all together, fails the mission."""
        self.foes = {unit.id: self.sides[OTHER[unit.side]] for unit in level.units}
        self.reinforcements = tuple(unit for unit in level.units if unit.late)
        self.secretive = bool(self.reinforcements) or any(each.hidden for each in level.triggers)
        """Whether the level has anything that a view could lack."""
        self.allies = tuple(unit.id for unit in level.units if unit.ally)
        self.storied: bool = whole.storied if whole else _has_story(level)
        """Whether there is more to check than a goal of destroying or lasting."""
        self.launchers = tuple(
            (who, slot)
            for who, kit in self.kits.items()
            for slot, weapon in kit.weapons.items()
            if weapon.traits.locks
        )


def _has_story(level: CastLevel) -> bool:
    ordered = any(unit.orders != Orders() for unit in level.units)
    return bool(level.triggers or level.bonuses or level.goal.cells or ordered)


def players_under(level: CastLevel, goal: Goal) -> tuple[str, ...]:
    """Lists the units whose loss fails the mission (C49).

    A reinforcement is one, unless the mission ends before it is due. An ally is not.
    """
    last_turn = goal.won_after or level.rules.turn_limit
    own = [u for u in level.units if u.side == "player" and not u.ally]
    side = [u for u in own if (u.arrives or 0) <= last_turn]
    alone = sum(not u.waits for u in side) == 1
    ward = goal.unit if goal.kind == "protect" else None
    return tuple(u.id for u in side if u.id != ward or u.machine.core or alone)


@remembered
def setup_of(level: CastLevel) -> Setup:
    return Setup(level)
