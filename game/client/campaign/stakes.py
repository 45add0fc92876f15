"""What a defeat does to a career, in words."""

from game.campaign.career import Career, Refused
from game.campaign.graph import AfterDefeat
from game.engine.language import N_, _

_AFTER_DEFEAT: dict[AfterDefeat, str] = {
    "goes-on": N_("If you lose, you can fly it again, or go on without it."),
    "offered-again": N_("If you lose, it is offered again."),
    "may-end": N_("If you lose, the campaign may end."),
    "ends": N_("If you lose, the campaign ends."),
}


def if_lost(career: Career, mission: int) -> str:
    after = career.after_defeat(mission)
    if after == "goes-on" and not career.retries:
        return _("If you lose, the campaign goes on without it.")
    return _(_AFTER_DEFEAT[after])


def retry_terms(career: Career) -> str:
    """What it costs to fly again the mission that was passed by."""
    if fine := career.retry_fine():
        return _("Flying it again costs the fine for the HP lost: {fine:,}.").format(fine=fine)
    return _("You can fly it again, at no further cost.")


def why_no_retry(career: Career) -> str | None:
    try:
        career.retry()
    except Refused as refusal:
        return str(refusal)
    return None
