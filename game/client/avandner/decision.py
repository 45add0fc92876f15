"""The choice being made at an Avandner stop: turns clicks and keys into its legal actions."""

from collections.abc import Sequence

from game.client.avandner import orders
from game.client.avandner.dial import BOSS, Cursor
from game.client.avandner.display_state import DisplayState
from game.client.avandner.hints import hint_for
from game.client.battle.hint import Hint
from game.client.battle.scene import BOARD, BattleScene, Decision
from game.client.ui.dialog import Confirm, ConfirmTexts
from game.engine.events import Action
from game.engine.language import _
from game.rulesets.avandner import places
from game.rulesets.avandner.actions import Attack, EndTurn, Hold, Microsphere, Order, ToCell
from game.rulesets.avandner.battle import AvandnerBattle
from game.rulesets.avandner.board import CENTRE, Cell
from game.rulesets.avandner.log import name_of
from game.rulesets.avandner.places import Survey


class AvandnerDecision(Decision):
    cursor: Cursor | None

    def __init__(self, scene: BattleScene, shown: DisplayState, battle: AvandnerBattle) -> None:
        super().__init__(scene)
        self.shown, self.battle = shown, battle
        self.picked: tuple[str, ...] = ()
        """The weapons that the player has picked, in the order picked."""
        self.order: tuple[str, ...] = ()
        """The action order being arranged."""
        self._survey: Survey | None = None
        self._usual_attack: Attack | None = None
        self.advised: Action | None = None
        """The normal bot's answer to the question being asked, if it is not a turn."""

    def begin(self, battle: AvandnerBattle) -> None:
        """Starts afresh at a new stop."""
        self.battle, shown, scene = battle, self.shown, self.scene
        self.picked, self.order, scene.focus = (), tuple(battle.state.survivors()), BOARD
        self._survey = self._usual_attack = self.advised = None
        if not (stop := self.stop):
            return
        if stop == "turn":
            self._usual_attack = orders.bots_attack(battle)
        elif scene.app.by_keyboard or stop not in ("place", "land"):
            self.advised = orders.bots_choice(battle)
        if isinstance(self.advised, Order):
            self.order, scene.focus = self.advised.order, "end"
        elif isinstance(self.advised, Microsphere):
            scene.focus = "spend" if self.advised.spend else "end"
        elif scene.app.by_keyboard or stop == "thrust":
            who, advised = battle.step.who, self.advised
            cell = (
                advised.cell if isinstance(advised, ToCell) else battle.state.characters[who].cell
            )
            self.cursor = shown.dial.cursor_on(cell, shown.bearings[who])
        if stop == "thrust":
            scene.app.audio.play("prompt")

    @property
    def survey(self) -> Survey:
        """The engine's answers for this stop, worked out when they are first wanted."""
        if self._survey is None:
            ordering = self.battle.outcome is None and self.battle.step.kind == "order"
            self._survey = places.survey(self.battle, Order(self.order) if ordering else None)
        return self._survey

    def end_turn(self) -> None:
        """Ends the turn, but asks first if an Attack could still be made."""
        scene, who = self.scene, self.battle.step.who

        def texts() -> ConfirmTexts:
            unused = _("{who} can still attack.").format(who=name_of(self.shown.setup, who))
            return _("End the turn?"), unused, _("Cancel"), _("End turn")

        def go() -> None:
            scene.app.pop()
            scene.act(EndTurn(who))

        if self.attack():
            scene.app.push(Confirm(scene.app, texts, go))
        else:
            scene.act(EndTurn(who))

    def show_hint(self, actions: Sequence[Action]) -> Hint:
        first, self.cursor = actions[0], None
        if isinstance(first, ToCell):
            self.cursor = self.shown.dial.cursor_on(first.cell, self.shown.bearings[first.who])
        self.picked = first.weapons if isinstance(first, Attack) else ()
        if isinstance(first, Order):
            self.order, self._survey = first.order, None
        return hint_for(self.battle, actions)

    def moves(self) -> dict[Cell, ToCell]:
        legal = self.battle.legal_actions() if self.stop else []
        return {action.cell: action for action in legal if isinstance(action, ToCell)}

    def attack(self) -> Attack | None:
        """The attack that Fire would make: with the picked weapons, or else the bot's."""
        legal = self.battle.legal_actions() if self.stop else []
        attacks = [action for action in legal if isinstance(action, Attack)]
        chosen = (each for each in attacks if set(each.weapons) == set(self.picked))
        return next(chosen, self._usual_attack if attacks else None)

    def pointed_cell(self) -> Cell | None:
        return self.shown.dial.cell_of(self.cursor) if self.cursor else None

    def highlighted(self, key: str | None) -> None:
        if key != BOARD and not self.scene.app.by_keyboard:
            self.move_cursor(None)

    def choose_pointed(self) -> None:
        if not self.stop or (cell := self.pointed_cell()) is None:
            return
        who, moves = self.battle.step.who, self.moves()
        if cell == BOSS and (attack := self.attack()):
            self.scene.act(attack)
        elif move := moves.get(CENTRE if cell == BOSS else cell):
            self.scene.act(move)
        elif self.stop == "thrust" and cell == self.battle.state.characters[who].cell:
            self.scene.act(Hold(who))
        else:
            self.scene.app.refuse(self.instruction())

    def pick(self, weapon: str) -> None:
        """Picks or unpicks a weapon. A second makes a Double Trigger, if the two can fire."""
        if weapon in self.picked:
            self.picked = tuple(each for each in self.picked if each != weapon)
        else:
            self.picked = (*self.picked[-1:], weapon)
            attack = self.attack()
            if attack is None or set(attack.weapons) != set(self.picked):
                self.picked = (weapon,)
                self.scene.app.notify(_("Not enough energy for a Double Trigger"))
        self.scene.refresh()

    def move_to_front(self, who: str) -> None:
        self.order = (who, *(each for each in self.order if each != who))
        self._survey = None
        self.scene.refresh()

    def cancel(self) -> bool:
        if self.picked:
            self.picked = ()
        elif self.scene.app.by_keyboard and self.scene.focus != BOARD and self.moves():
            self.scene.focus = BOARD
        else:
            return False
        return True

    def instruction(self) -> str:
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
