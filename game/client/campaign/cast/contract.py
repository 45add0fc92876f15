"""What a CAST contract offers and risks, for its page in the hub."""

from collections.abc import Iterable
from functools import lru_cache

from game.campaign.cast.career import FINE, FINED_HP, CastCareer, fine_for
from game.campaign.cast.difficulty import paid
from game.campaign.cast.pilot import Pilot, perception_chance
from game.campaign.cast.schema import Ware
from game.campaign.cast.sheet import sheet_of
from game.campaign.group import known_level
from game.client import theme
from game.client.campaign.cast.wording import kind_of
from game.client.theme import Colour
from game.client.ui.label import Label, figure, note, percent
from game.client.ui.widget import Widget
from game.engine.language import N_, _, listed
from game.engine.schema import localised
from game.rulesets.cast.goal_reports import bonus_text
from game.rulesets.cast.level import CastLevel, Prize, Reward

_PRIZES: dict[Prize, str] = {
    "reinforcements": N_("{chance} to see the enemy's reinforcements coming"),
    "bonus": N_("{chance} to start with +2 in the dice battle to fire"),
    "part-rate": N_("{chance} to pick the part that you hit more often"),
}

_known_level = lru_cache(maxsize=4)(known_level)


def _pay(reward: Reward) -> str:
    form = _("{money:,} and {experience} experience")
    return form.format(money=reward.money, experience=reward.experience)


def _about_wares(form: str, wares: Iterable[Ware], colour: Colour, goal: str = "") -> list[Widget]:
    """Names the wares with their kinds. The tooltip describes them."""
    if not (wares := list(wares)):
        return []
    named = _("{part} ({kind})")
    parts = listed([named.format(part=each.label, kind=kind_of(each)) for each in wares])
    about = (
        f"{each.label}: {words}" for each in wares[:8] if (words := localised(each.description))
    )
    words = form.format(parts=parts, goal=goal)
    return [Label(words, 14, colour, lines=0, tooltip="\n".join(about))]


def news(career: CastCareer, mission: int) -> list[Widget]:
    """Its bonus goals, the parts that it brings, and who stays behind."""
    offered, rows = career.campaign.missions[mission], list[Widget]()
    level = _known_level(offered.level)
    goals = {each.id: bonus_text(level, each) for each in level.bonuses}
    for each in level.bonuses:
        words = _("Bonus: {goal}").format(goal=goals[each.id])
        pay = paid(each.reward, career.terms)
        rows.append(note(f"{words} · {_pay(pay)}" if pay != Reward() else words, theme.AMBER, 14))
    if hidden := len(offered.level.bonuses) - len(goals):
        words = _("Bonus goals that only the battle reveals: {count}").format(count=hidden)
        rows.append(note(words, theme.AMBER, 14))
    for won in offered.salvage:
        if won.bonus is None:
            rows += _about_wares(_("Parts for a win: {parts}"), won.each(), theme.AMBER)
        elif won.bonus in goals:
            form = _("Parts for “{goal}”: {parts}")
            rows += _about_wares(form, won.each(), theme.AMBER, goals[won.bonus])
    if career.history:
        rows += _about_wares(_("New in the garage: {parts}"), offered.stock.each(), theme.GOOD)
    if idle := career.pilots[len(offered.pilot_units) :]:
        names = listed([localised(each.name) for each in idle])
        rows.append(note(_("Staying behind: {pilots}").format(pilots=names), theme.AMBER, 14))
    return rows


def terms(career: CastCareer, mission: int, pilot: Pilot) -> list[Widget]:
    level, pay = career.campaign.missions[mission].level, _pay(career.pay(mission))
    fine = _("{fine:,} for every {hp} HP lost, up to {most:,}").format(
        fine=FINE, hp=FINED_HP, most=fine_for(sheet_of(pilot.machine, pilot.skills).hp)
    )
    return [
        figure(_("Reward for each pilot") if career.pilots[1:] else _("Reward"), pay),
        figure(
            _("Fine if destroyed, or to fly again") if career.retries else _("Fine if destroyed"),
            fine,
        ),
        figure(_("Turn limit"), str(level.rules.turn_limit)),
        *_perception(level, pilot),
    ]


def _perception(level: CastLevel, pilot: Pilot) -> list[Widget]:
    if level.prize is None:
        return []
    chance = percent(perception_chance(pilot.perception))
    return [figure(_("Perception"), _(_PRIZES[level.prize]).format(chance=chance))]
