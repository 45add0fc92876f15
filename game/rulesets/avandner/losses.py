"""What follows when a sphere is emptied (A14, A22, A26, A27)."""

from game.engine.events import Event
from game.rulesets.avandner import events as happened
from game.rulesets.avandner.state import ENEMY, AvandnerState


def destroy(state: AvandnerState, who: str, events: list[Event]) -> None:
    """Takes a character out of the battle, which is lost if it was the last."""
    character = state.characters[who]
    character.standby = character.stalled = False
    events.append(happened.Destroyed(who))
    if not state.survivors():
        state.end("enemy", events)


def destroy_foe(state: AvandnerState, foe: str, events: list[Event]) -> None:
    if foe == ENEMY:
        events.append(happened.Destroyed(ENEMY))
    elif foe in state.escorts:
        state.escorts[foe].standby = False
        events.append(happened.EscortDestroyed(foe))
    else:
        events.append(happened.PartBroken(foe))
