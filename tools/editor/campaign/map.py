"""The map of a campaign: a box for the start, each mission, each route and each ending."""

from collections.abc import Hashable
from functools import partial
from itertools import pairwise

from game.campaign.graph import links
from game.campaign.schema import RESULT_NAMES, Campaign
from game.client import theme
from game.client.ui.label import Label, percent
from game.client.ui.tiles import Tile
from game.client.ui.widget import Column, Widget, spacer
from game.engine.errors import FieldPath
from game.engine.language import _, pgettext
from tools.editor.balance import caveat_of, rate_words
from tools.editor.campaign import wording
from tools.editor.campaign.chart import Chart
from tools.editor.campaign.edits import ENDINGS, MISSIONS
from tools.editor.campaign.layers import layered
from tools.editor.campaign.survey import Survey
from tools.editor.context import Context
from tools.editor.paths import get, key_of, within

START: FieldPath = ("opening",)
PLAIN_ENDING: FieldPath = ("ending",)
_COLOURS = {"any": theme.TEXT, "won": theme.GOOD, "lost": theme.ENEMY}


def graph_of(campaign: Campaign) -> dict[FieldPath, list[FieldPath]]:
    """Returns where each box leads. A box is known by the path of what it shows."""
    endings = {each.id: (*ENDINGS, n) for n, each in enumerate(campaign.endings)}
    graph: dict[FieldPath, list[FieldPath]] = {START: []}
    for n, mission in enumerate(campaign.missions):
        routes: list[FieldPath] = [(*MISSIONS, n, "routes", r) for r in range(len(mission.routes))]
        graph |= {(*MISSIONS, n): routes} | {each: [] for each in routes}
    graph |= {(*ENDINGS, n): [] for n in range(len(campaign.endings))}
    for mission_at, route, to in links(campaign) if campaign.missions else ():
        source: FieldPath = START if mission_at is None else (*MISSIONS, mission_at)
        if route is not None:
            source = (*source, "routes", route)
        elif get(campaign, (*source, "routes")):
            graph[source].append(otherwise := (*source, "routes"))
            source = otherwise
        target = (
            PLAIN_ENDING if to is None else endings[to] if isinstance(to, str) else (*MISSIONS, to)
        )
        graph.setdefault(source, []).append(target)
        graph.setdefault(target, [])
    return graph


class _Boxes:
    def __init__(self, context: Context, survey: Survey) -> None:
        self._context, self._campaign = context, context.draft.level
        self._readings = dict(enumerate(survey.readings()))
        self._careers = {e.mission: e.career for e in survey.path.steps} if survey.path else {}

    def box(self, path: FieldPath) -> Widget:
        campaign, shown = self._campaign, get(self._campaign, path)
        match path:
            case ("missions", int(n)):
                return self._mission(path, n)
            case (*_outer, "routes"):
                return self._tile(path, _("Otherwise"), theme.MUTED)
            case (*_outer, "routes", _route):
                detail = wording.on_the_way(len(shown.talk), len(shown.to), shown.sets)
                return self._tile(path, wording.condition(shown), _COLOURS[shown.after], detail)
            case ("endings", _ending):
                kind = (_(RESULT_NAMES[shown.result]), wording.on_the_way(len(shown.talk)))
                detail = " · ".join(filter(None, kind))
                return self._tile(path, f"★ {shown.label}", _COLOURS[shown.result], detail)
            case ("opening",):
                detail = wording.on_the_way(len(shown), len(campaign.start))
                return self._tile(path, pgettext("campaign", "Start"), theme.TEXT, detail)
        return self._tile(path, f"★ {_('Plain ending')}", theme.MUTED)

    def _mission(self, path: FieldPath, n: int) -> Widget:
        rate, colour, about = "–", theme.TEXT, []
        if reading := self._readings.get(n):
            rate, caveat = percent(reading.win_rate), caveat_of(reading)
            colour, about = theme.AMBER if caveat else theme.TEXT, [rate_words(reading), caveat]
        words = (
            _("Won {rate}").format(rate=rate),
            wording.on_the_way(len(self._campaign.missions[n].talk)),
        )
        career = self._careers.get(n)
        lines = [
            Label(" · ".join(filter(None, words)), 12.5, colour, align="centre"),
            Label(
                wording.budget_figures(career) if career else "", 12, theme.MUTED, align="centre"
            ),
        ]
        tile = self._tile(path, wording.mission_title(self._campaign, n), theme.PLAYER, lines=lines)
        about += [wording.budget_in_words(career)] if career else []
        tile.tooltip = "\n".join(filter(None, about))
        return tile

    def _tile(
        self,
        path: FieldPath,
        title: str,
        colour: theme.Colour,
        detail: str = "",
        lines: list[Label] | None = None,
    ) -> Tile:
        context, page = self._context, self._context.draft.page
        problems, warnings = context.problems

        def holds(field: FieldPath) -> bool:
            in_a_route = len(path) == 2 and field[2:3] == ("routes",)
            return within(field, path) and not in_a_route and path[-1] != "routes"

        if any(holds(each.path) for each in (*problems, *warnings)):
            title, colour = f"! {title}", theme.AMBER
        rows = [Label(title, 14 if lines else 12.5, colour, True, "centre"), *(lines or ())]
        rows += [Label(detail, 12, theme.MUTED, align="centre")] if detail else []
        return Tile(
            title,
            partial(context.show, path),
            body=Column([spacer(), *rows, spacer()], gap=0),
            selected=holds(page),
            accent=colour,
            key=f"map-{key_of(path)}",
            height=14 + 20 * len(rows),
        )


def _boxes_along(campaign: Campaign, survey: Survey) -> list[FieldPath]:
    """Returns the boxes that the chosen path goes through, in order."""
    if not (path := survey.path):
        return []
    boxes = [START]
    for step in path.steps:
        boxes.append(mission := (*MISSIONS, step.mission))
        if campaign.missions[step.mission].routes:
            boxes.append((*mission, "routes", *(() if step.route is None else (step.route,))))
    own = {each.id: (*ENDINGS, n) for n, each in enumerate(campaign.endings)}
    plain = path.steps[-1].route is None
    return [*boxes, PLAIN_ENDING if plain else own.get(path.ending.id, PLAIN_ENDING)]


def campaign_map(context: Context, survey: Survey) -> Widget:
    graph, boxes = graph_of(context.draft.level), _Boxes(context, survey)
    leads_to: dict[Hashable, list[FieldPath]] = {**graph}  # type: ignore[dict-item]
    lit = set(pairwise(_boxes_along(context.draft.level, survey)))
    return Chart(layered(leads_to), {each: boxes.box(each) for each in graph}, lit)
