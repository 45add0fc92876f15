"""The viewer's panel: the graph, what it says, and the buttons that move through the replay."""

from collections.abc import Callable
from functools import partial

from game.bots.chances import MOST_PLAYOUTS, Chances
from game.client import theme
from game.client.battle.scene import BattleScene
from game.client.replay.graph import Graph, Plot
from game.client.replay.playback import Playback
from game.client.ui.controls import Button
from game.client.ui.label import Label
from game.client.ui.widget import Panel, Row, Widget
from game.engine.language import _

TIMELINE = "timeline"


def replay_panel(
    scene: BattleScene,
    playback: Playback,
    chances: Chances,
    plot: Plot,
    take_over: Callable[[], object],
    why_not: str | None,
) -> Widget:
    """Builds the panel. `why_not` says why the replay cannot be taken over here."""
    graph = Graph(plot, playback.step, playback.scrub, key=TIMELINE, grow=1)
    buttons = _buttons(scene, playback, take_over, why_not)
    return Panel([_heading(playback, chances, plot), graph, buttons], gap=3, pad=(10, 6), grow=2)


def _heading(playback: Playback, chances: Chances, plot: Plot) -> Widget:
    here = plot.at(playback.step)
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
    step = _("Step {step} of {last}").format(step=playback.step, last=playback.last)
    parts = [
        Label(_("The players' chance of winning"), 13, theme.MUTED),
        Label(chance, 14, theme.PLAYER, True, width=124),
        Label(method, 12.5, theme.AMBER if chances.lost else theme.FAINT, grow=1),
        Label(step, 13, align="right", width=140),
    ]
    return Row(parts, gap=8, key="method", tooltip=about)


def _buttons(
    scene: BattleScene, playback: Playback, take_over: Callable[[], object], why_not: str | None
) -> Widget:
    at_start = _("This is the start") if playback.at_start else None
    at_end = _("This is the end") if playback.at_end else None

    def button(title: str, command: str, press: Callable[[], object], why: str | None) -> Button:
        return scene.hotkey_button(title, press, command, why_not=why, size=13, grow=1)

    play = button(_("Pause") if playback.playing else _("Play"), "end", playback.toggle, None)
    take = button(_("Take over"), "take-over", take_over, why_not)
    play.selected, play.grow, take.grow, take.accent = True, 1.15, 1.1, theme.GOOD
    take.tooltip = _("Play on from this stop, with the same dice to come.")
    round_word = _(scene.ruleset.round_title).format(number="").strip()
    buttons = [
        button(_("First"), "start", partial(playback.scrub, 0), at_start),
        button(f"« {round_word}", "up", partial(playback.skip_round, -1), at_start),
        button(_("Step back"), "left", playback.step_back, at_start),
        play,
        button(_("Step on"), "right", playback.step_on, at_end),
        button(f"{round_word} »", "down", partial(playback.skip_round, 1), at_end),
        button(_("Last"), "finish", partial(playback.scrub, playback.last), at_end),
        take,
    ]
    return Row(buttons, gap=4, height=32)
