"""Puts CAST's events into words for the log."""

from typing import Any

from msgspec import structs

from game.engine.events import BattleEnded, Event
from game.engine.language import N_, _, listed
from game.engine.story.events import StoryEvent
from game.rulesets.cast import events as happened
from game.rulesets.cast.goal_reports import bonus_text
from game.rulesets.cast.level import CastLevel
from game.rulesets.cast.names import itemised, term, unit_name, weapon_name
from game.rulesets.cast.setup import Setup
from game.rulesets.cast.triggers import ChangeBackdrop, ChangeGoal, GiveOrders

_MOVES = {
    "walk": N_("{who} walks to cell {cell}"),
    "stride": N_("{who} moves to cell {cell}: evasion +{gained}"),
    "boost": N_("{who} boosts to cell {cell}: {cost} EN, evasion +{gained}"),
    "climb": N_("{who} climbs to altitude {altitude}: {cost} EN, evasion +{gained}"),
}
_FIRED = {
    "attack": N_("{who} attacks {target} with {weapon}"),
    "counter": N_("{who} counters {target} with {weapon}"),
    "sweep": N_("{who} sweeps with {weapon}"),
    "zone": N_("{who} fires {weapon}"),
    "linked": N_("{weapon} fires with it"),
}
_OUTCOMES = {
    "player": N_("The mission is accomplished"),
    "enemy": N_("The mission has failed"),
    "draw": N_("Draw: the turn limit is reached"),
}


def describe(setup: Setup, event: Event) -> str:
    if isinstance(event, BattleEnded):
        return _(_OUTCOMES[event.outcome])
    if (line := _story_line(setup.level, event)) is not None:
        return line
    words = _words(setup, event)
    match event:
        case happened.Moved():
            form = _(_MOVES["stride" if event.gait == "walk" and event.gained else event.gait])
        case happened.PerceptionChecked():
            form = _("{who}'s perception {perception}: 1D100 = {roll}, nothing noticed")
            if event.prize:
                form = _("{who}'s perception {perception}: 1D100 = {roll}, success. {prize}")
        case happened.Exposed() if setup.level.rules.penalty_ends_with_turn:
            form = _("{who} fired on the move and cannot evade until the turn ends")
        case happened.Purged():
            form = _purged(event)
        case happened.ShieldHit():
            form = _("{who}'s {shield} takes {damage} damage and breaks")
            if event.durability:
                form = _("{who}'s {shield} takes {damage} damage ({durability} left)")
        case happened.Fired():
            return _fired(setup, event, words)
        case happened.DiceBattle():
            return _("Dice battle: {designators}, against {target}").format(
                designators=listed([_roll(setup, each) for each in event.designators]),
                target=_roll(setup, event.target),
            )
        case happened.HitChecked():
            form = _hit_checked(event)
            words["aim"] = itemised(setup, event.who, event.accuracy_modifiers)
            words["evading"] = itemised(setup, event.target, event.evasion_modifiers)
            words["result"] = _("a hit") if event.hit else _("a miss")
        case _:
            form = _(event.words)
    return form.format(**words)


def _story_line(level: CastLevel, event: Event) -> str | None:
    match event:
        case StoryEvent():
            return event.describe(level)
        case happened.GoalChanged():
            return ChangeGoal(goal=event.goal).words(level)
        case happened.OrdersGiven():
            return GiveOrders(units=(event.who,), orders=event.orders).words(level)
        case happened.BackdropChanged():
            return ChangeBackdrop(backdrop=event.backdrop).words(level)
        case happened.BonusEarned():
            bonus = {each.id: each for each in level.bonuses}[event.bonus]
            return _("Bonus goal met: {goal}").format(goal=bonus_text(level, bonus))
    return None


def _words(setup: Setup, event: Event) -> dict[str, Any]:
    """An event's fields as text to show, with the extra values that its sentence needs."""
    fields = structs.asdict(event)
    words = dict(fields)
    for key, value in fields.items():
        if not isinstance(value, str) or not value:
            continue
        if key in ("who", "target", "chooser"):
            words[key] = unit_name(setup, value)
        elif key in ("first", "side", "phase", "part", "prize"):
            words[key] = term(value)
        elif key == "slot":
            words["weapon"] = weapon_name(setup, fields.get("by", fields["who"]), fields[key])
        elif key in ("drawn", "shield"):
            words[key] = weapon_name(setup, fields["who"], fields[key])
    if place := fields["path"][-1] if fields.get("path") else fields.get("place"):
        words |= structs.asdict(place)
    if isinstance(event, happened.PartRolled):
        words["modifiers"] = itemised(setup, event.who, event.modifiers)
    elif isinstance(event, happened.Scattered):
        words["faces"] = event.last - event.first + 1
    return words


def _purged(event: happened.Purged) -> str:
    if event.slot is None:
        return _("{who} draws {drawn}")
    if event.drawn:
        return _("{who} purges {weapon} and draws {drawn}")
    return _("{who} purges {weapon}")


def _fired(setup: Setup, event: happened.Fired, words: dict[str, Any]) -> str:
    notes = []
    if event.shots > 1:
        notes.append(_("{shots} missiles"))
    if event.cost:
        notes.append(_("{cost} EN"))
    if event.rounds:
        notes.append(_("{rounds} left in the magazine"))
    elif event.reloaded:
        notes.append(_("reloading until turn {reloaded}"))
    elif setup.kits[event.who].weapons[event.slot].magazine:
        notes.append(_("out of ammunition"))
    line = _(_FIRED[event.manner]).format(**words)
    if not notes:
        return line
    return _("{attack} ({notes})").format(attack=line, notes=listed(notes).format(**words))


def _roll(setup: Setup, roll: happened.Roll) -> str:
    form = _("{who} {total} (1D10 = {roll}, {modifiers}) loses and carries +{bonus}")
    if roll.won:
        form = _("{who} {total} (1D10 = {roll}, {modifiers}) wins")
    named = {
        "who": unit_name(setup, roll.who),
        "modifiers": itemised(setup, roll.who, roll.modifiers),
    }
    return form.format(**structs.asdict(roll) | named)


def _hit_checked(event: happened.HitChecked) -> str:
    if event.accuracy is None:
        return _("{weapon} cannot be evaded: it hits {target}")
    if event.evasion is None:
        return _("{weapon}: {target} cannot evade, {result}")
    return _(
        "{weapon}: accuracy {accuracy} ({aim}) against {target}'s evasion {evasion} ({evading}), "
        "{result}"
    )
