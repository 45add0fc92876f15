"""The panel of the boss's parts and escorts, which also chooses the target of an Attack."""

from collections.abc import Callable
from functools import partial

from game.client import theme
from game.client.avandner import wording
from game.client.avandner.decision import AvandnerDecision
from game.client.avandner.display_state import DisplayState
from game.client.avandner.panels import Card
from game.client.ui.gauges import Bar
from game.client.ui.label import Label
from game.client.ui.widget import Column, Row, Widget, grid
from game.engine.language import _
from game.rulesets.avandner.state import ENEMY

_MOST_IN_FULL = 4
"""With more foes than this, each has half a line, and the rest of its words in a tooltip."""


def foe_panel(
    decision: AvandnerDecision, stake: tuple[str, float], inspect: Callable[[str], object]
) -> Widget:
    """`stake` is the foe of the previewed Attack, and its mean damage."""
    shown, scene, target = decision.shown, decision.scene, decision.target()
    foes = shown.listed_foes()
    brief = len(foes) > _MOST_IN_FULL or (len(foes) > 1 and not scene.role.input_skips)

    def choose(foe: str) -> None:
        if target and foe in shown.state.foes():
            decision.aim(ENEMY if foe == target else foe)
        else:
            inspect(ENEMY)

    cards: list[Widget] = [
        Card(
            _rows(shown, foe, stake[1] if foe == stake[0] else 0, brief),
            gap=0,
            pad=(7 if brief else 12, 2),
            edge=theme.PLAYER
            if foe == target
            else theme.ENEMY
            if foe == shown.actor
            else theme.EDGE,
            inspect=choose,
            who=foe,
            key=f"foe-{foe}",
            tooltip=wording.lines(shown.setup.foe_name(foe), *_about(shown, foe)),
        )
        for foe in foes
    ]
    button = partial(scene.hotkey_button, press=decision.next_target, command="unit", size=13)
    if target:
        title = _("Target: {foe}").format(foe=shown.setup.foe_name(target))
        heading = button(title, height=26, tooltip=_("Choose the next target."))
    else:
        heading = button(_("Parts and escorts"), height=26, why_not=_("No Attack can be made now"))
    rows = grid(cards, 2) if brief else cards
    return Column([heading] * scene.role.input_skips + [*rows], gap=2)


def _about(shown: DisplayState, foe: str) -> list[str]:
    """A summary of what a foe will do, and then the details."""
    setup = shown.setup
    if foe not in setup.escorts:
        return [wording.silences(setup, foe, not shown.state.foe(foe).sphere)]
    if (doctrine := shown.escorts_next.get(foe)) is None:
        return [""]
    form = _("This round: {name}") if shown.state.escorts[foe].standby else _("Next round: {name}")
    return [form.format(name=doctrine.label), wording.about_doctrine(setup, doctrine)]


def _rows(shown: DisplayState, foe: str, at_stake: float, brief: bool) -> list[Widget]:
    sphere, full = shown.state.foe(foe).sphere, shown.setup.full_sphere[foe]
    colour = theme.ENEMY if foe in shown.setup.escorts else theme.AMBER
    name = Label(shown.setup.foe_name(foe), 13, colour if sphere else theme.FAINT, True, grow=1)
    figure = Label(str(sphere) if sphere else _("Broken"), 13, bold=bool(sphere))
    if brief:
        return [Row([name, figure], gap=3)]
    bar = Bar(sphere, full, colour, 6, at_stake=at_stake, width=64)
    return [
        Row([name, *[bar] * bool(sphere), figure]),
        Label(_about(shown, foe)[0], 12, theme.MUTED),
    ]
