"""The legal choices at one CAST stop, sorted by kind, with their forecasts cached."""

from functools import cached_property
from typing import Literal, assert_never, get_args

from msgspec.structs import replace

from game.bots.cast import advice
from game.engine.arithmetic import add_up
from game.engine.events import Action
from game.engine.memo import Memo, remembered
from game.rulesets.cast import forecast, stakes
from game.rulesets.cast.actions import (
    Attack,
    Counter,
    Lock,
    NoCounter,
    NoDodge,
    Select,
    Sweep,
    Zone,
)
from game.rulesets.cast.attack_odds import AttackOdds, Result, StrikeOdds, ZoneOdds
from game.rulesets.cast.battle import CastBattle
from game.rulesets.cast.danger import Threat
from game.rulesets.cast.lane import Place
from game.rulesets.cast.level import Arm
from game.rulesets.cast.places import Survey
from game.rulesets.cast.routes import Route

Declaration = Attack | Lock | Sweep | Zone
Mode = Literal["lock-and-fire", "lock-and-hold", "designate", "alone", "sweep", "zone"]
_MODES: tuple[Mode, ...] = get_args(Mode)


def mode_of(action: Declaration) -> Mode:
    match action:
        case Lock():
            return "lock-and-fire" if action.fire else "lock-and-hold"
        case Attack():
            return "alone" if action.alone else "designate"
        case Sweep():
            return "sweep"
        case Zone():
            return "zone"
    assert_never(action)


class Options:
    def __init__(self, battle: CastBattle) -> None:
        self.battle = battle
        self.who = battle.chooser
        self.legal = battle.legal_actions()
        self.declarations = [each for each in self.legal if isinstance(each, Declaration)]
        self.selectable = [each.who for each in self.legal if isinstance(each, Select)]
        self.memo = Memo()

    @remembered
    def routes(self, boosting: bool) -> dict[Place, Route]:
        """The route to each place in reach. With `boosting`, a boost is preferred to a walk."""
        found = forecast.routes(self.battle)
        if boosting:
            found |= forecast.routes(self.battle, "boost")
        return {place: route for place, route in found.items() if route.actions}

    @remembered
    def survey(self, boosting: bool) -> Survey:
        """Grades the places that the unit can go to, and the one where it can stay."""
        staying = {end: r for end, r in forecast.routes(self.battle).items() if not r.actions}
        return Survey(self.battle, staying | self.routes(boosting))

    @remembered
    def after(self, route: Route) -> "Options":
        return Options(self.battle.preview(route.actions))

    @cached_property
    def danger(self) -> list[Threat]:
        return forecast.danger(self.battle)

    @cached_property
    def danger_if_exposed(self) -> list[Threat]:
        return forecast.danger(self.battle, exposed=True)

    @cached_property
    def answers(self) -> dict[Action, forecast.Answer]:
        """Each answer to a prompt, with its forecast.

        Fatal answers come last. Counters come best first, and lone ones after the rest.
        """

        def rank(pair: tuple[Action, forecast.Answer]) -> tuple[float, bool, float, float]:
            action, answer = pair
            alone = isinstance(action, Counter) and action.alone
            kills, dealt = 0.0, 0.0
            if isinstance(answer, StrikeOdds):
                kills, dealt = answer.plain.destroys, answer.plain.damage.mean
            return round(stakes.risk(self.battle, answer), 9), alone, -kills, -dealt

        return dict(sorted(forecast.answers(self.battle).items(), key=rank))

    @cached_property
    def advised_answer(self) -> Action:
        return advice.answer(self.battle, self.answers)

    def is_fatal(self, action: Action) -> bool:
        """Whether an answer is sure to destroy its unit, or likelier to than another."""
        sure = stakes.risk(self.battle, self.answers[action]) > 1 - 1e-9
        return sure or action not in stakes.safest(self.battle, self.answers)

    def standing_answer(self, order: str) -> Action | None:
        """What one of CAST's standing orders answers to this prompt. None if it asks."""
        if order == "never":
            return next(each for each in self.legal if isinstance(each, NoDodge | NoCounter))
        if order == "drawback":
            asks = stakes.has_drawback(self.battle, self.answers, self.advised_answer)
        else:
            stake = stakes.stake(self.battle, self.answers, self.advised_answer)
            asks = stake >= stakes.Stake[order.upper()]
        return None if asks else self.advised_answer

    @remembered
    def odds(self, action: Declaration) -> AttackOdds | ZoneOdds | dict[str, StrikeOdds]:
        if isinstance(action, Zone):
            return forecast.zone(self.battle, action)
        if isinstance(action, Sweep):
            return forecast.sweep(self.battle, action)
        return forecast.attack(self.battle, action)

    def results(self, action: Declaration) -> list[tuple[str, Result, Result]]:
        """Each enemy that it could strike, with the result if that never dodges and if it does."""
        odds = self.odds(action)
        if isinstance(odds, AttackOdds):
            return [(odds.strike.target, odds.plain, odds.dodging)]
        victims = odds.victims if isinstance(odds, ZoneOdds) else odds
        return [(who, each.plain, each.dodging) for who, each in victims.items()]

    def mean_damage(self, action: Declaration) -> dict[str, float]:
        """The mean damage to each enemy that it could strike, halfway between dodging and not."""
        return {who: (a.damage.mean + b.damage.mean) / 2 for who, a, b in self.results(action)}

    @remembered
    def modes(self, slot: Arm | None) -> list[Mode]:
        offered = {mode_of(each) for each in self.declarations if each.slot == slot}
        return [mode for mode in _MODES if mode in offered]

    @remembered
    def zone_at(self, slot: Arm, cell: int) -> Zone | None:
        """The zone whose middle is nearest that cell."""
        zones = (each for each in self.declarations if isinstance(each, Zone) and each.slot == slot)
        return min(zones, key=lambda zone: abs(zone.first + zone.last - 2 * cell), default=None)

    def _is_given_by(self, action: Declaration, mode: Mode | None) -> bool:
        """Whether firing in that mode can declare the action. With no mode, all that can fires."""
        own = mode_of(action)
        if (mode, own) == ("alone", "designate"):
            # Beyond the linked weapon's range, the plain attack is the one that fires alone.
            return replace(action, alone=True) not in self.declarations
        return own == mode if mode else own not in ("lock-and-hold", "alone")

    def _foes(self) -> list[str]:
        return self.battle.state.active(self.battle.setup.foes.get(self.who, ()))

    def _aimed(self, slot: Arm | None, mode: Mode | None, foes: list[str]) -> list[Declaration]:
        """The declarations that match what is given, and are aimed at one of `foes`."""
        state = self.battle.state
        return [
            each
            for each in self.declarations
            if slot in (None, each.slot)
            and self._is_given_by(each, mode)
            and (
                any(each == self.zone_at(each.slot, state.units[foe].cell) for foe in foes)
                if isinstance(each, Zone)
                else isinstance(each, Sweep) or each.target in foes
            )
        ]

    @remembered
    def best(
        self, slot: Arm | None = None, mode: Mode | None = None, target: str = ""
    ) -> Declaration | None:
        """The declaration with the most mean damage, among those that match what is given."""
        foes = [target] if target else self._foes()
        candidates = self._aimed(slot, mode, foes)
        damages = {each: self.mean_damage(each) for each in candidates}
        return max(
            (each for each in candidates if not damages[each].keys().isdisjoint(foes)),
            key=lambda each: (add_up(damages[each].values()), -_MODES.index(mode_of(each))),
            default=None,
        )

    def exposes(self, action: Declaration) -> bool:
        """Whether firing it would leave the unit unable to evade."""
        odds = self.odds(action)
        return isinstance(odds, AttackOdds | ZoneOdds) and odds.exposes

    def chance_to_destroy(self, action: Declaration) -> float:
        """That of the enemy that it is likeliest to destroy, if that does not dodge."""
        chances = (plain.destroys for _who, plain, _dodging in self.results(action))
        return round(max(chances, default=0), 9)

    @cached_property
    def deadliest(self) -> Declaration | None:
        """The declaration that is likeliest to destroy an enemy."""
        return max(self._aimed(None, None, self._foes()), key=self.chance_to_destroy, default=None)

    def _surest_kill(self, pick: Attack, slot: Arm | None, mode: Mode | None) -> Declaration:
        """`pick`, unless another weapon is likelier to destroy its target and costs no evasion."""
        rivals = (e for e in self._aimed(slot, mode, [pick.target]) if isinstance(e, Attack))
        safe = (each for each in rivals if not self.exposes(each))
        return max((pick, *safe), key=self.chance_to_destroy)

    @cached_property
    def _bots_attacks(self) -> list[Declaration]:
        picks = advice.attacks(self.battle) if self.declarations else []
        return [each for each in picks if isinstance(each, Declaration) and each in self.legal]

    @remembered
    def advised(
        self, slot: Arm | None = None, mode: Mode | None = None, target: str = ""
    ) -> Declaration | None:
        """The normal bot's pick among those that match what is given, or with none the `best`."""
        for each in self._bots_attacks:
            matches = slot in (None, each.slot) and self._is_given_by(each, mode)
            if matches and (not target or target in self.mean_damage(each)):
                return self._surest_kill(each, slot, mode) if isinstance(each, Attack) else each
        return self.best(slot, mode, target)

    def can_harm(self, action: Declaration | None) -> bool:
        return action is not None and any(self.mean_damage(action).values())
