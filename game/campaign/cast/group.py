"""A CAST career in a group: each person's steps are taken again by the garage's own rules."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from game.campaign.career import Refused
from game.campaign.cast.career import CastCareer
from game.campaign.cast.pilot import Pilot
from game.campaign.cast.schema import CastCampaign, CastMission, Wares
from game.campaign.group import Change, GroupRules, known_level
from game.content.fields import without_problems
from game.content.storage import Fields
from game.engine.language import _


def _stored(career: CastCareer, pilot: Pilot) -> Fields:
    """A pilot's stored form, in which the order of unlike spares does not count."""
    fields: Fields = replace(career, pilots=(pilot,), history=()).table()["pilots"][0]
    return fields


def _steps(pilot: Pilot, wanted: Pilot) -> Iterator[Callable[[], Pilot]]:
    """Each single step that might make `wanted` of the pilot."""
    if wanted.machine != pilot.machine:
        # Another picture could be one of a later mission's.
        machine = replace(wanted.machine, picture=pilot.machine.picture)
        yield from (partial(pilot.refit, machine, trade_in=each) for each in (False, True))
    else:
        sold = Counter(pilot.spares) - Counter(wanted.spares)
        yield from (partial(pilot.sell, each) for each in list(sold)[:1])
    if wanted.skills != pilot.skills:
        yield from (partial(pilot.learn, each) for each in wanted.skills[-1:])
    if wanted.perception != pilot.perception:
        yield pilot.sharpen
    yield partial(_named_and_painted, pilot, wanted)


def _named_and_painted(pilot: Pilot, wanted: Pilot) -> Pilot:
    pilot, name = pilot.named(wanted.own_name or ""), wanted.machine.name
    if wanted.own_portrait:
        pilot = pilot.with_portrait(wanted.own_portrait)
    if name != pilot.machine.name:
        usual = pilot.with_machine_named("")
        own = name != usual.machine.name and isinstance(name, str)
        pilot = pilot.with_machine_named(str(name)) if own else usual
    return pilot.painted(wanted.machine.paint)


class CastGroup(GroupRules):
    def pilot_units(self, career: CastCareer) -> list[str]:
        return career.mission.pilot_units[: len(career.pilots)]

    def change_between(self, before: CastCareer, after: CastCareer) -> Change | None:
        for old, new in zip(before.pilots, after.pilots, strict=True):
            if (fields := _stored(after, new)) != _stored(before, old):
                return Change(new.place, fields)
        return None

    def changed(
        self, career: CastCareer, change: Change, earlier: Iterable[CastCareer]
    ) -> CastCareer:
        refusal = Refused(_("The garage does not allow that"))
        if (place := change.place) is None or place >= len(career.pilots):
            raise refusal
        table = career.table()
        table["pilots"][place] = change.fields
        wanted = CastCareer.from_table("pilot", table, career.campaign).pilots[place]
        fields, pilot = _stored(career, wanted), career.pilots[place]
        # A retry takes a fine and closes the next missions' stock, which no undo may bring back.
        undoable = (each for each in (career, *earlier) if each.history == career.history)
        for past in (each.pilots[place] for each in undoable):
            if past.money == wanted.money and _stored(career, past) == fields:
                return career.with_pilot(past)
        for step in _steps(pilot, wanted):
            try:
                taken = step()
            except Refused as error:
                refusal = error
                continue
            if _stored(career, taken) == fields:
                after = career.with_pilot(taken)
                return without_problems("pilot", after, list(after.problems()))
        raise refusal

    def known_mission(self, career: CastCareer, mission: int) -> CastMission:
        whole = career.campaign.missions[mission]
        level = known_level(whole.level)
        shown = {None, *(each.id for each in level.bonuses)}
        met = {bonus for it in career.history if it.mission == mission for bonus in it.bonuses}
        # The parts of a hidden bonus goal are known only once they have been won.
        salvage = tuple(
            each if each.bonus in shown else replace(each, bonus=None)
            for each in whole.salvage
            if each.bonus in shown | met
        )
        return replace(
            whole,
            level=level,
            salvage=salvage,
            assumed_bonuses=(),
            reference=None,
            partner_references=(),
        )

    def stand_in(self, career: CastCareer, known: Sequence[CastMission]) -> CastMission:
        """A part that was won can be sold if any shop ever has it, so this one lists those."""
        won = (ware for account in career.history for ware in career.salvage_of(account))
        return replace(known[0], stock=Wares.of(filter(career.campaign.sells, dict.fromkeys(won))))

    def known_campaign(self, campaign: CastCampaign) -> CastCampaign:
        """The pilots' usual names and portraits are those of the first mission's units."""
        first, *others = campaign.speakers().values()
        partners = tuple(
            replace(each, pilot=speaker.name, portrait=speaker.portrait)
            for each, speaker in zip(campaign.partners, others, strict=True)
        )
        return replace(campaign, pilot=first.name, portrait=first.portrait, partners=partners)
