"""Waits for hints and for the hard bot, as a person does, and notes where each was met."""

import time
from copy import deepcopy
from typing import NamedTuple
from unittest.mock import patch

from game.client.screens import SCREENS
from game.engine.events import Action
from game.rulesets.avandner import actions as avandner
from game.rulesets.cast import actions as cast

STOPS = {
    "cast": ("select", "action", "zone", "strike", "part", "counter"),
    "avandner": ("place", "order", "turn", "thrust", "damage-enemy", "damage-character", "land"),
}
ACTIONS = {
    ruleset: {
        kind.__name__
        for kind in vars(module).values()
        if isinstance(kind, type) and issubclass(kind, Action) and not kind.__subclasses__()
    }
    for ruleset, module in (("cast", cast), ("avandner", avandner))
}


class Met(NamedTuple):
    what: str
    """`hint at` or `hard bot at` a kind of stop, or `hint to` take a kind of action."""
    ruleset: str
    kind: str

    def __str__(self):
        return f"{self.ruleset}: {self.what} {self.kind}"


EVERY_STOP = [
    Met(what, ruleset, kind)
    for ruleset, kinds in STOPS.items()
    for what in ("hint at", "hard bot at")
    for kind in kinds
]


def ask_at_every_stop(hands):
    """A standing order would answer some kinds of stop before a hint could be asked for."""
    prompts = (each for screen in SCREENS.values() for each in screen.scene.prompts.values())
    hands.app.settings.orders = {each.name: "ask" for each in prompts}


def _until(hands, done):
    for _frame in range(30_000):
        if done():
            return
        if (talk := getattr(hands.scene, "talk", None)) and talk.held:
            talk.skip_all()
        hands.frame(60)
        if not done():
            time.sleep(0.005)
    raise AssertionError("no answer came")


def ask_for_hint(hands):
    """Asks at a person's stop, and checks that the hint is shown and changes nothing."""
    scene = hands.scene
    before = scene.battle.clone()
    if not scene.role.hint:
        hands.press(hands.app.keymap.chord("hint"))
        _until(hands, lambda: scene.role.hint)
    assert (scene.battle.state, scene.battle.dice.state) == (before.state, before.dice.state)
    assert all(scene.role.hint.steps) and any(
        scene.role.hint.steps[-1] in each for each in hands.words()
    )
    reason = scene.role.hint.reason
    assert reason and reason in hands.words()
    named = [
        Met("hint to", before.ruleset, type(each).__name__) for each in scene.role.hint.actions
    ]
    return [Met("hint at", before.ruleset, before.step.kind), *named]


def follow_hint(hands):
    """Checks that what the hint named is what is then done."""
    scene = hands.scene
    table, advised = scene.role.game.table, list(map(str, scene.role.hint.actions))
    before = len(table.record.choices)
    hands.press(hands.app.keymap.chord("hint"))
    made = [each.action for each in table.record.choices[before:]]
    # A choice that needs a real die is held, and is not in the record until that is rolled.
    made += [table.held.action] if table.held else []
    assert made[: len(advised)] == advised


def let_bots_play(hands, most):
    """Waits for up to `most` choices, until a person must choose or the battle is over."""
    scene, met = hands.scene, []
    for _choice in range(most):
        battle, made = scene.battle.clone(), len(scene.role.game.table.record.choices)

        def waited():
            return hands.scene is not scene or scene.deciding or scene.battle.outcome

        if waited():
            break
        _until(
            hands, lambda made=made: len(scene.role.game.table.record.choices) > made or waited()
        )
        if (
            len(scene.role.game.table.record.choices) > made
            and scene.role.game.sortie.seats[battle.seat] == "search"
        ):
            met.append(Met("hard bot at", battle.ruleset, battle.step.kind))
    return met


class _SameProcess:
    """Stands in for a `Worker`, and answers each request as it is sent."""

    def __init__(self, job):
        self._job, self._answers = job, []

    def send(self, level, request):
        self._answers += self._job.answer(level, deepcopy(request))

    def poll(self):
        while self._answers:
            yield self._answers.pop(0)

    def close(self):
        self._answers.clear()


def in_this_process():
    """Has the hard bot think without a process of its own, which is quick and repeats exactly."""
    return patch("game.bots.thinker.Worker", _SameProcess)
