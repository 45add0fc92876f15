"""An Avandner campaign in the editor: its party, and the rewards after each boss."""

from collections.abc import Iterator
from functools import partial

from game.campaign.avandner import schema as spec
from game.client.ui.chooser import Option
from game.client.ui.controls import Switch
from game.client.ui.label import note
from game.client.ui.widget import Column, Row, Widget
from game.engine.errors import FieldPath
from game.engine.language import N_, _
from game.engine.schema import Named, Translations, captions
from tools.editor import entries
from tools.editor.avandner import party, story
from tools.editor.campaign import edits
from tools.editor.campaign.editor import CampaignEditor
from tools.editor.campaign.pages import PAGES, SHOWN_ON, caption, mission_rows, titled
from tools.editor.form import Form, Take, entry_options
from tools.editor.outline import OutlineLine
from tools.editor.references import Reference, entries_in

_PARTY: FieldPath = ("party",)
_SECTIONS = {"frame": "frames", "weapon": "weapons", "ability": "abilities"}
_REWARD_NAME = Translations(en="Reward", ja="報酬")


def _new_rewards(form: Form, take: Take) -> list[Option]:
    """Returns an option for each kind of reward. Those of a part go on to pick it."""

    def give(field: str, part: Named) -> None:
        take(spec.Reward(id=part.id, name=part.name, **{field: part}))  # type: ignore[arg-type]

    def option(field: str) -> Option:
        title = _(captions(spec.Reward)[field][0])
        if field in _SECTIONS:
            offered = form.context.supply.parts(_SECTIONS[field])
            parts = entry_options(offered, party.summary, partial(give, field))
            return Option(field, title, partial(form.context.choose, title, parts))
        amount = {field: 10 if field == "sphere" else 1}
        reward = spec.Reward(id=field, name=_REWARD_NAME, **amount)  # type: ignore[arg-type]
        return Option(field, title, partial(take, reward))

    return [option(each) for each in (*_SECTIONS, "sphere", "microspheres")]


def _reference(form: Form) -> list[Widget]:
    mission, characters = form.value, form.level.party
    if not (mission.reference or (mission.rewards and characters)):
        return []

    def switch() -> None:
        on = not mission.reference
        form.put(
            "reference",
            spec.Reference(reward=mission.rewards[0].id, character=characters[0].id)
            if on
            else None,
        )

    on, key = bool(mission.reference), form.key("reference")
    rows = [
        *titled(form, "reference"),
        Switch(_("Name the pick"), switch, on=on, size=13.5, key=key),
    ]
    if not on:
        return [
            *rows,
            note(_("Otherwise the first reward goes to each character in turn."), size=12),
        ]
    pick = form.at(*form.path, "reference")
    lists = {"reward": (*form.path, "rewards"), "character": _PARTY}
    return rows + [
        pick.reference(name, caption(pick, name), entries_in(form.level, at))
        for name, at in lists.items()
    ]


def _mission(form: Form) -> list[Widget]:
    links = [Row([form.link(("rewards", n), e.label)]) for n, e in enumerate(form.value.rewards)]
    add = form.adder("rewards", caption(form, "rewards"), partial(_new_rewards, form))
    draw = form.number("draw", *map(_, captions(spec.AvandnerMission)["draw"]))
    return mission_rows(form, *titled(form, "rewards"), *links, add, draw, *_reference(form))


def _reward(form: Form) -> list[Widget]:
    def part(name: str, label: str) -> Widget:
        held = form.get(name)

        def options(take: Take) -> list[Option]:
            none = Option("none", _("None"), partial(take, None), current=held is None)
            offered = form.context.supply.parts(_SECTIONS[name])
            return [none, *entry_options(offered, party.summary, take, held)]

        about = [note(party.summary(held), size=12)] if held else []
        return Column([form.part(name, label, options), *about], gap=2)

    return form.named(*form.from_schema(**dict.fromkeys(_SECTIONS, part)))


class AvandnerCampaignEditor(CampaignEditor):
    template = N_("New Avandner campaign")
    pages = {**PAGES, **party.PAGES, spec.AvandnerMission: _mission, spec.Reward: _reward}  # noqa: RUF012
    shown_on = SHOWN_ON
    stock_names = (*CampaignEditor.stock_names, _REWARD_NAME)
    with_value = staticmethod(edits.with_value)

    @staticmethod
    def references(level: spec.AvandnerCampaign) -> Iterator[Reference]:
        yield from edits.destinations(level)
        yield from (Reference(path, (_PARTY,)) for path in edits.speaker_fields(level))
        for n, mission in enumerate(level.missions):
            at = ("missions", n)
            if mission.reference:
                yield Reference((*at, "reference", "reward"), ((*at, "rewards"),))
                yield Reference((*at, "reference", "character"), (_PARTY,))
            for each in story.references(mission.level):
                if _PARTY in each.among:
                    yield each._replace(path=(*at, "level", *each.path), among=(_PARTY,))

    def own_outline(self) -> list[OutlineLine]:
        members = enumerate(self.draft.level.party)
        return [
            *(OutlineLine((*_PARTY, n), each.label, 1) for n, each in members),
            OutlineLine(_PARTY, _("Character"), 1, adds=self._add_character),
        ]

    def _add_character(self) -> None:
        context = self.context
        add = partial(entries.add, context, _PARTY)
        context.choose(
            _("Character"), entry_options(context.supply.parts("characters"), party.summary, add)
        )
