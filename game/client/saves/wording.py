"""How a save or a replay is named in a list."""

from contextlib import suppress
from datetime import datetime

import msgspec

from game.engine.language import N_, _
from game.engine.schema import localised
from game.rulesets import RULESETS
from game.table.folders import CareerSummary, Entry, Summary, is_autosave

CONTINUE = N_("Continue on the title screen takes up the game.")
_LONGEST = 60


class _Flight(msgspec.Struct):
    retried: bool = False


def progress(ruleset: str, reached: int) -> str:
    return _(RULESETS[ruleset].round_title).format(number=reached)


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
        pilots = about.name[:_LONGEST] if about.career else ""
        return _("Autosave: {title}").format(title=" · ".join(filter(None, (title, pilots))))
    return about.name[:_LONGEST] or entry.path.stem


def level_and_round(about: Summary) -> str:
    if about.level is None:
        return _("Between missions")
    return f"{level_name(about)} · {progress(about.level.ruleset, about.reached)}"


def missions_flown(flown: int, count: int | None) -> str:
    if count is None:
        return _("Missions flown: {flown}").format(flown=flown)
    return _("{flown} of {count} missions flown").format(flown=flown, count=count)


def _missions_flown(career: CareerSummary) -> str:
    flown = len(career.history)
    # A damaged save is still listed, and says what is wrong as it is loaded.
    with suppress(msgspec.DecodeError, RecursionError):
        flown -= sum(msgspec.msgpack.decode(each, type=_Flight).retried for each in career.history)
    return missions_flown(flown, career.length)


def career_progress(about: Summary) -> str:
    if (career := about.career) is None:
        return ""
    funds, money = career.funds, ""
    if funds is not None:
        money = f"{_('Debt') if funds < 0 else _('Money')} {abs(funds):,}"
    return " · ".join(filter(None, (_missions_flown(career), money)))


def save_detail(about: Summary) -> str:
    """How far the saved game has come, in a line."""
    if about.career is None:
        return level_and_round(about)
    battle = [progress(about.level.ruleset, about.reached)] if about.level else []
    return " · ".join((_missions_flown(about.career), *battle))
