"""Marks on the lane the cells of the goal, and those that the page in view is about."""

from game.client import theme
from game.client.cast.display_state import DisplayState
from game.client.ui.canvas import Canvas
from game.engine.language import _
from game.rulesets.cast.goal import GOAL_NAMES, Goal
from game.rulesets.cast.lane import Place
from game.rulesets.cast.triggers import InArea
from tools.editor.draft import Draft
from tools.editor.paths import get, walk


def draw_places(canvas: Canvas, shown: DisplayState, draft: Draft) -> None:
    of_story = draft.page[:1] in (("triggers",), ("bonuses",))
    on_page = [each for _at, each in walk(get(draft.level, draft.page))] if of_story else []
    view, lane = shown.view, shown.setup.lane
    for each in (draft.level.goal, *on_page):
        if not isinstance(each, Goal | InArea) or not each.first:
            continue
        first = max(1, each.first, view.cells().start)
        last = min(each.last or each.first, lane.width, view.cells().stop - 1)
        if first > last:
            continue
        is_goal = isinstance(each, Goal)
        colour = theme.GOOD if is_goal else theme.AMBER
        band = view.box(Place(first, lane.ceiling)).union(view.box(Place(last, 0)))
        band = band.clip(canvas.rect)
        canvas.wash(band, colour, 46)
        for edge in ((band.topleft, band.bottomleft), (band.topright, band.bottomright)):
            canvas.dashes(*edge, colour, canvas.px(1.5))
        words = _(GOAL_NAMES[each.kind]) if isinstance(each, Goal) else _(each.title)
        # The words run towards the middle, so that the board's edge does not cut them off.
        inside = band.move(0, canvas.px(4 if is_goal else 24))
        corner = "topright" if band.centerx > canvas.rect.centerx else "topleft"
        canvas.tag(words, 12, colour, **{corner: getattr(inside, corner)})
