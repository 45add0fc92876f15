"""The words for a campaign's missions, routes and budgets."""

from game.campaign.career import Career
from game.campaign.paths import Path
from game.campaign.schema import AFTER_NAMES, Campaign, Route
from game.engine.language import _, listed
from game.engine.schema import localised


def mission_title(campaign: Campaign, mission: int) -> str:
    return f"{mission + 1}. {localised(campaign.missions[mission].level.name)}"


def destination_title(campaign: Campaign, name: str) -> str:
    if (mission := campaign.index_of(name)) is not None:
        return mission_title(campaign, mission)
    ending = campaign.ending_named(name)
    return ending.label if ending else _("Nowhere")


def condition(route: Route) -> str:
    barred = (_("not {flag}").format(flag=each) for each in route.unless)
    result = [] if route.after == "any" and (route.flags or route.unless) else [route.after]
    return " + ".join((*(_(AFTER_NAMES[each]) for each in result), *route.flags, *barred))


def on_the_way(lines: int, destinations: int = 1, sets: tuple[str, ...] = ()) -> str:
    """Says what happens between two missions: a scene, a pick of contracts, flags."""
    parts = [
        _("Talk") if lines else "",
        _("Pick of {count}").format(count=destinations) if destinations > 1 else "",
        _("Sets {flags}").format(flags=listed([*sets])) if sets else "",
    ]
    return " · ".join(filter(None, parts))


def path_title(path: Path) -> str:
    lost = _("{mission} lost")
    steps = (
        str(e.mission + 1) if e.won else lost.format(mission=e.mission + 1) for e in path.steps
    )
    ending = _("Plain ending") if path.steps[-1].route is None else path.ending.label
    return " › ".join((*steps, ending))


def budget_figures(career: Career) -> str:
    return " · ".join(f"{each:,}" for each in career.budget().values())


def budget_in_words(career: Career) -> str:
    return " · ".join(f"{_(name)} {each:,}" for name, each in career.budget().items())
