"""The sentences that both games use to say why a hint is given."""

from typing import NamedTuple

from game.client.ui.label import percent
from game.engine.language import _

LIKELY = 0.1
"""Under this chance to destroy, the mean damage says more."""
_PLAIN_CHANCE = 0.01
_PLAIN_SHARE = 1.1


class Risk(NamedTuple):
    """What a choice leaves its unit open to."""

    fatal: float
    damage: float
    """The mean."""


def plainly_more(damage: float, than: float) -> bool:
    """Whether one mean damage is above another by enough to be worth a word."""
    return damage > _PLAIN_SHARE * than and round(damage) > round(than)


def plainly_likelier(chance: float, than: float) -> bool:
    return chance >= than + _PLAIN_CHANCE and percent(chance) != percent(than)


def safer(risk: Risk, than: Risk) -> str:
    """Says how a choice lessens a risk. Empty if it does not."""
    lighter = plainly_more(than.damage, risk.damage)
    if plainly_likelier(than.fatal, risk.fatal) and (than.fatal >= LIKELY or not lighter):
        form = _("Cuts the chance of being destroyed from {before} to {after}.")
        return form.format(before=percent(than.fatal), after=percent(risk.fatal))
    if lighter and not plainly_likelier(risk.fatal, than.fatal):
        form = _("Cuts the mean damage taken from {before} to {after}.")
        return form.format(before=round(than.damage), after=round(risk.damage))
    return ""


def to_destroy(chance: float, target: str) -> str:
    return _("{chance} to destroy {target}.").format(chance=percent(chance), target=target)


def better_shot(than: float) -> str:
    """For a move that improves on the best shot without it, whose mean damage is `than`."""
    if not than:
        return _("It has no shot without moving.")
    return _("Without moving, the best mean damage is {mean}.").format(mean=round(than))


def for_later() -> str:
    return _("No plain gain now: it is for the turns after.")


def move_for_later() -> str:
    return _("The move is for the turns after.")


def line(*sentences: str) -> str:
    """Joins the first two sentences that are not empty."""
    first, *rest = [each for each in sentences if each] or [for_later()]
    return _("{sentence} {next}").format(sentence=first, next=rest[0]) if rest else first
