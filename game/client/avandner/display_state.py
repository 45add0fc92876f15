"""The battle as it is displayed, which trails the engine while events are animated."""

from pygame import Vector2

from game.client import theme
from game.client.avandner.boss import Boss
from game.client.avandner.close_up import CloseUp
from game.client.avandner.dial import Dial, bearing_of, towards
from game.client.battle.dice import DiceRoll
from game.rulesets.avandner import forecast
from game.rulesets.avandner.battle import AvandnerBattle
from game.rulesets.avandner.board import CENTRE, Cell
from game.rulesets.avandner.events import Checked
from game.rulesets.avandner.level import Doctrine
from game.rulesets.avandner.state import ENEMY, AvandnerState, EscortState

SET = ""
"""Stands for the actor during a Set, when no one acts."""
COMING = 4
"""Enough main doctrines for a whole round of the largest party."""
_PART_RADIUS = 0.72


class DisplayState:
    def __init__(self, battle: AvandnerBattle) -> None:
        self.setup = battle.setup
        self.dial = Dial(battle.level.sectors)
        self.state = battle.new_state(battle.level)
        self.colours = dict(zip(self.setup.party, theme.PARTY, strict=False))
        self.boss = Boss(battle.level.enemy.sprite)
        self.update_boss()
        self.actor = SET
        self.doctrine: Doctrine | None = None
        """The doctrine being carried out."""
        self.coming: list[Doctrine] = []
        self.escorts_next: dict[str, Doctrine] = {}
        """The next doctrine of each fighting escort."""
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
        if self.colours.keys() != self.setup.party.keys():
            self.colours = dict(zip(self.setup.party, theme.PARTY, strict=False))
            self.bearings = {who: self.bearings.get(who, 180.0) for who in self.setup.party}
        self._add_revealed_escorts()

    def _add_revealed_escorts(self) -> None:
        """A state from before a hidden trigger fired lacks the escorts that it brings in."""
        self.state.escorts = {
            name: self.state.escorts.get(name)
            or EscortState(sphere=self.setup.full_sphere[name], present=False)
            for name in self.setup.escorts
        }

    def reset_to(self, state: AvandnerState) -> None:
        self.state, self.actor, self.checks, self.sweep = state.clone(), SET, [], None
        self._add_revealed_escorts()
        self.end_doctrine()
        self.flying.clear()
        self.close_up = CloseUp()
        self.struck.clear()
        self.update_boss()

    def update_boss(self) -> None:
        """Gives the boss the look that it has in `state`."""
        level, now = self.setup.level, self.state.enemy
        name = now.sprite or level.enemy.sprite
        if name != self.boss.name:
            self.boss = Boss(name)
        self.boss.picture = now.picture if now.sprite else level.enemy.picture
        self.boss.pictures, self.boss.wrecked = level.pictures, now.sphere == 0

    def catch_up(self, battle: AvandnerBattle) -> None:
        self.state, self.close_up.wanted = battle.state.clone(), False
        self.coming = [] if battle.outcome else forecast.coming_doctrines(battle, COMING)
        self.escorts_next = {} if battle.outcome else forecast.escort_doctrines(battle)
        self.update_boss()
        kind = None if battle.outcome else battle.step.kind
        if kind in ("thrust", "damage-character"):
            self.doctrine = self.setup.doctrines[battle.step.doctrine]
            self.actor = self.setup.owner[self.doctrine.id]
            if not self.area and not self.targets:
                self.area, self.targets = forecast.declared(battle)
        else:
            self.actor = battle.step.who if kind in ("turn", "damage-enemy", "land") else SET
            self.end_doctrine()

    def end_doctrine(self) -> None:
        self.doctrine, self.area, self.targets = None, frozenset(), ()

    def round_ahead(self) -> list[Doctrine]:
        """The main doctrines from one turn of a character to its next: one for each survivor."""
        return self.coming[: len(self.state.survivors())]

    def listed_foes(self) -> list[str]:
        """Every part, whole or broken, and the escorts that are fighting."""
        return [*self.state.enemy.parts, *(n for n, e in self.state.escorts.items() if e.fighting)]

    def machines(self) -> list[str]:
        """The escorts and characters that are on the dial, wrecks included."""
        escorts = [name for name, each in self.state.escorts.items() if each.present]
        return escorts + [who for who, each in self.state.characters.items() if each.cell]

    def cell_of(self, who: str) -> Cell:
        return (self.setup.escorts.get(who) or self.state.characters[who]).cell

    def sphere_of(self, who: str) -> int:
        return (self.state.characters.get(who) or self.state.foe(who)).sphere

    def colour_of(self, who: str) -> theme.Colour:
        return self.colours.get(who, theme.ENEMY)

    def machines_at(self, cell: Cell) -> list[str]:
        return [who for who in self.machines() if self.cell_of(who) == cell and self.sphere_of(who)]

    def position(self, who: str) -> Vector2:
        """Where a character or any foe is."""
        if who == ENEMY:
            return Vector2()
        if who in (parts := self.state.enemy.parts):
            return towards(360 * (list(parts).index(who) + 0.5) / max(2, len(parts)), _PART_RADIUS)
        if who in self.flying:
            return self.flying[who][0]
        return self.place_in(who, self.cell_of(who))

    def foe_at(self, point: Vector2) -> str | None:
        """The whole part or fighting escort under a point. The rim of its cell is not it."""

        def reach(foe: str) -> float:
            alone = foe in self.setup.escorts and len(self.machines_at(self.cell_of(foe))) == 1
            return 0.4 if alone else 0.29

        near = (f for f in self.state.foes() if self.position(f).distance_to(point) <= reach(f))
        return next(near, None)

    def place_in(self, who: str, cell: Cell) -> Vector2:
        """Where a machine stands in a cell. Those that share one stand a little apart."""
        middle, here = self.dial.middle(cell, self.bearings.get(who, 180)), self.machines_at(cell)
        everyone = (*self.setup.party, *self.setup.escorts)
        sharing = [each for each in everyone if each == who or each in here]
        if len(sharing) == 1:
            return middle
        if cell == CENTRE:
            return self.dial.middle(cell, self.bearings[sharing[0]] + 36 * sharing.index(who))
        first = {2: 180, 3: 150}.get(len(sharing), 225)
        return middle + Vector2(0.42, 0).rotate(first + 360 * sharing.index(who) / len(sharing))

    def arrive(self, who: str, cell: Cell) -> None:
        """Ends a character's flight, and notes the side from which it came to `cell`."""
        self.flying.pop(who, None)
        if cell != CENTRE:
            self.bearings[who] = bearing_of(self.dial.middle(cell))
