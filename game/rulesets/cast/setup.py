"""Look-up tables for a level, built once and shared by all its battles."""

from msgspec.structs import replace

from game.engine.events import Side
from game.engine.memo import Memo, remembered, remembered_up_to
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
            unit.id: whole.kits[unit.id] if whole else Kit(unit, level.rules, self.memo)
            for unit in level.units
        }
        self.sides = {
            side: tuple(unit.id for unit in level.units if unit.side == side) for side in OTHER
        }
        self.players = _players(level)
        """The units whose loss, all together, fails the mission."""
        self.foes = {unit.id: self.sides[OTHER[unit.side]] for unit in level.units}
        self.reinforcements = tuple(unit for unit in level.units if unit.arrives)
        self.launchers = tuple(
            (who, slot)
            for who, kit in self.kits.items()
            for slot, weapon in kit.weapons.items()
            if weapon.traits.locks
        )


def _players(level: CastLevel) -> tuple[str, ...]:
    """Lists the units whose loss fails the mission (C49).

    A reinforcement is one, unless the mission ends before it is due.
    """
    goal = level.goal
    last_turn = goal.turns or level.rules.turn_limit
    side = [u for u in level.units if u.side == "player" and (u.arrives or 0) <= last_turn]
    return tuple(u.id for u in side if u.id != goal.unit or u.machine.core or len(side) == 1)


@remembered
def setup_of(level: CastLevel) -> Setup:
    return Setup(level)


@remembered_up_to(64)
def setup_without(setup: Setup, hidden: frozenset[str]) -> Setup:
    """Returns the setup of the same level without the `hidden` units."""
    known = tuple(unit for unit in setup.level.units if unit.id not in hidden)
    return Setup(replace(setup.level, units=known), setup)
