"""`python -m tools.benchmarks.scale` plays one lane at up to ten times the usual size.

The usual size is 20 cells and 4 units. A larger lane repeats it, so the job grows in step.
"""

import tempfile
from functools import partial
from pathlib import Path
from time import process_time
from timeit import timeit

import pygame

import game
from game.bots import new_bot
from game.bots.playout import play_out
from game.campaign.catalogue import cast_catalogue
from game.client.app import App
from game.client.battle.scene import BOARD
from game.client.offscreen import offscreen_app
from game.content.levels import require_typed_level, save_level
from game.engine.schema import Level
from tools.benchmarks.frames import SIZE, frame_ms, median_and_p99, mouse_sweep_ms
from tools.staging import open_battle, run_to_stop

_GROUND = [0] * 8 + [1, 2, 2, 1] + [0] * 8
_STARTS = (("player", 3), ("player", 6), ("enemy", 15), ("enemy", 18))


def long_lane(times: int, name: str = "unit") -> Level:
    """Makes a level that repeats the usual 20 cells and 4 units `times` times."""
    machines = [each.id for each in cast_catalogue().machines if each.core]
    starts = [(side, 20 * n + cell) for n in range(times) for side, cell in _STARTS]
    units = [
        {"id": f"{name}-{n + 1}", "side": side, "cell": cell, "machine": machines[n % 4]}
        for n, (side, cell) in enumerate(starts)
    ]
    lane = {"width": 20 * times, "ground": _GROUND * times, "units": units}
    return require_typed_level("the long lane", {"ruleset": "cast", "name": "Long lane", **lane})


def turn_ms(times: int, bot: str, turns: int, matches: int) -> float:
    """Returns the mean time of a turn over the first turns, while nearly every unit still stands.

    Each match has units of other names, so that a bot remembers nothing from the last.
    """
    spent = played = 0.0
    for seed in range(matches):
        level, start = long_lane(times, f"{bot}-{seed}"), process_time()
        battle, player = game.start_battle(level, seed), new_bot(bot, "cast", seed)
        for _choice in play_out(battle, {"player": player.choose, "enemy": player.choose}):
            if battle.round > turns:
                break
        spent, played = spent + process_time() - start, played + min(battle.round, turns)
    return spent * 1000 / played


def scrolling_ms(app: App, level: Level) -> list[float]:
    """Times frames in the second turn, as the mouse crosses the board and the camera moves."""
    scene, bot = open_battle(app, level, 1), new_bot("greedy", "cast", 1)
    while scene.battle.round < 2 or len(scene.battle.legal_actions()) < 12:
        scene.act(bot.choose(scene.battle))
        run_to_stop(scene)
    times = list(mouse_sweep_ms(scene))
    board = scene.control(BOARD)
    assert board
    app.frame(0, [pygame.Event(pygame.MOUSEMOTION, pos=board.rect.center)])
    times += (frame_ms(app, [pygame.Event(pygame.MOUSEWHEEL, y=y)]) for y in [1] * 20 + [-1] * 20)
    right = pygame.Event(pygame.KEYDOWN, key=pygame.K_RIGHT, scancode=0, mod=pygame.KMOD_LCTRL)
    times += (frame_ms(app, [right] * (frame % 8 == 0)) for frame in range(120))
    app.close(scene)
    return times


def main() -> None:
    app = offscreen_app(SIZE)
    print("cells units | ms to load | ms a turn: random, greedy, search | ms a frame: median, p99")
    for times in (1, 2, 5, 10):
        level = long_lane(times)
        with tempfile.TemporaryDirectory() as folder:
            save_level(level, path := Path(folder) / "lane.msgpack")
            load = 1000 * timeit(partial(game.load_level, path), timer=process_time, number=20) / 20
        turns = [
            turn_ms(times, bot, first, matches // times)
            for bot, first, matches in (("random", 4, 100), ("greedy", 4, 20), ("search", 1, 10))
        ]
        figures = (load, *turns, *median_and_p99(scrolling_ms(app, level)))
        print(f"{20 * times:5} {4 * times:5}", *(f"{each:9.1f}" for each in figures), flush=True)


if __name__ == "__main__":
    main()
