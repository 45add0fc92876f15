"""How a save or a replay is named in a list."""

from datetime import datetime

from game.engine.language import _
from game.engine.schema import localised
from game.files.shelves import Entry, Summary, is_autosave

_LONGEST = 60


def progress(ruleset: str, reached: int) -> str:
    if ruleset == "cast":
        return _("Turn {turn}").format(turn=reached)
    return _("Round {round}").format(round=reached)


def date(entry: Entry) -> str:
    try:
        return f"{datetime.fromtimestamp(entry.written):%Y-%m-%d %H:%M}"
    except (OSError, OverflowError, ValueError):
        return ""


def level_name(about: Summary) -> str:
    return localised(about.level.name)[:_LONGEST] if about.level else ""


def save_name(entry: Entry, about: Summary) -> str:
    if is_autosave(entry.path):
        title = about.campaign[:_LONGEST] or level_name(about)
        return _("Autosave: {title}").format(title=title)
    return about.name[:_LONGEST] or entry.path.stem


def whereabouts(about: Summary) -> str:
    if about.level is None:
        return _("Between missions")
    return f"{level_name(about)} · {progress(about.level.ruleset, about.reached)}"
