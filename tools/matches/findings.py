"""What stands out in a level's figures, in words, the weightiest first.

Nothing is claimed unless the cautious end of its 95% interval bears it out. A finding's weight is
about the share of matches that it touches, times how much a designer would mind.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from game.engine.language import _, listed
from game.engine.odds import wilson_interval
from tools.matches.figures import Figures, UnitFigures
from tools.matches.wording import percent

LEAST_MATCHES = 20
MOST_SHOWN = 3
_LEAST_WITH_FALLS = 10
"""The matches with a fall that it takes to say to what, or where, the players fall."""
_EARLY_ROUND = 2
_MOST_NAMED = 3


class Finding(NamedTuple):
    kind: str
    weight: float
    text: str


_Units = list[UnitFigures]
_Findings = Iterator[Finding]


def findings_of(figures: Figures) -> list[Finding]:
    """Returns every finding that the matches support, in the current language."""
    if figures.matches < LEAST_MATCHES:
        return []
    units = figures.units()
    found = [finding for find in _FINDERS for finding in find(figures, units)]
    return sorted(found, key=lambda finding: -finding.weight)


def summary_of(figures: Figures) -> list[str]:
    """Returns the findings that matter most as numbered lines, or a line on why there are none."""
    if found := findings_of(figures)[:MOST_SHOWN]:
        return [f"{number}. {each.text}" for number, each in enumerate(found, 1)]
    if figures.matches < LEAST_MATCHES:
        return [_("Findings need at least {count} matches.").format(count=LEAST_MATCHES)]
    return [_("Nothing stands out in these matches.")]


def _bounds(share: float, matches: int) -> tuple[float, float]:
    """The interval of a share of rounds, attacks or falls, which counts each match only once.

    Those of one match tend to go the same way, so counting each of them would claim too much.
    """
    return wilson_interval(round(share * matches), matches)


def _timeouts(figures: Figures, _units: _Units) -> _Findings:
    share = figures.timeouts / figures.matches
    if (least := _bounds(share, figures.matches)[0]) >= 0.05:
        text = _("{share} of the matches run out of time and are drawn.")
        yield Finding("timeouts", 3 * least, text.format(share=percent(share)))


def _going_first(figures: Figures, _units: _Units) -> _Findings:
    groups = figures.by_first()
    if not groups:
        return
    best = max(groups, key=lambda each: each.win_rate_ci95[0])
    worst = min(groups, key=lambda each: each.win_rate_ci95[1])
    gap = best.win_rate - worst.win_rate
    if best.win_rate_ci95[0] <= worst.win_rate_ci95[1] or gap < 0.05:
        return
    if not figures.ruleset.report.sides_go_first:
        text = _("The players win {high} when {best} goes first, but {low} when {worst} does.")
    elif best.id == "player":
        text = _("The players win {high} when they go first, but {low} when they go second.")
    else:
        text = _("The players win {high} when they go second, but {low} when they go first.")
    high, low = percent(best.win_rate), percent(worst.win_rate)
    words = text.format(high=high, low=low, best=best.name, worst=worst.name)
    yield Finding("going-first", 4 * gap, words)


def _one_sided(figures: Figures, _units: _Units) -> _Findings:
    for count, text in (
        (figures.outcomes["player"], _("It is one-sided: the players win {share} of the matches.")),
        (figures.outcomes["enemy"], _("It is one-sided: the players lose {share} of the matches.")),
    ):
        if (least := wilson_interval(count, figures.matches)[0]) >= 0.8:
            yield Finding("one-sided", least, text.format(share=percent(count / figures.matches)))


def _no_damage(figures: Figures, _units: _Units) -> _Findings:
    hurting = figures.matches_with_damage_by
    for kind, count, text in (
        (
            "no-damage",
            hurting["player"],
            _("The players deal no damage in {share} of the matches."),
        ),
        ("unhurt", hurting["enemy"], _("No player is hurt in {share} of the matches.")),
    ):
        share = (figures.matches - count) / figures.matches
        if (least := _bounds(share, figures.matches)[0]) >= 0.25:
            yield Finding(kind, 1.5 * least, text.format(share=percent(share)))


def _quiet(figures: Figures, _units: _Units) -> _Findings:
    if (least := _bounds(figures.quiet_share, figures.matches)[0]) >= 0.25:
        text = _("{share} of the {rounds} pass without a shot.")
        rounds = _(figures.ruleset.report.rounds)
        yield Finding(
            "quiet", least, text.format(share=percent(figures.quiet_share), rounds=rounds)
        )


def _commonest_cause(figures: Figures, unit: UnitFigures) -> str:
    return figures.source_name(unit.fell_to[0].unit, unit.fell_to[0].source)


def _early_fall(figures: Figures, units: _Units) -> _Findings:
    def early(unit: UnitFigures) -> int:
        return sum(count for number, count in unit.fall_rounds.items() if number <= _EARLY_ROUND)

    unit = max((each for each in units if each.side == "player"), key=early, default=None)
    if unit and (least := wilson_interval(early(unit), figures.matches)[0]) >= 0.2:
        words = _("{unit} falls by the end of {round} in {share} of the matches.").format(
            unit=unit.name,
            round=_(figures.ruleset.round_title).format(number=_EARLY_ROUND),
            share=percent(early(unit) / figures.matches),
        )
        yield Finding("early-fall", 1.5 * least, words)


def _weakest_unit(figures: Figures, units: _Units) -> _Findings:
    own = sorted((each for each in units if each.side == "player"), key=lambda each: -each.falls)
    if len(own) < 2 or not own[0].fell_to:
        return
    share, others = own[0].falls / figures.matches, own[1].falls / figures.matches
    apart = _bounds(share, figures.matches)[0] > _bounds(others, figures.matches)[1]
    if apart and share - others >= 0.15:
        text = _(
            "{unit} falls in {share} of the matches (allies: {others} at most), "
            "most often to {source}."
        )
        words = text.format(
            unit=own[0].name,
            share=percent(share),
            source=_commonest_cause(figures, own[0]),
            others=percent(others),
        )
        yield Finding("weakest-unit", 1.5 * (share - others), words)


def _deadliest(figures: Figures, units: _Units) -> _Findings:
    """Like weapons of several enemies count as one."""
    kills: Counter[str] = Counter()
    owners: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
    for unit in (each for each in units if each.side == "enemy"):
        for source in (each for each in unit.sources if each.attacks):
            kills[source.name] += source.kills
            owners[source.name].append((unit.id, source.id))
    matches = figures.matches_with_falls_of["player"]
    if len(kills) < 2 or not kills.total() or matches < _LEAST_WITH_FALLS:
        return
    [(name, count)] = kills.most_common(1)
    if (least := _bounds(share := count / kills.total(), matches)[0]) > 0.5:
        name = figures.source_name(*owners[name][0]) if len(owners[name]) == 1 else name
        text = _("{source} causes {share} of the players' falls.")
        words = text.format(source=name, share=percent(share))
        yield Finding("deadliest", least * matches / figures.matches, words)


def _worst_place(figures: Figures, _units: _Units) -> _Findings:
    falls, matches = Counter(figures.fall_map("player")), figures.matches_with_falls_of["player"]
    if not (falls and figures.grid) or matches < _LEAST_WITH_FALLS:
        return
    [(square, count)] = falls.most_common(1)
    if (least := _bounds(share := count / falls.total(), matches)[0]) >= 1 / 3:
        text = _("{share} of the players' falls are in one place: {place}.")
        words = text.format(share=percent(share), place=figures.grid.words(square))
        yield Finding("place", 0.6 * least * matches / figures.matches, words)


def _misses(figures: Figures, units: _Units) -> _Findings:
    """Names the weapon that wastes the most attacks, among those that seldom hit."""
    poor = [
        (source.attacks - source.hits, unit.id, source, source.hit_rate)
        for unit in units
        for source in unit.sources
        if source.hit_rate is not None
        and _bounds(source.hit_rate, figures.matches_using[unit.id, source.id])[1] <= 0.25
    ]
    if poor:
        _wasted, unit, source, rate = max(poor, key=lambda each: each[0])
        text = _("{source} hits with only {share} of its attacks.")
        text = text if rate else _("{source} attacks, but never hits.")
        words = text.format(source=figures.source_name(unit, source.id), share=percent(rate))
        used = figures.matches_using[unit, source.id] / figures.matches
        yield Finding("misses", 0.4 * used * (1 - rate), words)


def _unused(figures: Figures, units: _Units) -> _Findings:
    if wilson_interval(0, figures.matches)[1] > 0.1:
        return
    idle = {
        unit.id: unit.name
        for unit in units
        if unit.sources and not any(source.attacks for source in unit.sources)
    }
    if idle:
        text = _(
            "Armed units that never fire: {names}. "
            "Check their range, their line of fire and their orders."
        )
        yield Finding("idle-units", 0.6, text.format(names=_some_of(list(idle.values()))))
    if unfired := [
        figures.source_name(*each) for each in figures.never_fired() if each[0] not in idle
    ]:
        yield Finding(
            "never-fired", 0.15, _("Never fired: {names}.").format(names=_some_of(unfired))
        )


def _some_of(names: list[str]) -> str:
    if len(names) <= _MOST_NAMED:
        return listed(names)
    text = _("{names} and {count} more")
    return text.format(names=listed(names[: _MOST_NAMED - 1]), count=len(names) - _MOST_NAMED + 1)


_FINDERS: tuple[Callable[[Figures, _Units], _Findings], ...] = (
    _timeouts,
    _going_first,
    _no_damage,
    _one_sided,
    _early_fall,
    _weakest_unit,
    _deadliest,
    _quiet,
    _unused,
    _worst_place,
    _misses,
)
