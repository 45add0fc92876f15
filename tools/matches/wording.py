"""The sentences of a report that the terminal and the editor share."""

from game.engine.events import Side
from game.engine.language import _, listed, pgettext
from tools.matches.figures import Figures, UnitFigures


def percent(share: float) -> str:
    """Writes a share as a percentage, which is 100% only for all and 0% only for none."""
    return f"{min(max(share, 0.01), 0.99) if 0 < share < 1 else share:.0%}"


def outcome_names() -> list[str]:
    return [pgettext("matches", "Won"), pgettext("matches", "Lost"), pgettext("matches", "Drawn")]


def pace_lines(figures: Figures) -> list[str]:
    """Says how long the matches are, how much of that is without a shot, and how many time out."""
    rounds = _(figures.ruleset.report.rounds)
    return [
        _("A match lasts {mean:.1f} {rounds}, and {share} of them pass without a shot.").format(
            mean=figures.mean_rounds, rounds=rounds, share=percent(figures.quiet_share)
        ),
        _("Drawn at the time limit: {count:,} of {matches:,}.").format(
            count=figures.timeouts, matches=figures.matches
        ),
    ]


def never_fired_lines(figures: Figures) -> list[str]:
    names = [figures.source_name(*each) for each in figures.never_fired()]
    return [_("Never fired: {names}.").format(names=listed(names))] if names else []


def when_it_falls(unit: UnitFigures) -> str:
    """The median round of its falls, and the rounds of the middle half of them."""
    early, middle, late = map(unit.fall_round, (0.25, 0.5, 0.75))
    return str(middle) if early == late else f"{middle} ({early}-{late})"


def when_heading(figures: Figures) -> str:
    return _(figures.ruleset.round_title).format(number="").strip()


def what_it_falls_to(figures: Figures, unit: UnitFigures) -> list[str]:
    """Its two commonest causes, each with its share of the unit's falls."""
    return [
        f"{figures.source_name(each.unit, each.source)} {each.falls / unit.falls:.0%}"
        for each in unit.fell_to[:2]
    ]


def map_title(figures: Figures, side: Side) -> str:
    if side == "player":
        text = _("Where the players fall, in % of their {count:,} falls")
    else:
        text = _("Where the enemies fall, in % of their {count:,} falls")
    return text.format(count=sum(figures.fall_map(side).values()))


def map_number(falls: int, total: int) -> str:
    """A square's share of the falls, in percent."""
    return str(round(100 * falls / total) or "<1")
