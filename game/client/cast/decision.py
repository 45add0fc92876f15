"""The choice being made at a CAST stop: turns clicks and keys into its legal actions."""

from collections.abc import Sequence

from game.client.battle.decision import Decision
from game.client.battle.hint import Hint
from game.client.battle.prompt import Prompt
from game.client.battle.scene import BOARD, BattleScene
from game.client.cast.cursor import Cursor, on_unit
from game.client.cast.display_state import DisplayState
from game.client.cast.hints import destination, hint_for
from game.client.cast.options import Declaration, Mode, Options, mode_of
from game.client.ui.dialog import Confirm, ConfirmTexts
from game.engine.events import Action
from game.engine.language import N_, _
from game.rulesets.cast import forecast
from game.rulesets.cast.actions import Counter, EndAction, NoCounter, NoDodge, Select
from game.rulesets.cast.battle import CastBattle
from game.rulesets.cast.level import Arm
from game.rulesets.cast.names import unit_name, weapon_name
from game.rulesets.cast.routes import Route

# An order that is named after a `Stake` asks when at least that much hangs on the answer.
_BY_STAKE = {
    "damage": N_("Ask unless it cannot matter"),
    "part": N_("Ask if a part is at stake"),
}
_DODGE_ORDERS = {**_BY_STAKE, "unit": N_("Ask if it could be fatal"), "never": N_("Never dodge")}
_COUNTER_ORDERS = {"drawback": N_("Ask if it has a drawback"), "never": N_("Never counter")}
PROMPTS = {
    "strike": Prompt("boost-dodge", N_("CAST: boost dodge"), _DODGE_ORDERS, "part"),
    "part": Prompt("part", N_("CAST: part choice"), _BY_STAKE, "part"),
    "counter": Prompt("counter", N_("CAST: counter"), _COUNTER_ORDERS, "drawback"),
}


def answer_key(action: Action) -> str:
    """The key of the button that gives this answer to a prompt."""
    return "end" if isinstance(action, NoDodge | NoCounter) else f"answer-{action}"


class CastDecision(Decision[BattleScene]):
    cursor: Cursor | None

    def __init__(self, scene: BattleScene, shown: DisplayState, battle: CastBattle) -> None:
        super().__init__(scene)
        self.shown, self.battle = shown, battle
        self.options = Options(battle)
        self.slot: Arm | None = None
        """The weapon that the player has picked. With none, the normal bot's pick is used."""
        self._mode: Mode | None = None
        self._highlighted: str | None = None
        self.boosting = self.purging = False

    def begin(self, battle: CastBattle) -> None:
        """Starts afresh at a new stop."""
        self.battle, before = battle, self.options.who
        self.options = options = Options(battle)
        self.purging, self._mode = False, None
        self._focus_board()
        self.scene.scroll_to_top("choices")
        if self.stop == "zone":
            self.slot = battle.step.slot
        elif options.who != before or not options.modes(self.slot):
            self.slot = None
        if self.stop in PROMPTS:
            self.shown.show_on_cards(*filter(None, (battle.step.who, battle.step.target)))
            self.scene.focus, self.cursor = answer_key(options.advised_answer), None
            self.scene.app.audio.play("prompt")
        elif self.stop:
            who = options.who or options.selectable[0]
            self.shown.view.reveal(battle.state.units[who].cell)
            if self.stop != "zone":
                here = on_unit(self.shown, who)._replace(unit="" if options.who else who)
                self.cursor = here if self.scene.app.by_keyboard else None

    def show_hint(self, actions: Sequence[Action]) -> Hint:
        hint = hint_for(self.options, actions)
        first = hint.actions[0]
        if isinstance(first, Select):
            self.cursor = on_unit(self.shown, first.who)
        elif place := destination(self.battle, hint.actions):
            self.cursor, self.slot = Cursor(place), None
        elif self.stop in PROMPTS:
            self.scene.focus = self._highlighted = answer_key(first)
        return hint

    def _focus_board(self) -> None:
        self.scene.focus, self._highlighted = BOARD, None

    def arms(self) -> list[Arm]:
        """The acting unit's weapons, in the order of their keys."""
        return [*self.shown.mounted(self.options.who).values(), "bare-hands"]

    def longest_weapon(self) -> Arm:
        weapons = self.shown.setup.kits[self.options.who].weapons
        return max(self.arms(), key=lambda each: weapons[each].range)

    def pointed_unit(self) -> str:
        return self.cursor.unit if self.cursor else ""

    def pointed_foe(self) -> str:
        """The enemy of the acting unit that is pointed at."""
        unit = self.pointed_unit()
        return unit if unit in self.shown.setup.foes.get(self.options.who, ()) else ""

    def previewed_weapon(self) -> Arm | None:
        """The weapon whose button is pointed at, or else the picked one."""
        highlighted = (each for each in self.arms() if self._highlighted == f"weapon-{each}")
        return next(highlighted, self.slot)

    def aiming_zone(self) -> bool:
        return self.options.modes(self.slot) == ["zone"]

    def aim(self) -> Declaration | None:
        """What firing would declare."""
        if self.stop not in ("action", "zone"):
            return None
        options, slot = self.options, self.previewed_weapon()
        if slot and options.modes(slot) == ["zone"]:
            if self.cursor:
                return options.zone_at(slot, self.cursor.place.cell)
            middle = self.shown.setup.lane.width // 2
            return options.advised(slot) or options.zone_at(slot, middle)
        return options.advised(slot, self._mode if slot == self.slot else None, self.pointed_foe())

    def route(self) -> Route | None:
        """The move that a click would make."""
        if self.stop != "action" or not self.cursor or self.aiming_zone():
            return None
        if self.pointed_foe() or self.cursor.unit in self._others_to_act():
            return None
        return self.options.routes(self.boosting).get(self.cursor.place)

    def modes(self) -> list[Mode]:
        return self.options.modes(aim.slot if (aim := self.aim()) else self.slot)

    def mode(self) -> Mode:
        aim = self.aim()
        if aim and not (self._mode and aim.slot == self.slot):
            return mode_of(aim)
        return self._mode or "designate"

    def next_mode(self) -> None:
        modes, now = self.modes(), self.mode()
        self.slot = aim.slot if (aim := self.aim()) else self.slot
        self._mode = modes[(modes.index(now) + 1) % len(modes)] if now in modes else modes[0]
        self.scene.refresh()

    def pick(self, slot: Arm) -> None:
        if self.stop == "action":
            self.slot, self._mode = None if slot == self.slot else slot, None
        self._focus_board()
        if self.aiming_zone() and self.scene.app.by_keyboard and not self.pointed_foe():
            self.point_at_next_unit()
        self.scene.refresh()

    def toggle_boosting(self) -> None:
        self.boosting = not self.boosting
        self.scene.refresh()

    def toggle_purging(self) -> None:
        self.purging = not self.purging
        self.scene.refresh()

    def _others_to_act(self) -> list[str]:
        """The units that could be selected instead, while the acting unit has done nothing yet."""
        state = self.battle.state
        if self.stop != "action" or not self.scene.latest.can_undo:
            return []
        if self.scene.entries[-1].action != str(Select(self.options.who)):
            return []
        friends = state.active(self.shown.setup.sides[state.side])
        others = (who for who in friends if who not in (self.options.who, *self.battle.allies()))
        return [who for who in others if not (state.units[who].acted or state.units[who].asleep)]

    def select(self, who: str) -> None:
        if self.stop == "action":
            self.scene.undo()
        self.scene.act(Select(who))

    def point_at_next_unit(self) -> None:
        """Points at the next unit to select, or the next enemy."""
        foes = self.shown.setup.foes.get(self.options.who, ())
        units = self.options.selectable or self.shown.state.active(foes)
        if units:
            at = self.pointed_unit()
            who = units[(units.index(at) + 1) % len(units) if at in units else 0]
            self._focus_board()
            self.shown.view.reveal(self.shown.state.units[who].cell)
            self.move_cursor(on_unit(self.shown, who))

    def highlighted(self, key: str | None) -> None:
        self._highlighted = key
        # The cursor is kept on the way to a button, which may be the one that fires.
        aiming = self.pointed_foe() or self.aiming_zone()
        if key != BOARD and not self.scene.app.by_keyboard and not aiming:
            self.cursor = None
        self.scene.refresh()

    def choose_pointed(self) -> None:
        if not self.stop or not self.cursor:
            return
        if self.cursor.unit in (*self.options.selectable, *self._others_to_act()):
            self.select(self.cursor.unit)
        elif route := self.route():
            self.scene.act(*route.actions)
        elif (self.pointed_foe() or self.aiming_zone()) and (aim := self.aim()):
            self.scene.act(aim)
        else:
            self.scene.app.refuse(self.why_not_fire() or self.instruction())

    def why_not_fire(self) -> str | None:
        """Why the previewed weapon, or else the longest, cannot attack."""
        if self.stop != "action" or not (self.pointed_foe() or self.previewed_weapon()):
            return None
        slot = self.previewed_weapon() or self.longest_weapon()
        return forecast.why_not(self.battle, self.options.who, slot, self.pointed_foe() or None)

    def cancel(self) -> bool:
        if self.purging:
            self.purging = False
        elif self.slot and self.stop == "action":
            self.slot = self._mode = None
        elif self._others_to_act() or (self.stop == "zone" and self.scene.latest.can_undo):
            self.scene.undo()
        elif self.scene.app.by_keyboard and self.scene.focus != BOARD and self.stop not in PROMPTS:
            self._focus_board()
        else:
            return False
        return True

    def keyed_counters(self) -> dict[Action, int]:
        """Each weapon's best counter, with that weapon's place among the keys."""
        options, arms, keyed = self.options, self.arms(), dict[int, Action]()
        for each in (options.advised_answer, *options.answers):
            if isinstance(each, Counter):
                keyed.setdefault(arms.index(each.slot), each)
        return {keyed[place]: place for place in sorted(keyed)}

    def pointed_answer(self) -> Action:
        """The answer to a prompt that is pointed at, or else the advised one."""
        pointed = (each for each in self.options.answers if answer_key(each) == self._highlighted)
        return next(pointed, self.options.advised_answer)

    def _could_move_and_attack(self) -> bool:
        if self.scene.role.guided or self.battle.state.units[self.options.who].moved:
            return False
        return self.options.survey(self.boosting).offers_shot()

    def end_action(self) -> None:
        """Ends the unit's action, having asked first if it could still hit an enemy."""
        options, app = self.options, self.scene.app
        attack = next(filter(options.can_harm, (options.advised(), options.best())), None)
        if attack is None and not self._could_move_and_attack():
            self.scene.act(EndAction(options.who))
            return

        def texts() -> ConfirmTexts:
            who = unit_name(self.battle.setup, options.who)
            words = _("{who} has not moved, and could attack after moving.").format(who=who)
            if attack:
                weapon = weapon_name(self.battle.setup, attack.who, attack.slot)
                words = _("{who} could still attack with {weapon}.").format(who=who, weapon=weapon)
            return _("End without attacking?"), words, _("Back"), _("End action")

        def go() -> None:
            app.pop()
            self.scene.act(EndAction(options.who))

        app.push(Confirm(app, texts, go))

    def instruction(self) -> str:
        form = {
            None: "",
            "select": _("Choose the unit that acts next"),
            "action": _("{who}: move to a lit place, attack an enemy, or end the action"),
            "strike": _("{who} is about to be hit: boost dodge?"),
            "part": _("{who}: choose the part that is struck"),
            "counter": _("{who} won the dice battle and may counter"),
        }.get(self.stop, "")
        if self.stop and self.aiming_zone():
            form = _("{who}: choose the cells for the zone")
        elif self.stop == "part" and self.options.who == self.battle.step.target:
            form = _("{who} is hit: choose the part that takes the blow")
        elif self.purging:
            form = _("{who}: choose the hand to purge. Its weapon is gone for good.")
        elif self.stop == "action" and not self.options.routes(self.boosting):
            form = _("{who}: attack an enemy, or end the action")
            if not self.options.declarations:
                form = _("{who} has no move or attack left: end the action")
        who = self.options.who if self.stop else ""
        return form.format(who=who and unit_name(self.shown.setup, who))
