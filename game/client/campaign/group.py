"""What a campaign's screens need of a table, when a group plays the career."""

from typing import Protocol

from game.campaign.career import Career
from game.client.ui.widget import Widget


class Group(Protocol):
    def follow_table(self) -> None:
        """Called in each of the hub's frames, to show what the others have done."""

    def store(self, before: Career, after: Career) -> None:
        """Takes the place of the autosave."""

    def why_not(self, place: int) -> str | None:
        """Why this window may not change that pilot, if it may not."""

    def status(self) -> Widget:
        """Whom the mission waits for."""

    def leaving_buttons(self) -> list[Widget]: ...

    def launch_button(self, mission: int) -> Widget: ...
