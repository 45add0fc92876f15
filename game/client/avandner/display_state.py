"""The battle as it is displayed, which trails the engine while events are animated."""

from pygame import Vector2

from game.client import theme
from game.client.avandner.boss import Boss
from game.client.avandner.close_up import CloseUp
from game.client.avandner.dial import Dial, bearing_of
from game.client.battle.dice import DiceRoll
from game.rulesets.avandner import forecast
from game.rulesets.avandner.battle import AvandnerBattle
from game.rulesets.avandner.board import CENTRE, Cell
from game.rulesets.avandner.events import Checked
from game.rulesets.avandner.level import Doctrine
from game.rulesets.avandner.state import ENEMY, AvandnerState

SET = ""
"""Stands for the actor during a Set, when no one acts."""
COMING = 3


class DisplayState:
    def __init__(self, battle: AvandnerBattle) -> None:
        self.setup = battle.setup
        self.dial = Dial(battle.level.sectors)
        self.state = battle.new_state(battle.level)
        self.colours = dict(zip(self.setup.party, theme.PARTY, strict=False))
        self.boss = Boss(battle.level.enemy.sprite)
        self.actor = SET
        self.doctrine: Doctrine | None = None
        """The doctrine being carried out."""
        self.coming: list[Doctrine] = []
        self.exposed: frozenset[Cell] = frozenset()
        """Where standing gets a character hurt, as it was at the last stop."""
        self.close_up = CloseUp()
        self.area: frozenset[Cell] = frozenset()
        self.targets: tuple[str, ...] = ()
        """The characters that the declared attack targets. `area` has its cells."""
        self.sweep: float | None = None
        """How far round the area attack has come, in degrees."""
        self.checks: list[tuple[Checked, DiceRoll]] = []
        self.flying: dict[str, tuple[Vector2, Vector2]] = {}
        """Where each character in mid-move is, and which way it is going."""
        self.struck: dict[str, float] = {}
        self.bearings = dict.fromkeys(self.setup.party, 180.0)
        """The side from which each came to its cell, which is where it stands in the centre."""

    def use_setup_of(self, battle: AvandnerBattle) -> None:
        self.setup = battle.setup

    def reset_to(self, state: AvandnerState) -> None:
        self.state, self.actor, self.checks, self.sweep = state.clone(), SET, [], None
        self.end_doctrine()
        self.flying.clear()
        self.exposed, self.close_up = frozenset(), CloseUp()
        self.struck.clear()
        self.boss.wrecked = state.enemy.sphere == 0

    def catch_up(self, battle: AvandnerBattle) -> None:
        self.state, self.close_up.wanted = battle.state.clone(), False
        self.coming = [] if battle.outcome else forecast.coming_doctrines(battle, COMING)
        self.boss.wrecked = self.state.enemy.sphere == 0
        kind = None if battle.outcome else battle.step.kind
        if kind in ("thrust", "damage-character"):
            self.actor, self.doctrine = ENEMY, self.setup.doctrines[battle.step.doctrine]
            if not self.area and not self.targets:
                self.area, self.targets = forecast.declared(battle)
        else:
            self.actor = battle.step.who if kind in ("turn", "damage-enemy", "land") else SET
            self.end_doctrine()

    def end_doctrine(self) -> None:
        self.doctrine, self.area, self.targets = None, frozenset(), ()

    def characters_at(self, cell: Cell) -> list[str]:
        characters = self.state.characters
        return [
            who for who in characters if characters[who].cell == cell and characters[who].sphere
        ]

    def position(self, who: str) -> Vector2:
        if who == ENEMY:
            return Vector2()
        if who in self.flying:
            return self.flying[who][0]
        return self.place_in(who, self.state.characters[who].cell)

    def place_in(self, who: str, cell: Cell) -> Vector2:
        """Where a character stands in a cell. Those who share one stand a little apart."""
        middle = self.dial.middle(cell, self.bearings[who])
        sharing = [each for each in self.setup.party if each in (who, *self.characters_at(cell))]
        if len(sharing) == 1:
            return middle
        if cell == CENTRE:
            return self.dial.middle(cell, self.bearings[sharing[0]] + 36 * sharing.index(who))
        first = {2: 180, 3: 150, 4: 225}[len(sharing)]
        return middle + Vector2(0.42, 0).rotate(first + 360 * sharing.index(who) / len(sharing))

    def arrive(self, who: str, cell: Cell) -> None:
        """Ends a character's flight, and notes the side from which it came to `cell`."""
        self.flying.pop(who, None)
        if cell != CENTRE:
            self.bearings[who] = bearing_of(self.dial.middle(cell))
