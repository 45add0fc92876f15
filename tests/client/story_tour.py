"""Levels with a story for either game, and the layout walk's visit to their talk."""

from msgspec.structs import replace

from game.client.battle.result import Result
from game.rulesets.cast.actions import EndAction
from tests.avandner import drill as dial
from tests.cast.drill import cast, drill, sov
from tests.generic.story_levels import condition, effect, talk, trigger

START = condition("start")
ORDERS = {
    "en": "The guard is asleep, so keep your distance and make for the far gate. If it wakes, "
    "do not stop to fight: there are more of them behind the ridge.",
    "ja": "見張りは休眠中だ。距離を保って奥のゲートへ向かえ。起動されても足を止めるな。"
    "尾根の向こうにまだいる。",
}
EYE = {"en": "Its eye opens, and the air begins to hum.", "ja": "眼が開き、大気が唸り始める。"}
OPERATOR = {"speaker": {"en": "Control", "ja": "管制"}, "portrait": "operator"}
BRIEFING = trigger("briefing", START, talk(ORDERS, **OPERATOR), talk("1", "2", unit="a"))
NAG = trigger(
    "nag", condition("every", rounds_apart=1, first=2), talk(EYE, **OPERATOR), repeats=True
)


def bonus(name, when, **fields):
    return {
        "id": name,
        "name": {"en": f"Find cache {name}", "ja": f"物資{name}を回収"},
        "when": [when],
        **fields,
    }


def breakout(*triggers, **fields):
    """An escape past a sleeping guard, with an ally, bonus goals and a known trigger's area."""
    pay = {"money": 5000}
    story = {
        "goal": {"kind": "escape", "first": 19, "last": 20},
        "bonuses": [
            bonus("1", condition("in-area", first=7, last=8), by_turn=3, reward=pay),
            bonus("2", condition("in-area", first=5, last=5), reward=pay),
        ],
        "triggers": [
            *triggers,
            trigger("gate", condition("in-area", first=15, last=17), effect("win")),
        ],
    }
    guard = sov("x", 12, orders={"kind": "hold", "wakes_within": 4})
    guard["machine"]["name"] = "Warden"
    friend = cast("b", 2, None, ally=True, orders={"kind": "hold"})
    return drill(cast("a", 5, portrait="pilot-1"), friend, guard, **story | fields)


def boss(*triggers):
    level = dial.drill(mains=[dial.doctrine("glare", description=EYE)], story=list(triggers))
    return replace(level, enemy=replace(level.enemy, name="Argus"))


def until(hands, done, step=0.25):
    for _frame in range(400):
        if done():
            return hands.scene
        hands.frame(step)
    raise AssertionError("it never came about")


def until_talk(hands):
    until(hands, lambda: hands.scene.talk.held)
    hands.frame(0.25)
    return hands.scene


def pass_turn(scene):
    legal = scene.battle.legal_actions()
    scene.act(next((each for each in legal if isinstance(each, EndAction)), legal[0]))


def stories(hands):
    ending = trigger("over", condition("round", round=4), effect("win"))
    for name, level in (
        ("lane", breakout(BRIEFING, NAG, ending)),
        ("dial", boss(BRIEFING, ending)),
    ):
        hands.begin_battle(level)
        scene = until_talk(hands)
        yield f"{name} talk"
        hands.wait()
        yield f"{name} story"
        if name == "lane":
            hands.click_on("card-enemy")
            yield "orders"
            hands.click_on("done")
        while not scene.talk.line:
            pass_turn(scene)
            hands.wait()
        yield f"{name} passing line"
        while not isinstance(hands.scene, Result):
            pass_turn(scene)
            hands.wait()
        yield f"{name} result"
        hands.click_on("replay")
        until_talk(hands)
        yield f"{name} replayed talk"
        hands.app.close(hands.scene)
        scene.role.game.leave()
