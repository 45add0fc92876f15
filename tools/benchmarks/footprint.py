"""`python -m tools.benchmarks.footprint` measures launch time, idle CPU and memory (Linux)."""

import os
import subprocess
import sys
from functools import partial
from pathlib import Path
from statistics import median
from time import process_time
from timeit import repeat

import pygame

from game.client.app import App
from game.client.launch import title_screen
from game.content.levels import load_level
from tools.benchmarks.frames import LEVELS, SIZE
from tools.staging import greedy_battle, open_battle, temporary_home

_BATTLES = 21
_IDLE_SECONDS = 4
# The real command, stopped as its first frame reaches the window.
_LAUNCH = """
import os
from game.cli import main
from game.client.app import App
App.run = lambda app: (app.draw(), os._exit(0))
main([])
"""


def launch_seconds() -> float:
    launch = partial(subprocess.run, [sys.executable, "-c", _LAUNCH], check=True)
    return median(repeat(launch, repeat=7, number=1))


def idle_share(app: App) -> float:
    """Returns the share of a core that the real loop takes with no input. It closes the scenes."""
    app.frame(1, [])
    pygame.time.set_timer(pygame.QUIT, _IDLE_SECONDS * 1000, loops=1)
    start = process_time()
    app.run()
    return (process_time() - start) / _IDLE_SECONDS


def resident_megabytes() -> float:
    pages = int(Path("/proc/self/statm").read_text(encoding="ascii").split()[1])
    return pages * 4096 / 1e6


def play(app: App, name: str, seed: int) -> None:
    """Shows a greedy battle to its end. Each animation is drawn about twice a second."""
    level = load_level(name)
    scene = open_battle(app, level, seed)
    for move in greedy_battle(level, seed):
        scene.act(move.action)
        while app.scene is scene and not scene.deciding:
            if scene.talk.held:
                scene.talk.skip_all()
            app.frame(0.45, [])
    app.close(scene)


def main() -> None:
    os.environ |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    print(f"launch to the title screen  {launch_seconds():.2f} s")
    print(f"idle on the title screen    {idle_share(app := title_screen(SIZE)):.1%} of a core")
    open_battle(app, load_level("squad"), 2)
    print(f"waiting in a battle         {idle_share(app):.1%} of a core")
    for number in range(1, _BATTLES + 1):
        play(app, LEVELS[number % len(LEVELS)], number)
        if number % len(LEVELS) == 0:
            print(f"after {number:2} battles            {resident_megabytes():.0f} MB")


if __name__ == "__main__":
    with temporary_home():
        main()
