"""The CAST battle screen: turns clicks and keys into the stop's legal actions."""

from collections.abc import Mapping, Sequence

import pygame

from game.client import theme
from game.client.battle.hint import Hint
from game.client.battle.scene import BOARD, BattleScene
from game.client.battle.strip import Phase
from game.client.battle.timeline import Animation
from game.client.cast import previews
from game.client.cast.animation import Animator
from game.client.cast.board import LaneBoard
from game.client.cast.cards import roster, unit_card
from game.client.cast.commands import answer_key, arms, commands
from game.client.cast.cursor import Cursor, on_unit
from game.client.cast.debris import Debris
from game.client.cast.display_state import DisplayState
from game.client.cast.glossary import TERMS
from game.client.cast.hints import destination, hint_for
from game.client.cast.landscape import Landscape
from game.client.cast.lessons import LESSONS
from game.client.cast.marks import Marks, marks_for
from game.client.cast.orders import Declaration, Mode, Orders, mode_of
from game.client.cast.rolls import dice_panel
from game.client.cast.ruler import Ruler, firing_ruler, landing_ruler
from game.client.cast.view import RULER
from game.client.ui.canvas import Canvas
from game.client.ui.label import Label
from game.client.ui.scroll import Position
from game.client.ui.widget import Column, Panel, Row, Stage, Widget, spacer
from game.engine.events import Action, BattleEnded, Event, Side
from game.engine.language import _
from game.rulesets.cast import events as happened
from game.rulesets.cast import forecast
from game.rulesets.cast.actions import ChoosePart, Select
from game.rulesets.cast.battle import CastBattle
from game.rulesets.cast.level import Arm
from game.rulesets.cast.names import goal_text, term, unit_name
from game.rulesets.cast.routes import Route

_PROMPTS = {"strike": "boost-dodge", "part": "part", "counter": "counter"}


class CastScene(BattleScene):
    lessons = LESSONS
    shown: DisplayState

    def prepare(self) -> None:
        self.shown = DisplayState(self.battle.level)
        self.shown.catch_up(self.battle)
        self.debris = Debris(self.shown.setup.lane, self.effects)
        self._animator = Animator(self.shown, self.effects, self.debris)
        self._landscape = Landscape()
        self.orders = Orders(self.battle)
        self.cursor: Cursor | None = None
        self.slot: Arm | None = None
        """The weapon that the player has picked. With none, the most promising is used."""
        self._mode: Mode | None = None
        self._attended: str | None = None
        self.boosting = self.purging = False
        self.choices_position = Position()
        # Animations measure machines in the view, so it must be laid out before the first.
        self.shown.view.look_at(self.battle.state.units[self.shown.carded["player"]].cell)
        self.control(BOARD)

    @property
    def battle(self) -> CastBattle:
        assert isinstance(self.latest.view, CastBattle)
        return self.latest.view

    def animate(self, event: Event) -> Animation:
        return self._animator.play(event)

    def settle(self) -> None:
        battle, before = self.battle, self.orders.who
        self.shown.catch_up(battle)
        self.orders = orders = Orders(battle)
        self.purging, self._mode, self._attended, self.focus = False, None, None, BOARD
        self.choices_position.offset = 0
        if self.stop == "zone":
            self.slot = battle.step.slot
        elif orders.who != before or not orders.modes(self.slot):
            self.slot = None
        if self.stop in _PROMPTS:
            self.shown.involve(*filter(None, (battle.step.who, battle.step.target)))
            self.focus, self.cursor = answer_key(next(iter(orders.answers))), None
            self.app.audio.play("prompt")
        elif self.stop:
            who = orders.who or orders.selectable[0]
            self.shown.view.reveal(battle.state.units[who].cell)
            if self.stop != "zone":
                here = on_unit(self.shown, who)._replace(unit="" if orders.who else who)
                self.cursor = here if self.app.by_keyboard else None

    def prompt(self) -> str | None:
        return _PROMPTS.get(self.battle.step.kind)

    def advise(self, actions: Sequence[Action]) -> Hint:
        hint = hint_for(self.battle, actions)
        first = hint.actions[0]
        if isinstance(first, Select):
            self.cursor = on_unit(self.shown, first.who)
        elif place := destination(self.battle, hint.actions):
            self.cursor, self.slot = Cursor(place), None
        elif self.stop in _PROMPTS:
            self.focus = self._attended = answer_key(first)
        return hint

    def glossary(self) -> Mapping[str, str]:
        return {_(name): _(meaning) for name, meaning in TERMS.items()}

    def figures(self) -> list[tuple[str, str]]:
        setup, state = self.battle.setup, self.battle.state
        own = setup.sides["enemy" if self.latest.sides == ("enemy",) else "player"]
        hits = [e for e in self.seen if isinstance(e, happened.Damaged | happened.ShieldHit)]
        return [
            (_("Turns"), str(self.battle.round)),
            (_("Damage dealt"), str(sum(each.damage for each in hits if each.who not in own))),
            (_("Damage taken"), str(sum(each.damage for each in hits if each.who in own))),
            (_("Still standing"), f"{len(state.active(own))} / {len(own)}"),
        ]

    def colour_of(self, event: Event) -> theme.Colour:
        match event:
            case happened.Damaged() | happened.PartLost() | happened.Destroyed():
                return theme.ENEMY if self.shown.colour(event.who) == theme.PLAYER else theme.PLAYER
            case happened.TurnBegan() | BattleEnded():
                return theme.AMBER
            case happened.RoundBegan() | happened.DiceBattle() | happened.HitChecked():
                return theme.TEXT
            case happened.ActionBegan():
                return theme.FAINT
        return theme.MUTED

    def advance_effects(self, seconds: float) -> None:
        super().advance_effects(seconds)
        self.debris.update(seconds)
        self.shown.view.glide(seconds)

    def moving(self) -> bool:
        return super().moving() or bool(self.debris.pieces) or self.shown.view.gliding

    def clear_effects(self) -> None:
        super().clear_effects()
        self.debris.clear()

    def _foe(self) -> str:
        """The enemy of the acting unit that is pointed at."""
        unit = self.cursor.unit if self.cursor else ""
        return unit if unit in self.shown.setup.foes.get(self.orders.who, ()) else ""

    def _slot_in_view(self) -> Arm | None:
        """The weapon whose button is pointed at, or else the picked one."""
        attended = (each for each in arms(self) if self._attended == f"weapon-{each}")
        return next(attended, self.slot)

    def _aiming_zone(self) -> bool:
        return self.orders.modes(self.slot) == ["zone"]

    def aim(self) -> Declaration | None:
        """What firing would declare."""
        if self.stop not in ("action", "zone"):
            return None
        orders, slot = self.orders, self._slot_in_view()
        if slot and orders.modes(slot) == ["zone"]:
            if self.cursor:
                return orders.zone_at(slot, self.cursor.place.cell)
            return orders.best(slot) or orders.zone_at(slot, self.shown.setup.lane.width // 2)
        return orders.best(slot, self._mode if slot == self.slot else None, self._foe())

    def route(self) -> Route | None:
        """The move that a click would make."""
        if self.stop != "action" or not self.cursor or self._aiming_zone():
            return None
        if self._foe() or self.cursor.unit in self._others_to_act():
            return None
        return self.orders.routes(self.boosting).get(self.cursor.place)

    def modes(self) -> list[Mode]:
        return self.orders.modes(aim.slot if (aim := self.aim()) else self.slot)

    def mode(self) -> Mode:
        aim = self.aim()
        if aim and not (self._mode and aim.slot == self.slot):
            return mode_of(aim)
        return self._mode or "designate"

    def next_mode(self) -> None:
        modes, now = self.modes(), self.mode()
        self.slot = aim.slot if (aim := self.aim()) else self.slot
        self._mode = modes[(modes.index(now) + 1) % len(modes)] if now in modes else modes[0]
        self.refresh()

    def pick(self, slot: Arm) -> None:
        if self.stop == "action":
            self.slot, self._mode = None if slot == self.slot else slot, None
        self.focus, self._attended = BOARD, None
        if self._aiming_zone() and self.app.by_keyboard and not self._foe():
            self._next_unit()
        self.refresh()

    def toggle_boosting(self) -> None:
        self.boosting = not self.boosting
        self.refresh()

    def toggle_purging(self) -> None:
        self.purging = not self.purging
        self.refresh()

    def _others_to_act(self) -> list[str]:
        """Those that could be selected instead: the acting unit has done nothing yet."""
        state = self.battle.state
        if self.stop != "action" or not self.latest.can_undo:
            return []
        if self.entries[-1].action != str(Select(self.orders.who)):
            return []
        friends = state.active(self.shown.setup.sides[state.side])
        return [who for who in friends if who != self.orders.who and not state.units[who].acted]

    def select(self, who: str) -> None:
        if self.stop == "action":
            self.undo()
        self.act(Select(who))

    def _move_cursor(self, cursor: Cursor | None) -> None:
        if cursor != self.cursor:
            self.cursor = cursor
            self.touch_up()

    def _next_unit(self) -> None:
        """Points at the next unit to select, or the next enemy."""
        foes = self.shown.setup.foes.get(self.orders.who, ())
        units = self.orders.selectable or self.shown.state.active(foes)
        if units:
            at = self.cursor.unit if self.cursor else ""
            who = units[(units.index(at) + 1) % len(units) if at in units else 0]
            self.focus, self._attended = BOARD, None
            self.shown.view.reveal(self.shown.state.units[who].cell)
            self._move_cursor(on_unit(self.shown, who))

    def attend(self, key: str | None) -> None:
        self._attended = key
        # The cursor is kept on the way to a button, which may be the one that fires.
        if key != BOARD and not self.app.by_keyboard and not (self._foe() or self._aiming_zone()):
            self.cursor = None
        self.refresh()

    def command(self, name: str) -> None:
        if name == "unit" and self.deciding:
            self._next_unit()
        else:
            super().command(name)

    def _choose_pointed(self) -> None:
        if not self.stop or not self.cursor:
            return
        if self.cursor.unit in (*self.orders.selectable, *self._others_to_act()):
            self.select(self.cursor.unit)
        elif route := self.route():
            self.act(*route.actions)
        elif (self._foe() or self._aiming_zone()) and (aim := self.aim()):
            self.act(aim)
        else:
            self.app.refuse(self._why_not() or self._what_next())

    def _why_not(self) -> str | None:
        """Why the weapon in view cannot attack, or else the one that reaches furthest."""
        if self.stop != "action" or not (self._foe() or self._slot_in_view()):
            return None
        who, weapons = self.orders.who, self.shown.setup.kits[self.orders.who].weapons
        slot = self._slot_in_view() or max(arms(self), key=lambda each: weapons[each].range)
        return forecast.why_not(self.battle, who, slot, self._foe() or None)

    def cancel(self) -> bool:
        if self.purging:
            self.purging = False
        elif self.slot and self.stop == "action":
            self.slot = self._mode = None
        elif self._others_to_act() or (self.stop == "zone" and self.latest.can_undo):
            self.undo()
        elif self.app.by_keyboard and self.focus != BOARD and self.stop not in _PROMPTS:
            self.focus, self._attended = BOARD, None
        else:
            return False
        return True

    def _answer(self) -> Action:
        """The answer to a prompt that is pointed at, or else the first."""
        legal = list(self.orders.answers)
        return next((each for each in legal if answer_key(each) == self._attended), legal[0])

    def _preview(self, route: Route | None, aim: Declaration | None) -> Widget:
        if self.stop in _PROMPTS:
            return previews.reaction(self.orders, self._answer())
        if aim:
            return previews.declaration(self.orders, aim)
        if self.stop == "action":
            return previews.standing(self.orders, route, None if route else self._why_not())
        if self.stop == "select":
            words = _("Units act in any order. Attacks are resolved once all have acted.")
            return previews.advice(_("Forecast"), words)
        return roster(self.shown, "enemy")

    def _marks(self, route: Route | None, aim: Declaration | None) -> Marks:
        if not self.stop:
            return Marks()
        slot = self._slot_in_view() if self.stop in ("action", "zone") else None
        if self.stop == "action" and not slot:
            best = aim or (self.orders.after(route).best() if route else None)
            weapons = self.shown.setup.kits[self.orders.who].weapons
            slot = best.slot if best else max(arms(self), key=lambda each: weapons[each].range)
        marks = marks_for(self.orders, slot, route, aim)
        if slot:
            marks.ruler = self._ruler(slot, route, aim)
        if self.stop == "action" and not self._aiming_zone():
            marks.reach = self.orders.routes(self.boosting)
        marks.cursor = self.cursor
        return marks

    def _ruler(self, slot: Arm, route: Route | None, aim: Declaration | None) -> Ruler:
        if self._aiming_zone():
            return landing_ruler(self.orders, slot)
        there = self.orders.after(route) if route else self.orders
        return firing_ruler(there, slot, self._foe() or getattr(aim, "target", ""))

    def _top(self, route: Route | None, aim: Declaration | None) -> Widget:
        shown, carded = self.shown, dict(self.shown.carded)
        pointed = self.cursor.unit if self.stop and self.cursor else ""
        for who in filter(None, (getattr(aim, "target", ""), pointed)):
            carded[shown.setup.kits[who].side] = who
        answer = self._answer() if self.stop == "part" else None
        part = answer.part if isinstance(answer, ChoosePart) else None

        def card(side: Side) -> Widget:
            who = carded[side]
            spending = route.cost if route and who == self.orders.who else 0
            facts = who, spending, part if part and who == self.battle.step.target else None
            return self.kept(side, lambda: unit_card(shown, *facts), facts)

        dice = [dice_panel(shown.setup, *shown.rolled)] if shown.rolled else []
        middle = Column([self.role.instruction(self._what_next(), 2), spacer(), *dice], 0, grow=1)
        return Row([card("player"), middle, card("enemy")], gap=8, pad=(8, 4), height=110)

    def _console(self, route: Route | None, aim: Declaration | None) -> list[Widget]:
        """What stands under the board, beside the log."""
        if panel := self.role.panel():
            return [panel]
        return [
            self.kept("commands", lambda: Column(commands(self), gap=4, width=480), self.aim()),
            self._preview(route, aim),
        ]

    def build(self) -> Widget:
        shown, route = self.shown, self.route()
        aim = None if route else self.aim()
        board = LaneBoard(
            shown,
            self._marks(route, aim),
            self.effects,
            self.debris,
            lambda: self.clock,
            self._move_cursor,
            self._choose_pointed,
            key=BOARD,
            grow=1,
        )
        goal = Label(goal_text(shown.setup), 12.5, theme.AMBER, True, lines=2)
        bottom = [
            *self._console(route, aim),
            self.kept("log", lambda: Panel([goal, self.log()], gap=2, pad=(10, 6), grow=0.62)),
        ]
        guide = [Column([each], pad=(200, 0)) for each in self.role.guide_panel()]
        rows = [self.strip(self._phases()), self._top(route, aim), *guide, board]
        return Stage([*rows, Row(bottom, gap=6, pad=(8, 6), height=192)], gap=0, behind=board)

    def place_tooltip(self, tip: Panel, subject: pygame.Rect) -> None:
        """Never over the forecast, which is read together with the buttons."""
        super().place_tooltip(tip, subject)
        if subject.top >= (floor := self.shown.view.rect.bottom):
            canvas = self.app.canvas
            above = tip.rect.move_to(bottomleft=(subject.left, floor - canvas.px(RULER + 4)))
            tip.place(canvas, above.clamp(canvas.rect))

    def draw_behind(self, canvas: Canvas) -> None:
        self._landscape.draw(canvas, self.shown.view, self.battle.level.backdrop)

    def _phases(self) -> list[Phase]:
        state = self.shown.state
        colour = theme.side_colour(state.side)
        phases = ("recovery", "actions", "combat")
        return [
            Phase(term(state.side), colour, True),
            *(Phase(term(each), theme.AMBER, each == state.phase) for each in phases),
        ]

    def _what_next(self) -> str:
        form = {
            None: "",
            "select": _("Choose the unit that acts next"),
            "action": _("{who}: move to a lit place, attack an enemy, or end the action"),
            "strike": _("{who} is about to be hit: boost dodge?"),
            "part": _("{who}: choose the part that is struck"),
            "counter": _("{who} won the dice battle and may counter"),
        }.get(self.stop, "")
        if self.stop and self._aiming_zone():
            form = _("{who}: choose the cells for the zone")
        elif self.purging:
            form = _("{who}: choose the hand to purge. Its weapon is gone for good.")
        who = self.orders.who if self.stop else ""
        return form.format(who=who and unit_name(self.shown.setup, who))
