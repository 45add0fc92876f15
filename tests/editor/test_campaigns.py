"""The campaign editor, driven by posted input."""

import random
from itertools import combinations

import pytest

from game.campaign.cast.schema import MOST_PERCEPTION, Reference
from game.campaign.files import load_campaign
from game.campaign.schema import MOST_MISSIONS
from game.client.app import FULL_RATE
from game.content import size_limits
from game.content.fields import plain
from game.content.storage import user_folder
from game.table import folders
from tests.campaign.branching import fork, hunt
from tests.client.career_tour import fight
from tests.editor.campaign_tour import written
from tests.editor.gestures import click_through, drop, finish_checks, pick, save_as
from tests.packs.sample import source
from tools.editor import autosave
from tools.editor.campaign import checker, survey
from tools.editor.campaign.layers import layered, middles
from tools.editor.documents import new_draft, open_draft
from tools.editor.draft import problems_in
from tools.editor.home import open_editor
from tools.editor.meter import Meter, Reading
from tools.editor.paths import put
from tools.editor.scene import Editor


@pytest.fixture
def new(window, still_meter):
    def start(ruleset):
        hands = window()
        open_editor(hands.app)
        hands.click_on(f"new-{ruleset}-campaign")
        return hands

    return start


def campaign(hands):
    return hands.scene.draft.level


def findings(hands):
    finish_checks(hands)
    problems, warnings = hands.scene.context.problems
    return [each.message for each in (*problems, *warnings)]


def route(hands, mission, to):
    hands.click_on(f"map-missions.{mission}")
    pick(hands, f"missions.{mission}.routes", to)


def build_a_branch(hands):
    """Winning the first mission leads to the second, and losing it to the third."""
    for _mission in range(2):
        pick(hands, "add-missions", "-new")
    for result, words in (("won", "The road is open."), ("lost", "The road is shut.")):
        pick(hands, "add-endings", result)
        hands.fill(f"endings.{len(campaign(hands).endings)}.description.en", words)
    route(hands, 1, "mission-2")
    route(hands, 1, "mission-3")
    for mission in (2, 3):
        route(hands, mission, "victory")
        route(hands, mission, "defeat")


def play_to_an_ending(hands):
    hub = hands.scene
    while not hub.career.over:
        hands.click_on("launch")
        fight(hands)
        click_through(hands, "continue", "continue")
    return hub.career


@pytest.mark.sweep(short=1)
@pytest.mark.parametrize("ruleset", ["cast", "avandner"])
def test_a_branch_and_two_endings_are_built_saved_and_played(new, ruleset):
    hands = new(ruleset)
    build_a_branch(hands)
    assert not findings(hands)
    save_as(hands, "road")
    saved = load_campaign(user_folder("campaigns") / "road.msgpack")
    assert [[(r.after, *r.to) for r in each.routes] for each in saved.missions] == [
        [("won", "mission-2"), ("lost", "mission-3")],
        [("won", "victory"), ("lost", "defeat")],
        [("won", "victory"), ("lost", "defeat")],
    ]
    editor = hands.scene
    hands.press("f5")
    assert not hands.scene.control("save")
    first, last = play_to_an_ending(hands).history
    assert last.mission == (1 if first.won else 2)
    assert ("The road is open." if last.won else "The road is shut.") in hands.words()
    hands.click_on("leave")
    assert hands.scene is editor
    assert not [*folders.saves_folder().glob("*"), *folders.replays_folder().glob("*")]


def test_keys_alone_add_a_mission_and_a_route(window, still_meter):
    hands = window()
    open_editor(hands.app)
    for key in ("new-cast-campaign", "add-missions", "option--new", "map-missions.1"):
        hands.choose(key)
    hands.choose("missions.1.routes")
    hands.choose("option-mission-2")
    assert campaign(hands).missions[0].routes[0].to == ("mission-2",)
    hands.press("ctrl+z", "ctrl+z")
    assert len(campaign(hands).missions) == 1


def test_routes_follow_renames_and_moves_and_a_deletion_is_a_problem(new):
    hands = new("cast")
    build_a_branch(hands)
    hands.click_on("map-missions.2")
    hands.fill("missions.2.id", "bridge")
    hands.click_on("later")
    assert [each.to for each in campaign(hands).missions[0].routes] == [("bridge",), ("mission-3",)]
    hands.click_on("duplicate")
    assert len({each.id for each in campaign(hands).missions}) == 4
    assert findings(hands) == ["this mission cannot be reached"]
    click_through(hands, "map-missions.3", "delete", "finding-0")
    assert hands.scene.focus == "missions.1.routes.1.to.1"
    save_as(hands, "faulty")
    assert open_draft(user_folder("campaigns") / "faulty.msgpack").level == campaign(hands)
    save_as(hands, "faulty.toml")
    assert "with problems" in hands.app.notice


def test_a_flag_that_nothing_sets_leads_to_its_place_and_follows_a_rename(new):
    hands = new("cast")
    build_a_branch(hands)
    pick(hands, "add-missions.3.routes.2.unless", "flag-1")
    assert findings(hands) == ["nothing sets the flag 'flag-1'"]
    click_through(hands, "map-opening", "finding-0")
    assert hands.scene.focus == "missions.3.routes.2.unless.1"
    hands.click_on("map-missions.1.routes.2")
    pick(hands, "add-missions.1.routes.2.sets", "flag-1")
    hands.fill("missions.1.routes.2.sets.1", "spared")
    assert campaign(hands).missions[2].routes[1].unless == ("spared",)
    assert "A loss + not spared" in hands.words()


def test_a_level_is_edited_inside_its_campaign_as_one_step(new):
    hands = new("cast")
    outer, before = hands.scene, campaign(hands)
    click_through(hands, "map-missions.1", "open-missions.1.level", "leave")
    assert hands.scene is outer and not outer.draft.unsaved
    pick(hands, "missions.1.unit", "pilot")
    click_through(hands, "open-missions.1.level", "outline-units.1")
    hands.fill("units.1.id", "ace")
    hands.click_on("later")
    assert outer.draft.level.missions[0].unit == "ace"
    hands.press("ctrl+s")
    hands.fill("name", "inner")
    assert load_campaign("inner").missions[0].level.units[1].id == "ace"
    hands.click_on("leave")
    hands.press("ctrl+z", "ctrl+z")
    assert campaign(hands) == before


def test_work_inside_a_level_is_asked_about_and_recovered(new):
    hands = new("avandner")
    outer = hands.scene
    click_through(hands, "map-missions.1", "open-missions.1.level")
    hands.fill("name.en", "The gate")
    hands.app.ask_to_quit()
    assert "This campaign has changes that are not saved." in hands.words()
    hands.app.close(outer)
    open_editor(hands.app)
    hands.click_on("recover-0")
    assert campaign(hands).missions[0].level.name == "The gate" and hands.scene.draft.unsaved
    click_through(hands, "leave", "discard")
    assert not autosave.lost_files()


def test_a_typed_campaign_keeps_its_comments_unless_its_author_agrees(editing):
    path = written(fork(), "# Mine\n")
    text, hands = path.read_text("utf-8"), editing(path)
    hands.fill("name.en", "Changed")
    hands.press("ctrl+s")
    hands.fill("name", "typed.toml")
    assert any("comments" in each for each in hands.words())
    hands.click_on("stay")
    hands.fill("name", "typed.msgpack")
    assert path.read_text("utf-8") == text
    stored = path.with_suffix(".msgpack")
    assert load_campaign(stored) == campaign(hands)
    stored.write_bytes(b"another's work")
    hands.press("ctrl+s")
    assert hands.scene.control("go") and stored.read_bytes() == b"another's work"


def test_talk_follows_its_pilot(new):
    hands = new("cast")
    click_through(hands, "add-partners", "add-partners", "map-opening", "opening")
    pick(hands, "opening.1.unit", "pilot-3")
    click_through(hands, "outline-partners.1", "delete")
    assert campaign(hands).opening[0].unit == "pilot-2"
    click_through(hands, "outline-partners.1", "delete")
    (line,) = campaign(hands).opening
    assert (line.unit, line.speaker.en) == (None, "Pilot 3")


def test_rewards_and_talk_follow_a_character_renamed_in_a_level(new):
    hands = new("avandner")
    hands.click_on("map-missions.1")
    pick(hands, "missions.1.rewards", "sphere")
    click_through(hands, "back", "missions.1.reference", "missions.1.talk")
    pick(hands, "missions.1.talk.1.unit", campaign(hands).party[0].id)
    click_through(hands, "back", "open-missions.1.level", "outline-party.1")
    hands.fill("party.1.id", "wren")
    click_through(hands, "later", "leave")
    mission = campaign(hands).missions[0]
    assert campaign(hands).party[1].id == mission.reference.character == mission.talk[0].unit
    assert mission.reference.character == "wren" and not findings(hands)


def test_the_map_shows_the_budget_along_the_chosen_path(new):
    hands = new("cast")
    build_a_branch(hands)
    hands.click_on("map-missions.1")
    hands.fill("missions.1.level.reward.money", "7000")
    hands.fill("missions.1.level.reward.experience", "5")
    finish_checks(hands)
    assert any(each.endswith(" · 7,000 · 5") for each in hands.words())
    pick(hands, "path", 2)
    assert "1 lost › 3 › Victory" in hands.words()
    assert not any("7,000 ·" in each for each in hands.words())


def test_bots_play_only_the_missions_that_an_edit_changes(window, monkeypatch):
    played = []

    def play(level):
        played.append(level.name)
        yield Reading(level, 400, 100)

    monkeypatch.setattr(Meter, "run", lambda meter, job: job and job(play))
    hands = window()
    open_editor(hands.app, open_draft(written(hunt(True))))
    finish_checks(hands)
    before = len(played)
    hands.fill("name.en", "Words alone")
    finish_checks(hands)
    assert "Won 25%" in hands.words() and len(played) == before > 0
    pick(hands, "add-missions", "fortress")
    finish_checks(hands)
    assert played[before:] == [campaign(hands).missions[-1].level.name]


def test_a_long_campaign_is_followed_over_many_frames_and_then_warns(window, still_meter):
    hands = window()
    open_editor(hands.app, new_draft(load_campaign("contracts")))
    editor, found = hands.scene, hands.scene.ruleset_editor.survey
    assert found.busy and not found.paths and "Mend the problems first" not in hands.words()
    while found.busy:
        assert editor.frame_rate() == FULL_RATE
        hands.frame()
    assert not findings(hands)

    # Nobody has the experience for that perception before the first mission.
    editor.put(("missions", 0, "reference"), Reference(perception=MOST_PERCEPTION))
    assert found.busy and found.paths and not editor.context.problems.warnings
    finish_checks(hands)
    warned = [each.path for each in editor.context.problems.warnings]
    assert warned == [("missions", 0, "reference", "perception")]


@pytest.mark.parametrize(
    ("path", "value"),
    [
        (("money",), -1),
        (("missions", 2, "level", "width"), 0),
        (("missions", 2, "level", "units", 0, "cell"), 99),
        (("missions", 2, "id"), "gate"),
        (("missions",), ()),
    ],
)
def test_checking_only_what_has_changed_finds_what_a_whole_check_does(path, value):
    sound, quick = open_draft(written(fork())).level, checker.Checker()
    faulty = put(sound, path, value)
    assert quick.problems(sound) == []
    assert quick.problems(faulty) == quick.problems(faulty) == problems_in(faulty) != []
    assert quick.problems(sound) == []


def test_missions_that_were_checked_before_still_count_towards_the_limits(monkeypatch):
    sound, quick = open_draft(written(fork())).level, checker.Checker()
    assert quick.problems(sound) == []
    crowded = put(sound, ("missions",), sound.missions * MOST_MISSIONS)
    assert [each.path for each in quick.problems(crowded)] == [("missions",)]
    for module in (size_limits, checker):
        monkeypatch.setattr(module, "MOST_CHECKED_VALUES", checker._size(plain(sound)) - 1)
    assert "more than the limit" in quick.problems(sound)[0].message


def test_real_bots_give_every_mission_a_rate(monkeypatch):
    monkeypatch.setattr(survey, "_FIRST_LOOK", 2)
    monkeypatch.setattr(survey, "MATCHES", 4)
    meter, found = Meter(), survey.Survey()
    found.measure(open_draft(written(fork())).level, meter)
    while found.busy:
        found.work()
    while meter.busy:
        meter._thread.join(0.02)
    meter.close()
    assert {each.matches for each in found.readings()} == {4} and not meter.fault


@pytest.mark.parametrize("seed", range(30))
def test_any_graph_is_laid_out_with_nothing_overlapping(seed):
    draw = random.Random(seed)
    graph = {n: draw.sample(range(1, 14), draw.randint(0, 4)) for n in range(14)}
    layers = layered(graph)
    widths = {e: 100 if e in graph else 5 for row in layers.rows for e in row}
    across = middles(layers, widths, 560)
    row_of = {each: n for n, row in enumerate(layers.rows) for each in row}
    assert graph.keys() <= row_of.keys()
    for arrow in layers.arrows:
        assert arrow.backward or row_of[arrow.target] - row_of[arrow.source] == len(arrow.lanes) + 1
    for row in layers.rows:
        assert all(widths[e] / 2 <= across[e] <= 560.001 - widths[e] / 2 for e in row)
        for a, b in combinations(row, 2):
            assert abs(across[a] - across[b]) >= (widths[a] + widths[b]) / 2 - 0.001


def test_typing_is_checked_at_the_first_pause(new):
    hands = new("cast")
    click_through(hands, "map-missions.1", "missions.1.id")
    hands.type("!")
    assert not findings(hands)
    hands.frame(0.5)
    assert findings(hands)


def test_a_picture_given_in_a_level_goes_to_its_campaign(new):
    hands = new("cast")
    click_through(hands, "map-missions.1", "open-missions.1.level")
    drop(hands, source(user_folder("frontier")) / "pictures" / "sky.jpg")
    click_through(hands, "use", "leave")
    (picture,), level = campaign(hands).pictures, campaign(hands).missions[0].level
    assert (level.backdrop_picture, level.pictures) == (picture.id, ()) and not findings(hands)
    pick(hands, "missions.1.level", "duel")
    assert not campaign(hands).pictures


@pytest.mark.parametrize(("ruleset", "pilot"), [("cast", "pilot"), ("avandner", "party.1")])
def test_a_campaign_with_its_last_mission_deleted_can_be_mended(new, ruleset, pilot):
    hands = new(ruleset)
    click_through(hands, "map-missions.1", "delete", "map-opening", "opening", "finding-0")
    hands.click_on(f"outline-{pilot}")
    pick(hands, "add-missions", "-new")
    assert not findings(hands)


def test_difficulty_resale_par_salvage_and_paint_are_edited_and_saved(window, still_meter):
    hands = window()
    hands.app.push(Editor(hands.app, open_draft(written(fork()))))
    hands.click_on("outline-easy")
    hands.fill("hard.enemy_health", 150)
    pick(hands, "hard.bot", "greedy")
    hands.click_on("outline-shop")
    hands.fill("resale", 40)
    hands.scene.show(("machine",))
    pick(hands, "machine.paint", "red")
    pick(hands, "machine.paint.trim", "black")
    hands.click_on("map-missions.1")
    hands.fill("missions.1.level.par", 3)
    pick(hands, "add-missions.1.assumed_bonuses", "kill")
    pick(hands, "missions.1.salvage", "kill")
    pick(hands, "missions.1.salvage.1.auxiliaries", "rangefinder")
    hands.click_on("map-missions.1")
    hands.scene.put(("missions", 0, "level", "bonuses", 0, "id"), "down")
    save_as(hands, "stakes.toml")
    saved = load_campaign(user_folder("campaigns") / "stakes.toml")
    first = saved.missions[0]
    assert (saved.hard.bot, saved.hard.enemy_health, saved.resale) == ("greedy", 150, 40)
    assert (saved.machine.paint.armour, saved.machine.paint.trim) == ("red", "black")
    assert (first.level.par, first.assumed_bonuses) == (3, ("down",))
    assert [each.id for each in first.won_with(["down"])] == ["rangefinder"]
    assert (first.won_with([]), saved) == ([], campaign(hands))
