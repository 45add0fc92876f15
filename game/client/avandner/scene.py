"""The Avandner battle screen: turns clicks and keys into the stop's legal actions."""

from collections.abc import Mapping, Sequence
from functools import partial

from game.client import theme
from game.client.avandner import panels
from game.client.avandner.animation import Animator
from game.client.avandner.board import Marks, RingBoard
from game.client.avandner.commands import commands
from game.client.avandner.dial import BOSS, Cursor
from game.client.avandner.display_state import SET, DisplayState
from game.client.avandner.glossary import TERMS
from game.client.avandner.hints import hint_for
from game.client.avandner.lessons import LESSONS
from game.client.avandner.marks import marks_for
from game.client.battle.effects import Camera
from game.client.battle.hint import Hint
from game.client.battle.scene import BOARD, BattleScene
from game.client.battle.strip import Phase
from game.client.battle.timeline import Animation
from game.client.ui.canvas import Canvas
from game.client.ui.widget import Column, Panel, Row, Widget
from game.engine.events import Action, BattleEnded, Event
from game.engine.language import _
from game.rulesets.avandner import events as happened
from game.rulesets.avandner import forecast
from game.rulesets.avandner.actions import Attack, Hold, Order, ToCell
from game.rulesets.avandner.battle import AvandnerBattle
from game.rulesets.avandner.board import CENTRE, Cell
from game.rulesets.avandner.log import name_of
from game.rulesets.avandner.state import ENEMY

_PROMPTS = {
    "order": "order",
    "thrust": "jig-thrust",
    "damage-enemy": "microsphere",
    "damage-character": "microsphere",
}
_SIDE_WIDTH = 292


class AvandnerScene(BattleScene):
    lessons = LESSONS
    shown: DisplayState

    def prepare(self) -> None:
        self.shown = DisplayState(self.battle)
        self.camera = Camera()
        self._animator = Animator(self.shown, self.effects, self.camera)
        self.cursor: Cursor | None = None
        self.picked: tuple[str, ...] = ()
        """The weapons that the player has picked, in the order picked."""
        self.order: tuple[str, ...] = ()
        """The action order being arranged."""
        self._triggers = forecast.armed_triggers(self.battle)
        self._turning = False

    @property
    def battle(self) -> AvandnerBattle:
        assert isinstance(self.latest.view, AvandnerBattle)
        return self.latest.view

    def animate(self, event: Event) -> Animation:
        if not self.latest.agrees:
            # What is to come is a forecast, and only the present rules can make one.
            self.shown.coming, self._triggers = [], []
        return self._animator.play(event)

    def settle(self) -> None:
        battle, shown = self.battle, self.shown
        shown.catch_up(battle)
        self._triggers = forecast.armed_triggers(battle)
        self.picked, self.order, self.focus = (), tuple(battle.state.survivors()), BOARD
        if self.stop in ("order", "damage-enemy", "damage-character"):
            self.focus = "end"
        elif self.stop and self.app.by_keyboard:
            who = battle.step.who
            cell = battle.state.characters[who].cell or shown.dial.board.rim[-1]
            self.cursor = shown.dial.cursor_on(cell, shown.bearings[who])
        if self.stop == "thrust":
            self.app.audio.play("prompt")

    def prompt(self) -> str | None:
        return _PROMPTS.get(self.battle.step.kind)

    def advise(self, actions: Sequence[Action]) -> Hint:
        first, self.cursor = actions[0], None
        if isinstance(first, ToCell):
            self.cursor = self.shown.dial.cursor_on(first.cell, self.shown.bearings[first.who])
        self.picked = first.weapons if isinstance(first, Attack) else ()
        if isinstance(first, Order):
            self.order = first.order
        return hint_for(self.battle, actions)

    def glossary(self) -> Mapping[str, str]:
        return {_(term): _(meaning) for term, meaning in TERMS.items()}

    def figures(self) -> list[tuple[str, str]]:
        hits = [each for each in self.seen if isinstance(each, happened.Damaged)]
        standing = f"{len(self.battle.state.survivors())} / {len(self.battle.level.party)}"
        return [
            (_("Rounds"), str(self.battle.round)),
            (_("Damage dealt"), str(sum(each.damage for each in hits if each.who == ENEMY))),
            (_("Damage taken"), str(sum(each.damage for each in hits if each.who != ENEMY))),
            (_("Still standing"), standing),
        ]

    def colour_of(self, event: Event) -> theme.Colour:
        match event:
            case happened.Damaged() | happened.Destroyed():
                return theme.PLAYER if event.who == ENEMY else theme.ENEMY
            case happened.RoundBegan() | happened.DoctrineBegan(trigger=True) | BattleEnded():
                return theme.AMBER
            case happened.TurnBegan() | happened.DoctrineBegan() | happened.Checked():
                return theme.TEXT
        return theme.MUTED

    def advance_effects(self, seconds: float) -> None:
        super().advance_effects(seconds)
        self._turning = self.shown.boss.turn_turrets(seconds)

    def moving(self) -> bool:
        return super().moving() or self._turning

    def moves(self) -> dict[Cell, ToCell]:
        legal = self.battle.legal_actions() if self.deciding else []
        return {action.cell: action for action in legal if isinstance(action, ToCell)}

    def attack(self) -> Attack | None:
        """With the picked weapons, or else with the first that can fire."""
        legal = self.battle.legal_actions() if self.deciding else []
        attacks = [action for action in legal if isinstance(action, Attack)]
        chosen = (each for each in attacks if set(each.weapons) == set(self.picked))
        return next(chosen, attacks[0] if attacks else None)

    def _pointed(self) -> Cell | None:
        return self.shown.dial.cell_of(self.cursor) if self.cursor else None

    def _move_cursor(self, cursor: Cursor | None) -> None:
        if cursor != self.cursor:
            self.cursor = cursor
            self.touch_up()

    def attend(self, key: str | None) -> None:
        if key != BOARD and not self.app.by_keyboard:
            self._move_cursor(None)

    def _choose_pointed(self) -> None:
        if not self.deciding or (cell := self._pointed()) is None:
            return
        who, moves = self.battle.step.who, self.moves()
        if cell == BOSS and (attack := self.attack()):
            self.act(attack)
        elif move := moves.get(CENTRE if cell == BOSS else cell):
            self.act(move)
        elif self.stop == "thrust" and cell == self.battle.state.characters[who].cell:
            self.act(Hold(who))
        else:
            self.app.refuse(self._what_next())

    def pick(self, weapon: str) -> None:
        """A second weapon makes a Double Trigger, or replaces the first if the two cannot fire."""
        if weapon in self.picked:
            self.picked = tuple(each for each in self.picked if each != weapon)
        else:
            self.picked = (*self.picked[-1:], weapon)
            attack = self.attack()
            if attack is None or set(attack.weapons) != set(self.picked):
                self.picked = (weapon,)
                self.app.notify(_("Not enough energy for a Double Trigger"))
        self.refresh()

    def promote(self, who: str) -> None:
        self.order = (who, *(each for each in self.order if each != who))
        self.refresh()

    def cancel(self) -> bool:
        if self.picked:
            self.picked = ()
        elif self.app.by_keyboard and self.focus != BOARD and self.moves():
            self.focus = BOARD
        else:
            return False
        return True

    def build(self) -> Widget:
        shown, attack, move = self.shown, self.attack(), self.moves().get(self._pointed() or "")
        marks = self._marks(move, attack)
        aiming = attack if move is None else None
        stake = (
            forecast.attack(self.battle, aiming.who, aiming.weapons).damage.mean if aiming else 0
        )
        cost = forecast.cost(self.battle, choice) if (choice := move or aiming) else 0
        spending = {who: cost if who == marks.mover else 0 for who in shown.setup.party}
        party = [
            self.kept(f"character-{who}", partial(panels.character_card, shown, who, spent), spent)
            for who, spent in spending.items()
        ]
        self._board = RingBoard(
            shown,
            marks,
            self.effects,
            self.camera,
            lambda: self.clock,
            self._move_cursor,
            self._choose_pointed,
            key=BOARD,
            grow=1,
        )
        enemy = [
            self.kept("boss", partial(panels.boss_card, shown, self._triggers, stake), stake),
            self.kept("doctrines", lambda: Column(panels.doctrine_cards(shown), gap=5)),
            *panels.dice_card(shown),
            self.kept("log", lambda: Panel([self.log()], grow=1)),
        ]
        middle = [
            self.role.instruction(self._what_next(), 1),
            self._board,
            *self.role.guide_panel(),
        ]
        columns = [
            Column([*party, *commands(self, move, attack)], gap=5, width=_SIDE_WIDTH),
            Column(middle, gap=0, grow=1),
            Column(enemy, gap=5, width=_SIDE_WIDTH),
        ]
        body = Row(columns, gap=8, pad=(10, 7), grow=1)
        under = [Row([panel], pad=(10, 5), height=142)] if (panel := self.role.panel()) else []
        return Column([self.strip(self._phases()), body, *under], gap=0)

    def _marks(self, move: ToCell | None, attack: Attack | None) -> Marks:
        marks = marks_for(self.shown, self.battle if self.deciding else None, self.moves(), move)
        marks.can_fire = attack is not None
        marks.cursor = self.cursor if marks.reach or marks.can_fire else None
        return marks

    def draw_behind(self, canvas: Canvas) -> None:
        self._board.draw_ground(canvas)

    def _phases(self) -> list[Phase]:
        shown = self.shown
        actors = [(SET, _("Set"), theme.AMBER)]
        for who in shown.state.survivors():
            actors.append((who, name_of(shown.setup, who), shown.colours[who]))
        actors.append((ENEMY, name_of(shown.setup, ENEMY), theme.ENEMY))
        return [Phase(name, colour, actor == shown.actor) for actor, name, colour in actors]

    def _what_next(self) -> str:
        if self.stop == "turn":
            if self.moves() and self.attack():
                form = _("{who}: boost to a lit cell, or pick weapons and fire at the enemy")
            elif self.attack():
                form = _("{who}: pick one weapon, or two for a Double Trigger, and fire")
            else:
                form = _("{who}: boost to a lit cell, or end the turn")
        else:
            form = {
                None: "",
                "place": _("Choose a cell for {who} to start on"),
                "order": _("Set the action order, then begin the round"),
                "land": _("{who} must leave the centre: choose an in cell"),
                "thrust": _("{who} is attacked: Jig Thrust to a lit cell, or hold position"),
            }.get(self.stop, _("{who}: spend a microsphere?"))
        who = self.battle.step.who if self.stop else ""
        return form.format(who=who and name_of(self.shown.setup, who))
