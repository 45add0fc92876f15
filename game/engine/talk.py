"""A line of talk, as levels and campaigns store it. Field names are the stored form."""

from functools import cache
from typing import Annotated

from game.engine.data import ASSETS
from game.engine.language import N_
from game.engine.schema import Data, Id, PictureId, Text, between, caption, refers_to

PORTRAITS = ASSETS / "sprites" / "portraits"


class Line(Data, frozen=True, kw_only=True):
    """What one speaker says. With neither a `unit` nor a `speaker`, it is narration."""

    unit: Annotated[
        Id | None,
        refers_to("unit"),
        caption(N_("Spoken by"), N_("The line takes this unit's name and portrait.")),
    ] = None
    speaker: Annotated[
        Text, caption(N_("Speaker"), N_("The name to show, in place of the unit's."))
    ] = ""
    portrait: Annotated[
        PictureId,
        refers_to("portrait"),
        caption(N_("Portrait"), N_("The picture to show, in place of the unit's.")),
    ] = None
    """The id of a picture stored in the level, or else of `assets/sprites/portraits/ID.svg`."""
    words: Annotated[Text, caption(N_("Words"))]


Lines = Annotated[tuple[Line, ...], between(0, 60)]


@cache
def shipped_portraits() -> tuple[str, ...]:
    """The ids that any `portrait` field may hold. A level's own picture of that id comes first."""
    return tuple(sorted(path.stem for path in PORTRAITS.glob("*.svg")))
