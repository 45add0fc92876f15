"""What Avandner's triggers and doctrines can name, and the controls that pick it."""

from collections.abc import Iterator
from functools import partial
from typing import Any, get_args

from game.client.ui.widget import Widget
from game.engine.errors import FieldPath
from game.engine.language import _
from game.engine.story.conditions import PartLost, Piece
from game.engine.story.references import references as marked_fields
from game.rulesets.avandner.effects import BringIn, SwitchLoop, Withdraw
from game.rulesets.avandner.level import AvandnerLevel
from game.rulesets.avandner.setup import setup_of
from game.rulesets.avandner.state import ENEMY
from game.rulesets.avandner.story_triggers import (
    AvandnerCondition,
    AvandnerEffect,
    InArea,
    StoryTrigger,
)
from tools.editor.form import Form
from tools.editor.references import Reference, entries_in
from tools.editor.story import Controls, StoryPages

PARTY, LOOPS = ("party",), ("enemy", "loops")
PARTS, ESCORTS = ("enemy", "parts"), ("enemy", "escorts")
_AMONG: dict[str, tuple[FieldPath, ...]] = {
    "unit": (PARTY, ESCORTS),
    "part": (PARTS,),
    "escort": (ESCORTS,),
    "foe": (PARTS, ESCORTS),
}


def effects_of(level: AvandnerLevel, kind: Any) -> Iterator[FieldPath]:
    """Yields the path of each effect of that kind, in every doctrine and trigger."""
    triggers = ((("triggers", n), each) for n, each in enumerate(level.triggers))
    owners: list[tuple[FieldPath, Any]] = [*level.enemy.doctrines().items(), *triggers]
    for path, owner in owners:
        yield from (
            (*path, "effects", n) for n, each in enumerate(owner.effects) if isinstance(each, kind)
        )


def references(level: AvandnerLevel) -> Iterator[Reference]:
    yield from (Reference((*path, "loop"), (LOOPS,)) for path in effects_of(level, SwitchLoop))
    for path, doctrine in level.enemy.doctrines().items():
        if doctrine.part is not None:
            yield Reference((*path, "part"), (PARTS,))
    for name in ("enemy", "triggers"):
        for each in marked_fields(getattr(level, name), (name,)):
            if each.referent in _AMONG:
                yield Reference(each.path, _AMONG[each.referent], (ENEMY,))


def picker(form: Form, name: str, label: str) -> Widget:
    """Returns the control of a field called `part`, `escort` or `foe`."""
    boss = {ENEMY: form.level.name_of(ENEMY)} if name == "foe" else {}
    return form.reference(name, label, entries_in(form.level, *_AMONG[name]), boss)


class AvandnerStoryPages(StoryPages):
    trigger = StoryTrigger
    conditions = get_args(AvandnerCondition)
    effects = get_args(AvandnerEffect)

    def unit(self, form: Form, name: str, label: str, none: str = "") -> Widget:
        others: dict[str | None, str] = {None: none} if none else {}
        if isinstance(form.value, InArea):
            return form.reference(name, label, entries_in(form.level, PARTY), {None: _("Anyone")})
        lists = () if isinstance(form.value, PartLost) else _AMONG["unit"]
        others[ENEMY] = form.level.name_of(ENEMY)
        return form.reference(name, label, entries_in(form.level, *lists), others)

    def needs(self, kind: Any, level: AvandnerLevel) -> dict[str, Any] | str:
        enemy = level.enemy
        if kind is SwitchLoop and enemy.loops:
            return {"loop": enemy.loops[-1].id}
        if kind in (BringIn, Withdraw):
            if not enemy.escorts:
                return _("Add an escort first")
            return {"escort": min(enemy.escorts, key=lambda e: e.present == (kind is BringIn)).id}
        if kind is PartLost:
            if not enemy.parts:
                return _("Give the boss a part first")
            return {"unit": ENEMY, "part": enemy.parts[0].id}
        return {"unit": ENEMY} if "unit" in kind.__struct_fields__ and kind is not InArea else {}

    def controls(self, form: Form) -> Controls:
        about = _("With none, only destroying the boss wins")
        return {
            "part": partial(picker, form),
            "survive": partial(form.number, about=about, blank=_("None")),
        }

    def effect_words(self, form: Form, effect: Any) -> str:
        if isinstance(effect, Piece):
            return effect.words(form.level)
        # A doctrine's effect is put into words from a setup, which only a sound level has.
        if form.context.problems.problems:
            return _(effect.title)
        return str(effect.words(setup_of(form.level)))


STORY = AvandnerStoryPages()
