"""Follows a campaign as a player who wins every mission and buys each mission's reference."""

from collections.abc import Iterator
from contextlib import contextmanager

from game.campaign.assembly import Refused
from game.campaign.career import PERCEPTION_STEP, Account, Career
from game.campaign.schema import Campaign, Reference
from game.engine.errors import FieldPath, LevelError, Problem
from game.engine.language import _


def winning_path(campaign: Campaign, source: object = "campaign") -> list[Career]:
    """The career as each mission begins. Its `level()` is what balance is measured on.

    The references are bought by the garage's own rules. A LevelError lists those that cannot be.
    """
    career, path, problems = Career.begin(campaign), [], list[Problem]()
    for n, mission in enumerate(campaign.missions):
        if mission.reference:
            career, found = _adopt(career, mission.reference)
            problems += (each.under("missions", n, "reference") for each in found)
        path.append(career)
        pay = mission.pay
        career = career.settled(
            Account(outcome="player", reward=pay.money, experience=pay.experience)
        )
    if problems:
        raise LevelError(source, problems)
    return path


def _adopt(career: Career, reference: Reference) -> tuple[Career, list[Problem]]:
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
            career = career.refit(reference.machine, trade_in=True)
    for n, skill in enumerate(reference.skills):
        with trying(("skills", n)):
            career = career if skill in career.skills else career.learn(skill)
    wanted = reference.perception or career.perception
    steps, odd = divmod(wanted - career.perception, PERCEPTION_STEP)
    if steps < 0 or odd:
        message = _("it is {now} by then, and rises {step} at a time")
        message = message.format(now=career.perception, step=PERCEPTION_STEP)
        return career, [*problems, Problem(("perception",), message)]
    with trying(("perception",)):
        for _step in range(steps):
            career = career.sharpen()
    return career, problems
