"""The ranges of the numbers that weapons, frames and doctrines share."""

from typing import Annotated

from game.engine.language import N_
from game.engine.schema import between, caption

Shots = Annotated[int, between(1, 50)]
TargetValue = Annotated[int, between(-10, 20)]
Multiplier = Annotated[int, between(0, 999)]
CriticalValue = Annotated[int, between(0, 2)]
Damage = Annotated[int, between(0, 999)]
Energy = Annotated[int, between(0, 30)]
Sphere = Annotated[int, between(0, 99_999)]
Round = Annotated[int, between(1, 200)]
PerPlayer = Annotated[bool, caption(N_("Times the number of characters"))]
