"""The speeds at which a battle's animations can run."""

from typing import Literal

from game.engine.language import _

SPEEDS = {"1x": 1, "2x": 2, "4x": 4, "instant": 4}


def speed_names() -> dict[Literal["1x", "2x", "4x", "instant"], str]:
    return {"1x": "1×", "2x": "2×", "4x": "4×", "instant": _("Instant")}
