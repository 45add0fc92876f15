"""The battle as it is displayed, which trails the engine while events are animated."""

from typing import NamedTuple

from pygame import Vector2

from game.client import theme
from game.client.battle.dice import DiceRoll
from game.client.cast import own_machines
from game.client.cast.machines import Appearance, MachineImage, resized
from game.client.cast.view import MACHINE, LaneView, feet
from game.content.pictures import picture_named
from game.engine.events import Event, Side
from game.engine.schema import Picture
from game.engine.story.story import portrait_of
from game.rulesets.cast import weapons
from game.rulesets.cast.battle import CastBattle
from game.rulesets.cast.kit import HANGAR_OF
from game.rulesets.cast.lane import Place
from game.rulesets.cast.level import Arm, CastLevel
from game.rulesets.cast.setup import setup_of
from game.rulesets.cast.state import CastState

_MOUNTS: tuple[Arm, ...] = ("left-back", "right-back", "linked")
_ALLY = theme.PARTY[2]


class Flight(NamedTuple):
    """A machine between places."""

    point: Vector2
    thrust: Vector2
    """Which way its booster drives it; nothing if it walks or falls."""


class DisplayState:
    def __init__(self, level: CastLevel) -> None:
        self.setup = setup_of(level)
        self.state = CastBattle.new_state(level)
        self.view = LaneView(self.setup.lane)
        self.actor = ""
        self.on_card: dict[Side, str] = {
            s: units[0] for s, units in self.setup.sides.items() if units
        }
        """The unit on each side's card: the last one that was involved in anything."""
        self.aims: dict[str, float] = {}
        """The cell that a unit has turned to. Any other faces its nearest enemy."""
        self.flights: dict[str, Flight] = {}
        self.struck: dict[str, float] = {}
        self.rolled: tuple[Event, DiceRoll] | None = None
        self._looks_for = self.state
        self._looks: dict[object, tuple[Appearance, float]] = {}

    def use_setup_of(self, battle: CastBattle) -> None:
        if battle.setup.kits.keys() != self.state.units.keys():
            units = CastBattle.new_state(battle.level).units
            self.state.units = {who: self.state.units.get(who, new) for who, new in units.items()}
        if self.state.goal is None and battle.level.goal != self.setup.level.goal:
            # A view's level has the latest goal, which must not show before its event does.
            self.state.goal = self.setup.level.goal
        self.setup = battle.setup
        for side, who in self.on_card.items():
            if who not in self.setup.kits:
                self.on_card[side] = self.setup.sides[side][0]
        self._looks.clear()

    def reset_to(self, state: CastState) -> None:
        self.state, self.actor, self.rolled = state.clone(), "", None
        for passing in (self.aims, self.flights, self.struck):
            passing.clear()

    def catch_up(self, battle: CastBattle) -> None:
        self.state = battle.state.clone()
        self.actor = battle.chooser
        self.flights.clear()
        if self.actor:
            self.show_on_cards(self.actor)
        for side, who in self.on_card.items():
            if who not in (active := self.state.active(units := self.setup.sides[side])):
                self.on_card[side] = next(iter(active), who if who in units else units[0])

    def show_on_cards(self, *units: str) -> None:
        for who in units:
            self.on_card[self.setup.kits[who].side] = who

    def colour(self, who: str) -> theme.Colour:
        return _ALLY if who in self.setup.allies else theme.side_colour(self.setup.kits[who].side)

    def active_units(self) -> list[str]:
        return self.state.active(tuple(self.state.units))

    def units_at(self, place: Place) -> list[str]:
        units = self.state.units
        return [who for who in self.active_units() if units[who].place == place]

    def crowd(self, who: str) -> list[str]:
        """The machines that would hide each other in a unit's cell, with that unit among them."""
        unit = self.state.units[who]
        if unit.status != "active":
            return [who]
        return [
            other
            for other, each in self.state.units.items()
            if each.cell == unit.cell
            and each.status == "active"
            and abs(each.altitude - unit.altitude) <= 1
        ]

    def size(self, who: str) -> float:
        """A machine's share of its usual size. Those in a crowd are smaller, so that all show."""
        return max(0.64, 1.12 - 0.12 * len(self.crowd(who)))

    def position(self, who: str) -> Vector2:
        """The board point of a unit's feet. Those in a crowd stand side by side."""
        if who in self.flights:
            return self.flights[who].point
        unit = self.state.units[who]
        if unit.status == "destroyed":
            return feet(Place(unit.cell, self.setup.lane.ground[unit.cell]))
        crowd = self.crowd(who)
        width = min(2.6, 1.3 + 0.3 * len(crowd))
        return feet(unit.place) + (width * ((crowd.index(who) + 0.5) / len(crowd) - 0.5), 0)

    def facing(self, who: str) -> int:
        units = self.state.units
        cell, foes = units[who].cell, self.state.active(self.setup.foes[who])
        if units[who].status == "destroyed":
            foes = []
        nearest = min((units[foe].cell for foe in foes), key=lambda c: abs(c - cell), default=cell)
        gap = self.aims.get(who, nearest) - cell
        return (1 if gap > 0 else -1) if gap else 1 if self.setup.kits[who].side == "player" else -1

    def mounted(self, who: str) -> dict[Arm, Arm]:
        """The weapon at each place on the machine, which for a hand may be its hangar's."""
        unit = self.state.units[who]
        held = {hand: slot for hand in HANGAR_OF if (slot := weapons.in_hand(unit, hand))}
        return held | {slot: slot for slot in _MOUNTS if slot in unit.weapons}

    def picture(self, who: str) -> Picture | None:
        """The author's picture of a unit, or else of its machine, if there is one to draw."""
        spec = self.setup.kits[who].unit
        found = picture_named(self.setup.level.pictures, spec.picture or spec.machine.picture)
        return found if found and own_machines.can_be_drawn(found) else None

    def portrait(self, who: str) -> str | None:
        return portrait_of(self.setup.level, self.state, who)

    def backdrop(self) -> tuple[str, Picture | None]:
        """The scenery, and the author's picture behind it until a trigger changes the backdrop."""
        level = self.setup.level
        if self.state.backdrop:
            return self.state.backdrop, None
        return level.backdrop, picture_named(level.pictures, level.backdrop_picture)

    def appearance(self, who: str, place: Place | None = None) -> Appearance:
        kit, unit = self.setup.kits[who], self.state.units[who]
        thrusting = who in self.flights and bool(self.flights[who].thrust)
        airborne = self.setup.lane.airborne(place or unit.place) and unit.status != "destroyed"
        lost = frozenset[str](part for part, hp in unit.hp.items() if not hp and kit.is_cast)
        if (picture := self.picture(who)) and unit.status == "destroyed":
            lost = lost.union(own_machines.BLOWN_OFF)
        return Appearance(
            body=kit.build,
            team=kit.side,
            facing=self.facing(who),
            weapons=tuple((at, kit.weapons[slot].kind) for at, slot in self.mounted(who).items()),
            lost=lost,
            damaged=frozenset(part for part, hp in unit.hp.items() if 0 < hp <= kit.hp[part] / 2),
            flying=thrusting or airborne,
            picture=picture,
            paint=kit.unit.machine.paint,
        )

    def machine(self, who: str, place: Place | None = None) -> MachineImage:
        # A frame asks for each machine several times, and its look is slow to work out.
        if self._looks_for is not self.state:
            self._looks_for, self._looks = self.state, {}
        key = who, place, self.aims.get(who), who in self.flights and bool(self.flights[who].thrust)
        if key not in self._looks:
            self._looks[key] = self.appearance(who, place), 1 if place else self.size(who)
        view, (appearance, size) = self.view, self._looks[key]
        drawn, height = round(MACHINE * view.art_unit), round(MACHINE * view.unit * size)
        return resized(appearance, drawn, height, not view.zooming)

    def _on_board(self, who: str, machine: MachineImage, pixel: Vector2) -> Vector2:
        return self.position(who) + self.view.board_offset(pixel - machine.feet)

    def chest(self, who: str) -> Vector2:
        machine = self.machine(who)
        return self._on_board(who, machine, machine.chest)

    def part_centre(self, who: str, part: str) -> Vector2:
        machine = self.machine(who)
        return self._on_board(who, machine, machine.part_centre(part))

    def mount_of(self, who: str, slot: Arm) -> Arm:
        return next((at for at, held in self.mounted(who).items() if held == slot), "right-hand")

    def muzzle(self, who: str, slot: Arm) -> Vector2:
        machine = self.machine(who)
        return self._on_board(who, machine, machine.muzzle(self.mount_of(who, slot)))
