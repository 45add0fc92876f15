"""A CAST campaign in the editor: its pilots, its shop and what its missions pay."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace

from game.bots import BOTS
from game.campaign.cast import schema as spec
from game.campaign.cast.defaults import every_ware
from game.client.ui.chooser import Option
from game.client.ui.controls import Button
from game.client.ui.label import note
from game.client.ui.widget import Row, Widget
from game.engine.errors import FieldPath
from game.engine.language import N_, _, listed, pgettext
from game.engine.schema import Translations, captions, localised
from game.rulesets.cast.level import Machine
from game.table.seats import PLAYER_NAMES
from tools.editor import entries, talk
from tools.editor.campaign import edits
from tools.editor.campaign.editor import CampaignEditor
from tools.editor.campaign.pages import (
    DIFFICULTY,
    PAGES,
    SHOWN_ON,
    caption,
    difficulties,
    id_list,
    mission_rows,
    titled,
)
from tools.editor.cast import edits as level_edits
from tools.editor.cast import parts
from tools.editor.cast.pages import PAGES as LEVEL_PAGES
from tools.editor.cast.parts import machine_options, summary
from tools.editor.form import Form, Take, heading
from tools.editor.outline import OutlineLine
from tools.editor.paths import get, put
from tools.editor.references import Reference, entries_in

_PARTNER_NAME = Translations(en="Pilot", ja="パイロット")


def _pilot_names(campaign: spec.CastCampaign) -> list[str]:
    names = [localised(each.name) for each in talk.speakers(campaign).values()]
    return names or [localised(each.pilot) or _("Pilot") for each in campaign.recruits]


def _pilot(form: Form) -> list[Widget]:
    machine = form.value.machine
    machines = partial(machine_options, form.context, machine)
    return [
        form.words("pilot", _("Name")),
        form.part("machine", _("Machine"), machines, summary(machine)),
        form.number("money", _("Starting money")),
        form.picture("portrait"),
    ]


def _wares(form: Form) -> list[Widget]:
    rows: list[Widget] = [note(_("A part that is added here leaves the opening shop."))]
    if form.path == ("shop",):
        fill = partial(form.context.put, form.path)
        buttons = [
            Button(
                _("Sell the catalogue"),
                lambda: fill(every_ware()),
                size=13,
                key="stock-all",
                grow=1,
            ),
            Button(
                _("Sell nothing"), lambda: fill(spec.Wares()), size=13, key="stock-none", grow=1
            ),
        ]
        rows = [
            note(_("On sale from the start. Each mission can bring more.")),
            Row(buttons, gap=4),
            form.at().number("resale", *map(_, captions(spec.CastCampaign)["resale"])),
        ]
    elif isinstance(form.value, spec.Salvage):
        bonuses = entries_in(form.level, (*form.path[:2], "level", "bonuses"))
        rows.append(form.reference("bonus", caption(form, "bonus"), bonuses, {None: _("None")}))
    for name in spec.SECTIONS.values():
        rows += form.parts(name, caption(form, name), summary)
    return rows


def _reference_link(form: Form, pilot: int, name: str) -> Widget:
    """Leads to a pilot's reference, which is made if there is none."""
    steps: FieldPath = ("partner_references", pilot - 1) if pilot else ("reference",)
    held = get(form.value, steps)
    detail = held.machine.label if held and held.machine else _("The same machine as before")
    link = form.link(steps, name, detail)

    def make() -> None:
        known = form.value.partner_references
        padded = (*known, *[spec.Reference()] * (pilot - len(known)))
        form.put(str(steps[0]), padded if pilot else spec.Reference())
        form.context.show((*form.path, *steps))

    if held is None:
        link.press = make
    return Row([link])


def _salvage(form: Form) -> list[Widget]:
    mission: spec.CastMission = form.value
    goals = {each.id: each.label for each in mission.level.bonuses}

    def title(bonus: str | None) -> str:
        return _("Bonus: {goal}").format(goal=goals.get(bonus, bonus)) if bonus else _("A win")

    def options(take: Take) -> list[Option]:
        return [
            Option(bonus or "a win", title(bonus), partial(take, spec.Salvage(bonus=bonus)))
            for bonus in (None, *goals)
        ]

    links = [
        form.sentence_link(("salvage", n), title(e.bonus), listed([w.label for w in e.each()]))
        for n, e in enumerate(mission.salvage)
    ]
    rows = [*titled(form, "salvage"), *links, form.adder("salvage", _("Won by"), options)]
    if goals or mission.assumed_bonuses:
        rows += id_list(form, "assumed_bonuses", goals, lambda held: goals.get(held, held))
    return rows


def _bot(terms: Form, name: str, label: str) -> Widget:
    return terms.choice(name, label, {each: _(PLAYER_NAMES[each]) for each in BOTS})


def _mission(form: Form) -> list[Widget]:
    mission: spec.CastMission = form.value
    pay = form.at(*form.path, *(() if mission.reward else ("level",)), "reward")
    units = {each.id: each.label for each in mission.level.units if each.id in mission.candidates}
    stock = _("Parts: {count}").format(count=len(mission.stock.each()))
    rows = [
        heading(_("Pay for a win")),
        pay.number("money", pgettext("reward", "Money")),
        pay.number("experience", _("Experience")),
        Row([form.link(("stock",), caption(form, "stock"), stock)]),
        *_salvage(form),
        *titled(form, "reference"),
        *(_reference_link(form, *each) for each in enumerate(_pilot_names(form.level))),
        form.choice("unit", caption(form, "unit"), {None: _("The first that is free"), **units}),
    ]
    if form.level.partners or mission.partner_units:
        rows += id_list(form, "partner_units", units, lambda held: units.get(held, held))
    return mission_rows(form, *rows)


def _reference(form: Form) -> list[Widget]:
    machine, same = form.value.machine, _("The same machine as before")

    def machines(take: Take) -> list[Option]:
        before = Option("none", same, partial(take, None), current=machine is None)
        return [before, *machine_options(form.context, machine, take)]

    return [
        note(_("What a player could have by now. Win rates use it.")),
        form.part("machine", _("Machine"), machines, summary(machine)),
        form.number("perception", _("Perception"), blank=_("As before")),
        *form.parts("skills", _("Skills learnt since"), summary),
    ]


def _with_partners(before: spec.CastCampaign, partners: tuple[spec.Recruit, ...]) -> Any:
    """Sets the other pilots. Talk, units and references know a pilot by place, so they follow."""
    places = {id(each): n for n, each in enumerate(before.partners)}
    sources = [places.pop(id(each), None) for each in partners]
    # A duplicate must not be the same object as its original, or the two could not be told apart.
    copies = tuple(replace(e) if n is None else e for e, n in zip(partners, sources, strict=True))
    after = replace(before, partners=copies)
    moved = {
        f"pilot-{old + 2}": f"pilot-{n + 2}" for n, old in enumerate(sources) if old is not None
    }
    speakers = talk.speakers(before)
    for path in edits.speaker_fields(before):
        line = get(before, path[:-1])
        if line.unit in moved:
            after = put(after, path, moved[line.unit])
        elif line.unit != "pilot-1" and (gone := speakers.get(line.unit)):
            name, portrait = line.speaker or gone.name, line.portrait or gone.portrait
            after = put(after, path[:-1], replace(line, unit=None, speaker=name, portrait=portrait))
    for n, mission in enumerate(before.missions):
        if held := dict(enumerate(mission.partner_references)):
            references = tuple(
                spec.Reference() if old is None else held.get(old, spec.Reference())
                for old in sources
            )
            after = put(after, ("missions", n, "partner_references"), references)
        if mission.partner_units:
            flown = dict(enumerate(mission.pilot_units[1 : len(before.partners) + 1]))
            free = iter(mission.pilot_units[len(before.partners) + 1 :])
            units = (next(free, None) if old is None else flown.get(old) for old in sources)
            after = put(after, ("missions", n, "partner_units"), tuple(filter(None, units)))
    return after


class CastCampaignEditor(CampaignEditor):
    template = N_("New CAST campaign")
    pages = {  # noqa: RUF012
        **PAGES,
        **parts.PAGES,
        Machine: LEVEL_PAGES[Machine],
        ("pilot",): lambda form: _pilot(form.at()),
        ("skills",): lambda form: form.at().parts(
            "skills", _("Skills that can be learnt"), summary
        ),
        spec.Recruit: _pilot,
        DIFFICULTY: partial(difficulties, bot=_bot),
        spec.Wares: _wares,
        spec.Salvage: _wares,
        spec.CastMission: _mission,
        spec.Reference: _reference,
    }
    shown_on = {**SHOWN_ON, "portrait": "pilot", "money": "pilot", "resale": "shop"}  # noqa: RUF012
    stock_names = (*CampaignEditor.stock_names, _PARTNER_NAME)

    @staticmethod
    def references(level: spec.CastCampaign) -> Iterator[Reference]:
        yield from edits.destinations(level)
        for n, mission in enumerate(level.missions):
            units: tuple[FieldPath] = (("missions", n, "level", "units"),)
            yield Reference(("missions", n, "unit"), units)
            for m in range(len(mission.partner_units)):
                yield Reference(("missions", n, "partner_units", m), units)
            bonuses: tuple[FieldPath] = (("missions", n, "level", "bonuses"),)
            for m, each in enumerate(mission.salvage):
                if each.bonus is not None:
                    yield Reference(("missions", n, "salvage", m, "bonus"), bonuses)
            for m in range(len(mission.assumed_bonuses)):
                yield Reference(("missions", n, "assumed_bonuses", m), bonuses)

    @staticmethod
    def with_value(level: Any, path: FieldPath, value: Any) -> Any:
        after = edits.with_value(level, path, value)
        match path:
            case ("partners",):
                return _with_partners(level, value)
            case ("missions", _, "level"):
                mission = replace(get(after, path[:2]), unit=None, partner_units=())
                return put(after, path[:2], mission)
            case ("missions", _, "stock", section) | ("missions", _, "salvage", _, section) if (
                section in spec.SECTIONS.values()
            ):
                added = set(value) - set(get(level, path))
                kept = tuple(each for each in get(level, ("shop", section)) if each not in added)
                return put(after, ("shop", section), kept)
            case (*_, "class"):
                return level_edits.with_value(level, path, value)
        return after

    def page_above(self, page: FieldPath) -> FieldPath | None:
        return ("pilot",) if page == ("machine",) else super().page_above(page)

    def own_title(self, page: FieldPath) -> str:
        titles: dict[type, str] = {
            spec.Wares: _("New in the shop"),
            spec.Salvage: _("Parts to win"),
            spec.Reference: _("Reference pilot"),
        }
        return titles.get(type(get(self.draft.level, page)), "") if len(page) > 1 else ""

    def own_outline(self) -> list[OutlineLine]:
        campaign = self.draft.level
        first, *others = _pilot_names(campaign)
        number = len(others) + 2
        name = Translations(en=f"{_PARTNER_NAME.en} {number}", ja=f"{_PARTNER_NAME.ja}{number}")
        new = spec.Recruit(pilot=name, money=campaign.money, machine=campaign.machine)
        add = partial(entries.add, self.context, ("partners",), new)
        return [
            OutlineLine(("pilot",), first, 1),
            *(OutlineLine(("partners", n), each, 1) for n, each in enumerate(others)),
            OutlineLine(("partners",), _("Pilot"), 1, adds=add),
            OutlineLine(("shop",), _("Shop")),
            OutlineLine(("skills",), _("Skills")),
        ]
