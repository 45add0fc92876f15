"""Visits the dial of every shipped level with four characters in one cell, and the sheets."""

from msgspec.structs import replace

from game import load_level
from game.client.avandner.screen import SORTIES
from game.rulesets.avandner.actions import Boost, Place
from tests.client.avandner.players import on_screen


def _four(level):
    party = [*level.party, *(replace(level.party[0], id=f"more-{n}") for n in range(3))]
    return replace(level, party=tuple(party[:4]))


def dials(hands):
    for index, name in enumerate(SORTIES):
        scene = hands.open_battle(_four(load_level(name)))
        cell = f"{index % scene.battle.level.sectors + 1} {('in', 'out')[index % 2]}"
        while scene.stop != "turn":
            legal, wanted = scene.battle.legal_actions(), Place(scene.battle.step.who, cell)
            scene.act(wanted if wanted in legal else legal[0])
            hands.wait(step=60)
        boost = next(each for each in scene.battle.legal_actions() if isinstance(each, Boost))
        hands.point(on_screen(scene, boost.cell))
        board = scene.control("board")
        assert len(board.label_rects()) >= scene.battle.level.sectors + 4 + 1 + 2
        yield f"{name} crowded"
        if name == SORTIES[-1]:
            for key in ("boss", "character-aurora", "end"):
                hands.click_on(key)
                yield f"{name} {key}"
                hands.press("escape")
        scene.role.game.leave()
