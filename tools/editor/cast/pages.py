"""The pages of a CAST level, down to a unit's loadout."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, get_args

from game.campaign.catalogue import cast_catalogue
from game.client import theme
from game.client.ui.chooser import Option
from game.client.ui.controls import Button
from game.client.ui.gauges import Bar
from game.client.ui.label import figure, note
from game.client.ui.widget import Row, Widget
from game.engine.language import _, pgettext
from game.engine.schema import Named
from game.rulesets.cast import level as spec
from game.rulesets.cast.kit import load_of
from game.rulesets.cast.names import term
from game.rulesets.cast.validation import slots_for
from tools.editor.cast import parts
from tools.editor.cast.edits import with_frame
from tools.editor.cast.parts import about, fitting
from tools.editor.form import Form, heading
from tools.editor.ruleset_editor import Page, story

if TYPE_CHECKING:
    from tools.editor.scene import Editor


def field_page(editor: "Editor") -> list[Widget]:
    form = Form(editor, ())
    backdrops = {"city": _("City"), "desert": _("Desert"), "snow": _("Snow")}
    flat = None if form.value.ground else _("It is flat already")
    return [
        form.number("width", _("Width, in cells")),
        form.number("ceiling", _("Ceiling"), _("The highest altitude that a unit can reach")),
        form.choice("backdrop", _("Backdrop"), backdrops),
        Button(
            _("Flatten the ground"),
            partial(form.put, "ground", ()),
            why_not=flat,
            size=13,
            key="ground",
        ),
        note(
            _(
                "Paint the ground with the Terrain tool. A step of 1 can be walked. "
                "Higher ground stops walkers and direct fire."
            )
        ),
    ]


def _mission(form: Form) -> list[Widget]:
    goal, level = form.value, Form(form.editor, ())
    kinds = {
        "destroy-all": _("Destroy every enemy"),
        "destroy-marked": _("Destroy one unit"),
        "protect": _("Protect one unit"),
        "survive": _("Survive"),
    }
    rows = [form.choice("kind", _("Goal"), kinds)]
    if goal.kind in ("destroy-marked", "protect") or goal.unit:
        side = "player" if goal.kind == "protect" else "enemy"
        units = [("units", n) for n, unit in enumerate(level.value.units) if unit.side == side]
        rows.append(form.reference("unit", _("Unit"), units, optional=True))
    if goal.kind in ("survive", "protect") or goal.turns is not None:
        rows.append(form.number("turns", _("Turns"), _("How long it must last"), _("To the end")))
    prizes = {None: _("No check"), **{each: term(each) for each in get_args(spec.Prize)}}
    won = _("What a pilot wins by passing the perception check as the battle begins")
    return [
        *rows,
        level.choice("prize", _("Perception prize"), prizes, won),
        heading(_("Reward in a campaign")),
        level.inner("reward").number("money", pgettext("reward", "Money")),
        level.inner("reward").number("experience", _("Experience")),
    ]


def _rules(form: Form) -> list[Widget]:
    return [
        form.number("turn_limit", _("Turn limit"), _("After it the battle is a draw")),
        form.flag("swap_recruit_and_trained", _("Swap the ranks Recruit and Trained")),
    ]


def _offers(entries: Sequence[Named]) -> Callable[[], list[tuple[str, str, str, Named]]]:
    return lambda: [(each.id, each.label, about(each), each) for each in entries]


def _described(entry: Named) -> tuple[str, str]:
    return entry.label, about(entry)


def _unit(form: Form) -> list[Widget]:
    ranks = {None: _("No rank"), **{each: term(each) for each in get_args(spec.Rank)}}
    machines = partial(fitting, form, "machine", cast_catalogue().machines, optional=False)
    late = _("Makes it a reinforcement, which comes in that turn")
    return [
        form.words("name", _("Name")),
        form.part("machine", _("Machine"), machines, about(form.value.machine)),
        form.choice("side", _("Side"), {side: term(side) for side in ("player", "enemy")}),
        form.choice("rank", _("Rank"), ranks),
        form.number("cell", _("Cell")),
        form.number("altitude", _("Altitude"), blank=_("Ground")),
        form.number("arrives", _("Arrives in turn"), late, _("At once")),
        form.number(
            "perception", _("Perception"), _("It wins the prize by rolling under this on 1D100")
        ),
        *form.listing("skills", _("Skills"), _described, _offers(cast_catalogue().skills)),
        *form.naming(),
    ]


def _machine(form: Form) -> list[Widget]:
    machine: spec.Machine = form.value
    shop = cast_catalogue()

    def frames() -> list[Option]:
        frames: tuple[spec.Core | spec.Hull, ...] = (*shop.cores, *shop.hulls)
        return [
            Option(
                each.id,
                each.label,
                partial(form.editor.put, form.path, with_frame(machine, each)),
                about(each),
                each in (machine.core, machine.hull),
            )
            for each in frames
        ]

    def part(name: str, label: str, entries: Sequence[Named]) -> Widget:
        fitted = getattr(machine, name)
        return form.part(
            name, label, partial(fitting, form, name, entries), about(fitted) if fitted else ""
        )

    frame = machine.core or machine.hull
    rows = [
        form.part(
            "core" if machine.core else "hull",
            pgettext("CAST", "Frame"),
            frames,
            about(frame) if frame else "",
        ),
        part("generator", _("Generator"), shop.generators),
        part("booster", _("Booster"), shop.boosters),
    ]
    if core := machine.core:
        load = load_of(machine)
        colour = theme.ENEMY if load > core.load else theme.PLAYER
        rows[:0] = [
            figure(pgettext("weight", "Load"), f"{load} / {core.load}"),
            Row([Bar(load, core.load, colour, grow=1)]),
        ]
    for slot in spec.SLOTS:
        weapons = [each for each in shop.weapons if slot in slots_for(each.kind)]
        rows.append(part(spec.field_of(slot), term(slot), weapons))
    return [
        *rows,
        *form.listing("auxiliaries", _("Auxiliary parts"), _described, _offers(shop.auxiliaries)),
        form.words("name", _("Name")),
        *form.naming(),
    ]


PAGES: dict[type, Page] = {
    spec.CastLevel: story,
    spec.Goal: _mission,
    spec.Rules: _rules,
    spec.Unit: _unit,
    spec.Machine: _machine,
    **parts.PAGES,
}
