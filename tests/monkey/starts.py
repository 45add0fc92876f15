"""The places where the monkey is let loose. Between them they lead to every screen."""

import shutil
from contextlib import suppress
from functools import partial

from game import load_level, record_battle
from game.campaign.cast.career import CastAccount, Share
from game.campaign.files import campaign_body, load_campaign, require_campaign, shipped_campaigns
from game.campaign.games import begin_career
from game.client.campaign.hubs import open_hub
from game.client.saves import crash
from game.client.screens import begin_battle
from game.content.levels import save_level, shipped_levels
from game.content.storage import user_folder
from game.engine.corrections import GmEnded
from game.engine.errors import Crashed
from game.online.invites import ROLES
from game.table import folders
from game.table.connection import Correct
from game.table.record import Record
from game.table.replays import replay_of
from game.table.sortie import Resumed, Sortie
from tests.campaign.branching import fork, hunt
from tests.client.career_tour import fight, opened
from tests.client.online_tour import click, host_campaign
from tests.client.records_tour import furnish_records
from tests.client.story_tour import BRIEFING, NAG, boss, breakout
from tests.client.table_tour import open_table
from tests.editor.campaign_tour import written
from tests.editor.gestures import drop
from tests.files.test_version_1 import VERSION_1, put_at
from tests.generic.checks import random_match
from tests.generic.extremes import EVERY_GENERATOR, GENERATORS, extreme_level
from tests.generic.story_levels import STORIES
from tests.generic.wild_text import wild_level, with_wild_text
from tests.monkey.online import sit_down
from tests.monkey.thinking import STOPS, ask_at_every_stop, ask_for_hint, let_bots_play
from tests.online.careers import career_of
from tests.packs.sample import source
from tools.benchmarks.scale import long_lane
from tools.editor.documents import new_draft, open_draft
from tools.editor.home import open_editor


def furnish():
    """A folder such as a player has after a while, with some files that cannot be read."""
    for pattern, folder in (
        ("save*", folders.saves_folder()),
        ("*replay*", folders.replays_folder()),
        ("campaign*", user_folder("campaigns")),
        ("machine*", user_folder("machines")),
        ("*level*", user_folder("levels")),
    ):
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "damaged.msgpack").write_bytes(b"\x81")
        for path in VERSION_1.glob(pattern):
            shutil.copy(path, folder)
    save_level(wild_level(load_level("duel")), user_folder("levels") / "wild.msgpack")


def any_level(draw, ruleset):
    shipped = map(load_level, shipped_levels())
    level = draw.choice([each for each in shipped if hasattr(each, "units") == (ruleset == "cast")])
    seed = draw.randrange(1000)
    return draw.choice(
        [
            lambda: level,
            lambda: level,
            lambda: wild_level(level, seed),
            lambda: GENERATORS[ruleset](seed),
            lambda: EVERY_GENERATOR["set-pieces" if ruleset == "avandner" else ruleset](seed),
            lambda: extreme_level(ruleset, seed),
            lambda: STORIES[ruleset](seed),
            lambda: long_lane(10) if ruleset == "cast" and seed % 4 == 0 else level,
        ]
    )()


def _through(*keys):
    def start(hands, _draw):
        for key in keys:
            hands.click_on(key)

    return start


def _battle(ruleset, hands, draw):
    enemy = draw.choice(["person", "person", "greedy", "random"])
    hands.begin_battle(any_level(draw, ruleset), draw.randrange(1000), enemy=enemy)
    fight(hands, draw.choice([0, 5, 20, 60]))


def _table(ruleset, hands, draw):
    enemy, real_dice = draw.choice(["person", "greedy"]), draw.random() < 0.3
    open_table(hands, any_level(draw, ruleset), draw.randrange(1000), enemy, real_dice)
    if not real_dice:
        fight(hands, draw.choice([0, 5, 20]))
        hands.press("d")


def _talk(hands, draw):
    hands.begin_battle(draw.choice([breakout, boss])(BRIEFING, NAG), draw.randrange(1000))


def _result(ruleset, hands, draw):
    scene = open_table(hands, any_level(draw, ruleset), draw.randrange(1000))
    # A generated level may be over at its opening.
    if hands.scene is scene:
        scene.send(Correct(GmEnded(draw.choice(["player", "enemy", "draw"]))))
        hands.wait(step=60)


def _online(ruleset, role, hands, draw):
    sit_down(hands, draw, any_level(draw, ruleset), role, begin=draw.random() < 0.8)


def _online_career(typed, hands, draw):
    career = career_of(typed())
    if draw.random() < 0.5:
        career = career.settled(career.supposed(won=True))
    sit_down(hands, draw, career, draw.choice(["gm", "player"]), begin=False)


def _hard_battle(ruleset, kind, hands, draw):
    """The hard bot plays from that kind of stop, then hints at the same one. Yields what it met."""
    ask_at_every_stop(hands)
    for _level in range(200):
        level, seed = any_level(draw, ruleset), draw.randrange(1000)
        record = record_battle(level, seed)
        while record.battle.outcome is None and record.battle.step.kind != kind:
            record.apply(draw.choice(record.battle.legal_actions()))
        if record.battle.outcome is None:
            break
    for seat in ("search", "person"):
        seats = {"player": "search", "enemy": "search", record.battle.seat: seat}
        saved = Resumed(Record(record.battle.clone(), seed, record.history()), {})
        begin_battle(hands.app, Sortie(level, seats, seed, resumed=saved))
        if seat == "search":
            scene = hands.scene
            yield from let_bots_play(hands, 2)
            while scene in hands.app.scenes:
                hands.app.close(hands.scene)
    assert hands.wait(step=60).deciding
    yield from ask_for_hint(hands)


def _replay(ruleset, hands, draw):
    replay = replay_of(random_match(any_level(draw, ruleset), draw.randrange(1000)), {})
    # With another seed, the present rules part from the record.
    replay = replay._replace(seed=replay.seed + (draw.random() < 0.3))
    hands.app.links.replay(hands.app, replay)


def _editor(ruleset, hands, draw):
    open_editor(hands.app, new_draft(any_level(draw, ruleset)))


def _campaign_editor(hands, draw):
    typed = draw.choice([fork(2), fork(4), hunt(True)])
    open_editor(hands.app, open_draft(written(typed)))


def _career(hands, draw, *keys):
    campaign = load_campaign("contracts")
    if draw.random() < 0.3:
        body = campaign_body(campaign)
        # The shop's parts must match the machine's, so those keep their names.
        wild = with_wild_text({key: body[key] for key in ("name", "description", "ending")})
        missions = [with_wild_text(each | {"stock": {}}) for each in body["missions"]]
        campaign = require_campaign("the wild campaign", body | wild | {"missions": missions})
    career = begin_career(campaign)
    hub = open_hub(hands.app, career)
    missions = 0 if keys else draw.choice([0, 1, 4, len(campaign.missions)])
    while (keys or missions) and hands.scene is not hub:
        hands.app.close(hands.scene)
    while len(career.history) < missions and not career.over:
        career = career.pick(draw.choice(career.junction.offered))
        paid, fined = Share(reward=400_000, experience=40), Share(fine=10**5)
        outcome, share = draw.choice([("player", paid), ("enemy", fined)])
        career = career.settled(CastAccount(mission=career.next, outcome=outcome, shares=(share,)))
    if career.history:
        hub.debrief(career)
    _through(*keys)(hands, draw)


def _shipped_career(name, hands, draw):
    """Some way into it, and half the time in its next battle."""
    career = begin_career(load_campaign(name))
    for _mission in range(draw.randrange(len(career.campaign.missions))):
        if not career.over:
            career = career.pick(draw.choice(career.junction.offered)).as_reference()[0]
            career = career.settled(career.supposed(draw.random() < 0.9))
    hub = open_hub(hands.app, career)
    if not career.over and draw.random() < 0.5:
        while hands.scene is not hub:
            hands.app.close(hands.scene)
        hands.click_on("launch")


def _branching_career(typed, hands, draw):
    hub = opened(hands, typed(draw))
    for _mission in range(draw.choice([0, 1, 1, 2])):
        while hands.scene is not hub:
            hands.app.close(hands.scene)
        career = hub.career.as_reference()[0]
        hub.debrief(career.settled(career.supposed(not career.history or draw.random() < 0.5)))


def _records(hands, _draw):
    furnish_records()
    click(hands, "records")


def _lobby(hands, _draw):
    click(hands, "friends", "host", "start", "seat-player-1", "option-sit")


def _group_campaign(hands, draw):
    body = draw.choice([fork, hunt])()
    host_campaign(hands, body)
    click(hands, *["skip"] * ("opening" in body), "hub")


def _with_a_pack(hands, draw):
    folder = source(user_folder("frontier"))
    for path in (folder, folder / "cast-weapons.csv"):
        drop(hands, path)
        hands.click_on("close")
    if draw.random() < 0.5:
        hands.click_on("library")
    else:
        _editor(draw.choice(list(GENERATORS)), hands, draw)
        drop(hands, folder / "pictures" / "sky.jpg")


def _after_a_crash(hands, _draw):
    put_at("draft", user_folder("drafts") / "lost.msgpack")
    title = hands.scene
    with suppress(Crashed):
        crash.report(hands.app, ValueError("for the monkey"))
    hands.app.push(title)
    open_editor(hands.app)
    crash.tell_of_last_crash(hands.app)


def _with_no_autosave(hands, draw):
    shutil.rmtree(folders.saves_folder())
    folders.saves_folder().touch()
    hands.begin_battle("fortress")
    fight(hands, 2)
    hands.app.ask_to_quit()


STARTS = {
    "title": _through(),
    "settings": _through("settings"),
    "learn": _through("learn", "start"),
    "skirmish": _through("battle"),
    "machines": _through("battle", "machines"),
    "party": _through("battle", "level-fortress", "party"),
    "friends": _through("friends"),
    "lobby": _lobby,
    "group-campaign": _group_campaign,
    "saves": _through("load"),
    "replays": _through("replays"),
    "campaigns": _through("campaign"),
    "free garage": _through("campaign", "free-garage"),
    "name and paint": lambda hands, draw: _career(hands, draw, "garage", "paint"),
    "records": _records,
    "packs": _with_a_pack,
    "career": _career,
    "garage": lambda hands, draw: _career(hands, draw, "garage"),
    "contracts": partial(_branching_career, lambda draw: fork(draw.randint(2, 4))),
    "rewards": partial(_branching_career, lambda draw: hunt(draw.random() < 0.5)),
    "campaign editor": _campaign_editor,
    "after a crash": _after_a_crash,
    "talk": _talk,
    "no autosave": _with_no_autosave,
    **{f"career in {name}": partial(_shipped_career, name) for name in shipped_campaigns()},
    **{f"online {typed.__name__}": partial(_online_career, typed) for typed in (fork, hunt)},
    **{
        f"{ruleset} online {role}": partial(_online, ruleset, role)
        for ruleset in GENERATORS
        for role in ROLES
    },
    **{
        f"{ruleset} hard bot at {kind}": partial(_hard_battle, ruleset, kind)
        for ruleset, kinds in STOPS.items()
        for kind in kinds
    },
    **{
        f"{ruleset} {start.__name__[1:]}": partial(start, ruleset)
        for ruleset in GENERATORS
        for start in (_battle, _table, _result, _replay, _editor)
    },
}
