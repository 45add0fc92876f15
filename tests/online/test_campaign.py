"""A group's campaign: whose pilot is whose, what the server allows, and what it keeps back."""

import json
import random

import pytest
from msgspec.structs import replace

from game.campaign.avandner.rewards import Pick
from game.campaign.cast.assembly import WEAPONS, with_ware
from game.campaign.files import campaign_body, load_campaign, shipped_campaigns
from game.campaign.games import begin_career
from game.campaign.known import known_campaign, known_progress, require_known_campaign
from game.campaign.stored import require_career, require_progress
from game.engine.corrections import GmEnded
from game.engine.errors import IllegalAction
from game.online import protocol as p
from game.online.owner import Owner
from game.online.packed_levels import packed_table, save_of
from game.rulesets.cast.level import Paint
from game.table.connection import Correct, PassSeat
from game.table.saves import unpacked_save, write_save
from tests.campaign.branching import KILLED, fork, hunt
from tests.campaign.sample import LONG_RIFLE, on_sale, typed, written
from tests.cast.drill import sov
from tests.online.careers import career_of, request_for
from tests.online.club import ask, in_step, play, until
from tests.online.test_secrets import picture
from tools.benchmarks.server_process import ServerProcess


def seated(club, table):
    """The GM, the first two pilots' players and a spectator. Nobody is ready."""
    invites = (table.gm, table.player, table.player, table.spectator)
    guests = list(map(club.join, invites, ("Mio", "Anzu", "Ren", "Kai")))
    assert not any(ask(each, p.Sit()) for each in guests[:3])
    in_step(*guests)
    return guests


def change(guest, place, step):
    career = guest.seen.career
    return ask(guest, request_for(career, career.with_pilot(step(career.pilots[place]))))


def with_knife(pilot):
    return with_ware(pilot.machine, WEAPONS["left-hand"], on_sale(pilot, "blade"))


def buy_knife(pilot):
    return pilot.refit(with_knife(pilot))


def fly(guests, outcome="player"):
    assert not any(ask(each, p.Ready()) for each in guests[:3])
    in_step(gm := guests[0])
    assert not play(gm, Correct(GmEnded(outcome)))
    assert not ask(gm, p.Debrief(gm.seen.lobby.battle))
    in_step(*guests)


def purses(guest):
    return [each.money for each in guest.seen.career.pilots]


def test_each_player_has_their_own_pilot_and_the_server_decides_what_it_can_buy(club):
    guests = gm, anzu, ren, kai = seated(club, club.table(career_of(fork())))
    start = anzu.seen.career.pilots[0]
    assert change(ren, 0, buy_knife) == change(kai, 0, buy_knife) == "That is not your pilot"
    # Wren has 500, and the knife costs 2,000.
    stolen = change(ren, 1, lambda it: replace(it, machine=with_knife(it)))
    assert stolen == "It costs 2,000, and you have 500"
    for forged in (
        lambda it: replace(it, money=9999),
        lambda it: replace(it, machine=with_knife(it)),
        lambda it: replace(buy_knife(it), experience=50),
        lambda it: replace(it, spares=(on_sale(it, "blade"),)),
        lambda it: replace(it, skills=it.campaign.skills),
        lambda it: replace(it, perception=25),
        lambda it: replace(it, machine=replace(it.machine, picture="later")),
    ):
        assert change(anzu, 0, forged)
    for packed in (b"\xc1", b"\x80", b"\x01"):
        assert ask(anzu, p.ChangePilot(0, 0, packed)) and ask(gm, p.ChangePilot(0, 9, packed))
    assert purses(anzu) == [3000, 500]
    assert not change(anzu, 0, buy_knife) and purses(anzu) == [1000, 500]
    assert not change(anzu, 0, lambda _undone: start) and purses(anzu) == [3000, 500]
    assert not change(anzu, 0, buy_knife)
    in_step(ren)
    assert ren.seen.update.view.level.units[0].machine.left_hand.id == "blade"

    fly(guests)
    assert purses(kai) == [11_000, 10_500]
    assert change(anzu, 0, lambda _undone: start)
    assert not change(ren, 1, lambda it: it.learn(it.campaign.skills[0]))
    in_step(gm)
    assert not change(gm, 1, lambda it: it.sharpen())
    wren = gm.seen.career.pilots[1]
    assert (wren.experience, wren.perception, len(wren.skills)) == (0, 25, 1)


def test_a_contract_is_picked_by_any_player_and_flown_once_all_are_ready_for_it(club):
    guests = gm, anzu, ren, kai = seated(club, club.table(career_of(fork())))
    assert ask(anzu, p.Launch(0, 1)) == "That is not the next mission"
    assert ask(gm, p.Debrief(1)) == "That cannot be done now"
    fly(guests)
    assert kai.seen.career.junction.offered == (1, 2)
    assert ask(kai, p.Launch(1, 2)) and ask(anzu, p.Launch(0, 2))
    assert not any([ask(gm, p.Ready()), ask(anzu, p.Launch(1, 1)), ask(ren, p.Launch(1, 2))])
    assert [each.ready for each in ren.seen.lobby.people] == [False, False, True, False]
    assert not any([ask(gm, p.Ready()), ask(anzu, p.Launch(1, 2))])
    assert anzu.seen.lobby.started and anzu.seen.update.view.level.name == "Trap"
    assert change(anzu, 0, buy_knife) == "The mission has begun"
    in_step(gm)
    assert not play(gm, Correct(GmEnded("enemy")))
    battle = gm.seen.lobby.battle
    assert ask(anzu, p.Debrief(battle)) == "Only the GM may do that"
    gm.close()
    until(anzu, lambda: not anzu.seen.lobby.people[0].present)
    assert ask(kai, p.Debrief(battle))
    assert not ask(anzu, p.Debrief(battle))
    assert ask(ren, p.Debrief(battle)) == "The battle has moved on"
    assert ren.seen.career.junction.ending.description == "The road stays shut."
    assert not any([ask(anzu, p.Ready()), ask(ren, p.Ready()), ren.seen.lobby.started])


def test_a_reward_goes_only_to_ones_own_character_and_the_next_boss_waits_for_it(club):
    table = club.table(career_of(hunt()))
    guests = gm, anzu, ren, _kai = [*seated(club, table)]
    fly(guests)
    assert not any([*(ask(each, p.Ready()) for each in (gm, anzu, ren)), ren.seen.lobby.started])
    career = ren.seen.career
    plates = request_for(career, career.take(Pick(reward=1, character=1)))
    assert ask(anzu, plates) == ask(anzu, replace(plates, place=0)) == "That is not your pilot"
    assert not ask(ren, plates) and ren.seen.lobby.started
    assert ask(ren, plates)
    party = ren.seen.update.view.level.party
    assert party[1].frame.sphere == career.party[1].frame.sphere + 15
    assert party[0] == career.party[0]


def test_a_pilot_who_sits_a_mission_out_keeps_a_seat_and_a_bot_keeps_its_own(club):
    guests = gm, _anzu, _ren, kai = seated(club, club.table(career_of(fork(pilots=3))))
    assert not ask(gm, PassSeat("player-3", "greedy"))
    fly(guests)
    seats = [(each.id, set(each.units), each.player) for each in kai.seen.update.seats]
    assert seats[1:3] == [("player-2", {"b"}, "person"), ("player-3", set(), "greedy")]


def test_nothing_of_later_missions_talk_or_endings_is_sent_before_its_time(club, sent):
    body = fork()
    gate, depot, _trap = body["missions"]
    gate |= {"success": "Well flown.", "failure": "Badly flown."}
    depot |= {"stock": {"weapons": [LONG_RIFLE | {"id": "long-gun"}]}}
    depot["level"]["units"].append(sov("lurker", 19) | {"arrives": 9, "side": "enemy"})
    depot["level"]["triggers"][0] |= {"hidden": True, "when": KILLED}
    parting = [{"effect": "talk", "lines": [{"words": "Last words"}]}]
    depot["level"]["triggers"].append({"id": "open", "when": KILLED, "effects": parting})
    depot["routes"] = [{"unless": ["betrayed"], "after": "won", "to": ["peace"]}, {"to": ["ruin"]}]
    career, sky = career_of(body), picture("sky", 1)
    first, second, third = career.campaign.missions
    third = replace(third, level=replace(third.level, backdrop_picture="sky"))
    campaign = replace(career.campaign, missions=(first, second, third), pictures=(sky,))
    guests = gm, anzu, _ren, _kai = seated(club, club.table(begin_career(campaign)))
    offered = [b"Depot", b"Trap", b"Two jobs", b"Well flown", b"long-gun", sky.content]
    launched, ended = [b"There it is"], [b"The road is open", b"Peace"]
    never = [
        b"lurker",
        b"expected",
        b"betrayed",
        b"Last words",
        b"Badly flown",
        b"stays shut",
        b"We walk home",
    ]

    def known():
        in_step(*guests)
        everything = sent["Anzu"] + sent["Ren"] + sent["Kai"]
        return [each for each in (*offered, *launched, *ended, *never) if each in everything]

    assert known() == [] and b"Dawn comes" in sent["Kai"]
    fly(guests)
    club.restart()
    assert known() == offered
    assert not any(ask(each, p.Launch(1, 1)) for each in guests[:3])
    assert known() == offered + launched and b"lurker" in sent["Mio"]
    assert not play(gm, Correct(GmEnded("player")))
    assert not ask(anzu, p.FetchReplay())
    assert not ask(gm, p.Debrief(gm.seen.lobby.battle))
    assert known() == offered + launched + ended
    assert sent["Kai"].count(sky.content) == 1


@pytest.mark.parametrize("name", [*shipped_campaigns(), fork, hunt, typed])
def test_what_is_known_of_a_career_leads_where_the_whole_does(name):
    draw = random.Random(1)
    career = career_of(name()) if callable(name) else begin_career(load_campaign(name))
    while True:
        campaign = require_known_campaign("", campaign_body(known_campaign(career, False)))
        known = require_progress("", known_progress(career), campaign)
        assert (known.junction.offered, known.talk) == (career.junction.offered, career.talk)
        assert known.campaign.speakers() == career.campaign.speakers()
        assert known.budget() == career.budget()
        if career.over:
            assert known.junction.ending.description == career.junction.ending.description
            return
        career = career.pick(draw.choice(career.junction.offered))
        career = career.settled(career.supposed(won=draw.random() < 0.8))


def test_a_killed_server_keeps_the_career_and_the_gm_can_take_a_copy_elsewhere(
    club, tmp_path, boostline
):
    server = ServerProcess(tmp_path / "own")
    try:
        path, owner = written(tmp_path, fork()), ("--server", server.link)
        assert json.loads(boostline("table", "new", path, *owner, "--json").out)["gm"]
        (table,) = Owner(server.link).tables()
        guests = gm, anzu, ren, _kai = seated(club, table)
        fly(guests)
        assert not any([change(ren, 1, buy_knife), ask(ren, p.Launch(1, 2))])
        server.stop(kill=True)
        server = ServerProcess(tmp_path / "own", server.link.address.port)
        late = club.join(table.spectator)
        assert (purses(late), late.seen.career.next) == ([13_000, 8500], 2)
        assert not any(ask(each, p.Ready()) for each in (gm, anzu))
        save = unpacked_save("", gm.ask(p.FetchSave()).result(60))
    finally:
        server.stop()
    assert len(require_career("", save.career).campaign.endings) == 2
    write_save(save, path := tmp_path / "night.msgpack")
    assert boostline("table", "new", path, "--server", club.server.link).status == 0
    gm, anzu, *_others = seated(club, club.server.owner.tables()[0])
    assert (purses(anzu), anzu.seen.update.view.opened) == ([13_000, 8500], True)
    assert change(anzu, 0, buy_knife) == "The mission has begun"
    with pytest.raises(IllegalAction, match="not its campaign's next mission"):
        club.table(save_of(career_of(fork()), save.battle))
    assert not ask(gm, p.NextBattle(packed_table(save.battle)))
    club.restart()
    in_step(gm, anzu)
    assert gm.seen.career is anzu.seen.career is None


def test_names_paint_and_won_parts_go_by_the_same_rules_as_alone(club, sent):
    body = fork() | {"resale": 50}
    gate, depot, _trap = body["missions"]
    prize, secret = (LONG_RIFLE | {"id": each} for each in ("prize-gun", "secret-gun"))
    gate["level"]["units"].append(sov("lurker", 19) | {"arrives": 9, "side": "enemy"})
    hidden = [{"condition": "unit-lost", "unit": "lurker"}]
    gate["level"]["bonuses"].append({"id": "hunt", "when": hidden})
    gate["salvage"] = [{"weapons": [prize]}, {"bonus": "hunt", "weapons": [secret]}]
    depot["routes"] = [{"to": ["late"]}]
    body["missions"].append({"id": "late", "level": depot["level"], "stock": {"weapons": [prize]}})
    guests = _gm, anzu, _ren, kai = seated(club, club.table(career_of(body)))

    def dress(pilot):
        pilot = pilot.named("Hawk").with_portrait("pilot-3").with_machine_named("Heron")
        return pilot.painted(Paint(armour="red"))

    assert not change(anzu, 0, dress)
    assert change(anzu, 0, lambda it: replace(it, own_portrait="operator"))
    assert change(anzu, 0, lambda it: replace(it, unflown=tuple(it.owned())))
    fly(guests)
    unit = kai.seen.update.view.level.units[0]
    assert (unit.name, unit.machine.name, unit.machine.paint.armour) == ("Hawk", "Heron", "red")
    # A later shop has it, so it sells: at half of 12,000.
    assert not change(anzu, 0, lambda it: it.sell(*it.spares))
    assert purses(anzu) == [19_000, 10_500] and b"secret-gun" not in sent["Anzu"]


def test_a_player_takes_the_group_back_to_a_lost_mission(club):
    body = fork()
    body["missions"][0]["routes"][1] = {"to": ["depot", "trap"]}
    guests = _gm, anzu, ren, kai = seated(club, club.table(career_of(body)))
    fly(guests, "enemy")
    assert (kai.seen.career.passed_by, kai.seen.update.view.level.name) == (0, "Depot")
    assert ask(kai, p.Launch(1, 0)) and not ask(anzu, p.Launch(1, 0))
    in_step(*guests)
    assert (ren.seen.career.junction.offered, ren.seen.update.view.level.name) == ((0,), "Gate")
    assert ask(ren, p.Launch(1, 1)) == "That is not the next mission"
    fly(guests)
    assert (kai.seen.career.junction.offered, purses(kai)) == ((1, 2), [13_000, 10_500])
