"""Buys and learns what an author expects a pilot to have, by the garage's own rules."""

from collections.abc import Iterator
from contextlib import contextmanager

from game.campaign.career import Refused
from game.campaign.cast.pilot import PERCEPTION_STEP, Pilot
from game.campaign.cast.schema import Reference
from game.engine.errors import FieldPath, Problem
from game.engine.language import _


def adopted(pilot: Pilot, reference: Reference) -> tuple[Pilot, list[Problem]]:
    """The pilot with as much of the reference as can be had, and a problem for the rest."""
    problems = []

    @contextmanager
    def trying(path: FieldPath) -> Iterator[None]:
        try:
            yield
        except Refused as refusal:
            message = _("a player who has won every mission cannot have this yet ({reason})")
            problems.append(Problem(path, message.format(reason=refusal)))

    if reference.machine:
        with trying(("machine",)):
            pilot = pilot.refit(reference.machine, trade_in=True)
    for n, skill in enumerate(reference.skills):
        with trying(("skills", n)):
            pilot = pilot if skill in pilot.skills else pilot.learn(skill)
    wanted = reference.perception or pilot.perception
    steps, odd = divmod(wanted - pilot.perception, PERCEPTION_STEP)
    if steps < 0 or odd:
        message = _("it is {now} by then, and rises {step} at a time")
        message = message.format(now=pilot.perception, step=PERCEPTION_STEP)
        return pilot, [*problems, Problem(("perception",), message)]
    with trying(("perception",)):
        for _step in range(steps):
            pilot = pilot.sharpen()
    return pilot, problems
