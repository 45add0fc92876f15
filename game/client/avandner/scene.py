"""The Avandner battle screen: its layout, and how it shows the battle."""

from functools import partial

from game.client import theme
from game.client.avandner import orders, panels, unasked
from game.client.avandner.animation import Animator
from game.client.avandner.board import RingBoard
from game.client.avandner.cells import HAZARD
from game.client.avandner.commands import commands
from game.client.avandner.decision import AvandnerDecision
from game.client.avandner.display_state import SET, DisplayState
from game.client.avandner.foe_panels import foe_panel
from game.client.avandner.glossary import TERMS
from game.client.avandner.legend import legend
from game.client.avandner.lessons import LESSONS
from game.client.avandner.looks import machine_picture
from game.client.avandner.marks import Marks, marks_for
from game.client.avandner.sheets import Sheets
from game.client.avandner.spots import RingSpots
from game.client.battle.effects import Camera
from game.client.battle.finisher import Finisher
from game.client.battle.scene import BOARD, BattleScene
from game.client.battle.strip import Phase
from game.client.battle.timeline import Animation
from game.client.music import Cue
from game.client.ui.canvas import Canvas
from game.client.ui.label import Label
from game.client.ui.widget import Column, Panel, Row, Widget
from game.engine.events import Action, BattleEnded, Event, Side
from game.engine.language import _
from game.engine.story.story import music_of
from game.rulesets.avandner import events as happened
from game.rulesets.avandner import forecast
from game.rulesets.avandner.actions import Attack, ToCell
from game.rulesets.avandner.battle import AvandnerBattle
from game.rulesets.avandner.log import name_of
from game.rulesets.avandner.state import ENEMY

_SIDE_WIDTH = 292
_CHOOSING_A_CELL = ("place", "land", "turn", "thrust")


class AvandnerScene(BattleScene):
    lessons, prompts, terms = LESSONS, orders.PROMPTS, TERMS
    battle: AvandnerBattle
    shown: DisplayState
    decision: AvandnerDecision

    def prepare(self) -> None:
        self.shown = DisplayState(self.battle)
        self.camera = Camera()
        self._animator = Animator(self.shown, self.effects, self.camera)
        self.decision = AvandnerDecision(self, self.shown, self.battle)
        self._triggers = forecast.armed_triggers(self.battle)
        self.spots = RingSpots(self.shown, self.camera)
        self._turning = False
        self._order_unasked = (0, "")
        """The last round whose action order a standing order gave, and that standing order."""

    def animate(self, event: Event) -> Animation:
        if not self.latest.agrees:
            # What is to come is a forecast, and only the present rules can make one.
            self.shown.coming, self.shown.escorts_next, self._triggers = [], {}, []
        return self._animator.play(event)

    def settle(self) -> None:
        self.shown.catch_up(self.battle)
        self._triggers = forecast.armed_triggers(self.battle)
        self.decision.begin(self.battle)
        if self.to_move and self.prompt() is (prompt := orders.PROMPTS["order"]):
            round_ = 0 if self.deciding else self.battle.round
            self._order_unasked = round_, prompt.order(self.app.settings)

    def _why_order_unasked(self) -> list[Widget]:
        """A line that stays through the round's first turn."""
        (round_, standing_order), state = self._order_unasked, self.shown.state
        if round_ != state.round or self.stop != "turn" or self.shown.actor != state.survivors()[0]:
            return []
        return [Label(unasked.about_order(standing_order), 12.5, theme.MUTED, align="centre")]

    def describe(self, event: Event) -> str:
        if isinstance(event, happened.Held) and not self._corrected():
            return unasked.about_holding(self.shown.setup, self.seen, event) or super().describe(
                event
            )
        return super().describe(event)

    def _corrected(self) -> bool:
        """Whether the GM has changed anything, after which the log alone cannot tell the energy."""
        return any(each.correction for each in self.entries)

    def can_animate_corrections(self) -> bool:
        return all(each.cell for each in self.shown.state.characters.values())

    def standing_answer(self, order: str) -> Action | None:
        return orders.standing_answer(self.battle, order)

    def inspect(self, who: str) -> None:
        self.app.push(Sheets(self.app, self.shown, who))

    def command(self, name: str) -> None:
        if name == "inspect":
            self.inspect(self.shown.actor if self.shown.actor in self.shown.colours else ENEMY)
        else:
            super().command(name)

    def figures(self) -> list[tuple[str, str]]:
        hits = [each for each in self.seen if isinstance(each, happened.Damaged)]
        dealt = sum(each.damage for each in self.seen if isinstance(each, happened.FoeDamaged))
        dealt += sum(each.damage for each in hits if each.who == ENEMY)
        standing = f"{len(self.battle.state.survivors())} / {len(self.battle.level.party)}"
        return [
            (_("Rounds"), str(self.battle.round)),
            (_("Damage dealt"), str(dealt)),
            (_("Damage taken"), str(sum(each.damage for each in hits if each.who != ENEMY))),
            (_("Still standing"), standing),
        ]

    def finishers(self, side: Side) -> list[Finisher]:
        return [
            Finisher(
                each.label,
                partial(machine_picture, self.battle.level, each, self.shown.colours[who]),
                self.shown.state.characters[who].sphere > 0,
            )
            for who, each in self.shown.setup.party.items()
        ]

    def music(self) -> Cue:
        """The danger rises as the weakest character's sphere falls, and as the boss's does."""
        state, level = self.shown.state, self.battle.level
        weakest = min(state.characters[each.id].sphere / each.frame.sphere for each in level.party)
        boss = min(1, state.enemy.sphere / level.scaled(level.enemy))
        usual = "finale" if self.shown.boss.name in ("eclipse", "seraph") else "boss"
        return Cue(music_of(level, state) or usual, min(1, 1.2 * (1 - weakest) + 0.6 * (1 - boss)))

    def colour_of(self, event: Event) -> theme.Colour:
        match event:
            case happened.Damaged() | happened.Destroyed():
                return theme.PLAYER if event.who == ENEMY else theme.ENEMY
            case happened.FoeDamaged() | happened.PartBroken() | happened.EscortDestroyed():
                return theme.PLAYER
            case happened.HazardLaid() | happened.HazardStruck():
                return HAZARD
            case happened.RoundBegan() | happened.DoctrineBegan(trigger=True) | BattleEnded():
                return theme.AMBER
            case happened.TurnBegan() | happened.DoctrineBegan() | happened.Checked():
                return theme.TEXT
        return theme.MUTED

    def advance_effects(self, seconds: float) -> None:
        super().advance_effects(seconds)
        self._turning = self.shown.boss.turn_turrets(seconds)
        # Whoever has turned off the shaking of the screen is spared this motion too.
        self.shown.close_up.wanted &= self.app.settings.shake
        self.shown.close_up.advance(seconds)

    def moving(self) -> bool:
        return super().moving() or self._turning or self.shown.close_up.moving

    def build(self) -> Widget:
        shown, decision = self.shown, self.decision
        pointed = decision.pointed_attack()
        attack = pointed or decision.attack()
        move = None if pointed else decision.moves().get(decision.pointed_cell() or "")
        marks = self._marks(move, pointed)
        aiming, at_stake = attack if move is None else None, (ENEMY, 0.0)
        if aiming:
            expected = forecast.attack(self.battle, aiming.who, aiming.weapons, aiming.foe)
            at_stake = (aiming.foe, expected.damage.mean)
        stake = at_stake[1] if at_stake[0] == ENEMY else 0
        foes = partial(foe_panel, decision, at_stake, self.inspect)
        cost = forecast.cost(self.battle, choice) if (choice := move or aiming) else 0
        spending = {who: cost if who == marks.mover else 0 for who in shown.setup.party}
        party = [
            self.kept(
                f"character-{who}",
                partial(panels.character_card, shown, who, spent, self.inspect),
                spent,
            )
            for who, spent in spending.items()
        ]
        self._board = RingBoard(
            shown,
            marks,
            self.effects,
            self.camera,
            lambda: self.clock,
            decision.move_cursor,
            decision.choose_pointed,
            legend=legend(shown, marks),
            point_at_foe=decision.point_at_foe,
            first_cursor=decision.placing_cursor,
            key=BOARD,
            grow=1,
        )
        enemy = [
            self.kept("goal", partial(panels.goal_card, shown)),
            self.kept(
                "boss", partial(panels.boss_card, shown, self._triggers, stake, self.inspect), stake
            ),
            *([self.kept("foes", foes, at_stake)] if shown.listed_foes() else []),
            self.kept(
                "doctrines", lambda: Column(panels.doctrine_cards(shown, self.inspect), gap=5)
            ),
            *panels.dice_card(shown),
            self.kept("log", lambda: Panel([self.log()], grow=1)),
        ]
        instruction = self.role.instruction(decision.instruction(), 1)
        # It has room for a hint's reason at all times, so that the dial does not jump.
        reason = self.role.hint_reason(1) or self._why_order_unasked()
        heading = Column([instruction, *reason], gap=0, height=46)
        middle = [heading, self._board, *self.role.guide_panel()]
        columns = [
            Column([*party, *commands(decision, move, attack)], gap=5, width=_SIDE_WIDTH),
            Column(middle, gap=0, grow=1),
            Column(enemy, gap=5, width=_SIDE_WIDTH),
        ]
        body = Row(columns, gap=8, pad=(10, 7), grow=1)
        under = [Row([panel], pad=(10, 5), height=142)] if (panel := self.role.panel()) else []
        return Column([self.strip(self._phases()), body, *under], gap=0)

    def _marks(self, move: ToCell | None, pointed: Attack | None) -> Marks:
        # A stop that a standing order answers is passed too quickly to be worth marking.
        waiting = self.settled and self.latest.agrees and self.deciding == self.to_move
        survey = self.decision.survey if waiting and self.battle.opened else None
        marks = marks_for(self.shown, survey, self.stop in _CHOOSING_A_CELL, move)
        attack = self.decision.attack()
        marks.aimed_at = attack.foe if attack else self.decision.foe if self.stop else None
        marks.pointed = pointed.foe if pointed else None
        marks.cursor = self.decision.cursor if marks.grades else None
        return marks

    def draw_behind(self, canvas: Canvas) -> None:
        self._board.draw_ground(canvas)

    def _phases(self) -> list[Phase]:
        shown = self.shown
        actors = [(SET, _("Set"), theme.AMBER)]
        for who in self.decision.order if self.stop == "order" else shown.state.survivors():
            actors.append((who, name_of(shown.setup, who), shown.colours[who]))
        actors.append((ENEMY, name_of(shown.setup, ENEMY), theme.ENEMY))
        phases = [Phase(name, colour, actor == shown.actor) for actor, name, colour in actors]
        if any(each.fighting for each in shown.state.escorts.values()):
            phases.append(Phase(_("Escort"), theme.ENEMY, shown.actor in shown.setup.escorts))
        return phases
