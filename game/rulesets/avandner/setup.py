"""Look-up tables for a level, built once and shared by all its battles."""

from itertools import combinations
from typing import NamedTuple

from game.engine.memo import remembered
from game.engine.schema import localised
from game.rulesets.avandner.actions import Attack, Boost, Land, Place, Thrust
from game.rulesets.avandner.areas import parse_area
from game.rulesets.avandner.board import CENTRE, RANGE_NEEDED, Cell, Path, board_of
from game.rulesets.avandner.effects import Effect, OnCells
from game.rulesets.avandner.level import AvandnerLevel, Character, Rules, Weapon
from game.rulesets.avandner.state import ENEMY, Step


class AttackOption(NamedTuple):
    action: Attack
    weapons: tuple[Weapon, ...]
    cost: int
    range: int


class MoveOption(NamedTuple):
    action: Boost | Thrust
    path: Path
    cost: int


class Options:
    """Every action that a character could take, given energy. Moves are by start, then end."""

    def __init__(self, character: Character, sectors: int, rules: Rules) -> None:
        who, frame, board = character.id, character.frame, board_of(sectors)
        self.places = tuple(Place(who, cell) for cell in board.rim)
        self.landings = tuple(Land(who, cell) for cell in board.inner)
        self.attacks: dict[tuple[str, ...], AttackOption] = {}
        for count in (1, 2):
            for weapons in combinations(character.weapons, count):
                ids = tuple(weapon.id for weapon in weapons)
                cost = sum(weapon.energy for weapon in weapons)
                reach = min(weapon.range for weapon in weapons)
                self.attacks[ids] = AttackOption(Attack(who, ids), weapons, cost, reach)
        self.attacks_from = {
            ring: [option for option in self.attacks.values() if option.range >= needed]
            for ring, needed in RANGE_NEEDED.items()
        }
        self.boosts: dict[Cell, dict[Cell, MoveOption]] = {}
        self.thrusts: dict[Cell, dict[Cell, MoveOption]] = {}
        for start, paths in board.paths.items():
            self.boosts[start] = {
                end: MoveOption(Boost(who, end), path, _boost_cost(path, rules))
                for end, path in paths.items()
                if len(path) <= frame.speed
            }
            self.thrusts[start] = {
                end: MoveOption(Thrust(who, end), path, len(path) * rules.thrust_cost)
                for end, path in paths.items()
                if len(path) <= frame.thrust and end != CENTRE
            }


def _boost_cost(path: Path, rules: Rules) -> int:
    return sum(rules.centre_cost if cell == CENTRE else rules.step_cost for cell in path)


class Setup:
    def __init__(self, level: AvandnerLevel) -> None:
        self.level = level
        self.memo = level.memo
        self.rules = level.rules
        self.board = board_of(level.sectors)
        self.party = {character.id: character for character in level.party}
        self.options = {each.id: Options(each, level.sectors, level.rules) for each in level.party}
        self.loops = {loop.id: loop for loop in level.enemy.loops}
        self.doctrines = {each.id: each for each in level.enemy.doctrines().values()}
        self.doctrines |= {each.id: each for each in level.story_doctrines()}
        self.triggers = {each.id: each for each in level.triggers}
        self.effects = [each for doctrine in self.doctrines.values() for each in doctrine.effects]
        self.cells_in_order = {
            each.area: tuple(filter(self.area(each).__contains__, self.board.cells))
            for each in self.effects
            if isinstance(each, OnCells)
        }
        """The cells of each area that a doctrine names, by the area's text."""
        self.escorts = {each.id: each for each in level.enemy.escorts}
        self.foes = {each.id: each for each in level.enemy.foes().values()}
        """The parts and the escorts."""
        self.full_sphere = {ENEMY: level.scaled(level.enemy)}
        self.full_sphere |= {name: level.scaled(each) for name, each in self.foes.items()}
        self.owner = dict.fromkeys(self.doctrines, ENEMY)
        """The foe that carries out each doctrine."""
        for name, escort in self.escorts.items():
            self.owner |= {doctrine.id: name for doctrine in escort.doctrines}
        self.drawing = {
            name
            for name, doctrine in self.doctrines.items()
            if any(getattr(each, "who", None) == "random" for each in doctrine.effects)
        }
        """The doctrines that draw a random target."""

    def foe_name(self, foe: str) -> str:
        return localised(self.level.enemy.name) if foe == ENEMY else self.foes[foe].label

    def range_needed(self, cell: Cell, foe: str) -> int:
        """The least range that reaches a foe from a cell. A part is where the boss is (A25)."""
        if foe not in self.escorts:
            return RANGE_NEEDED[self.board.ring[cell]]
        return min(2, len(self.board.paths[cell].get(self.escorts[foe].cell, ())))

    def effect_of(self, step: Step) -> Effect:
        return self.doctrines[step.doctrine].effects[step.effect]

    def area(self, effect: OnCells) -> frozenset[Cell]:
        return parse_area(effect.area, self.board.sectors)


@remembered
def setup_of(level: AvandnerLevel) -> Setup:
    return Setup(level)
