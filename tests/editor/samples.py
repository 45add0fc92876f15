from typing import get_args

from game.campaign.catalogue import cast_catalogue
from game.rulesets.avandner.effects import BringIn, Effect, Withdraw
from tools.editor.avandner.boss import new_effect
from tools.editor.paths import get, leaves, put


def with_everything(editor):
    """Adds to the draft every kind of thing that its ruleset has."""
    level = editor.draft.level
    if hasattr(level, "party"):
        # These two name an escort, which has no page.
        kinds = [kind for kind in get_args(Effect) if kind not in (BringIn, Withdraw)]
        effects = [new_effect(kind, level) for kind in kinds]
        level = put(level, ("enemy", "loops", 0, "doctrines", 0, "effects"), tuple(effects[:5]))
        level = put(level, ("enemy", "triggers", 0, "effects"), tuple(effects[5:]))
        level = put(
            put(level, ("enemy", "triggers", 1, "round"), 2),
            ("enemy", "triggers", 1, "sphere"),
            None,
        )
        return put(level, ("rules", "criticals"), "first-edition")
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
        found.setdefault((*kind, getattr(shown, "core", None) is None), page)
    return list(found.values())
