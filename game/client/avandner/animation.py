"""Each Avandner event, played out on the dial. What is displayed changes when the blow lands."""

from math import pi, sin

from pygame import Vector2

from game.client import theme
from game.client.avandner.board import frame_image, waypoints
from game.client.avandner.cells import HAZARD
from game.client.avandner.dial import bearing_of, towards
from game.client.avandner.display_state import SET, DisplayState
from game.client.battle import shots
from game.client.battle.banners import banner
from game.client.battle.dice import DiceRoll, DieFace
from game.client.battle.effects import FIRE, Camera, Effects, Trajectory, along
from game.client.battle.timeline import LANDS, Animation, Beat, ease
from game.engine.events import Event
from game.engine.language import _
from game.rulesets.avandner import events as happened
from game.rulesets.avandner.board import CENTRE, Cell
from game.rulesets.avandner.jig_thrust import can_thrust
from game.rulesets.avandner.level import Trigger, Weapon
from game.rulesets.avandner.log import name_of
from game.rulesets.avandner.state import ENEMY
from game.rulesets.avandner.story_triggers import goal_text

_PARTS_OF_A_BLOW = (
    happened.Checked
    | happened.MicrosphereSpent
    | happened.Damaged
    | happened.FoeDamaged
    | happened.Destroyed
    | happened.PartBroken
    | happened.EscortDestroyed
)


def shot_kind(weapon: Weapon) -> str:
    """The class of shot to show. Avandner's weapons have none, so their numbers choose it."""
    if weapon.range == 0:
        return "blade"
    if weapon.target >= 9:
        return "missile"
    if weapon.shots >= 6:
        return "rocket" if weapon.target <= 3 else "shotgun" if weapon.target > 6 else "machine-gun"
    if weapon.multiplier >= 12:
        return "railgun" if weapon.shots != 3 else "cannon"
    return "rifle" if weapon.energy else "handgun"


class Animator:
    def __init__(self, shown: DisplayState, effects: Effects, camera: Camera) -> None:
        self.shown, self.effects, self.camera = shown, effects, camera
        self._swept = False
        self._aimed = self._target = ENEMY
        """The foe of the Attack that is about to be declared, and of the one under way."""

    def play(self, event: Event) -> Animation:
        shown, effects = self.shown, self.effects
        shown.close_up.wanted &= isinstance(event, _PARTS_OF_A_BLOW)
        match event:
            case happened.RoundBegan():
                shown.actor = SET
                shown.end_doctrine()
                yield LANDS
                yield Beat(0.25 if event.round > 1 else 0)
            case happened.TurnBegan():
                shown.actor = event.who
                shown.end_doctrine()
                effects.sound("turn")
                effects.ring(shown.position(event.who), 1.1, 0.4, shown.colours[event.who])
            case happened.Placed():
                yield LANDS
                shown.arrive(event.who, event.cell)
                effects.sound("land")
                effects.ring(shown.position(event.who), 0.2, 0.9, shown.colours[event.who])
            case happened.Landed():
                yield from self._fly(event.who, (event.cell,), "land")
            case happened.Boosted() | happened.Thrusted():
                sound = "boost" if isinstance(event, happened.Boosted) else "thrust"
                yield from self._fly(event.who, event.path, sound)
            case happened.Aimed():
                self._aimed = event.foe
                effects.sound("lock")
                effects.ring(shown.position(event.foe), 1.0, 0.3, shown.colours[event.who])
            case happened.Attacked():
                shown.checks, self._target, self._aimed = [], self._aimed, ENEMY
            case happened.Checked():
                yield from self._check(event)
            case happened.Damaged():
                yield from self._damage(event.who, event.damage)
            case happened.FoeDamaged():
                yield from self._damage(event.foe, event.damage)
            case happened.Destroyed():
                yield from self._destroy(event.who)
            case happened.DoctrineBegan():
                yield from self._begin_doctrine(event)
            case happened.AreaDeclared():
                shown.area, shown.targets, self._swept = frozenset(event.cells), (), False
                yield Beat(0.2)
                if not event.victims:
                    yield from self._sweep()
            case happened.TargetsDeclared():
                shown.area, shown.targets = frozenset(), event.victims
                effects.sound("lock")
                yield Beat(0.4)
            case happened.Escaped():
                yield from self._sweep()
                yield from self._say(event.who, _("Clear"), theme.GOOD, "miss")
            case happened.Shifted():
                yield from self._shift(event)
            case happened.SphereSet():
                yield from self._restore_sphere(event)
            case _:
                yield from self._set_piece(event)

    def _set_piece(self, event: Event) -> Animation:
        """Plays the events of parts, escorts, hazards and the story."""
        shown, effects = self.shown, self.effects
        match event:
            case happened.PartBroken() | happened.EscortDestroyed():
                yield from self._destroy_foe(event.foe)
            case happened.Silenced():
                doctrine, owner = shown.setup.doctrines[event.doctrine], shown.setup.owner
                if owner[doctrine.id] == ENEMY and not isinstance(doctrine, Trigger):
                    shown.coming = shown.coming[1:]
                shown.end_doctrine()
                effects.sparks(shown.position(event.foe), 10, 0.6, theme.MUTED)
                yield from self._say(owner[doctrine.id], _("Silenced"), theme.GOOD, "stall", 0.6)
            case happened.EscortTurnBegan():
                shown.actor = event.foe
                shown.end_doctrine()
                shown.escorts_next.pop(event.foe, None)
                effects.ring(shown.position(event.foe), 1.1, 0.4, theme.ENEMY)
            case happened.EscortArrived():
                yield from self._bring_in(event)
            case happened.EscortWithdrew():
                where = shown.position(event.foe)
                yield from self._travel({event.foe: along([where, where * 3])}, 0.45, "boost")
                del shown.flying[event.foe]
            case happened.Healed():
                effects.ring(shown.position(event.foe), 1.2, 0.2, theme.GOOD)
                yield from self._say(event.foe, f"+{event.gained}", theme.GOOD, "recover", 0.45)
            case happened.HazardLaid() | happened.HazardCleared():
                yield from self._hazard(event.cells, isinstance(event, happened.HazardLaid))
            case happened.HazardStruck():
                effects.sparks(shown.position(event.who), 16, 0.8, HAZARD)
                yield from self._say(event.who, _("Hazard"), HAZARD, "drain")
            case happened.Drawn():
                yield from self._draw_target(event.who)
            case happened.LookChanged():
                yield from self._change_look()
            case happened.GoalChanged():
                yield LANDS
                effects.sound("prompt")
                goal = goal_text(shown.setup.level, event.survive)
                yield from banner(effects, _("New goal"), theme.AMBER, goal, 1.6)
            case _:
                yield from self._announce(event)

    def _destroy_foe(self, foe: str) -> Animation:
        where, part = self.shown.position(foe), foe not in self.shown.setup.escorts
        self.effects.sound("break" if part else "destroyed")
        self.effects.shake(0.8)
        self.effects.explosion(where, 0.9)
        self.effects.sparks(where, 18, 1.3, theme.AMBER)
        yield Beat(0.25)
        name, detail = self.shown.setup.foe_name(foe), _("Broken") if part else _("Destroyed")
        yield from banner(self.effects, name, theme.PLAYER, detail, 0.9)

    def _bring_in(self, event: happened.EscortArrived) -> Animation:
        where = self.shown.place_in(event.foe, event.cell)
        self.shown.flying[event.foe] = (where * 3, Vector2())
        yield LANDS
        yield from self._travel({event.foe: along([where * 3, where])}, 0.5, "boost")
        del self.shown.flying[event.foe]
        self.effects.sound("land")
        self.effects.ring(where, 0.2, 1.0, theme.ENEMY)

    def _hazard(self, cells: tuple[Cell, ...], laid: bool) -> Animation:
        self.effects.sound("grenade" if laid else "purge")
        for cell in cells:
            middle = self.shown.dial.middle(cell)
            self.effects.ring(middle, *((0.1, 0.6) if laid else (0.6, 0.1)), HAZARD)
        yield Beat(0.2)
        yield LANDS
        yield Beat(0.3 * laid)

    def _draw_target(self, drawn: str) -> Animation:
        """The reticle goes round the survivors, and stops on the one that the die picked."""
        shown = self.shown
        for who in (*shown.state.survivors() * 2, drawn):
            shown.targets = (who,)
            self.effects.sound("hover")
            yield Beat(0.09)
        yield from self._say(drawn, _("Random target"), theme.ENEMY, "lock")

    def _change_look(self) -> Animation:
        shown, peak = self.shown, 1.0 if self.effects.flashes else 0.4

        def heat(share: float) -> None:
            shown.boss.heat = peak * share

        self.effects.sound("phase")
        yield Beat(0.6, heat)
        yield LANDS
        shown.update_boss()
        self.effects.shake(1.0)
        self.effects.ring(Vector2(), 1.0, 4.2, theme.WHITE)
        self.effects.sparks(Vector2(), 30, 2.4, FIRE)
        yield Beat(0.7, lambda share: heat(1 - share))

    def _announce(self, event: Event) -> Animation:
        """Says in a word the events that only change a number or a flag."""
        match event:
            case happened.Recovered():
                words = _("{amount:+} energy").format(amount=event.gained)
                yield from self._say(event.who, words, theme.AMBER, "recover", 0.12)
            case happened.Drained():
                words = _("{amount:+} energy").format(amount=-event.lost)
                yield from self._say(event.who, words, theme.ENEMY, "drain")
            case happened.Held():
                held = self.shown.state.characters[event.who]
                if not can_thrust(held.energy, held.stalled, self.shown.setup.rules.thrust_cost):
                    yield from self._say(event.who, _("Cannot dodge"), theme.AMBER, "stall", 0.6)
            case happened.Stalled():
                yield from self._say(event.who, _("Stall"), theme.AMBER, "stall")
            case happened.StallEnded():
                yield from self._say(event.who, _("Engine restarts"), theme.GOOD, "recover")
            case happened.MicrosphereSpent():
                self.effects.ring(self.shown.position(event.who), 1.0, 0.1, theme.GOOD)
                yield from self._say(event.who, _("Microsphere"), theme.GOOD, "microsphere")
            case happened.BarrierChanged():
                if event.reduction:
                    yield from self._say(ENEMY, _("Barrier"), theme.AMBER, "barrier")
            case happened.LoopSwitched():
                name = self.shown.setup.loops[event.loop].label
                yield LANDS
                yield from self._new_phase(name, _("The enemy changes its doctrines"))

    def _new_phase(self, title: str, detail: str) -> Animation:
        self.effects.sound("phase")
        self.effects.shake(0.8)
        for index in range(3):
            self.effects.ring(Vector2(), 1.0, 4.2, theme.ENEMY, index * 0.15)
        yield from banner(self.effects, title, theme.ENEMY, detail, 1.4)

    def _look_at(self, who: str, other: str = ENEMY) -> None:
        """Has the camera go in on both ends of a blow, unless it is in already."""
        if not self.shown.close_up.wanted:
            self.shown.close_up.look_at(
                self.shown.position(other).lerp(self.shown.position(who), 0.55)
            )

    def _muzzles(self, target: Vector2) -> list[Vector2]:
        """Where the shots of the foe that is acting start."""
        shown = self.shown
        if shown.actor in shown.setup.escorts:
            return [
                shown.position(shown.actor)
                + towards(bearing_of(target - shown.position(shown.actor)), 0.3)
            ]
        return shown.boss.muzzles(target)

    def _say(
        self, who: str, words: str, colour: theme.Colour, sound: str, seconds: float = 0.3
    ) -> Animation:
        yield LANDS
        self.effects.sound(sound)
        self.effects.words(self.shown.position(who) - (0, 0.45), words[:40], colour)
        yield Beat(seconds)

    def _fly(self, who: str, path: tuple[Cell, ...], sound: str) -> Animation:
        points = waypoints(self.shown, who, path)
        yield from self._travel({who: along(points)}, 0.26 + 0.08 * len(path), sound)
        self.shown.arrive(who, path[-1])
        if path[-1] == CENTRE:
            self.shown.bearings[who] = bearing_of(points[-1])

    def _travel(self, trajectories: dict[str, Trajectory], seconds: float, sound: str) -> Animation:
        shown = self.shown
        self.effects.sound(sound)
        for who, trajectory in trajectories.items():

            def eased(share: float, trajectory: Trajectory = trajectory) -> Vector2:
                return trajectory(ease(share))

            self.effects.trail(eased, seconds, shown.colour_of(who))
            image = frame_image(shown, who, self.camera.unit)
            for share in (0, 0.35, 0.55):
                self.effects.afterimage(image, eased(share), shown.colour_of(who), share * seconds)

        def show(share: float) -> None:
            for who, trajectory in trajectories.items():
                done = ease(share)
                heading = trajectory(min(1, done + 0.02)) - trajectory(max(0, done - 0.02))
                thrust = heading.normalize() * sin(pi * share) if heading else heading
                shown.flying[who] = (trajectory(done), thrust)

        yield Beat(seconds, show)

    def _check(self, event: happened.Checked) -> Animation:
        shown, effects = self.shown, self.effects
        rolled = DiceRoll([DieFace(*die) for die in zip(event.dice, event.marks, strict=True)])
        shown.checks = [*(shown.checks[-1:] if event.who != ENEMY else []), (event, rolled)]
        if event.who != ENEMY or not shown.area:
            shown.close_up.wanted = False
            if event.who == ENEMY:
                self._look_at(event.victim, shown.setup.owner[event.source])
            else:
                self._look_at(event.who, self._target)
        yield from rolled.animate(effects)
        victim = shown.position(event.victim)
        if event.who != ENEMY:
            weapon = shown.setup.options[event.who].attacks[event.source,].weapons[0]
            start, foe = shown.position(event.who), shown.position(self._target)
            radius = 0.45 if self._target == ENEMY else 0.1
            back = bearing_of(start - foe)
            aim = foe + (
                towards(back, radius) if event.hits else towards(back + 100, radius + 0.95)
            )
            yield Beat(shots.fire(effects, shot_kind(weapon), start, aim, shown.colours[event.who]))
            if event.hits:
                effects.sparks(aim, 4 + 2 * min(8, event.hits), 0.9, theme.AMBER)
        elif shown.area:
            yield from self._sweep()
        else:
            muzzles = self._muzzles(victim)[:2]
            yield Beat(max(shots.fire(effects, "rifle", m, victim, theme.ENEMY) for m in muzzles))

    def _sweep(self) -> Animation:
        """Shows the fire going round the dial, once for each area attack."""
        if self._swept:
            return
        self._swept, seconds, shown = True, 0.85, self.shown
        self.effects.sound("sweep")
        self.effects.shake(0.35)
        for cell in sorted(shown.area):
            middle = shown.dial.middle(cell)
            delay = bearing_of(middle) / 490 * seconds
            self.effects.sparks(middle, 7, 0.7, FIRE, delay)
            self.effects.flash(self._muzzles(middle)[0], 0.35, theme.AMBER, delay)

        def show(share: float) -> None:
            shown.sweep = 490 * share if share < 1 else None

        yield Beat(seconds, show)

    def _damage(self, who: str, damage: int) -> Animation:
        shown, effects = self.shown, self.effects
        where = shown.position(who)
        if damage:
            self._look_at(who)
        yield LANDS
        if not damage:
            yield from self._say(who, _("No damage"), theme.MUTED, "miss")
            return
        effects.sound("hit")
        effects.explosion(where, min(1.0, 0.4 + damage / 110))
        effects.shake(min(1.0, damage / 60))
        colour = theme.ENEMY if who in shown.setup.party else theme.WHITE
        effects.words(where - (0, 0.45), f"-{damage}", colour, 30)

        def cool(share: float) -> None:
            heat = 0.7 * (1 - share) ** 2 * effects.flashes
            if who == ENEMY:
                shown.boss.heat = heat * 0.6
            else:
                shown.struck[who] = heat

        yield Beat(0.45, cool)

    def _destroy(self, who: str) -> Animation:
        where, effects = self.shown.position(who), self.effects
        self._look_at(who)
        effects.sound("destroyed")
        effects.shake(1.2)
        for index in range(5 if who == ENEMY else 1):
            effects.explosion(where + towards(index * 140, 0.75 * bool(index)), 1.1, index * 0.14)
        yield Beat(0.3)
        if who == ENEMY:
            self.shown.boss.wrecked = True
        effects.sound("kill")
        colour = theme.PLAYER if who == ENEMY else theme.ENEMY
        name = name_of(self.shown.setup, who)
        yield from banner(effects, name, colour, _("Destroyed"), 1.5 if who == ENEMY else 1.1)

    def _begin_doctrine(self, event: happened.DoctrineBegan) -> Animation:
        shown = self.shown
        shown.end_doctrine()
        shown.doctrine = shown.setup.doctrines[event.doctrine]
        shown.actor = shown.setup.owner[event.doctrine]
        if event.trigger:
            self.effects.sound("alarm")
            self.effects.ring(Vector2(), 1.0, 4.0, theme.AMBER)
            title = shown.doctrine.label
            yield from banner(self.effects, title, theme.AMBER, _("Trigger doctrine"))
        else:
            shown.coming = shown.coming[shown.actor == ENEMY :]
            yield Beat(0.2)

    def _shift(self, event: happened.Shifted) -> Animation:
        shown, trajectories = self.shown, dict[str, Trajectory]()
        shown.area, shown.targets = frozenset(), ()
        turn = shown.dial.bearing(event.clockwise)
        for who, cell in zip(event.characters, event.cells, strict=True):
            start = shown.position(who)
            arc = [start.rotate(turn * step / 8) for step in range(8)] if turn else [start]
            trajectories[who] = along([*arc, shown.dial.middle(cell)])
        self.effects.shake(0.9)
        if turn:
            self._whirl(1 if turn > 0 else -1)
        else:
            radii = (1.0, 4.0) if event.how == "push-out" else (4.0, 1.0)
            self.effects.ring(Vector2(), *radii, theme.ENEMY)
        travel = next(
            self._travel(trajectories, 1.1 if turn else 0.5, "grind" if turn else "barrier")
        )

        def show(share: float) -> None:
            shown.boss.spin = (turn and turn / abs(turn)) * 720 * ease(share)
            if travel.show:
                travel.show(share)

        yield Beat(travel.seconds, show)
        for who, cell in zip(event.characters, event.cells, strict=True):
            shown.arrive(who, cell)

    def _whirl(self, way: int) -> None:
        for start in (0, 120, 240):

            def rim(share: float, start: float = start) -> Vector2:
                return towards(start + way * 400 * share, 1.45 + 0.5 * share)

            self.effects.trail(rim, 0.9, FIRE, 0.09)
            self.effects.sparks(rim(0.4), 12, 1.2, FIRE, 0.35)

    def _restore_sphere(self, event: happened.SphereSet) -> Animation:
        boss, effects = self.shown.boss, self.effects
        peak = (1.0 if event.revived else 0.4) * (1 if effects.flashes else 0.5)

        def heat(share: float) -> None:
            boss.heat = peak * share

        effects.sound("reboot")
        for index in range(3):
            effects.ring(Vector2(), 3.2, 0.5, theme.WHITE, index * 0.2)
        yield Beat(0.8, heat)
        yield LANDS
        boss.wrecked = False
        effects.shake(1.0)
        effects.ring(Vector2(), 1.0, 4.2, theme.WHITE)
        yield Beat(0.4 if event.revived else 0.8, lambda share: heat(1 - share))
        if event.revived:
            yield from self._new_phase(name_of(self.shown.setup, ENEMY), _("It rises again"))
