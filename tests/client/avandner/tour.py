"""Visits the dial of every shipped level with four characters in one cell, and the sheets."""

from typing import get_args

from msgspec.structs import replace

from game import load_level
from game.client.avandner.screen import SORTIES
from game.rulesets.avandner.actions import Boost, Place
from game.rulesets.avandner.looks import EscortSprite
from tests.avandner.drill import area, doctrine, drill, effect, escort, target
from tests.client.avandner.players import on_screen


def _four(level):
    party = [*level.party, *(replace(level.party[0], id=f"more-{n}") for n in range(3))]
    return replace(level, party=tuple(party[:4]))


def set_piece_level(escorts=2, parts=1):
    """The fortress for four, with one of each kind of mark that set pieces and stories bring."""
    acts = [area("1-3 out"), target("lowest")]
    mines = effect("lay-hazard", area="5-7 in", damage=8, rounds=2)
    near = {"condition": "in-area", "area": "11 out"}
    plain = drill(
        mains=[doctrine("mines", mines), doctrine("snipe", target("random"), part="cannon")],
        parts=[{"id": n, "sphere": 30} for n in ("cannon", "wing", "mast", "tail")[:parts]],
        escorts=[
            escort(f"guard-{n}", f"{2 + 7 * n % 10} out", acts[n % 2], sprite=sprite)
            for n, sprite in enumerate((get_args(EscortSprite) * 2)[:escorts])
        ],
        story=[
            {"id": "trap", "when": [near], "effects": [area("10-11 in")]},
            {
                "id": "late",
                "when": [{"condition": "round", "round": 9}],
                "effects": [effect("lose")],
            },
        ],
    )
    level = _four(load_level("fortress"))
    return replace(
        level, enemy=replace(plain.enemy, name=level.enemy.name), triggers=plain.triggers
    )


def _set_pieces(hands):
    for escorts, parts in ((2, 1), (2, 2), (6, 4)):
        scene = hands.open_battle(set_piece_level(escorts, parts))
        cells = iter(("2 out", "4 in", "8 out", "12 in"))
        while scene.stop != "turn" or not scene.battle.state.hazards:
            first = scene.battle.legal_actions()[0]
            scene.act(Place(first.who, next(cells)) if isinstance(first, Place) else first)
            hands.wait(step=60)
        hands.press("n")
        yield f"{escorts} escorts and {parts} parts"
        hands.point(on_screen(scene, "5 in"))
        yield f"{escorts} escorts and {parts} parts, on a hazard"
        if escorts == 6:
            hands.click_on("boss")
            yield "the sheet of a boss with set pieces"
            hands.press("escape")
        scene.role.game.leave()


def dials(hands):
    yield from _set_pieces(hands)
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
