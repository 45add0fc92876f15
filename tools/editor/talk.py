"""The pages of talk: its lines, and each line's speaker, portrait and words."""

from functools import partial

from game.client.ui.controls import Button
from game.client.ui.gauges import Picture
from game.client.ui.label import note
from game.client.ui.widget import Row, Widget
from game.engine.language import _
from game.engine.schema import localised
from game.engine.story.level import StoryLevel
from game.engine.talk import Line
from tools.editor import entries
from tools.editor.faces import face
from tools.editor.form import Form

_LONGEST = 160


def shortened(words: str) -> str:
    words = " ".join(words.split())
    return words if len(words) <= _LONGEST else f"{words[:_LONGEST]}…"


def _speaker(level: StoryLevel, line: Line) -> str:
    return localised(line.speaker) or (level.name_of(line.unit) if line.unit else _("Narration"))


def _portrait(level: StoryLevel, line: Line) -> str | None:
    member = level.roster().get(line.unit or "")
    return line.portrait or (member.portrait if member else None)


def _add_line(talk: Form, key: str) -> Widget:
    """A button that adds a line for the speaker before last, since two mostly take turns."""
    path, lines = (*talk.path, "lines"), talk.value.lines
    like = lines[-2] if len(lines) > 1 else Line(words="")
    new = Line(unit=like.unit, speaker=like.speaker, portrait=like.portrait, words="…")
    add, full = partial(entries.add, talk.context, path, new), entries.why_full(talk.level, path)
    return Button(_("Add a line"), add, why_not=full, size=13, key=key)


def line_links(talk: Form) -> list[Widget]:
    rows: list[Widget] = []
    for n, line in enumerate(talk.value.lines):
        speaker, words = _speaker(talk.level, line)[:24], shortened(localised(line.words))
        link = talk.sentence_link(("lines", n), speaker, words)
        link.grow = 1
        picture = partial(face, talk.level, _portrait(talk.level, line))
        rows.append(Row([Picture(picture, width=44), link], gap=4))
    return [*rows, _add_line(talk, talk.key("lines"))]


def line_rows(form: Form, spoken_by: Widget) -> list[Widget]:
    return [
        spoken_by,
        form.picture("portrait"),
        form.words("words", _("Words"), 3),
        form.words("speaker", _("Speaker")),
        note(_("A speaker or a portrait given here takes the place of the unit's."), size=12),
        _add_line(form.at(*form.path[:-2]), "next-line"),
    ]
