"""The forecast panel: what the choice under the cursor would bring."""

from collections.abc import Mapping, Sequence

from game.client import theme
from game.client.cast import warnings, wording
from game.client.cast.glossary import PART_PENALTIES
from game.client.cast.options import Declaration, Options
from game.client.theme import Colour
from game.client.ui.gauges import Histogram
from game.client.ui.label import Label, note, percent
from game.client.ui.widget import Column, Panel, Row, Widget, spacer
from game.engine.events import Action
from game.engine.language import _
from game.rulesets.cast import forecast, hit
from game.rulesets.cast.actions import Counter, Dodge, Lock, Zone
from game.rulesets.cast.attack_odds import AttackOdds, Result, StrikeOdds, Victim, ZoneOdds
from game.rulesets.cast.danger import Threat
from game.rulesets.cast.kit import Rating
from game.rulesets.cast.names import itemised, term, unit_name, weapon_name
from game.rulesets.cast.routes import Route
from game.rulesets.cast.setup import Setup

_MOST_LISTED = 4


def _panel(title: str, aside: str, rows: Sequence[Widget], colour: Colour) -> Widget:
    heading = Row([Label(title, 15, bold=True, grow=1), Label(aside, 13, theme.AMBER, True)])
    return Panel([heading, *rows], gap=0, pad=(12, 6), edge=colour, grow=1)


def _line(name: str, value: str = "", colour: Colour = theme.TEXT) -> Widget:
    return Row([Label(name, 12.5, theme.MUTED, grow=1), Label(value, 13, colour, True)])


def _chance_line(name: str, destroys: float, otherwise: str, colour: Colour) -> Widget:
    """A line that gives the chance to destroy, or if there is none `otherwise`."""
    kill = _("{chance} to destroy").format(chance=percent(destroys))
    return _line(name, kill if destroys else otherwise, colour)


def _hits(chance: float, mean: float) -> str:
    return _("{chance} to hit, mean {mean}").format(chance=percent(chance), mean=round(mean))


def advice(title: str, words: str) -> Widget:
    return _panel(title, "", [note(words)], theme.EDGE)


def _rating_line(setup: Setup, name: str, who: str, rating: Rating) -> Widget:
    return _line(f"{name}: {itemised(setup, who, rating.modifiers)}", str(rating.total))


def _accuracy_and_evasion(setup: Setup, who: str, strike: StrikeOdds) -> list[Widget]:
    """The rows that set a strike's accuracy against its target's evasion."""
    if strike.accuracy is None:
        missile = setup.kits[who].weapons[strike.slot].traits.locks
        return [_line(_("Missiles cannot be evaded") if missile else _("A laser cannot be evaded"))]
    rows = [_rating_line(setup, _("Accuracy"), who, strike.accuracy)]
    if strike.evasion is None:
        return [*rows, _line(_("Cannot evade"))]
    return [*rows, _rating_line(setup, _("Evasion"), strike.target, strike.evasion)]


def _hit_details(setup: Setup, who: str, strike: StrikeOdds) -> list[Widget]:
    rows = []
    if dodge := strike.dodge:
        words = _("A boost dodge, 1D{faces}, escapes").format(faces=dodge.faces)
        rows.append(_line(words, percent(dodge.escapes), theme.AMBER))
    if strike.shield:
        rows.append(_line(_("A shield takes the blow")))
    elif strike.part_rate and strike.plain.hit:
        words = _("{who} chooses the part").format(who=unit_name(setup, who))
        modifiers = strike.part_rate.modifiers
        named = f" ({itemised(setup, who, modifiers)})" if len(modifiers) > 1 else ""
        rows.append(_line(words + named, f"{min(100, max(0, strike.part_rate.total))}%"))
    return rows


def _odds(result: Result) -> str:
    form = _("{chance} to hit, mean damage {mean}")
    return form.format(chance=percent(result.hit), mean=round(result.damage.mean))


def _with_totals(
    rows: list[Widget], plain: Result, dodging: Result, colour: Colour, tiles: list[Widget]
) -> Widget:
    """Puts `rows` and the totals beside the warnings, or with none the histogram of damage."""
    totals = [Label(_odds(plain), 14, colour, True)]
    if not plain.hit:
        totals = [Label(_("It would miss: evasion beats accuracy"), 14, theme.AMBER, True)]
    elif dodging.hit != plain.hit:
        totals.append(Label(_("If dodged: {odds}").format(odds=_odds(dodging)), 12.5, theme.AMBER))
    words = Column([*rows, spacer(), *totals], gap=0, grow=1)
    if tiles:
        return Row([words, Column([spacer(), *tiles], gap=2, width=160)], gap=8, grow=1)
    if len(plain.damage.items()) > 1:
        return Row([words, Histogram(plain.damage, colour, width=120)], gap=14, grow=1)
    return words


def _strike_title(setup: Setup, who: str, strike: StrikeOdds) -> str:
    """Names the weapons of a strike and its target."""
    words = weapon_name(setup, who, strike.slot)
    words += f" ×{strike.shots}" if strike.shots > 1 else ""
    words += f" + {weapon_name(setup, who, 'linked')}" if strike.linked else ""
    return f"{words} → {unit_name(setup, strike.target)}"


def declaration(options: Options, action: Declaration) -> Widget:
    setup, who, odds = options.battle.setup, action.who, options.odds(action)
    title = weapon_name(setup, who, action.slot)
    aside = wording.energy(setup.kits[who].weapons[action.slot].energy)
    exposes = options.exposes(action)
    if exposes:
        aside = _("Fired on the move: no evading")
    danger = options.danger_if_exposed if exposes else options.danger
    if isinstance(odds, AttackOdds):
        title = _strike_title(setup, who, odds.strike)
        if isinstance(action, Lock) and not action.fire:
            aside = _("If fired from here")
        rows = _designation(setup, who, odds, danger)
    elif isinstance(odds, ZoneOdds):
        assert isinstance(action, Zone)
        title += f" → {action.first}-{action.last}"
        accuracies = sorted(rating.total for rating in odds.accuracy.values())
        span = "-".join(map(str, dict.fromkeys((accuracies[0], accuracies[-1]))))
        rows = [_line(_("Accuracy where it may land, before height"), span)]
        rows += _victims(setup, odds.victims, danger)
    else:
        title += f" · {_('Sweep')}"
        rows = [_line(_("Half damage to every enemy in range, with no dice battle"))]
        rows += _victims(setup, odds, danger)
    return _panel(title, aside, rows, theme.side_colour(setup.kits[who].side))


def _speed(setup: Setup, who: str, speed: Rating) -> str:
    """What is added to the die, with whatever changes the machine's own action speed."""
    changes = tuple(each for each in speed.modifiers if each.source != "speed")
    return f"{speed.total:+}" + (f" ({itemised(setup, who, changes)})" if changes else "")


def _designation(setup: Setup, who: str, odds: AttackOdds, danger: list[Threat]) -> list[Widget]:
    strike = odds.strike
    speeds = _("Dice battle: {own} against {total}").format(
        own=_speed(setup, who, odds.speed), total=_speed(setup, strike.target, odds.target_speed)
    )
    later = _hit_details(setup, who, strike)
    if odds.counters:
        worst = odds.counters[0]
        form, chance = _("Counter by {weapon}, mean {mean}"), odds.counter
        if worst.plain.destroys:
            form, chance = _("Counter by {weapon} destroys you"), chance * worst.plain.destroys
        words = form.format(
            weapon=weapon_name(setup, strike.target, worst.slot),
            mean=round(worst.plain.damage.mean),
        )
        later.append(_line(words, percent(chance), theme.ENEMY))
    tiles = warnings.of_attack(odds.plain, odds.dodging, danger, odds)
    return [
        _line(speeds, percent(odds.win), theme.PLAYER),
        *_accuracy_and_evasion(setup, who, strike),
        _with_totals(later, odds.plain, odds.dodging, theme.PLAYER, tiles),
    ]


def _victims(
    setup: Setup, victims: Mapping[str, Victim | StrikeOdds], danger: list[Threat]
) -> list[Widget]:
    if not victims:
        return [Label(_("No enemy would be struck"), 14, theme.AMBER, True)]
    ranked = sorted(
        victims.items(), key=lambda each: (-each[1].plain.destroys, -each[1].plain.damage.mean)
    )
    rows: list[Widget] = []
    for who, each in ranked[:_MOST_LISTED]:
        evasion = (
            _("Cannot evade") if each.evasion is None else f"{_('Evasion')} {each.evasion.total}"
        )
        name = f"{unit_name(setup, who)} · {evasion}"
        hits = _("{chance} to hit").format(chance=percent(each.plain.hit))
        rows.append(_chance_line(name, each.plain.destroys, hits, theme.TEXT))
    worst = ranked[0][1]
    tiles = warnings.of_attack(worst.plain, worst.dodging, danger)
    return [_with_totals(rows, worst.plain, worst.dodging, theme.PLAYER, tiles)]


def position(
    options: Options, route: Route | None = None, why_not: str | None = None, starred: bool = False
) -> Widget:
    """The forecast for the acting unit at the end of `route`, or else where it is.

    For a place that is `starred`, it names the attack that can destroy.
    """
    there = options.after(route) if route else options
    battle, who = there.battle, there.who
    setup, kit, unit = battle.setup, battle.setup.kits[who], battle.state.units[who]
    end = forecast.resting_place(battle, who)
    form = _("Here: cell {cell}, altitude {altitude}")
    if route:
        form = _("Boost to cell {cell}, altitude {altitude}")
        if not route.cost:
            form = _("Walk to cell {cell}, altitude {altitude}")
        elif route.place.cell == options.battle.state.units[who].cell:
            form = (
                _("Climb to altitude {altitude}")
                if route.path
                else _("Hover at altitude {altitude}")
            )
    rows: list[Widget] = [Label(why_not, 13, theme.AMBER)] if why_not else []
    if evasion := forecast.evasion(battle, who):
        rows.append(_rating_line(setup, _("Evasion"), who, evasion))
    if kit.boost_cost:
        enough = hit.can_dodge(kit, unit)
        words = _("EN left: enough to boost dodge") if enough else _("EN left: no boost dodge")
        rows.append(_line(words, str(unit.energy), theme.AMBER))
    if end != unit.place:
        rows.append(_line(_("It drops as its action ends, unless it hovers")))
    if route:
        rows.append(_best_attack(there, starred))
    title = form.format(cell=end.cell, altitude=end.altitude)
    rows += _danger(there, 8 - len(rows))
    return _panel(title, wording.energy(route.cost if route else 0), rows, theme.EDGE)


def _best_attack(options: Options, starred: bool) -> Widget:
    best = options.advised()
    if starred and not (best and options.chance_to_destroy(best)):
        best = options.deadliest
    if best is None or not options.can_harm(best):
        return Label(_("No attack can hit from there"), 13, theme.AMBER)
    setup = options.battle.setup
    target, result, _dodging = max(
        options.results(best), key=lambda each: (each[1].destroys, each[1].damage.mean)
    )
    words = _("Best attack: {weapon} at {target}").format(
        weapon=weapon_name(setup, best.who, best.slot),
        target=unit_name(setup, target),
    )
    return _chance_line(words, result.destroys, _hits(result.hit, result.damage.mean), theme.PLAYER)


def _danger(options: Options, room: int) -> list[Widget]:
    setup = options.battle.setup
    if not options.danger:
        return [Label(_("No enemy can hit it there next round"), 14, theme.GOOD, True)]
    rows = [warnings.danger_heading(options.danger)]
    for threat in options.danger[: min(room - 1, _MOST_LISTED)]:
        form = _("{enemy}, after moving: {weapon}") if threat.moves else _("{enemy}: {weapon}")
        words = form.format(
            enemy=unit_name(setup, threat.enemy),
            weapon=weapon_name(setup, threat.enemy, threat.slot),
        )
        value = _hits(threat.chance, threat.damage)
        rows.append(_chance_line(words, threat.destroys, value, theme.ENEMY))
    return rows


def reaction(options: Options, action: Action) -> Widget:
    """The forecast of an answer to a prompt: a boost dodge, a part or a counter."""
    setup, step, answer = options.battle.setup, options.battle.step, options.answers[action]
    if isinstance(answer, forecast.PartAnswer):
        title = f"{weapon_name(setup, step.who, step.slot)} → {unit_name(setup, answer.target)}"
        own = answer.target == options.who
        left = f"{options.battle.state.units[answer.target].hp[answer.part]} → {answer.hp}"
        rows = [
            _line(term(answer.part), left, theme.TEXT if answer.hp else theme.AMBER),
            note(_(PART_PENALTIES[answer.part])),
            spacer(),
            warnings.destruction(answer.chance_to_destroy, own)
            if answer.chance_to_destroy
            else note(
                _("A CAST falls when it loses its torso and one more part, or any other three.")
            ),
        ]
        return _panel(title, _("damage {damage}").format(damage=answer.damage), rows, theme.AMBER)
    if isinstance(answer, forecast.DodgeAnswer):
        strike, who, colour = answer.strike, step.who, theme.ENEMY
        aside = wording.energy(answer.cost) if isinstance(action, Dodge) else ""
        tiles = warnings.taken(strike.plain, strike.dodging)
    elif isinstance(action, Counter) and answer:
        strike, who, colour, aside = answer, action.who, theme.PLAYER, _("Counter")
        tiles = warnings.dealt(strike.plain, strike.dodging)
    else:
        return advice(_("Counter"), _("Holding fire saves the ammunition and the EN."))
    title = _strike_title(setup, who, strike)
    details = _hit_details(setup, who, strike)
    summed = _with_totals(details, strike.plain, strike.dodging, colour, tiles)
    return _panel(title, aside, [*_accuracy_and_evasion(setup, who, strike), summed], colour)
