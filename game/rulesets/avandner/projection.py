"""What the screen shows between two stops, worked out from the events alone."""

from game.engine.events import BattleEnded, Event
from game.engine.story.events import StoryEvent
from game.rulesets.avandner import events as happened
from game.rulesets.avandner import hazards
from game.rulesets.avandner.state import ENEMY, AvandnerState, Hazard


def project(state: AvandnerState, event: Event) -> AvandnerState:
    """Returns a copy of `state` with the event's results in it. Its agenda is not kept up."""
    state = state.clone()
    characters, enemy = state.characters, state.enemy
    for name in ("energy", "sphere"):
        if hasattr(event, name):
            who = getattr(event, "who", ENEMY)
            unit = state.foe(getattr(event, "foe", ENEMY)) if who == ENEMY else characters[who]
            setattr(unit, name, getattr(event, name))
    match event:
        case BattleEnded():
            state.outcome = event.outcome
        case StoryEvent():
            event.apply(state)
        case happened.GoalChanged():
            state.survive = event.survive
        case happened.RoundBegan():
            state.round = event.round
            for character in characters.values():
                character.standby = character.sphere > 0
            for escort in state.escorts.values():
                escort.standby = escort.fighting
        case happened.TurnBegan():
            characters[event.who].standby = False
        case happened.Ordered():
            state.order = (*event.order, *(who for who in state.order if who not in event.order))
        case happened.Placed() | happened.Landed():
            characters[event.who].cell = event.cell
        case happened.Boosted() | happened.Thrusted():
            characters[event.who].cell = event.path[-1]
        case happened.Shifted():
            for who, cell in zip(event.characters, event.cells, strict=True):
                characters[who].cell = cell
        case happened.Stalled() | happened.StallEnded():
            characters[event.who].stalled = isinstance(event, happened.Stalled)
        case happened.MicrosphereSpent():
            if not 0 <= event.left < characters[event.who].microspheres:
                raise ValueError(f"impossible: {event}")
            characters[event.who].microspheres = event.left
        case happened.Destroyed() if event.who != ENEMY:
            characters[event.who].standby = characters[event.who].stalled = False
        case happened.BarrierChanged():
            enemy.barrier = event.reduction
        case happened.LoopSwitched():
            enemy.loop = event.loop
        case happened.EscortTurnBegan() | happened.EscortDestroyed():
            state.escorts[event.foe].standby = False
        case happened.EscortArrived() | happened.EscortWithdrew():
            escort = state.escorts[event.foe]
            escort.present, escort.standby = isinstance(event, happened.EscortArrived), False
        case happened.HazardLaid():
            hazards.lay(state, Hazard(event.doctrine, event.cells, event.damage, event.until))
        case happened.HazardCleared():
            state.hazards = hazards.without(state.hazards, event.doctrine, event.cells)
        case happened.LookChanged():
            enemy.sprite, enemy.picture = event.sprite, event.picture
    return state
