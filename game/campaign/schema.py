"""What a campaign has, whichever its game. Field names are the stored form."""

from typing import TYPE_CHECKING, Annotated, Literal, NamedTuple

from game.engine.language import N_
from game.engine.schema import Data, Id, Named, PictureList, Text, between, caption, refers_to
from game.engine.story.level import StoryLevel
from game.engine.talk import Lines

MOST_MISSIONS = 40
MOST_CONTRACTS = 4
MOST_PILOTS = 4

Result = Literal["won", "lost"]
"""A draw, and a mission that is given up, are lost."""
RESULT_NAMES: dict[Result, str] = {"won": N_("For winning"), "lost": N_("For losing")}
After = Literal["any", "won", "lost"]
AFTER_NAMES: dict[After, str] = {
    "any": N_("Any result"),
    "won": N_("A win"),
    "lost": N_("A loss"),
}


class Route(Data, frozen=True, kw_only=True):
    """A way on from a mission. The first of a mission's routes that holds is taken."""

    after: Annotated[After, caption(N_("Taken after"))] = "any"
    flags: Annotated[
        tuple[Id, ...], between(0, 8), refers_to("flag"), caption(N_("Needs the flags"))
    ] = ()
    unless: Annotated[
        tuple[Id, ...], between(0, 8), refers_to("flag"), caption(N_("Barred by the flags"))
    ] = ()
    to: Annotated[
        tuple[Id, ...],
        between(1, MOST_CONTRACTS),
        refers_to("destination"),
        caption(N_("Leads to"), N_("An ending, a mission, or several missions to pick from.")),
    ]
    sets: Annotated[
        tuple[Id, ...], between(0, 8), refers_to("flag"), caption(N_("Sets the flags"))
    ] = ()
    talk: Annotated[Lines, caption(N_("Talk on the way"))] = ()


class Ending(Named, frozen=True, kw_only=True):
    """One way for a campaign to end. Its `description` is the text of the last screen."""

    result: Annotated[
        Result,
        caption(N_("Kind of ending"), N_("One for winning follows only a mission that was won.")),
    ]
    talk: Annotated[Lines, caption(N_("Closing talk"))] = ()


class Mission(Data, frozen=True, kw_only=True):
    id: Id | None = None
    """What routes call it."""
    briefing: Annotated[Text, caption(N_("Briefing"), N_("In place of the level's."))] = ""
    success: Annotated[Text, caption(N_("Debriefing after a win"))] = ""
    failure: Annotated[Text, caption(N_("Debriefing after a loss"))] = ""
    talk: Annotated[Lines, caption(N_("Talk before the battle"))] = ()
    routes: Annotated[
        tuple[Route, ...],
        between(0, 12),
        caption(N_("Routes"), N_("The first that holds is taken. With none, the next mission is.")),
    ] = ()
    if TYPE_CHECKING:
        # Each game declares it as a field.
        @property
        def level(self) -> StoryLevel: ...


class Speaker(NamedTuple):
    name: Text
    portrait: str | None


class Campaign(Data, frozen=True, kw_only=True, cache_hash=True):
    name: Annotated[Text, caption(N_("Name"))]
    description: Annotated[Text, caption(N_("Description"))] = ""
    ending: Annotated[
        Text, caption(N_("Plain ending for winning"), N_("Shown when no route leads further."))
    ] = ""
    defeat: Annotated[
        Text, caption(N_("Plain ending for losing"), N_("Shown when no route leads further."))
    ] = ""
    opening: Annotated[Lines, caption(N_("Opening talk"))] = ()
    start: Annotated[
        tuple[Id, ...],
        between(0, MOST_CONTRACTS),
        refers_to("destination"),
        caption(N_("Starts with"), N_("The missions to pick from. With none, it is the first.")),
    ] = ()
    endings: Annotated[tuple[Ending, ...], between(0, 12), caption(N_("Endings"))] = ()
    pictures: PictureList = ()
    """Those of its pilots, its talk and all its levels, which hold none themselves."""
    if TYPE_CHECKING:
        # Each game declares it as a field.
        @property
        def missions(self) -> tuple[Mission, ...]: ...

    def speakers(self) -> dict[str, Speaker]:
        """The player's pilots, by the id that a line of talk between missions names them by."""
        raise NotImplementedError

    @property
    def branches(self) -> bool:
        """Whether it is anything but its missions in their order."""
        return bool(self.start) or any(each.routes for each in self.missions)

    def index_of(self, mission: str) -> int | None:
        return next((n for n, each in enumerate(self.missions) if each.id == mission), None)

    def ending_named(self, name: str) -> Ending | None:
        return next((each for each in self.endings if each.id == name), None)
