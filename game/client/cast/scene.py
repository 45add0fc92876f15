"""The CAST battle screen: its layout, and how it shows the battle."""

from functools import partial
from math import inf

import pygame

from game.client import theme
from game.client.battle import talk_box
from game.client.battle.finisher import Finisher
from game.client.battle.scene import BOARD, BattleScene
from game.client.battle.strip import Phase
from game.client.battle.timeline import Animation
from game.client.cast import previews
from game.client.cast.animation import Animator
from game.client.cast.board import LaneBoard
from game.client.cast.camera_controls import CameraControls
from game.client.cast.cards import roster, unit_card
from game.client.cast.commands import commands
from game.client.cast.cut_in import standing_picture
from game.client.cast.debris import Debris
from game.client.cast.decision import PROMPTS, CastDecision
from game.client.cast.display_state import DisplayState
from game.client.cast.glossary import TERMS
from game.client.cast.goal_panel import goal_rows
from game.client.cast.lessons import LESSONS
from game.client.cast.marks import marks_for
from game.client.cast.options import Declaration, Options
from game.client.cast.rolls import dice_panel
from game.client.cast.sheet import UnitSheet
from game.client.cast.shot_marks import shot_marks
from game.client.cast.spots import LaneSpots
from game.client.cast.tiles import TiledLandscape
from game.client.cast.view import RULER
from game.client.music import Cue
from game.client.ui.canvas import Canvas
from game.client.ui.widget import Column, Panel, Row, Stage, Widget, spacer
from game.engine.events import Action, BattleEnded, Event, Side
from game.engine.language import _
from game.engine.story.events import Said
from game.engine.story.reports import GoalReport
from game.engine.story.story import music_of
from game.rulesets.cast import events as happened
from game.rulesets.cast.actions import ChoosePart
from game.rulesets.cast.battle import CastBattle
from game.rulesets.cast.goal_reports import goals
from game.rulesets.cast.names import term, unit_name
from game.rulesets.cast.routes import Route


class CastScene(BattleScene):
    lessons, prompts, terms = LESSONS, PROMPTS, TERMS
    battle: CastBattle
    shown: DisplayState
    decision: CastDecision
    _board: LaneBoard

    def prepare(self) -> None:
        self.shown = DisplayState(self.battle.level)
        if self.battle.opened:
            self.shown.catch_up(self.battle)
        self.debris = Debris(self.shown.setup.lane, self.effects)
        self._animator = Animator(self.shown, self.effects, self.debris)
        self._landscape = TiledLandscape()
        self._camera = CameraControls(self.shown, self._animator.framing)
        self.decision = CastDecision(self, self.shown, self.battle)
        self.spots = LaneSpots(self.shown)
        # Animations measure machines in the view, so it must be laid out before the first.
        self.control(BOARD)
        self._animator.framing.battle()
        self.shown.view.glide(inf)

    def animate(self, event: Event) -> Animation:
        return self._animator.play(event)

    def settle(self) -> None:
        self.shown.catch_up(self.battle)
        self.decision.begin(self.battle)
        self._animator.framing.stop(self.battle)

    def standing_answer(self, order: str) -> Action | None:
        return Options(self.battle).standing_answer(order)

    def inspect(self, who: str) -> None:
        self.app.push(UnitSheet(self.app, self.shown, who))

    def figures(self) -> list[tuple[str, str]]:
        setup, state = self.battle.setup, self.battle.state
        own = setup.sides["enemy" if self.latest.sides == ("enemy",) else "player"]
        hits = [e for e in self.seen if isinstance(e, happened.Damaged | happened.ShieldHit)]
        standing = sum(state.units[who].status not in ("waiting", "destroyed") for who in own)
        return [
            (_("Turns"), str(self.battle.round)),
            (_("Damage dealt"), str(sum(each.damage for each in hits if each.who not in own))),
            (_("Damage taken"), str(sum(each.damage for each in hits if each.who in own))),
            (_("Still standing"), f"{standing} / {len(own)}"),
        ]

    def bonus_goals(self) -> list[GoalReport]:
        return goals(self.battle.setup, self.battle.state)[1:]

    def finishers(self, side: Side) -> list[Finisher]:
        shown = self.shown
        return [
            Finisher(
                unit_name(shown.setup, who),
                partial(standing_picture, shown.appearance(who), 1),
                shown.state.units[who].status != "destroyed",
            )
            for who in shown.setup.sides[side]
            if shown.state.units[who].status != "waiting"
        ]

    def music(self) -> Cue:
        """The danger rises with the damage to the players' side, and a little with the enemy's."""
        kits, units = self.shown.setup.kits, self.shown.state.units

        def lost(side: Side) -> float:
            own = self.shown.setup.sides[side]
            left = sum(sum(units[u].hp.values()) for u in own if units[u].status != "destroyed")
            return 1 - left / sum(sum(kits[who].hp.values()) for who in own)

        piece = "battle-2" if self.battle.level.backdrop in ("snow", "harbour") else "battle"
        piece = music_of(self.shown.setup.level, self.shown.state) or piece
        return Cue(piece, min(1, 2.5 * lost("player") + 0.5 * lost("enemy")))

    def colour_of(self, event: Event) -> theme.Colour:
        match event:
            case happened.Damaged() | happened.PartLost() | happened.Destroyed():
                return theme.PLAYER if self.shown.colour(event.who) == theme.ENEMY else theme.ENEMY
            case happened.TurnBegan() | happened.GoalChanged() | BattleEnded():
                return theme.AMBER
            case happened.RoundBegan() | happened.DiceBattle() | happened.HitChecked():
                return theme.TEXT
            case Said():
                return theme.WHITE
            case happened.ActionBegan():
                return theme.FAINT
        return theme.MUTED

    def advance_effects(self, seconds: float) -> None:
        super().advance_effects(seconds)
        self.debris.update(seconds)
        self.shown.view.glide(seconds)

    def moving(self) -> bool:
        survey = self._board.marks.survey
        filling_in = survey is not None and not survey.done
        return super().moving() or bool(self.debris.pieces) or self.shown.view.gliding or filling_in

    def come_to_rest(self) -> None:
        """Ends the camera's glide and grades every place at once, for a still picture."""
        self.shown.view.glide(inf)
        if self.root and self._board.marks.survey:
            self._board.marks.survey.work()

    def clear_effects(self) -> None:
        super().clear_effects()
        self.debris.clear()

    def command(self, name: str) -> None:
        cursor = self.decision.cursor
        if self._camera.command(name, cursor.place if cursor else None):
            return
        if name == "unit" and self.deciding:
            self.decision.point_at_next_unit()
        elif name == "inspect":
            pointed = self.decision.pointed_unit() if self.stop else ""
            self.inspect(pointed or self.shown.actor or self.shown.on_card["player"])
        else:
            super().command(name)

    def _preview(self, route: Route | None, aim: Declaration | None) -> Widget:
        decision = self.decision
        if self.stop in PROMPTS:
            return previews.reaction(decision.options, decision.pointed_answer())
        if aim:
            return previews.declaration(decision.options, aim)
        if self.stop == "action":
            why_not = None if route else decision.why_not_fire()
            marks = shot_marks(decision.options.survey(decision.boosting)) if route else {}
            starred = route is not None and marks.get(route.end) == "destroys"
            return previews.position(decision.options, route, why_not, starred)
        if self.stop == "select":
            words = _("Units act in any order. Attacks are resolved once all have acted.")
            return previews.advice(_("Forecast"), words)
        return roster(self.shown, "enemy")

    def _top(self, route: Route | None, aim: Declaration | None) -> Widget:
        shown, on_card = self.shown, dict(self.shown.on_card)
        pointed = self.decision.pointed_unit() if self.stop else ""
        for who in filter(None, (getattr(aim, "target", ""), pointed)):
            on_card[shown.setup.kits[who].side] = who
        answer = self.decision.pointed_answer() if self.stop == "part" else None
        part = answer.part if isinstance(answer, ChoosePart) else None

        def card(side: Side) -> Widget:
            who = on_card[side]
            spending = route.cost if route and who == self.decision.options.who else 0
            facts = who, spending, part if part and who == self.battle.step.target else None
            opens = partial(self.inspect, who), self.hotkey("inspect").cap
            return self.kept(side, lambda: unit_card(shown, *facts, *opens), facts)

        dice = [dice_panel(shown.setup, *shown.rolled)] if shown.rolled else []
        instruction = self.role.instruction(self.decision.instruction(), 2)
        why = [Panel([each], pad=(8, 2), grow=1) for each in self.role.hint_reason(3)]
        middle = Column([instruction, *why] if why else [instruction, spacer(), *dice], 0, grow=1)
        return Row([card("player"), middle, card("enemy")], gap=8, pad=(8, 4), height=110)

    def _under_board(self, route: Route | None, aim: Declaration | None) -> list[Widget]:
        """The widgets under the board, beside the log."""
        if panel := self.role.panel():
            return [panel]
        buttons = self.kept("commands", partial(commands, self.decision), self.decision.aim())
        return [buttons, self._preview(route, aim)]

    def build(self) -> Widget:
        shown, route = self.shown, self.decision.route()
        aim = None if route else self.decision.aim()
        board = self._board = LaneBoard(
            shown,
            marks_for(self.decision, route, aim),
            self.effects,
            self.debris,
            self._camera,
            self._landscape,
            lambda: self.clock,
            self.decision.move_cursor,
            self.decision.choose_pointed,
            key=BOARD,
            grow=1,
        )
        self._beside_log = self._under_board(route, aim)
        bottom = [
            *self._beside_log,
            self.kept(
                "log", lambda: Panel([*goal_rows(shown), self.log()], gap=2, pad=(10, 6), grow=0.62)
            ),
        ]
        guide = [Column([each], pad=(200, 0)) for each in self.role.guide_panel()]
        rows = [self.strip(self._phases()), self._top(route, aim), *guide, board]
        return Stage([*rows, Row(bottom, gap=6, pad=(8, 6), height=192)], gap=0, behind=board)

    def held_talk_rect(self, box: Widget) -> pygame.Rect:
        """In play the talk box covers the commands, which have nothing to offer meanwhile."""
        if not self.role.input_skips:
            return super().held_talk_rect(box)
        first, *others = (each.rect for each in self._beside_log)
        return talk_box.filling(self.app.canvas, box, first.unionall(others))

    def place_tooltip(self, tip: Panel, subject: pygame.Rect) -> None:
        """Keeps a tooltip off the forecast, which is read together with the buttons."""
        super().place_tooltip(tip, subject)
        if subject.top >= (floor := self.shown.view.rect.bottom):
            canvas = self.app.canvas
            above = tip.rect.move_to(bottomleft=(subject.left, floor - canvas.px(RULER + 4)))
            tip.place(canvas, above.clamp(canvas.rect))

    def draw_behind(self, canvas: Canvas) -> None:
        self._board.draw_behind(canvas)

    def _phases(self) -> list[Phase]:
        state = self.shown.state
        colour = theme.side_colour(state.side)
        phases = ("recovery", "actions", "combat")
        return [
            Phase(term(state.side), colour, True),
            *(Phase(term(each), theme.AMBER, each == state.phase) for each in phases),
        ]
