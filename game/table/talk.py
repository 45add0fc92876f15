"""What people say at a table: chat, narration, dice commands and pings."""

import secrets
import unicodedata
from typing import Annotated, Literal, NamedTuple

from msgspec import Struct

from game.engine.dice import SecretDice
from game.engine.errors import IllegalAction, NotationError
from game.engine.events import kebab
from game.engine.language import _
from game.engine.schema import Data, between
from game.table.dice_commands import MOST_REPEATS, Rolled, parse_command

LONGEST_LINE = 1000
LONGEST_NAME = 32
MOST_LINES = 1000
"""A battle keeps this many, the newest."""
MOST_FACES_KEPT = 100_000

Name = Annotated[str, between(0, LONGEST_NAME)]
_Short = Annotated[str, between(0, 40)]


class Speech(Struct, frozen=True, tag_field="command", tag=kebab):
    """Something said at a table. Unlike a command, it needs no revision and changes no battle."""


class Say(Speech, frozen=True):
    """Chat, or a dice command."""

    text: str


class Narrate(Speech, frozen=True):
    text: str


class Ping(Speech, frozen=True):
    """Points at the board. The screens agree on what `place` means, such as `3 in` or `7,2`."""

    place: str


class Line(Data, frozen=True, kw_only=True, omit_defaults=True):
    """One thing said. A ping's `text` is its place, and a refusal is told only to the speaker."""

    kind: Literal["chat", "narration", "roll", "ping", "refusal"]
    text: Annotated[str, between(0, LONGEST_LINE)]
    id: _Short = ""
    """Random, since a gap in a count would tell of a secret roll."""
    name: Name = ""
    person: _Short = ""
    rolls: Annotated[tuple[Rolled, ...], between(0, MOST_REPEATS)] = ()
    secret: bool = False
    after: Annotated[int, between(0, 10**6)] = 0
    """How many choices the log held. Online, it counts only those in the hearer's own log."""

    def words(self) -> str:
        said = " ".join((self.text, " / ".join(each.words() for each in self.rolls))).rstrip()
        if self.kind in ("narration", "refusal"):
            return said
        form = _("{name} (secret): {words}") if self.secret else _("{name}: {words}")
        return form.format(name=self.name, words=said) if self.name else said


class Speaker(NamedTuple):
    person: str
    name: str
    gm: bool

    def may_hear(self, line: Line) -> bool:
        return not line.secret or self.gm or line.person == self.person


def tidy(text: str) -> str:
    """One line, without control codes or the marks that turn text round."""
    harmful = ("Cc", "Cs", "Zl", "Zp")
    turning = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
    return "".join(
        " " if each in turning or unicodedata.category(each) in harmful else each for each in text
    ).strip()


def line_of(speaker: Speaker, speech: Speech, after: int, first_edition: bool) -> Line:
    """Checks what was said, and rolls its dice. Raises IllegalAction."""
    assert isinstance(speech, Say | Narrate | Ping)
    text = speech.place if isinstance(speech, Ping) else speech.text
    most = 40 if isinstance(speech, Ping) else LONGEST_LINE
    if len(text) > most or not (text := tidy(text)):
        raise IllegalAction(_("Write 1 to {most} characters").format(most=most))
    if isinstance(speech, Narrate) and not speaker.gm:
        raise IllegalAction(_("Only the GM may do that"))
    try:
        command = parse_command(text, first_edition=first_edition) if type(speech) is Say else None
        rolls = command.roll(SecretDice()) if command else ()
    except NotationError as error:
        raise IllegalAction(str(error)) from None
    plain: Literal["chat", "narration"] = "chat" if isinstance(speech, Say) else "narration"
    return Line(
        kind="ping" if isinstance(speech, Ping) else "roll" if command else plain,
        text=text,
        id=secrets.token_hex(6),
        name=speaker.name,
        person=speaker.person,
        rolls=rolls,
        secret=bool(command and command.secret),
        after=after,
    )


def newest(lines: list[Line]) -> list[Line]:
    """As many of the last lines as a file may hold."""
    room = MOST_FACES_KEPT
    for count, line in enumerate(reversed(lines)):
        room -= sum(len(each.dice) + 6 for each in line.rolls)
        if room < 0 or count == MOST_LINES:
            return lines[len(lines) - count :]
    return lines
