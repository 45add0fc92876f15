"""Puts Avandner's events into words for the log."""

from game.engine.events import BattleEnded, Event, Modifier
from game.engine.language import N_, _, listed, ngettext
from game.engine.schema import localised
from game.engine.story.effects import Ending
from game.engine.story.events import StoryEvent
from game.rulesets.avandner import events as happened
from game.rulesets.avandner.areas import describe_area
from game.rulesets.avandner.board import CENTRE, Cell
from game.rulesets.avandner.setup import Setup
from game.rulesets.avandner.state import ENEMY
from game.rulesets.avandner.story_triggers import ChangeGoal

_RULE_NAMES = {
    "double-trigger": N_("Double Trigger"),
    "jig-thrust": N_("Jig Thrust"),
    "microsphere": N_("Microsphere"),
    "barrier": N_("Barrier"),
}
_MODIFIER_FORMS = {
    "shots": N_("{source} {amount:+} shots"),
    "target": N_("{source} {amount:+} target"),
    "damage": N_("{source} {amount:+} damage"),
}
_SHIFTS = {
    "rotate": N_("Whirled round: {moves}"),
    "push-out": N_("Pushed out: {moves}"),
    "pull-in": N_("Pulled in: {moves}"),
}
_OUTCOMES = {
    "player": N_("Victory: the enemy is destroyed"),
    "enemy": N_("Defeat: every character is destroyed"),
    "draw": N_("Draw: the round limit is reached"),
}


def name_of(setup: Setup, who: str) -> str:
    return setup.party[who].label if who in setup.party else setup.foe_name(who)


def cell_name(cell: Cell) -> str:
    return _("the centre") if cell == CENTRE else cell


def describe_modifier(setup: Setup, modifier: Modifier) -> str:
    names = {each.id: each.label for spec in setup.level.party for each in spec.abilities}
    source = names.get(modifier.source) or _(_RULE_NAMES[modifier.source])
    return _(_MODIFIER_FORMS[modifier.stat]).format(source=source, amount=modifier.amount)


def describe(setup: Setup, event: Event) -> str:
    def names(characters: tuple[str, ...]) -> str:
        return listed([name_of(setup, who) for who in characters]) or _("nobody")

    enemy = name_of(setup, ENEMY)
    match event:
        case happened.Ordered():
            return _("Action order: {names}").format(names=names(event.order))
        case happened.Attacked():
            return _describe_attack(setup, event)
        case happened.Checked():
            return _describe_check(setup, event)
        case happened.Damaged():
            return _describe_damage(setup, event.who, event)
        case happened.FoeDamaged():
            return _describe_damage(setup, event.foe, event)
        case happened.DoctrineBegan():
            form = _("Trigger doctrine: {name}") if event.trigger else _("Main doctrine: {name}")
            if setup.owner[event.doctrine] != ENEMY:
                form = _("Escort doctrine: {name}")
            doctrine = setup.doctrines[event.doctrine]
            line, narration = form.format(name=doctrine.label), localised(doctrine.description)
            if not narration.strip():
                return line
            return _("{doctrine} — {narration}").format(doctrine=line, narration=narration)
        case StoryEvent():
            return event.describe(setup.level)
        case happened.GoalChanged():
            return ChangeGoal(survive=event.survive).words(setup.level)
        case BattleEnded(outcome="player" | "enemy") if _has_other_endings(setup):
            return _("The players win") if event.outcome == "player" else _("The enemy wins")
        case happened.AreaDeclared():
            area = describe_area(frozenset(event.cells), setup.board.sectors)
            return _("Area attack ({area}) catches {names}").format(
                area=area, names=names(event.victims)
            )
        case happened.TargetsDeclared():
            return _("Target attack on {names}").format(names=names(event.victims))
        case happened.Shifted():
            moves = [
                _("{who} to {cell}").format(who=name_of(setup, who), cell=cell)
                for who, cell in zip(event.characters, event.cells, strict=False)
            ]
            return _(_SHIFTS[event.how]).format(moves=listed(moves) or _("nobody"))
        case happened.SphereSet(revived=True):
            return _("{who} revives with sphere {sphere}").format(who=enemy, sphere=event.sphere)
        case happened.SphereSet():
            return _("{who}'s sphere becomes {sphere}").format(who=enemy, sphere=event.sphere)
        case happened.BarrierChanged(reduction=0):
            return _("{who}'s barrier falls").format(who=enemy)
        case happened.BarrierChanged():
            return _("{who} raises a barrier: {reduction} less damage").format(
                who=enemy, reduction=event.reduction
            )
        case happened.LoopSwitched():
            return _("{who} switches to the loop {loop}").format(
                who=enemy, loop=setup.loops[event.loop].label
            )
        case BattleEnded():
            return _(_OUTCOMES[event.outcome])
    fields = {name: getattr(event, name) for name in event.__struct_fields__}
    for name in fields.keys() & {"who", "foe"}:
        fields[name] = name_of(setup, fields[name])
    if "doctrine" in fields:
        fields["doctrine"] = setup.doctrines[fields["doctrine"]].label
    if "cells" in fields:
        fields["area"] = describe_area(frozenset(fields["cells"]), setup.board.sectors)
    if "path" in fields:
        fields["cell"] = cell_name(fields["path"][-1])
    return _(event.words).format(**fields)


def _has_other_endings(setup: Setup) -> bool:
    effects = (each for trigger in setup.level.triggers for each in trigger.effects)
    return any(isinstance(each, Ending | ChangeGoal) for each in effects)


def _weapon_name(setup: Setup, who: str, weapon: str) -> str:
    return setup.options[who].attacks[weapon,].weapons[0].label


def _describe_attack(setup: Setup, event: happened.Attacked) -> str:
    form = (
        _("{who} fires a Double Trigger, {weapons}: {cost} energy")
        if len(event.weapons) == 2
        else _("{who} fires {weapons}: {cost} energy")
    )
    weapons = " + ".join(_weapon_name(setup, event.who, weapon) for weapon in event.weapons)
    return form.format(who=name_of(setup, event.who), weapons=weapons, cost=event.cost)


def _in_brackets(setup: Setup, modifiers: tuple[Modifier, ...]) -> str:
    named = listed([describe_modifier(setup, modifier) for modifier in modifiers])
    return _(" ({modifiers})").format(modifiers=named) if named else ""


def _describe_check(setup: Setup, event: happened.Checked) -> str:
    if event.who == ENEMY:
        title = _("Against {who}").format(who=name_of(setup, event.victim))
    else:
        title = _weapon_name(setup, event.who, event.source)
    hits = ngettext("{n} hit", "{n} hits", event.hits).format(n=event.hits)
    if event.criticals:
        hits += ngettext(" ({n} critical)", " ({n} criticals)", event.criticals).format(
            n=event.criticals
        )
    bonus = event.damage - event.hits * event.multiplier
    return _(
        "{title}, target {target}{modifiers}: [{dice}] {hits} × {multiplier} = {damage}"
    ).format(
        title=title,
        target=event.target,
        modifiers=_in_brackets(setup, event.modifiers),
        dice=" ".join(map(str, event.dice)),
        hits=hits,
        multiplier=f"{event.multiplier} + {bonus}" if bonus else event.multiplier,
        damage=event.damage,
    )


def _describe_damage(setup: Setup, who: str, event: happened.Damaged | happened.FoeDamaged) -> str:
    return _("{who} takes {damage} damage{modifiers}: sphere {sphere}").format(
        who=name_of(setup, who),
        damage=event.damage,
        modifiers=_in_brackets(setup, event.modifiers),
        sphere=event.sphere,
    )
