"""Says why a CAST unit should move and attack as hinted, against staying where it is."""

from collections.abc import Sequence
from typing import NamedTuple

from game.client.battle import reasons
from game.client.battle.reasons import Risk, line, plainly_likelier, plainly_more
from game.client.cast.options import Declaration, Options
from game.client.ui.label import percent
from game.engine.arithmetic import add_up
from game.engine.events import Action
from game.engine.language import _
from game.rulesets.cast import forecast, hit, mission, turns, unit_action, weapons
from game.rulesets.cast.actions import (
    PREVIEWED,
    EndAction,
    Hover,
    Lock,
    Move,
    Purge,
    Select,
    UnitAction,
)
from game.rulesets.cast.attack_odds import AttackOdds, Result, ZoneOdds
from game.rulesets.cast.danger import Threat, threats
from game.rulesets.cast.lane import distance
from game.rulesets.cast.names import unit_name, weapon_name
from game.rulesets.cast.setup import Setup
from game.rulesets.cast.state import CastState


class Shot(NamedTuple):
    words: str = ""
    """Empty if it cannot hit."""
    destroys: float = 0
    damage: float = 0
    dodged: float = 0
    """The mean damage if every victim dodges."""
    countered: bool = False
    """Whether it risks a counter that could hit."""


def strike_words(setup: Setup, target: str, plain: Result, dodging: Result) -> str:
    """The chance to destroy, or else to hit, and what a boost dodge would leave of it."""
    name = unit_name(setup, target)
    if plain.destroys:
        chance, dodged = percent(plain.destroys), percent(dodging.destroys)
        if chance == dodged:
            return reasons.to_destroy(plain.destroys, name)
        form = _("{chance} to destroy {target}, or {dodged} if it dodges.")
    else:
        chance, dodged = percent(plain.hit), percent(dodging.hit)
        form = _("{chance} to hit {target}, mean damage {mean}.")
        if chance != dodged:
            form = _("{chance} to hit {target} ({dodged} if dodged), mean damage {mean}.")
    return form.format(chance=chance, dodged=dodged, target=name, mean=round(plain.damage.mean))


def shot_of(options: Options, action: Action | None) -> Shot:
    if not isinstance(action, Declaration) or (isinstance(action, Lock) and not action.fire):
        return Shot()
    struck = [each for each in options.results(action) if each[1].damage.mean]
    if not struck:
        return Shot()
    target, plain, dodging = max(struck, key=lambda each: (each[1].destroys, each[1].damage.mean))
    words = strike_words(options.battle.setup, target, plain, dodging)
    damage = add_up(each[1].damage.mean for each in struck)
    if len(struck) > 1 and not plain.destroys:
        form = _("Could strike {count} enemies, mean damage {mean} in all.")
        words = form.format(count=len(struck), mean=round(damage))
    dodged = add_up(each[2].damage.mean for each in struck)
    return Shot(words, plain.destroys, damage, dodged, bool(_counter_odds(options, action)))


def _counter_odds(options: Options, action: Declaration) -> AttackOdds | None:
    """The odds of an attack, if it risks a counter that could hit."""
    odds = options.odds(action)
    if isinstance(odds, AttackOdds) and odds.counter:
        return odds if any(each.plain.hit for each in odds.counters) else None
    return None


def _in_place(here: Options) -> list[Options]:
    """The unit as it is, after a hover, and after drawing each weapon in a hangar."""
    unit = here.battle.state.units[here.who]
    return [here] + [
        _after(here, [each])
        for each in here.legal
        if isinstance(each, Hover)
        or (isinstance(each, Purge) and weapons.in_hangar(unit, each.slot))
    ]


def _best_of(ways: Sequence[Options]) -> Shot:
    """The heaviest shot, with the best that any of them has of the other figures."""
    shots = [Shot(), *(shot_of(way, each) for way in ways for each in way.declarations)]
    return max(shots, key=lambda each: each.damage)._replace(
        destroys=max(each.destroys for each in shots), dodged=max(each.dodged for each in shots)
    )


def _after(options: Options, actions: Sequence[Action]) -> Options:
    return Options(options.battle.preview(actions)) if actions else options


def reason(options: Options, actions: Sequence[Action]) -> str:
    """Says why a unit's choices are hinted, from its selection or any later point."""
    selects = isinstance(actions[0], Select)
    here = _after(options, actions[:selects])
    if here.legal == [EndAction(here.who)]:
        return _("It can neither move nor attack.")
    there = _after(here, [each for each in actions[selects:] if isinstance(each, PREVIEWED)])
    moves = any(isinstance(each, Move) for each in actions)
    # Of choices that stop short of the action's end, the best attack shows what they lead to.
    ending = there.best() if isinstance(actions[-1], PREVIEWED) else actions[-1]
    assert ending is None or isinstance(ending, UnitAction)
    ways = _in_place(here)
    shot, unmoved = shot_of(there, ending), _best_of(ways)
    after = _ended(there, ending)
    danger = threats(here.battle.setup, after, here.who)
    safety, progress = _safety(danger, here.danger), _progress(here, there)
    left = _what_is_left(there, danger)
    if shot.words:
        gain = _moving_gain(shot, unmoved) if moves else _lesser_shot(shot, unmoved)
        return line(shot.words, progress, safety, gain, left)
    if aim := progress or _readied(here, after, actions):
        return line(aim, safety, left)
    if not (unmoved.words or any(way.survey(False).offers_shot() for way in ways)):
        if closing := _closing(here, there):
            return line(closing, safety, left)
        later = reasons.move_for_later() if moves else ""
        return line(_("No weapon can hit this round."), safety, later, left)
    if feared := _counter_feared(there):
        return line(feared, safety)
    if safety:
        return line(safety, _energy_kept(there))
    return line(reasons.for_later(), "" if danger else _out_of_reach())


def _moving_gain(shot: Shot, unmoved: Shot) -> str:
    """What the move does for the shot."""
    if unmoved.words and plainly_likelier(shot.destroys, unmoved.destroys):
        return _("Without moving, {chance} at best.").format(chance=percent(unmoved.destroys))
    if not unmoved.words or plainly_more(shot.damage, unmoved.damage):
        return reasons.better_shot(unmoved.damage)
    if plainly_more(shot.dodged, unmoved.dodged):
        return _("From there a dodge helps the enemy less.")
    if unmoved.countered and not shot.countered:
        return _("This shot risks no counter.")
    return reasons.move_for_later()


def _lesser_shot(shot: Shot, best: Shot) -> str:
    """Owns up to a shot that is not the strongest on offer. Empty if it is."""
    heavier = plainly_more(best.damage, shot.damage) and plainly_more(best.dodged, shot.dodged)
    if not (plainly_likelier(best.destroys, shot.destroys) or (heavier and not shot.destroys)):
        return ""
    if best.countered and not shot.countered:
        return _("This shot risks no counter.")
    return _("A stronger shot is passed up for the turns after.")


def _ended(options: Options, ending: UnitAction | None) -> CastState:
    """The state that the enemy will find, if the action ends that way and nothing is hit."""
    setup, state, who = options.battle.setup, options.battle.state.clone(), options.who
    unit_action.take(setup, state, ending or EndAction(who), [])
    fired = bool(state.declared) and state.declared[-1].who == who
    if fired and isinstance(ending, Declaration) and turns.exposure_lasts(setup, state):
        odds = options.odds(ending)
        state.units[who].exposed |= isinstance(odds, AttackOdds | ZoneOdds) and odds.exposes
    return state


def _risk(danger: Sequence[Threat]) -> Risk:
    fatal = max((each.destroys for each in danger), default=0)
    return Risk(fatal, add_up(each.damage for each in danger))


def _out_of_reach() -> str:
    return _("No enemy can hit it next round.")


def _safety(danger: Sequence[Threat], staying: Sequence[Threat]) -> str:
    if staying and not danger:
        return _out_of_reach()
    return reasons.safer(_risk(danger), _risk(staying))


def _what_is_left(there: Options, danger: Sequence[Threat]) -> str:
    """What there is to say of the danger at the end, when that is no less than before."""
    setup, state = there.battle.setup, there.battle.state
    if not danger:
        return _out_of_reach()
    if fatal := _risk(danger).fatal:
        form = _("Next round it is {chance} to be destroyed.")
        return form.format(chance=percent(fatal))
    if len(danger) == 1 < len(state.active(setup.foes[there.who])):
        form = _("Only {enemy} can hit it next round.")
        return form.format(enemy=unit_name(setup, danger[0].enemy))
    return ""


def _progress(here: Options, there: Options) -> str:
    """How the move serves a goal that has a place."""
    setup, who = here.battle.setup, here.who
    goal = mission.goal_of(setup.level, here.battle.state)
    if not goal.cells or who not in mission.runners(setup, goal):
        return ""
    before, after = (
        mission.gap_to(goal.cells, each.battle.state.units[who].cell) for each in (here, there)
    )
    if not after:
        return _("Reaches the goal's cells.") if before else _("Stays on the goal's cells.")
    form = _("Cuts the cells to the goal from {before} to {after}.")
    return form.format(before=before, after=after) if after < before else ""


def _readied(here: Options, after: CastState, actions: Sequence[Action]) -> str:
    """What is made ready for a later attack: missile locks, or the weapon in a hangar."""
    setup, who, last = here.battle.setup, here.who, actions[-1]
    if isinstance(last, Lock) and not last.fire:
        count = after.units[who].weapons[last.slot].locks
        form = _("Holds its locks on {target}, {count} in all, to fire later.")
        return form.format(count=count, target=unit_name(setup, last.target))
    for purge in (each for each in actions if isinstance(each, Purge)):
        drawn = weapons.in_hangar(here.battle.state.units[who], purge.slot)
        if drawn and drawn == weapons.in_hand(after.units[who], purge.slot):
            form = _("Draws {weapon} for the turns after.")
            return form.format(weapon=weapon_name(setup, who, drawn))
    return ""


def _closing(here: Options, there: Options) -> str:
    """Says why a unit with no shot from any place in reach moves towards the enemy."""
    battle, who = here.battle, here.who
    foes = [battle.state.units[each].place for each in battle.state.active(battle.setup.foes[who])]
    before, after = (
        min((distance(forecast.resting_place(each.battle, who), foe) for foe in foes), default=0)
        for each in (here, there)
    )
    form = _("No weapon can hit yet: closes from distance {before} to {after}.")
    return form.format(before=before, after=after) if after < before else ""


def _counter_feared(there: Options) -> str:
    """The counter that the heaviest attack would invite, if both could hit."""
    best = there.best()
    if not (best and there.can_harm(best) and (odds := _counter_odds(there, best))):
        return ""
    form = _("Its best shot is {chance} to let {target} counter.")
    target = unit_name(there.battle.setup, odds.strike.target)
    return form.format(target=target, chance=percent(odds.counter))


def _energy_kept(there: Options) -> str:
    battle, who = there.battle, there.who
    unit = battle.state.units[who]
    if not hit.can_dodge(battle.setup.kits[who], unit):
        return ""
    return _("Keeps {energy} EN, enough to boost dodge.").format(energy=unit.energy)
