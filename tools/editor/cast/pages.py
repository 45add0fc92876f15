"""The pages of a CAST level, down to a unit's loadout."""

from functools import partial

from msgspec.structs import replace

from game.campaign.catalogue import cast_catalogue
from game.client import theme
from game.client.cast.paint import PAINTS
from game.client.ui.chooser import Option
from game.client.ui.controls import Button
from game.client.ui.gauges import Bar
from game.client.ui.label import figure, note
from game.client.ui.widget import Column, Row, Widget
from game.engine.language import _, pgettext
from game.engine.schema import captions
from game.rulesets.cast import level as spec
from game.rulesets.cast.goal import BACKDROP_NAMES
from game.rulesets.cast.kit import load_of
from game.rulesets.cast.names import term
from tools.editor.cast import parts
from tools.editor.cast.parts import machine_options, part_options, summary, terms
from tools.editor.cast.story import STORY, goal_rows, orders_rows, reward_rows
from tools.editor.form import Form, Pages, Take, entry_options, heading, name_and_briefing


def _lane(ground: Form) -> list[Widget]:
    form = ground.at()
    backdrops = {backdrop: _(name) for backdrop, name in BACKDROP_NAMES.items()}
    flatten = partial(form.put, "ground", ())
    flat = None if ground.value else _("It is flat already")
    advice = _(
        "Paint the ground with the Terrain tool. A step of 1 can be walked. "
        "Higher ground stops walkers and direct fire."
    )
    return [
        form.number("width", _("Width, in cells")),
        form.number("ceiling", _("Ceiling"), _("The highest altitude that a unit can reach")),
        form.choice("backdrop", _("Backdrop"), backdrops),
        form.picture("backdrop_picture"),
        Button(_("Flatten the ground"), flatten, why_not=flat, size=13, key="ground"),
        note(advice),
    ]


def _mission(form: Form) -> list[Widget]:
    prizes = {None: _("No check"), **terms(spec.Prize)}
    won = _("What a pilot wins by passing the perception check as the battle begins")
    return [
        *goal_rows(form),
        form.at().choice("prize", _("Perception prize"), prizes, won),
        *reward_rows(form.at("reward")),
    ]


def _rules(form: Form) -> list[Widget]:
    about = _("Where the tabletop's text can be read in two ways, each switch takes the other.")
    rows = [
        form.number("turn_limit", _("Turn limit"), _("After it the battle is a draw")),
        heading(_("House rules")),
        note(about),
    ]
    for name, (label, meaning) in captions(spec.Rules).items():
        rows.append(form.flag(name, _(label)))
        rows += [note(_(meaning), size=12)] if meaning else []
    return rows


def _unit(form: Form) -> list[Widget]:
    machine = form.value.machine
    machines = partial(machine_options, form.context, machine)
    late = _("Makes it a reinforcement, which comes in that turn")
    check = _("It wins the prize by rolling under this on 1D100")

    def orders(name: str, _label: str) -> Widget:
        return Column(orders_rows(form.at(*form.path, name)), gap=4)

    return form.named(
        form.part("machine", _("Machine"), machines, summary(machine)),
        form.choice("side", _("Side"), {side: term(side) for side in ("player", "enemy")}),
        form.choice("rank", _("Rank"), {None: _("No rank"), **terms(spec.Rank)}),
        form.number("cell", _("Cell")),
        form.number("altitude", _("Altitude"), blank=_("Ground")),
        form.number("arrives", _("Arrives in turn"), late, _("At once")),
        *form.from_schema(orders=orders),
        form.number("perception", _("Perception"), check),
        form.picture("picture"),
        form.picture("portrait"),
        *form.parts("skills", _("Skills"), summary),
    )


def _with_frame(machine: spec.Machine, frame: spec.Core | spec.Hull) -> spec.Machine:
    if isinstance(frame, spec.Hull):
        return replace(machine, core=None, hull=frame)
    generator = machine.generator or cast_catalogue().generators[0]
    booster = machine.booster or cast_catalogue().boosters[0]
    return replace(machine, core=frame, hull=None, generator=generator, booster=booster)


def _machine(form: Form) -> list[Widget]:
    machine = form.value
    frame = machine.core or machine.hull

    def fit(new: spec.Core | spec.Hull) -> None:
        form.context.put(form.path, _with_frame(machine, new))

    def frame_options(_take: Take) -> list[Option]:
        return entry_options(form.context.supply.parts("cores", "hulls"), summary, fit, frame)

    def part(name: str, label: str, section: str, slot: spec.Slot | None = None) -> Widget:
        fitted = form.get(name)
        options = partial(part_options, form.context, section, fitted, slot=slot)
        return form.part(name, label, options, summary(fitted))

    rows: list[Widget] = []
    if core := machine.core:
        load = load_of(machine)
        colour = theme.ENEMY if load > core.load else theme.PLAYER
        rows.append(figure(pgettext("weight", "Load"), f"{load} / {core.load}"))
        rows.append(Row([Bar(load, core.load, colour, grow=1)]))
    label = pgettext("CAST", "Frame")
    rows += [
        form.part("core" if core else "hull", label, frame_options, summary(frame)),
        part("generator", _("Generator"), "generators"),
        part("booster", _("Booster"), "boosters"),
    ]
    rows += [part(spec.field_of(slot), term(slot), "weapons", slot) for slot in spec.SLOTS]
    rows += form.parts("auxiliaries", _("Auxiliary parts"), summary)
    return [*rows, *_paint(form), form.picture("picture"), *form.named()]


def _paint(machine: Form) -> list[Widget]:
    names: dict[str | None, str] = {colour: _(name) for colour, (name, _shade) in PAINTS.items()}
    paint: spec.Paint | None = machine.value.paint

    def take(armour: spec.PaintColour | None) -> None:
        machine.put("paint", armour and replace(paint or spec.Paint(), armour=armour))

    armours = {None: _("Standard colours"), **names}
    rows = [machine.pick("paint", _("Paint"), armours, paint and paint.armour, take)]
    return rows + (
        [machine.at(*machine.path, "paint").choice("trim", _("Trim"), names)] if paint else []
    )


PAGES: Pages = {
    spec.CastLevel: name_and_briefing,
    ("ground",): _lane,
    ("goal",): _mission,
    spec.Bonus: STORY.bonus,
    spec.Rules: _rules,
    spec.Unit: _unit,
    spec.Machine: _machine,
    **parts.PAGES,
    **STORY.pages(),
}
