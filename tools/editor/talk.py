"""The pages of talk: its lines, and each line's speaker, portrait and words."""

from collections.abc import Mapping
from functools import partial

from game.campaign.schema import Campaign, Speaker
from game.client.ui.controls import Button
from game.client.ui.gauges import Picture
from game.client.ui.label import note
from game.client.ui.widget import Row, Widget
from game.engine.errors import FieldPath
from game.engine.language import _
from game.engine.schema import localised
from game.engine.story.level import StoryLevel
from game.engine.talk import Line
from tools.editor import entries
from tools.editor.context import Context
from tools.editor.faces import face
from tools.editor.form import Form
from tools.editor.paths import get

_LONGEST = 160


def shortened(words: str) -> str:
    words = " ".join(words.split())
    return words if len(words) <= _LONGEST else f"{words[:_LONGEST]}…"


def speakers(document: StoryLevel | Campaign) -> Mapping[str, Speaker]:
    """Returns who can speak, by the id that a line names them by."""
    if isinstance(document, Campaign):
        return document.speakers() if document.missions else {}
    return {id_: Speaker(document.name_of(id_), e.portrait) for id_, e in document.roster().items()}


def _add_line(context: Context, path: FieldPath, key: str) -> Widget:
    """A button that adds a line for the speaker before last, since two mostly take turns."""
    lines = get(context.draft.level, path)
    like = lines[-2] if len(lines) > 1 else Line(words="")
    new = Line(unit=like.unit, speaker=like.speaker, portrait=like.portrait, words="")
    add, full = (
        partial(entries.add, context, path, new),
        entries.why_full(context.draft.level, path),
    )
    return Button(_("Add a line"), add, why_not=full, size=13, key=key)


def line_links(talk: Form, name: str = "lines") -> list[Widget]:
    rows, known = list[Widget](), speakers(talk.level)
    for n, line in enumerate(talk.get(name)):
        unit = known.get(line.unit) or Speaker(line.unit or _("Narration"), None)
        speaker = localised(line.speaker) or localised(unit.name)
        link = talk.sentence_link((name, n), speaker[:24], shortened(localised(line.words)))
        link.grow = 1
        picture = partial(face, talk.level, line.portrait or unit.portrait)
        rows.append(Row([Picture(picture, width=44), link], gap=4))
    return [*rows, _add_line(talk.context, (*talk.path, name), talk.key(name))]


def line_rows(form: Form, spoken_by: Widget) -> list[Widget]:
    return [
        spoken_by,
        form.picture("portrait"),
        form.words("words", _("Words"), 3),
        form.words("speaker", _("Speaker")),
        note(_("A speaker or a portrait given here takes the place of the unit's."), size=12),
        _add_line(form.context, form.path[:-1], "next-line"),
    ]
