"""The pages that campaigns of both games have: the start, routes, talk and endings."""

from collections.abc import Callable, Mapping
from functools import partial
from itertools import count

from game.campaign.difficulty import DIFFICULTY_NAMES
from game.campaign.schema import AFTER_NAMES, RESULT_NAMES, Campaign, Ending, Mission, Route
from game.client import theme
from game.client.ui.chooser import Option
from game.client.ui.controls import Button, Picker
from game.client.ui.fields import TextField
from game.client.ui.label import note
from game.client.ui.widget import Row, Widget
from game.engine.language import _, listed
from game.engine.schema import captions, localised
from game.engine.talk import Line
from tools.editor import entries, talk
from tools.editor.campaign import wording
from tools.editor.campaign.edits import flag_fields
from tools.editor.campaign.levels import level_options
from tools.editor.form import Form, Pages, Take, as_id, heading
from tools.editor.paths import bounds_at, get
from tools.editor.story import par_row


def caption(form: Form, name: str) -> str:
    return _(captions(type(form.value))[name][0])


def titled(form: Form, name: str) -> list[Widget]:
    """A field's caption as a heading, and its explanation if it has one."""
    about = captions(type(form.value))[name][1]
    return [heading(caption(form, name)), *([note(_(about), size=12)] if about else [])]


def _words(form: Form, name: str, lines: int = 3) -> Widget:
    return form.words(name, caption(form, name), lines)


def _scene(form: Form, name: str) -> list[Widget]:
    return [*titled(form, name), *talk.line_links(form, name)]


def id_list(
    form: Form,
    name: str,
    offered: Mapping[str, str],
    title: Callable[[str], str] | None = None,
) -> list[Widget]:
    """A list of ids, added from those `offered`. Each is picked by its `title`, or else typed."""
    context, path, ids = form.context, (*form.path, name), form.get(name)

    def options(current: str | None, take: Take) -> list[Option]:
        free = (each for each in offered if each == current or each not in ids)
        return [Option(e, offered[e], partial(take, e), current=e == current) for e in free]

    def picker(words: str, current: str | None, take: Take, key: str) -> Picker:
        choices = options(current, take)
        choose = partial(context.choose, caption(form, name), choices)
        why_not = None if choices else _("There is nothing more to pick")
        return Picker(words, choose, why_not=why_not, size=13, key=key)

    def entry(n: int, held: str) -> list[Widget]:
        put, key = partial(context.put, (*path, n)), form.key(name, n)
        control: Widget = TextField(held, lambda typed: put(as_id(typed)), key=key)
        if title:
            control = picker(title(held), held, put, key)
        control.grow = 1
        order = [m for m in range(len(ids)) if m != n]
        kept = tuple(ids[m] for m in order)
        remove = partial(context.put, path, kept, lambda each: each.rearranged(path, order))
        needed = _("It needs at least one") if len(ids) <= bounds_at(form.level, path)[0] else None
        button = Button(_("Take out"), remove, why_not=needed, size=13, key=f"remove-{key}")
        notes = [note(e.message, theme.AMBER, 12) for e in context.problems.at((*path, n))]
        return [Row([control, button], gap=4, height=32), *notes]

    add = picker(_("Add…"), None, lambda new: form.put(name, (*ids, new)), f"add-{form.key(name)}")
    add.why_not = entries.why_full(form.level, path) or add.why_not
    notes = [note(each.message, theme.AMBER, 12) for each in context.problems.at(path)]
    rows = (row for each in enumerate(ids) for row in entry(*each))
    return [*titled(form, name), *rows, *notes, add]


def _missions(campaign: Campaign) -> dict[str, str]:
    return {
        e.id: wording.mission_title(campaign, n) for n, e in enumerate(campaign.missions) if e.id
    }


def _destinations(campaign: Campaign) -> dict[str, str]:
    return _missions(campaign) | {each.id: f"★ {each.label}" for each in campaign.endings}


def _name(form: Form) -> list[Widget]:
    return [_words(form, "name", 1), _words(form, "description", 5)]


def _start(opening: Form) -> list[Widget]:
    form = opening.at()
    title = partial(wording.destination_title, form.level)
    return [*_scene(form, "opening"), *id_list(form, "start", _missions(form.level), title)]


def _plain_ending(ending: Form) -> list[Widget]:
    form = ending.at()
    about = note(_("Shown when no route leads further."))
    return [about, _words(form, "ending", 5), _words(form, "defeat", 5)]


def difficulties(form: Form, **special: Callable[[Form, str, str], Widget]) -> list[Widget]:
    """The terms of both difficulties. A function in `special` makes that field's control."""
    rows: list[Widget] = [note(_("Normal is the campaign as it is written."))]
    for name in ("easy", "hard"):
        terms = form.at(name)
        controls = {field: partial(make, terms) for field, make in special.items()}
        rows += [heading(_(DIFFICULTY_NAMES[name])), *terms.from_schema(**controls)]
    return rows


def _new_route(campaign: Campaign, mission: Mission, to: str) -> Route:
    """Returns a route for the result that its ending is for, or else for one that has none yet."""
    if ending := campaign.ending_named(to):
        return Route(after=ending.result, to=(to,))
    taken = {each.after for each in mission.routes if not (each.flags or each.unless)}
    return Route(after="lost" if taken == {"won"} else "won", to=(to,))


def _routes(form: Form) -> list[Widget]:
    campaign = form.level

    def options(take: Take) -> list[Option]:
        return [
            Option(to, title, partial(take, _new_route(campaign, form.value, to)))
            for to, title in _destinations(campaign).items()
        ]

    def link(n: int, route: Route) -> Widget:
        to = listed([wording.destination_title(campaign, each) for each in route.to])
        return form.sentence_link(("routes", n), wording.condition(route), f"→ {to}")

    links = [link(*each) for each in enumerate(form.value.routes)]
    add = form.adder("routes", _("Leads to"), options, _("Add a route to…"))
    return [*titled(form, "routes"), *links, add]


def mission_rows(form: Form, *own: Widget) -> list[Widget]:
    """A mission's page, with the rows of its game after its routes."""
    context, level = form.context, (*form.path, "level")

    def choose_level() -> None:
        options = level_options(context, int(form.path[-1]) + 1, partial(context.put, level))
        context.choose(_("The mission's level"), options)

    edit = partial(context.open_level, level)
    buttons = [
        Button(_("Edit the level"), edit, size=13, key=f"open-{form.key('level')}", grow=1),
        Picker(_("Another level"), choose_level, size=13, key=form.key("level"), grow=1),
    ]
    return [
        form.at(*level).words("name", _("Name")),
        Row(buttons, gap=4),
        *(note(each.message, theme.AMBER, 12) for each in context.problems.at(level)),
        *_routes(form),
        par_row(form.at(*level)),
        *own,
        *_scene(form, "talk"),
        *(_words(form, name) for name in ("briefing", "success", "failure")),
        form.line("id", _("Id"), form.value.id, lambda typed: form.put("id", as_id(typed))),
    ]


def _route(form: Form) -> list[Widget]:
    campaign = form.level
    used = sorted({get(campaign, each) for each in flag_fields(campaign)} - {""})
    fresh = next(flag for n in count(1) if (flag := f"flag-{n}") not in used)
    flags = {**{each: each for each in used}, fresh: _("A new flag")}
    results = {result: _(name) for result, name in AFTER_NAMES.items()}
    return [
        form.choice("after", caption(form, "after"), results),
        *id_list(form, "to", _destinations(campaign), partial(wording.destination_title, campaign)),
        *(row for name in ("flags", "unless", "sets") for row in id_list(form, name, flags)),
        *_scene(form, "talk"),
    ]


def _ending(form: Form) -> list[Widget]:
    results = {result: _(name) for result, name in RESULT_NAMES.items()}
    about = _(captions(Ending)["result"][1])
    return [
        form.words("name", _("Name")),
        form.choice("result", caption(form, "result"), results, about),
        form.words("description", _("Words of the last screen"), 5),
        *_scene(form, "talk"),
        form.line("id", _("Id"), form.value.id, lambda typed: form.put("id", as_id(typed))),
    ]


def _line(form: Form) -> list[Widget]:
    pilots = {key: localised(each.name) for key, each in talk.speakers(form.level).items()}
    return talk.line_rows(
        form, form.choice("unit", _("Spoken by"), {None: _("No pilot"), **pilots})
    )


DIFFICULTY = ("easy",)
PAGES: Pages = {
    (): _name,
    ("opening",): _start,
    ("ending",): _plain_ending,
    DIFFICULTY: difficulties,
    Route: _route,
    Ending: _ending,
    Line: _line,
}
SHOWN_ON = {"start": "opening", "defeat": "ending", "hard": "easy"}
