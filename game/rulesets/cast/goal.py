"""The schema of a CAST mission's goal, and of a unit's orders. Field names are the stored form."""

from typing import Annotated, Literal

from game.engine.language import N_
from game.engine.schema import Data, Id, between, caption, refers_to

MOST_CELLS = 400
MOST_TURNS = 200

Cell = Annotated[int, between(1, MOST_CELLS)]
Turn = Annotated[int, between(1, MOST_TURNS)]
Backdrop = Literal["city", "desert", "snow", "harbour", "forest", "foundry", "highland"]
BACKDROP_NAMES: dict[Backdrop, str] = {
    "city": N_("City"),
    "desert": N_("Desert"),
    "snow": N_("Snow"),
    "harbour": N_("Harbour"),
    "forest": N_("Forest"),
    "foundry": N_("Foundry"),
    "highland": N_("Highland"),
}

GoalKind = Literal["destroy-all", "destroy-marked", "protect", "survive", "reach", "escape", "hold"]
GOAL_NAMES: dict[GoalKind, str] = {
    "destroy-all": N_("Destroy every enemy"),
    "destroy-marked": N_("Destroy one unit"),
    "protect": N_("Protect one unit"),
    "survive": N_("Survive"),
    "reach": N_("Reach a place"),
    "escape": N_("Escape by an exit"),
    "hold": N_("Hold ground"),
}
PLACE_GOALS = ("reach", "escape", "hold")

OrdersKind = Literal["fight", "hold", "guard", "hunt"]
ORDERS_NAMES: dict[OrdersKind, str] = {
    "fight": N_("Fight freely"),
    "hold": N_("Hold position"),
    "guard": N_("Guard a unit"),
    "hunt": N_("Hunt a unit"),
}


class Goal(Data, frozen=True, kw_only=True):
    kind: Annotated[GoalKind, caption(N_("Goal"))] = "destroy-all"
    unit: Annotated[Id | None, refers_to("unit"), caption(N_("Unit"))] = None
    """The marked or the protected unit, or the one that must reach the place or escape."""
    turns: Annotated[Turn | None, caption(N_("Turns"), N_("How long it must last"))] = None
    """How long to survive, to protect or to hold."""
    first: Annotated[Cell | None, caption(N_("First cell"))] = None
    last: Annotated[Cell | None, caption(N_("Last cell"))] = None

    @property
    def cells(self) -> range:
        """The place to reach, escape by or hold. Other goals have none."""
        return range(self.first, (self.last or self.first) + 1) if self.first else range(0)

    @property
    def won_after(self) -> int | None:
        """The turn whose end wins the mission, if time is all that it takes."""
        return None if self.kind == "hold" else self.turns


class Orders(Data, frozen=True, kw_only=True):
    """How a bot plays a unit. Sleep binds a person too."""

    kind: Annotated[OrdersKind, caption(N_("Orders"))] = "fight"
    unit: Annotated[
        Id | None, refers_to("unit"), caption(N_("Unit"), N_("The one to guard or to hunt"))
    ] = None
    wakes_within: Annotated[
        Cell | None,
        caption(
            N_("Asleep until an enemy is within"),
            N_("It neither acts nor counters until an enemy is this near, or it is fired at"),
        ),
    ] = None
