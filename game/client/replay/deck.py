"""The viewer's panel: the graph, what it says, and the buttons that move through the replay."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from game.bots.chances import MOST_PLAYOUTS
from game.client import theme
from game.client.replay.graph import Graph
from game.client.ui.controls import Button
from game.client.ui.label import Label
from game.client.ui.widget import Panel, Row, Widget
from game.engine.language import _

if TYPE_CHECKING:
    from game.client.replay.viewer import Viewer

TIMELINE = "timeline"


def deck(viewer: "Viewer") -> Widget:
    graph = Graph(viewer.plot, viewer.step, viewer.scrub, key=TIMELINE, grow=1)
    return Panel([_heading(viewer), graph, _buttons(viewer)], gap=3, pad=(10, 6), grow=1)


def _heading(viewer: "Viewer") -> Widget:
    chances, here = viewer.chances, viewer.plot.at(viewer.step)
    if here is None:
        chance = "–"
    elif here.low == here.high:
        chance = f"{here.chance:.0%}"
    else:
        chance = f"{here.chance:.0%} ({here.low:.0%}–{here.high:.0%})"
    method = _("Estimated from {count} bot playouts with fresh dice").format(count=chances.total)
    if chances.lost:
        method = _("The estimate has stopped: its process has ended")
    about = _(
        "From each of {stops} stops, the normal bot plays every side to the end with fresh dice, "
        "up to {most} times. The line is the share that the players win, and the band its 95% "
        "interval. A stop with few playouts borrows its neighbours'. A person may do better."
    ).format(stops=len(chances.played), most=MOST_PLAYOUTS)
    step = _("Step {step} of {last}").format(step=viewer.step, last=viewer.last)
    parts = [
        Label(_("The players' chance of winning"), 13, theme.MUTED),
        Label(chance, 14, theme.PLAYER, True, width=124),
        Label(method, 12.5, theme.AMBER if chances.lost else theme.FAINT, grow=1),
        Label(step, 13, align="right", width=140),
    ]
    return Row(parts, gap=8, key="method", tooltip=about)


def _buttons(viewer: "Viewer") -> Widget:
    at_start = _("This is the start") if viewer.step == 0 and not viewer.timeline.busy else None
    at_end = _("This is the end") if viewer.at_end else None

    def button(title: str, command: str, press: Callable[[], object], why: str | None) -> Button:
        hotkey = viewer.hotkey(command)
        return Button(title, press, hotkey=hotkey, why_not=why, size=13, key=command, grow=1)

    play = button(_("Pause") if viewer.playing else _("Play"), "end", viewer.toggle, None)
    take = button(_("Take over"), "take-over", viewer.take_over, viewer.why_not_take_over())
    play.selected, play.grow, take.grow, take.accent = True, 1.15, 1.1, theme.GOOD
    take.tooltip = _("Play on from this stop, with the same dice to come.")
    buttons = [
        button(_("First"), "start", partial(viewer.scrub, 0), at_start),
        button(f"« {viewer.round_word()}", "up", partial(viewer.leap, -1), at_start),
        button(_("Step back"), "left", viewer.step_back, at_start),
        play,
        button(_("Step on"), "right", viewer.step_on, at_end),
        button(f"{viewer.round_word()} »", "down", partial(viewer.leap, 1), at_end),
        button(_("Last"), "finish", partial(viewer.scrub, viewer.last), at_end),
        take,
    ]
    return Row(buttons, gap=4, height=32)
