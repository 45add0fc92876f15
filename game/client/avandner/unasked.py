"""Why a question that a player might expect was not asked."""

from collections.abc import Sequence

from game.engine.events import Event
from game.engine.language import N_, _
from game.rulesets.avandner import events as happened
from game.rulesets.avandner.jig_thrust import can_thrust
from game.rulesets.avandner.setup import Setup

_ORDER_REASONS = {
    "matters": N_(
        "The action order stays, as no other is safer. Settings can have it always asked."
    ),
    "never": N_("The action order stays, by your standing order in Settings."),
    "bot": N_("The action order was set for you, by your standing order in Settings."),
}


def about_order(standing_order: str) -> str:
    return _(_ORDER_REASONS[standing_order])


def about_holding(setup: Setup, log: Sequence[Event], held: happened.Held) -> str | None:
    """The log's line for a character who could not Jig Thrust. None if holding was a choice."""
    spec = setup.party[held.who]
    energy, stalled = spec.frame.energy, False
    for event in log:
        if event is held:
            break
        if getattr(event, "who", None) == held.who:
            energy = getattr(event, "energy", energy)
            if isinstance(event, happened.Stalled | happened.StallEnded):
                stalled = isinstance(event, happened.Stalled)
    if can_thrust(energy, stalled, setup.rules.thrust_cost):
        return None
    if stalled:
        return _("{who} cannot Jig Thrust: the engine is stalled").format(who=spec.label)
    return _("{who} cannot Jig Thrust: no energy is left").format(who=spec.label)
