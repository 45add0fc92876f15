"""Routes, endings, several pilots and rewards, away from the screens."""

import pytest
from msgspec.structs import replace

import game
from game.campaign.avandner.rewards import Pick
from game.campaign.campaign_warnings import campaign_warnings
from game.campaign.career import Refused
from game.campaign.files import campaign_body, check_campaign, load_campaign
from game.campaign.games import GAMES, begin_career
from game.campaign.graph import links
from game.campaign.paths import paths, reference_careers, reference_problems
from game.campaign.stored import career_table, require_career
from tests.campaign.branching import fork, hunt
from tests.campaign.sample import KNIFE, LONG_RIFLE, flown, typed, written


@pytest.fixture
def made(tmp_path):
    return lambda body: load_campaign(written(tmp_path, body))


def routed(*routes, **more):
    """The fork, with other routes from its gate."""
    body = fork() | more
    body["missions"][0]["routes"] = list(routes)
    return body


def after(career, *results, flags=()):
    for won in results:
        career = career.settled(replace(career.supposed(won), flags=flags))
    return career


def test_the_first_route_that_holds_is_taken(made):
    loud = {"flags": ["loud"], "to": ["trap"], "sets": ["hunted"]}
    career = begin_career(made(routed({"after": "lost", "to": ["gate"]}, loud, {"to": ["depot"]})))
    assert after(career, False, flags=("loud",)).junction.offered == (0,)
    assert after(career, True).junction.offered == (1,)
    hunted = after(career, True, flags=("loud",))
    assert (hunted.next, hunted.level().flags) == (2, ("hunted", "loud"))


def test_a_won_mission_is_not_offered_again(made):
    body, both = fork(), [{"to": ["depot", "trap"]}, {"to": ["peace"]}]
    for mission in body["missions"]:
        mission["routes"] = both
    career = after(begin_career(made(body)), True)
    with pytest.raises(Refused):
        career.pick(0)
    assert after(career.pick(2), False).junction.offered == (1, 2)
    assert after(career.pick(2), True).junction.offered == (1,)
    assert after(career.pick(2), True, True).junction.ending.id == "peace"
    assert [str(each) for each in campaign_warnings(career.campaign)] == [
        "endings.2: this ending cannot be reached",
        "missions.1.routes.2: this route is never taken",
    ]


@pytest.mark.parametrize("outcome", ["enemy", "draw"])
def test_a_loss_never_leads_to_an_ending_for_winning(made, outcome):
    texts = {"ending": "Hurrah", "defeat": "Alas"}
    line = after(begin_career(made(typed() | texts)), True, True)
    for career in (begin_career(made(routed({"to": ["peace"]}, **texts))), line):
        lost = career.settled(replace(career.supposed(False), outcome=outcome)).junction.ending
        assert (lost.result, lost.description) == ("lost", "Alas")
        assert after(career, True).junction.ending.result == "won"


def test_each_pilot_who_flies_is_paid_with_the_bonus_and_flags_come_out(made):
    career = flown(begin_career(made(fork(pilots=3))))
    assert [(p.money, p.experience) for p in career.pilots] == [
        (13_700, 33),
        (11_200, 33),
        (500, 0),
    ]
    assert career.level().flags == ("loud",)
    assert require_career("", career_table(career.pick(2))) == career.pick(2)


def test_the_stock_of_a_contract_that_was_passed_over_stays_on_sale(made):
    body = fork()
    body["missions"][2]["stock"] = {"weapons": [LONG_RIFLE]}
    career = begin_career(made(body))
    careers = career, after(career, False), after(career, True), after(career, True, True)
    sold = ["sniper-rifle" in [w.id for w in each.pilots[1].on_sale()] for each in careers]
    assert sold == [False, False, True, True]


def test_pilots_take_the_named_units_and_then_the_free_ones(made):
    body = fork()
    body["missions"][0]["partner_units"] = ["a"]
    assert [u.name for u in begin_career(made(body)).level().units[:2]] == ["Wren", "Kite"]


@pytest.mark.parametrize(
    ("body", "problem"),
    [
        (routed({"to": ["depo"]}), "missions.1.routes.1.to.1: .*did you mean 'depot'"),
        (routed({"after": "lost", "to": ["peace"]}), "a loss cannot lead to an ending for winning"),
        (routed({"to": ["depot", "ruin"]}), "an ending is not picked"),
        (routed({"to": ["depot", "depot"]}), "to.2: 'depot' is listed twice"),
        (fork() | {"start": ["peace"]}, "start.1: 'peace' is unknown"),
        (fork() | {"endings": [{"id": "gate", "result": "won"}]}, "endings.1.id: .* is taken"),
        (fork() | {"opening": [{"unit": "pilot-3", "words": "Hm"}]}, "opening.1.unit"),
        (fork() | {"partners": [{"machine": "rifle-sov"}]}, "partners.1.machine.core"),
        (fork() | {"partners": [{"machine": "trooper"}] * 4}, "partners: it has 4 entries"),
        (fork() | {"ruleset": "chess"}, "ruleset: 'chess' is unknown"),
        (hunt() | {"missions": [{"level": "duel"}]}, "takes Avandner 2 levels only"),
        (hunt() | {"party": ["archer", "archer"]}, "party.2.id"),
    ],
)
def test_a_fault_is_named_by_its_field(made, body, problem):
    with pytest.raises(game.LevelError, match=problem):
        made(body)


def test_what_cannot_be_reached_or_set_is_warned_of(made):
    def warned(body):
        return [str(each) for each in campaign_warnings(made(body))]

    # The depot's trigger waits for a flag of the gate's, which is no fault in the campaign.
    assert warned(fork()) == []
    assert {each.split(": ")[1] for each in warned(hunt())} == {
        "the boss has no attack that does damage"
    }
    assert warned(
        routed({"flags": ["quiet"], "to": ["trap"]}, {"to": ["ruin"]}, {"to": ["depot"]})
    ) == [
        "missions.2: this mission cannot be reached",
        "missions.3: this mission cannot be reached",
        "endings.1: this ending cannot be reached",
        "missions.1.routes.1.flags.1: nothing sets the flag 'quiet'",
        "missions.1.routes.3: this route is never taken",
    ]
    assert (
        "missions.2.level.triggers.1.when: it cannot fire: nothing sets the flag 'loud'"
        in warned(fork() | {"start": ["depot"]})
    )
    assert "missions.1.level: it has no unit for Io, who will sit it out" in warned(fork(3))


def test_each_path_has_its_budget_and_each_mission_a_level(made):
    campaign = made(fork())
    found = [([(s.mission, s.won) for s in p.steps], p.ending.id) for p in paths(campaign)]
    assert found == [
        ([(0, True), (1, True)], "peace"),
        ([(0, True), (1, False)], "ruin"),
        ([(0, True), (2, True)], "peace"),
        ([(0, True), (2, False)], "ruin"),
        ([(0, False)], "ruin"),
    ]
    assert [s.career.budget()["money left"] for s in paths(campaign)[0].steps] == [3500, 23_500]
    assert [each.level().name for each in reference_careers(campaign)] == ["Gate", "Depot", "Trap"]
    assert [each.target for each in links(campaign) if each.source == 0] == [1, 2, "ruin"]


def test_a_path_follows_a_flag_both_ways(made):
    campaign = made(routed({"flags": ["loud"], "to": ["trap"]}, {"to": ["depot"]}))
    assert {each.steps[1].mission for each in paths(campaign)} == {1, 2}


def test_a_reference_is_judged_on_the_paths_that_reach_it(made):
    body = routed({"after": "won", "to": ["depot"]}, {"to": ["trap"]})
    for mission in body["missions"][1:]:
        mission["partner_references"] = [{"machine": body["machine"] | {"left_hand": KNIFE}}]
    (problem,) = reference_problems(made(body))
    assert problem.path == ("missions", 2, "partner_references", 0, "machine")


def test_a_reward_changes_one_character_for_good(made):
    body = hunt(full=True)
    body["missions"] = [
        {"level": m["level"], "rewards": m["rewards"]} for m in body["missions"] * 2
    ]
    career = begin_career(made(body))
    start = career.party
    assert after(career, False).rewards == ()
    for reward in range(3):
        waiting = after(career, True)
        career = waiting.take(Pick(reward=reward, character=1, slot=2))
        assert career.follows(waiting) and not waiting.follows(career)
        with pytest.raises(Refused):
            career.take(None)
    sakuya, aurora, *_rest = require_career("", career_table(career)).level().party
    condor = career.campaign.missions[0].rewards[2].frame
    assert [each.id for each in aurora.weapons] == ["gun-1", "gun-2", "nova-beam", "gun-4"]
    assert (aurora.frame, sakuya) == (replace(condor, sphere=condor.sphere + 15), start[0])
    assert (aurora.microspheres, aurora.abilities[-1].id) == (start[1].microspheres + 1, "plating")


@pytest.mark.parametrize(
    ("body", "change", "problem"),
    [
        (fork, lambda c: c["history"][0].update(mission=2), "history.1.mission"),
        (fork, lambda c: c["history"][0].update(mission=30), "history.1.mission"),
        (fork, lambda c: c["history"][0].update(flags=["odd"]), "history.1.flags"),
        (fork, lambda c: c["history"][0]["shares"].pop(), "history.1.shares"),
        (fork, lambda c: c.update(picked=0), "picked"),
        (fork, lambda c: c["pilots"].pop(), "pilots"),
        (hunt, lambda c: c["history"][0].update(pick={"reward": 3, "character": 0}), "pick.reward"),
    ],
)
def test_a_career_that_could_not_have_come_about_is_refused(made, body, change, problem):
    table = career_table(after(begin_career(made(body())), True))
    change(table)
    with pytest.raises(game.LevelError, match=problem):
        require_career("", table)


@pytest.mark.parametrize(("name", "level"), [("cast", "duel"), ("avandner", "fortress")])
def test_a_new_campaign_is_valid(name, level):
    campaign = GAMES[name].new("Mine", game.load_level(level))
    assert check_campaign(campaign_body(campaign)) == (campaign, [])


@pytest.mark.parametrize(("body", "missions"), [(fork, 3), (hunt, 2)])
def test_the_commands_take_either_game(boostline, tmp_path, body, missions):
    source, stored, again = written(tmp_path, body()), tmp_path / "a.msgpack", tmp_path / "b.toml"
    assert "path 2, to the ending" in boostline("campaign", "check", source).out
    assert boostline("campaign", "import", source, stored).status == 0
    assert boostline("campaign", "export", stored, again).status == 0
    assert load_campaign(again) == load_campaign(source)
    levels = boostline("campaign", "levels", stored, tmp_path / "out").out.splitlines()
    assert len([game.start_battle(game.load_level(each), 1) for each in levels]) == missions


def test_a_pack_holds_campaigns_of_both_games(boostline, tmp_path):
    written(tmp_path / "both", {"id": "both", "name": "Both"}, "pack.toml")
    sources = [
        written(tmp_path / "both/campaigns", b(), f"{b.__name__}.toml") for b in (fork, hunt)
    ]
    assert boostline("pack", "install", tmp_path / "both").status == 0
    assert [load_campaign(each.stem) for each in sources] == list(map(load_campaign, sources))
    assert boostline("pack", "export", "both", tmp_path / "out").status == 0
    assert load_campaign(tmp_path / "out/campaigns/hunt.toml") == load_campaign("hunt")
