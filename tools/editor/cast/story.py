"""The controls for CAST's goals, bonus goals and orders, and for its conditions and effects."""

from collections.abc import Iterator
from functools import partial
from typing import Any, get_args

from game.client import theme
from game.client.ui.chooser import Option
from game.client.ui.controls import Button, Picker
from game.client.ui.label import Label, note
from game.client.ui.widget import Column, Row, Widget
from game.engine.errors import FieldPath
from game.engine.language import _, pgettext
from game.engine.story.conditions import PartLost, Start
from game.engine.story.effects import BringIn
from game.engine.story.references import references as marked_fields
from game.rulesets.cast.goal import BACKDROP_NAMES, GOAL_NAMES, ORDERS_NAMES, PLACE_GOALS, Goal
from game.rulesets.cast.level import Bonus, CastLevel, Unit
from game.rulesets.cast.names import term
from game.rulesets.cast.triggers import CastCondition, CastEffect, CastTrigger, InArea
from tools.editor.cast.edits import units_for_orders
from tools.editor.form import Form, heading
from tools.editor.paths import get
from tools.editor.references import Reference
from tools.editor.story import Controls, StoryPages


def references(level: CastLevel) -> Iterator[Reference]:
    orders = (("units", n, "orders") for n in range(len(level.units)))
    for path in (("goal",), ("bonuses",), ("triggers",), *orders):
        for each in marked_fields(get(level, path), path):
            if each.referent == "unit":
                needed = path == ("goal",) and level.goal.kind not in PLACE_GOALS
                yield Reference(each.path, (("units",),), blank=None if needed else "")


def _paths(level: CastLevel, units: list[Unit]) -> list[FieldPath]:
    return [("units", n) for n, unit in enumerate(level.units) if any(unit is u for u in units)]


def _pick_cells() -> Widget:
    return note(_("Drag over the cells on the board, or press Enter on each end."), size=12)


def goal_rows(form: Form) -> list[Widget]:
    """Returns the controls that a goal's kind has, and those of any other field that is filled."""
    goal: Goal = form.value
    rows = [form.choice("kind", _("Goal"), {k: _(name) for k, name in GOAL_NAMES.items()})]
    if goal.kind in ("destroy-marked", "protect", "reach", "escape") or goal.unit is not None:
        side = "enemy" if goal.kind == "destroy-marked" else "player"
        units = _paths(form.level, [unit for unit in form.level.units if unit.side == side])
        none = _("The players") if goal.kind in PLACE_GOALS else _("None")
        rows.append(form.reference("unit", _("Unit"), units, {None: none}))
    if goal.kind in ("survive", "protect", "hold") or goal.turns is not None:
        rows.append(form.number("turns", _("Turns"), _("How long it must last"), _("To the end")))
    if goal.kind in PLACE_GOALS or goal.first is not None or goal.last is not None:
        rows.append(form.number("first", _("First cell"), blank=_("None")))
        rows += [form.number("last", _("Last cell"), blank=_("The same")), _pick_cells()]
    return rows


def orders_rows(form: Form) -> list[Widget]:
    orders = form.value
    rows = [form.choice("kind", _("Orders"), {k: _(name) for k, name in ORDERS_NAMES.items()})]
    if orders.kind in ("guard", "hunt") or orders.unit is not None:
        units = _paths(form.level, units_for_orders(form.level, form.path))
        rows.append(form.reference("unit", _("Unit"), units, {None: _("None")}))
    about = _("It neither acts nor counters until an enemy is this near, or it is fired at")
    label = _("Asleep until an enemy is within")
    return [*rows, form.number("wakes_within", label, about, _("Awake"))]


def reward_rows(form: Form) -> list[Widget]:
    return [
        heading(_("Reward in a campaign")),
        form.number("money", pgettext("reward", "Money")),
        form.number("experience", _("Experience")),
    ]


def _unit_list(form: Form, name: str, label: str) -> Widget:
    """A row for each unit in a list of ids, and a button that adds another."""
    context, level, ids, path = form.context, form.level, form.get(name), (*form.path, name)

    def keep(order: list[int | None], new: str = "") -> None:
        kept = tuple(new if n is None else ids[n] for n in order)
        context.put(path, kept, lambda each: each.rearranged(path, order))

    rows = [heading(label)]
    for n, unit in enumerate(ids):
        remove = partial(keep, [each for each in range(len(ids)) if each != n])
        button = Button(_("Take off"), remove, size=13, key=form.key(name, n))
        rows.append(Row([Label(level.name_of(unit) or "…", 13.5, grow=1), button]))
        rows += [note(each.message, theme.AMBER, 12) for each in context.problems.at((*path, n))]
        index = next((m for m, each in enumerate(level.units) if each.id == unit), None)
        if isinstance(form.value, BringIn) and index is not None and not level.units[index].late:
            wait = partial(context.put, ("units", index, "waits"), True)
            detail = _("It is on the field from the start")
            rows.append(Button(_("Make it wait for this"), wait, detail, size=13, key=f"wait-{n}"))
    options = [
        Option(u.id, u.label, partial(keep, [*range(len(ids)), None], u.id), term(u.side))
        for u in {each.id: each for each in level.units if each.id not in ids}.values()
    ]
    choose = partial(context.choose, label, options)
    why_not = None if options else _("Every unit is listed")
    rows.append(Picker(_("Add…"), choose, why_not=why_not, size=13, key=form.key(name)))
    rows += [note(each.message, theme.AMBER, 12) for each in context.problems.at(path)]
    return Column(rows, gap=4)


class CastStoryPages(StoryPages):
    trigger = CastTrigger
    conditions = get_args(CastCondition)
    effects = get_args(CastEffect)

    def unit(self, form: Form, name: str, label: str, none: str = "") -> Widget:
        with_parts = isinstance(form.value, PartLost)
        units = [unit for unit in form.level.units if unit.machine.core or not with_parts]
        return form.reference(name, label, _paths(form.level, units), {None: none} if none else {})

    def needs(self, kind: Any, level: CastLevel) -> dict[str, Any] | str:
        fields = kind.__struct_fields__
        if kind is InArea or not {"unit", "units"} & set(fields):
            return {}
        units = [unit for unit in level.units if unit.machine.core or kind is not PartLost]
        if not units:
            return _("No unit has parts to lose") if level.units else _("Place a unit first")
        unit = max(units, key=lambda u: (u.waits == (kind is BringIn), u.side == "enemy"))
        if "units" in fields:
            return {"units": (unit.id,)}
        return {"unit": unit.id, **({"part": "head"} if kind is PartLost else {})}

    def controls(self, form: Form) -> Controls:
        piece = form.value
        member = form.level.roster().get(getattr(piece, "unit", None))
        backdrops = {backdrop: _(name) for backdrop, name in BACKDROP_NAMES.items()}
        controls: Controls = {
            "units": partial(_unit_list, form),
            "part": partial(form.choice, names=member.parts if member else {}),
            "side": partial(form.choice, names={side: term(side) for side in ("player", "enemy")}),
            "backdrop": partial(form.choice, names=backdrops),
            "goal": lambda name, _label: Column(goal_rows(form.at(*form.path, name)), gap=4),
            "orders": lambda name, _label: Column(orders_rows(form.at(*form.path, name)), gap=4),
        }
        if isinstance(piece, InArea):
            controls["unit"] = partial(self.unit, form, none=_("Any of the side"))
            controls["first"] = form.number
            controls["last"] = lambda *field: Column([form.number(*field), _pick_cells()], gap=4)
        return controls

    def bonus(self, form: Form) -> list[Widget]:
        return form.named(
            note(_("With no name, the players are shown its conditions."), size=12),
            *self.when(form),
            form.flag("at_end", _("Judged at the end"), _("It must hold as the mission is won")),
            form.number("by_turn", _("By the end of turn"), blank=_("No limit")),
            *reward_rows(form.at(*form.path, "reward")),
        )


STORY = CastStoryPages()
NEW_BONUS = Bonus(id="bonus", when=(Start(),))
