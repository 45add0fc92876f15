"""Shows each event of a CAST battle, and brings the displayed state up to it."""

from collections.abc import Sequence
from functools import partial
from math import pi, sin

from pygame import Surface, Vector2, transform

from game.client import theme
from game.client.battle import shots
from game.client.battle.banners import banner
from game.client.battle.effects import Effects, along
from game.client.battle.timeline import LANDS, Animation, Beat, ease
from game.client.cast import own_machines
from game.client.cast.cut_in import cut_in
from game.client.cast.debris import Debris
from game.client.cast.display_state import DisplayState, Flight
from game.client.cast.framing import Framing
from game.client.cast.machines import Appearance, loose_part
from game.client.cast.rolls import roll_of
from game.client.cast.view import MACHINE, feet
from game.client.picture_cache import cached_pictures
from game.engine.events import Event
from game.engine.language import _
from game.engine.story.events import Said
from game.rulesets.cast import events as happened
from game.rulesets.cast.goal_reports import goals
from game.rulesets.cast.goal_words import goal_text
from game.rulesets.cast.lane import Place
from game.rulesets.cast.level import Arm
from game.rulesets.cast.names import term, unit_name

_CLOSE = 0.7
"""The share of its nearest zoom below which the camera leaves the attacker for the victim."""
_AT_THE_END = (
    happened.Moved | happened.Dropped | happened.Pushed | happened.Destroyed | happened.RoundBegan
)
_LEAVING = happened.Withdrew | happened.Escaped
_WHEN_STRUCK = happened.Purged | happened.ShieldHit | happened.Damaged
"""Events that land late, since their animations throw a piece off the machine as it was."""


@cached_pictures(32)
def _loose_picture(appearance: Appearance, name: str, art_unit: int, unit: float) -> Surface:
    drawn = loose_part(appearance, name, round(MACHINE * art_unit))
    return transform.smoothscale(drawn, [max(1, side * unit / art_unit) for side in drawn.size])


class Animator:
    def __init__(self, shown: DisplayState, effects: Effects, debris: Debris) -> None:
        self._shown, self._effects, self._debris = shown, effects, debris
        self.framing = Framing(shown)

    def play(self, event: Event) -> Animation:
        shown = self._shown
        routine = isinstance(event, happened.Recovered | happened.Reloaded | happened.LocksLost)
        who = (
            event.unit
            if isinstance(event, Said) and not event.repeat
            else getattr(event, "who", "")
        )
        arrives = isinstance(event, happened.Arrived)
        if (
            who in shown.state.units
            and (arrives or shown.state.units[who].on_field)
            and not routine
        ):
            shown.show_on_cards(who)
            shown.view.reveal(shown.state.units[who].cell, shown.state.units[who].altitude)
        if rolled := roll_of(shown.setup, event):
            if isinstance(event, happened.DiceBattle):
                shown.show_on_cards(event.designators[0].who, event.target.who)
                yield from cut_in(shown, self._effects, event)
                shown.rolled = event, rolled
            else:
                shown.rolled = event, rolled
                yield from rolled.animate(self._effects)
                yield Beat(0.25)
        if not isinstance(event, _AT_THE_END | _WHEN_STRUCK | _LEAVING):
            yield LANDS
        for kind in (self._phase, self._movement, self._declaration, self._attack, self._harm):
            yield from kind(event)
        yield from self._story(event)

    def _say(self, who: str, words: str, colour: theme.Colour, size: float = 15) -> None:
        self._effects.words(self._shown.position(who) - (0, MACHINE + 0.3), words, colour, size)

    def _phase(self, event: Event) -> Animation:
        shown, state = self._shown, self._shown.state
        match event:
            case happened.RoundBegan():
                shown.actor = ""
                if state.phase == "combat":
                    shown.rolled = None
                shown.aims.clear()
                self.framing.battle()
                self._effects.sound("turn")
                yield LANDS
                turn = _("Turn {number}").format(number=state.round)
                colour = theme.side_colour(event.side)
                yield from banner(self._effects, term(event.side), colour, turn, 0.75)
            case happened.PhaseBegan():
                shown.actor = ""
                yield Beat(0.2)
            case happened.PerceptionChecked():
                self._say(event.who, _("Alert!") if event.prize else "…", theme.GOOD)
                yield Beat(0.4)
            case happened.Recovered() if event.gained:
                self._say(event.who, f"+{event.gained} EN", theme.AMBER, 13)
            case happened.Reloaded():
                self._effects.sound("reload")
                self._say(event.who, _("Reloaded"), theme.MUTED, 13)
            case happened.ActionBegan():
                shown.actor = event.who

    def _story(self, event: Event) -> Animation:
        shown, effects = self._shown, self._effects
        match event:
            case happened.GoalChanged():
                effects.sound("phase")
                words = goal_text(shown.setup.level, event.goal)
                yield from banner(effects, _("New goal"), theme.AMBER, words, 2.2)
            case happened.BonusEarned():
                effects.sound("ping")
                met = (g.words for g in goals(shown.setup, shown.state) if g.bonus == event.bonus)
                yield from banner(effects, _("Bonus goal met"), theme.GOOD, next(met, ""), 1.6)
            case happened.GroundHeld():
                held = _("Held: {held}/{turns}").format(held=event.held, turns=event.turns)
                yield from banner(effects, held, theme.GOOD, seconds=0.9)
            case happened.Woke():
                effects.sound("alarm")
                self._say(event.who, _("Awake!"), theme.AMBER, 18)
                yield Beat(0.5)
            case happened.Repaired() if shown.state.units[event.who].on_field:
                effects.sound("recover")
                self._say(event.who, f"{term(event.part)} +{event.gained}", theme.GOOD)
                yield Beat(0.2)
            case happened.Withdrew() | happened.Escaped():
                yield from self._leave(event.who, isinstance(event, happened.Escaped))

    def _leave(self, who: str, escapes: bool) -> Animation:
        """Boosts up and away, towards the nearer end of the lane."""
        shown, unit = self._shown, self._shown.state.units[who]
        way = 1 if unit.cell > shown.setup.lane.width / 2 else -1
        self._say(who, _("Escaped") if escapes else _("Withdrawn"), shown.colour(who), 18)
        self._effects.sound("boost")
        shown.aims[who] = unit.cell + way
        yield from self._boost(who, (Place(unit.cell + 2 * way, unit.altitude + 10),), 0.7)
        del shown.aims[who]

    def _movement(self, event: Event) -> Animation:
        shown, effects = self._shown, self._effects
        match event:
            case happened.Moved():
                self.framing.move(event.path)
                shown.aims.pop(event.who, None)
                effects.sound({"walk": "walk", "boost": "boost", "climb": "thrust"}[event.gait])
                if event.gait == "walk":
                    yield from self._travel(event.who, event.path, 0.19 * len(event.path), 0.06)
                else:
                    yield from self._boost(event.who, event.path, 0.28 + 0.045 * len(event.path))
            case happened.Hovered():
                effects.sound("thrust")
                self._say(event.who, _("Hover"), theme.AMBER, 13)
                yield Beat(0.2)
            case happened.Dropped():
                yield from self._travel(event.who, (event.place,), 0.3)
                self._land(event.place)
            case happened.Pushed():
                yield from self._travel(event.who, event.path, 0.25)
            case happened.Arrived():
                shown.flights[event.who] = Flight(feet(event.place) - (0, 7), Vector2())
                effects.sound("alarm")
                yield from self._boost(event.who, (event.place,), 0.55)
                self._land(event.place)

    def _land(self, place: Place) -> None:
        if not self._shown.setup.lane.airborne(place):
            self._effects.sound("land")
            self._effects.sparks(feet(place), 10, 0.7, theme.MUTED)
            self._effects.shake(0.25)

    def _boost(self, who: str, path: Sequence[Place], seconds: float) -> Animation:
        shown, colour = self._shown, self._shown.colour(who)
        trajectory = along([shown.position(who), *map(feet, path)])
        machine = shown.machine(who)
        nozzle = shown.view.board_offset(machine.nozzle - machine.feet)
        middle = shown.view.board_offset(machine.image.get_rect().center - machine.feet)
        self._effects.trail(lambda share: trajectory(ease(share)) + nozzle, seconds, colour, 0.15)
        for share in (0.25, 0.5, 0.7):
            self._effects.afterimage(
                machine.image, trajectory(ease(share)) + middle, colour, share * seconds
            )
        yield from self._travel(who, path, seconds, thrust=trajectory(1) - trajectory(0))

    def _travel(
        self,
        who: str,
        path: Sequence[Place],
        seconds: float,
        bob: float = 0,
        thrust: Vector2 | None = None,
    ) -> Animation:
        shown = self._shown
        trajectory = along([shown.position(who), *map(feet, path)])
        heading = thrust.normalize() if thrust else Vector2()

        def show(share: float) -> None:
            stride = bob * abs(sin(share * len(path) * pi))
            point = trajectory(share if bob else ease(share)) - (0, stride)
            shown.flights[who] = Flight(point, heading)
            shown.view.reveal(point.x)

        yield Beat(seconds, show)
        del shown.flights[who]

    def _declaration(self, event: Event) -> Animation:
        shown, state = self._shown, self._shown.state
        match event:
            case happened.Purged():
                if event.slot:
                    self._throw_off(event.who, shown.mount_of(event.who, event.slot), 1.5)
                yield LANDS
                self._effects.sound("purge")
            case happened.Guarded():
                self._say(event.who, _("Guard"), theme.GOOD)
            case happened.Locked():
                self._effects.sound("lock")
                self._effects.ring(shown.chest(event.target), 1.4, 0.3, theme.AMBER)
            case happened.Designated():
                shown.aims[event.who] = state.units[event.target].cell
                shown.show_on_cards(event.target)
                self._effects.sound("click")
            case happened.SweepDeclared():
                pass
            case happened.ZoneChosen():
                shown.aims[event.who] = event.first
            case happened.AttackDropped():
                self._say(event.who, _("No shot"), theme.MUTED, 13)
            case _:
                return
        yield Beat(0.3)

    def _attack(self, event: Event) -> Animation:
        shown, effects = self._shown, self._effects
        match event:
            case happened.Fired():
                shown.actor = event.who
                if event.manner == "counter":
                    shown.aims[event.who] = shown.state.units[event.target].cell
                    self._say(event.who, _("Counter!"), theme.AMBER, 18)
                    yield Beat(0.35)
            case happened.Scattered():
                struck = Place(event.cell, shown.setup.lane.ground[event.cell])
                impact = feet(struck) - (0, 0.3)
                yield from self._close_in(struck, event.who)
                yield Beat(self._fire(event.who, event.slot, impact))
                effects.sound("explosion")
                effects.shake(0.8)
                self._debris.shards(impact, 8, 6)
                for offset in range(-min(event.blast, 3), min(event.blast, 3) + 1):
                    effects.explosion(impact + (offset, 0), 0.9, abs(offset) * 0.06)
                yield Beat(0.3)
            case happened.Dodged():
                effects.sound("thrust")
                yield from self._sidestep(event.who, 0.55)
            case happened.HitChecked():
                yield from self._shot(event)

    def _close_in(self, *subjects: str | Place) -> Animation:
        self.framing.blow(*subjects)
        if self._shown.view.gliding:
            yield Beat(0.3)

    def _fire(self, who: str, slot: Arm, aim: Vector2) -> float:
        shown, kind = self._shown, self._shown.setup.kits[who].weapons[slot].kind
        shown.aims[who] = aim.x
        for _casing in range(shots.shot_of(kind).casings):
            self._debris.casing(shown.chest(who), shown.facing(who))
        name = slot if slot == "bare-hands" else kind
        return shots.fire(self._effects, name, shown.muzzle(who, slot), aim, shown.colour(who))

    def _shot(self, event: happened.HitChecked) -> Animation:
        shown, target = self._shown, event.target
        shown.show_on_cards(target)
        yield from self._close_in(target, event.who)
        if not shown.setup.kits[event.who].weapons[event.slot].traits.area:
            aim = shown.chest(target)
            if not event.hit:
                aim += (0.6 * shown.facing(event.who), -0.55)
            yield Beat(self._fire(event.who, event.slot, aim))
        if not event.hit:
            self._effects.sound("miss")
            self._say(target, _("Miss"), theme.TEXT, 18)
            yield from self._sidestep(target, 0.25)
            yield Beat(0.2)

    def _sidestep(self, who: str, reach: float) -> Animation:
        shown, start = self._shown, self._shown.position(who)
        way = Vector2(-shown.facing(who), -0.35)

        def show(share: float) -> None:
            shown.flights[who] = Flight(start + way * reach * sin(share * pi), way.normalize())

        yield Beat(0.3, show)
        del shown.flights[who]

    def _throw_off(self, who: str, name: str, force: float) -> None:
        """Sends a part, or the weapon at a mount, tumbling."""
        shown = self._shown
        if self._effects.muted:
            return
        picture = partial(_loose_picture, shown.appearance(who), name, shown.view.art_unit)
        size = Vector2(picture(shown.view.unit).size) / shown.view.unit * 0.8
        is_part = name in shown.setup.kits[who].hp or name in own_machines.PIECES
        point = shown.part_centre(who, name) if is_part else shown.chest(who)
        self._debris.throw(picture, size, point, Vector2(-shown.facing(who), -1.6) * force)

    def _harm(self, event: Event) -> Animation:
        shown, effects = self._shown, self._effects
        match event:
            case happened.ShieldHit():
                effects.sound("shield" if event.durability else "break")
                effects.ring(shown.chest(event.who), 0.3, 0.9, shown.colour(event.who))
                self._say(event.who, f"{term('shield')} {event.damage}", theme.TEXT, 18)
                if not event.durability:
                    self._throw_off(event.who, shown.mount_of(event.who, event.shield), 2.5)
                yield LANDS
                yield Beat(0.35)
            case happened.Damaged():
                yield from self._damaged(event)
            case happened.PartLost():
                effects.sound("break")
                effects.shake(0.7)
                lost = _("{part} lost").format(part=term(event.part))
                self._say(event.who, lost, theme.ENEMY, 18)
                yield Beat(0.4)
            case happened.Drained():
                effects.sound("drain")
                self._say(event.who, f"-{event.lost} EN", theme.AMBER)
                yield Beat(0.3)
            case happened.Destroyed():
                yield from self._destroyed(event.who)
                effects.sound("kill")
                words = _("{who} is destroyed").format(who=unit_name(shown.setup, event.who))
                yield from banner(effects, words, shown.colour(event.who))

    def _damaged(self, event: happened.Damaged) -> Animation:
        shown, effects, who = self._shown, self._effects, event.who
        if shown.view.unit < _CLOSE * shown.view.art_unit:
            self.framing.blow(who)
        point = shown.part_centre(who, event.part)
        effects.sound("hit")
        effects.flash(point, 0.5, theme.AMBER)
        effects.sparks(point, 12, 1.0, theme.AMBER)
        effects.shake(min(0.6, event.damage / 500))
        self._debris.shards(point, 2, 4)
        self._say(who, f"{term(event.part)} {event.damage}", theme.AMBER, 17)
        if not event.hp:
            effects.explosion(point, 0.6)
            if event.part not in ("torso", "hull"):
                self._throw_off(who, event.part, 2.6)
        yield LANDS

        def fade(share: float) -> None:
            shown.struck[who] = (1 - share) * (0.8 if effects.flashes else 0.2)

        yield Beat(0.22, fade)

    def _destroyed(self, who: str) -> Animation:
        shown, effects, chest = self._shown, self._effects, self._shown.chest(who)
        effects.sound("destroyed")
        for index, offset in enumerate(((-0.3, 0.2), (0.3, -0.25), (0, 0.3))):
            effects.explosion(chest + offset, 0.55, index * 0.12)
        yield Beat(0.4)
        effects.explosion(chest, 1.6)
        effects.shake(1)
        self._debris.shards(chest, 14, 7)
        unit = shown.state.units[who]
        shown.aims[who] = unit.cell + shown.facing(who)
        yield from self._travel(who, (Place(unit.cell, shown.setup.lane.ground[unit.cell]),), 0.3)
        if (look := shown.appearance(who)).picture:
            for name in own_machines.BLOWN_OFF:
                if name not in look.lost:
                    self._throw_off(who, name, 3.2)
        yield LANDS
        yield Beat(0.4)
