"""The choice being made at an Avandner stop: turns clicks and keys into its legal actions."""

from collections.abc import Sequence

from game.client.avandner import orders, wording
from game.client.avandner.dial import BOSS, Cursor
from game.client.avandner.display_state import DisplayState
from game.client.avandner.hints import hint_for
from game.client.battle.decision import Decision
from game.client.battle.hint import Hint
from game.client.battle.scene import BOARD, BattleScene
from game.client.ui.dialog import Confirm, ConfirmTexts
from game.client.ui.label import percent
from game.engine.events import Action
from game.engine.language import _
from game.rulesets.avandner import forecast, places
from game.rulesets.avandner.actions import Attack, EndTurn, Hold, Microsphere, Order, ToCell
from game.rulesets.avandner.battle import AvandnerBattle
from game.rulesets.avandner.board import CENTRE, Cell
from game.rulesets.avandner.log import name_of
from game.rulesets.avandner.places import Survey
from game.rulesets.avandner.state import ENEMY


class AvandnerDecision(Decision[BattleScene]):
    cursor: Cursor | None

    def __init__(self, scene: BattleScene, shown: DisplayState, battle: AvandnerBattle) -> None:
        super().__init__(scene)
        self.shown, self.battle = shown, battle
        self.picked: tuple[str, ...] = ()
        """The weapons that the player has picked, in the order picked."""
        self.foe: str | None = None
        """The target that the player has chosen. It lasts until the character attacks."""
        self.kept: str | None = None
        """The target that the turn began with. A move keeps it, if it is in range from there."""
        self._chosen_in = (0, "")
        self._under_pointer: str | None = None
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
        turn = (battle.round, battle.chooser)
        if turn != self._chosen_in or not self._may_aim() or self.foe not in self._foes():
            self.foe = None
        if turn != self._chosen_in or not self._may_aim() or self.kept not in self._foes():
            self.kept = None
        self._chosen_in = turn
        if scene.app.by_keyboard:
            self._under_pointer = None
        if not (stop := self.stop):
            return
        if stop == "turn":
            self._usual_attack = self._attack_on_kept_target()
        elif scene.app.by_keyboard or stop not in ("place", "land"):
            self.advised = orders.bots_choice(battle)
        if isinstance(self.advised, Order):
            scene.focus = "end"
            # The lessons speak of the order that carries over.
            if not scene.role.guided:
                self.order = self.advised.order
        elif isinstance(self.advised, Microsphere):
            scene.focus = "spend" if self.advised.spend else "end"
        elif scene.app.by_keyboard and stop == "place":
            self.cursor = self.placing_cursor()
        elif scene.app.by_keyboard or stop == "thrust":
            who, advised = battle.step.who, self.advised
            cell = (
                advised.cell if isinstance(advised, ToCell) else battle.state.characters[who].cell
            )
            self.cursor = shown.dial.cursor_on(cell, shown.bearings[who])
        if stop == "thrust":
            scene.app.audio.play("prompt")

    def _attack_on_kept_target(self) -> Attack | None:
        """The bot's Attack, unless that would change the target in the middle of a turn."""
        usual = orders.bots_attack(self.battle)
        if self.kept is None and self._may_aim():
            self.kept = usual.foe if usual else ENEMY
        if usual and usual.foe != self.kept:
            best = places.best_attack(self.battle, usual.who, self.kept)
            return best[0] if best else usual
        return usual

    def placing_cursor(self) -> Cursor | None:
        """Where the keys start at placement: the normal bot's cell, unless that is lethal."""
        if self.stop != "place":
            return None
        advised = self.advised or orders.bots_choice(self.battle)
        assert isinstance(advised, ToCell)
        grades = {cell: each.grade for cell, each in self.survey.outlooks.items()}
        cell = advised.cell
        if grades[cell].danger == "lethal":
            cell = min(
                (cell, *self.moves()),
                key=lambda each: (
                    grades[each].danger == "lethal",
                    grades[each].danger != "safe",
                    grades[each].shot != "good",
                ),
            )
        return self.shown.dial.cursor_on(cell, self.shown.bearings[advised.who])

    @property
    def survey(self) -> Survey:
        """The engine's answers for this stop, worked out when they are first wanted."""
        if self._survey is None:
            ordering = self.battle.outcome is None and self.battle.step.kind == "order"
            order = Order(self.order) if ordering else None
            self._survey = places.survey(self.battle, order, self.foe, self.kept)
        return self._survey

    def end_turn(self) -> None:
        """Ends the turn, but asks first if an Attack is left, or a move off a lethal cell."""
        scene, who = self.scene, self.battle.step.who
        staying, may_attack = self.survey.fates[who], bool(self._attacks())
        lethal = {c for c, o in self.survey.outlooks.items() if o.grade.danger == "lethal"}
        may_flee = self.shown.cell_of(who) in lethal and bool(self.moves().keys() - lethal)

        def texts() -> ConfirmTexts:
            forms = [
                _("Staying here, {who} has a {chance} chance to be destroyed.")
                * bool(staying.fatal),
                _("{who} can still move to a safer cell.") * may_flee,
                _("{who} can still attack.") * may_attack,
            ]
            name, chance = name_of(self.shown.setup, who), percent(staying.fatal)
            words = wording.lines(*forms).format(who=name, chance=chance)
            return _("End the turn?"), words, _("Cancel"), _("End turn")

        def go() -> None:
            scene.app.pop()
            scene.act(EndTurn(who))

        if may_attack or may_flee:
            scene.app.push(Confirm(scene.app, texts, go))
        else:
            scene.act(EndTurn(who))

    def show_hint(self, actions: Sequence[Action]) -> Hint:
        first, self.cursor = actions[0], None
        if isinstance(first, ToCell):
            self.cursor = self.shown.dial.cursor_on(first.cell, self.shown.bearings[first.who])
        self.picked = first.weapons if isinstance(first, Attack) else ()
        attack = next((each for each in actions[:2] if isinstance(each, Attack)), None)
        if attack and self._may_aim() and self.battle.setup.foes and attack.foe in self._foes():
            self.foe, self._survey = attack.foe, None
        self._under_pointer = None
        if isinstance(first, Order):
            self.order, self._survey = first.order, None
        return hint_for(self.battle, actions, self.survey)

    def moves(self) -> dict[Cell, ToCell]:
        legal = self.battle.legal_actions() if self.stop else []
        return {action.cell: action for action in legal if isinstance(action, ToCell)}

    def _attacks(self) -> list[Attack]:
        legal = self.battle.legal_actions() if self.stop else []
        return [action for action in legal if isinstance(action, Attack)]

    def attack(self, foe: str | None = None) -> Attack | None:
        """The attack that Fire would make, or else the one on `foe`.

        The player's choice of weapons and of target holds, and the bot's fills in the rest.
        """
        foe, usual = foe or self.foe, self._usual_attack
        attacks = [each for each in self._attacks() if foe in (None, each.foe)]
        if self.picked:
            attacks = [each for each in attacks if set(each.weapons) == set(self.picked)]
            attacks.sort(key=lambda each: usual is None or each.foe != usual.foe)
            return next(iter(attacks), None)
        if usual in attacks:
            return usual
        best = attacks and places.best_attack(self.battle, attacks[0].who, foe)
        return best[0] if best else None

    def _foes(self) -> list[str]:
        return [ENEMY, *self.battle.state.foes()]

    def _may_aim(self) -> bool:
        return (
            self.stop == "turn" and not self.battle.state.characters[self.battle.chooser].attacked
        )

    def target(self) -> str | None:
        """The foe that is aimed at, in range or not. None unless an Attack is still to be made."""
        if not self._may_aim():
            return None
        return attack.foe if (attack := self.attack()) else self.foe or ENEMY

    def aim(self, foe: str) -> None:
        self.foe, self._survey, self._under_pointer = foe, None, None
        if self.attack() is None:
            self.picked = ()
        if self.scene.app.by_keyboard and self.pointed_cell() in self.moves():
            self.cursor = None
        self.scene.refresh()

    def next_target(self) -> None:
        if target := self.target():
            foes = self._foes()
            self.aim(foes[(foes.index(target) + 1) % len(foes)])

    def why_not(self, weapon: str) -> str | None:
        """What keeps a weapon from the chosen target, or with none chosen from every foe."""
        reasons = [
            forecast.why_not_attack(self.battle, self.battle.chooser, (weapon,), foe)
            for foe in ([self.foe] if self.foe else self._foes())
        ]
        return reasons[0] if all(reasons) else None

    def point_at_foe(self, foe: str | None) -> None:
        if foe != self._under_pointer:
            self._under_pointer = foe
            self.scene.quick_refresh()

    def pointed_attack(self) -> Attack | None:
        """The attack that a click or Enter on the board would make."""
        if self._under_pointer and self.cursor:
            return self.attack(self._under_pointer)
        if self.pointed_cell() != BOSS:
            return None
        # The keys' cursor cannot go to a part, so there the hull stands for the chosen one.
        on_part = self.scene.app.by_keyboard and self.foe in self.battle.state.enemy.parts
        return self.attack(self.foe if on_part else ENEMY)

    def pointed_cell(self) -> Cell | None:
        return self.shown.dial.cell_of(self.cursor) if self.cursor else None

    def highlighted(self, key: str | None) -> None:
        if key != BOARD and not self.scene.app.by_keyboard:
            self.move_cursor(None)

    def choose_pointed(self) -> None:
        if not self.stop or (cell := self.pointed_cell()) is None:
            return
        who, moves = self.battle.step.who, self.moves()
        attack = self.pointed_attack()
        if attack and attack.foe in self.battle.state.enemy.parts and attack.foe != self.target():
            self.aim(attack.foe)
            self._under_pointer = attack.foe
        elif attack:
            self.scene.act(attack)
        elif cell == BOSS and self._attacks():
            self.scene.app.refuse(_("It is out of range from here"))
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
        elif self.foe:
            self.foe = self._survey = None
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
