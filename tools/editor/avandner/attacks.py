"""The numbers of an attack check, with the damage that they come to."""

from game.client import theme
from game.client.ui.gauges import Histogram
from game.client.ui.label import Label, tenths
from game.client.ui.widget import Widget
from game.engine.language import _
from game.rulesets.avandner.attacks import check_under
from game.rulesets.avandner.check import damage_odds
from game.rulesets.avandner.level import AvandnerLevel, Rules
from tools.editor.form import Form

_NUMBERS = ("shots", "target", "multiplier", "critical", "critical_bonus")


def attack_rows(form: Form, colour: theme.Colour) -> list[Widget]:
    hits = _("A die hits if it shows this or less")
    rows = [
        form.number("shots", _("Shots"), _("Each is one ten-sided die")),
        form.number("target", _("Target value"), hits),
        form.number("multiplier", _("Damage for each hit")),
    ]
    found = form.context.problems
    faulty = [name for name in _NUMBERS if found.has_problem_in((*form.path, name))]
    # A campaign's weapon is used in all its missions. Its damage is shown for the first.
    levels = [each.level for each in getattr(form.level, "missions", ())]
    rules = [each.rules for each in (form.level, *levels) if isinstance(each, AvandnerLevel)]
    if any(each.criticals == "first-edition" for each in rules) or set(faulty) & set(_NUMBERS[3:]):
        about = _("A die of this or less is a critical")
        rows.append(form.number("critical", _("Critical value"), about))
        rows.append(form.number("critical_bonus", _("Damage for each critical")))
    if faulty:
        return rows
    odds = damage_odds(check_under(rules[0] if rules else Rules(), form.value))
    mean = _("Mean damage {mean}").format(mean=tenths(odds.mean))
    return [*rows, Histogram(odds, colour, height=110), Label(mean, 14, colour, True)]
