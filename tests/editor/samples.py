from collections import Counter
from typing import get_args

from game.campaign.catalogue import cast_catalogue
from game.engine.statistics import Fall, Tally
from game.rulesets import ruleset_of
from game.rulesets.avandner.effects import Effect
from game.rulesets.cast.goal import Goal, Orders
from tools.editor.avandner import escorts
from tools.editor.avandner.story import STORY as AVANDNER
from tools.editor.cast.story import NEW_BONUS
from tools.editor.cast.story import STORY as CAST
from tools.editor.meter import Reading
from tools.editor.paths import get, leaves, put
from tools.matches.batch import Result
from tools.matches.figures import Figures


def with_every_trigger(level, story):
    conditions, effects = (
        tuple(story.new(kind, level) for kind in kinds)
        for kinds in (story.conditions, story.effects)
    )
    triggers = (
        story.trigger(id="first", when=conditions[:4], effects=effects[:12], hidden=True),
        story.trigger(id="second", when=conditions[4:], effects=effects[12:], repeats=True),
    )
    return put(level, ("triggers",), triggers)


def with_everything(editor):
    """Adds to the draft every kind of thing that its ruleset has."""
    level = editor.draft.level
    if hasattr(level, "party"):
        level = put(level, ("enemy", "parts"), (escorts.PART,))
        level = put(level, ("enemy", "escorts"), (escorts.ESCORT,))
        effects = [AVANDNER.new(kind, level) for kind in get_args(Effect)]
        level = put(level, ("enemy", "loops", 0, "doctrines", 0, "effects"), tuple(effects[:7]))
        level = put(level, ("enemy", "triggers", 0, "effects"), tuple(effects[7:]))
        level = put(
            put(level, ("enemy", "triggers", 1, "round"), 2),
            ("enemy", "triggers", 1, "sphere"),
            None,
        )
        return with_every_trigger(put(level, ("rules", "criticals"), "first-edition"), AVANDNER)
    level = with_every_trigger(put(level, ("bonuses",), (NEW_BONUS,)), CAST)
    level = put(level, ("triggers", 0, "effects", 8, "goal"), Goal(kind="hold", turns=2, first=3))
    level = put(level, ("units", 0, "orders"), Orders(kind="hunt", unit=level.units[-1].id))
    shop, machine = cast_catalogue(), ("units", 0, "machine")
    level = put(level, ("units", 0, "skills"), shop.skills[:1])
    level = put(level, (*machine, "auxiliaries"), shop.auxiliaries[:1])
    level = put(level, (*machine, "left_hand", "prefix"), shop.prefixes[0])
    for slot, kind in (
        ("left_hangar", "shield"),
        ("right_hangar", "machine-gun"),
        ("right_back", "rocket"),
    ):
        level = put(level, (*machine, slot), next(w for w in shop.weapons if w.kind == kind))
    return put(level, ("goal",), type(level.goal)(kind="protect", unit=level.units[0].id))


def pages(editor):
    """One page of each kind, and of each weapon class."""
    level, found = editor.draft.level, {}
    for path, _value in leaves(level):
        page = editor.ruleset_editor.page_of(path)
        shown = get(level, page)
        kind = type(shown), getattr(shown, "kind", None), getattr(shown, "round", None)
        kind = page if isinstance(shown, tuple) else kind
        found.setdefault((*kind, getattr(shown, "core", None) is None), page)
    return list(found.values())


def lopsided_reading(level):
    """200 wins, 140 draws, and 60 losses in which the first player falls on one square."""
    ruleset, figures = ruleset_of(level), Figures(level)
    own, other = (
        next(each for each in figures.combatants if each.side == side)
        for side in ("player", "enemy")
    )
    cause = other.id, next(iter(other.sources), "")
    first = "player" if ruleset.report.sides_go_first else own.id
    plain = Tally(frozenset(), Counter({cause: 9}), {cause: 2}, {cause: 1}, (), first, 1)
    lost = plain._replace(destroyed=frozenset({own.id}), falls=(Fall(own.id, cause, 3, (6, 2)),))
    for outcome, tally, count in (
        ("player", plain, 200),
        ("draw", plain, 140),
        ("enemy", lost, 60),
    ):
        for _match in range(count):
            figures.count(Result(0, outcome, 10, tally))
    return Reading.of(level, figures)
