"""`python -m tools.benchmarks.frames [--json]` times the busiest frames of both battle screens.

Drawing is in software, with no display. A frame's time is the CPU time of its input, update and
drawing. The headline figures are those of the worst scene.
"""

import json
from collections.abc import Iterator
from functools import partial
from statistics import median, quantiles
from time import process_time
from timeit import repeat
from typing import Annotated

import pygame
import typer

from game.client.app import App
from game.client.battle.scene import BOARD, BattleScene
from game.client.offscreen import offscreen_app
from game.content.levels import load_level
from game.engine.events import Action
from game.engine.schema import Level
from tools.staging import FRAME_SECONDS, greedy_battle, open_battle, run_to_stop

SIZE = (1920, 1080)
LEVELS = ("squad", "duel", "fortress")
_MOMENTS = 6
_SWEEP_FRAMES = 90


def frame_ms(app: App, events: list[pygame.Event]) -> float:
    start = process_time()
    app.frame(FRAME_SECONDS, events)
    return (process_time() - start) * 1000


def _animation_ms(scene: BattleScene, action: Action) -> Iterator[float]:
    scene.act(action)
    while scene.app.scene is scene and not scene.deciding:
        if scene.talk.held:
            scene.talk.skip_all()
        yield frame_ms(scene.app, [])


def mouse_sweep_ms(scene: BattleScene) -> Iterator[float]:
    """Times the frames as the mouse crosses the board. Nearly every third has a new forecast."""
    board = scene.control(BOARD)
    assert board
    rect = board.rect.copy()
    for step in range(_SWEEP_FRAMES):
        x = rect.left + rect.width * step // _SWEEP_FRAMES
        y = rect.top + rect.height * (5 + abs(step % 30 - 15)) // 22
        moved = pygame.Event(pygame.MOUSEMOTION, pos=(x, y), buttons=(0, 0, 0))
        yield frame_ms(scene.app, [moved])


def measure(app: App, level: Level) -> dict[str, list[float]]:
    """Plays a battle through, timing the choices that set off the most events."""
    played = greedy_battle(level, seed=1)
    busiest = sorted(range(len(played)), key=lambda n: -len(played[n].events))[:_MOMENTS]
    widest = sorted(range(len(played)), key=lambda n: -played[n].offered)[:_MOMENTS]
    scene = open_battle(app, level, seed=1)
    times: dict[str, list[float]] = {"combat": [], "forecasts": []}
    for index, move in enumerate(played):
        app.draw()
        if index in widest:
            times["forecasts"] += mouse_sweep_ms(scene)
        if index in busiest:
            times["combat"] += _animation_ms(scene, move.action)
        else:
            scene.act(move.action)
            run_to_stop(scene)
    app.close(scene)
    return times


def median_and_p99(times: list[float]) -> tuple[float, float]:
    return median(times), quantiles(times, n=100)[-1]


def main(as_json: Annotated[bool, typer.Option("--json")] = False) -> None:
    app = offscreen_app(SIZE)
    scenes = {}
    for name in LEVELS:
        for kind, times in measure(app, load_level(name)).items():
            middle, p99 = (round(each, 2) for each in median_and_p99(times))
            scenes[f"{name} {kind}"] = {"frames": len(times), "median_ms": middle, "p99_ms": p99}
    worst = {key: max(each[key] for each in scenes.values()) for key in ("median_ms", "p99_ms")}
    # One copy of the whole screen is a measure of the machine.
    copy = partial(app.canvas.surface.blit, app.canvas.surface.copy())
    blit = round(1000 * median(repeat(copy, timer=process_time, repeat=200, number=1)), 2)
    if as_json:
        print(json.dumps({**worst, "blit_ms": blit, "scenes": scenes}))
        return
    print(f"{'{}×{}'.format(*SIZE):20} {'frames':>7} {'median ms':>10} {'p99 ms':>8}")
    for name, each in {**scenes, "worst": worst}.items():
        print(f"{name:20} {each.get('frames', ''):>7} {each['median_ms']:>10} {each['p99_ms']:>8}")
    print(f"{'bare blit':20} {'':>7} {blit:>10}")


if __name__ == "__main__":
    typer.run(main)
