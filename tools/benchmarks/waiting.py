"""`python -m tools.benchmarks.waiting` times the window while other processes work for it.

Times are by the wall clock, at 60 frames a second, so they include any contest for the cores.
"""

from itertools import product
from statistics import median
from time import perf_counter, sleep

from game.client.app import App
from game.client.offscreen import offscreen_app
from game.client.screens import begin_battle
from game.content.levels import load_level
from game.engine.errors import FieldPath
from game.table.sortie import Sortie
from tools.benchmarks.frames import SIZE, median_and_p99
from tools.editor.documents import open_draft
from tools.editor.paths import get
from tools.editor.scene import Editor
from tools.staging import FRAME_SECONDS, temporary_home

_EDITS = 12
_FRAMES_AFTER_A_FIGURE = 45
_MOST_DECISIONS = 120
_NUMBERS: dict[str, FieldPath] = {
    "fortress": ("enemy", "sphere"),
    "duel": ("units", 0, "machine", "core", "torso"),
    "squad": ("units", 0, "machine", "core", "torso"),
}


def _frame(app: App, frames: list[float], began: float | None = None) -> None:
    began = began or perf_counter()
    app.frame(FRAME_SECONDS, [])
    frames.append(perf_counter() - began)
    sleep(max(0, FRAME_SECONDS - frames[-1]))


def meter(app: App, name: str) -> tuple[list[float], list[float]]:
    """Times the wait for a figure after each edit, and each frame. The first starts workers."""
    app.push(editor := Editor(app, open_draft(name)))
    app.draw()
    waits: list[float] = []
    frames: list[float] = []
    for _edit in range(_EDITS):
        began = perf_counter()
        editor.put(_NUMBERS[name], get(editor.draft.level, _NUMBERS[name]) + 5)
        _frame(app, frames, began)
        while not editor.meter.reading(editor.draft.level):
            _frame(app, frames)
        waits.append(perf_counter() - began)
        for _more in range(_FRAMES_AFTER_A_FIGURE):
            _frame(app, frames)
    app.quit()
    return waits, frames


def hard_bot(app: App, name: str) -> tuple[list[float], list[float]]:
    """Times the wait for each of the hard bot's choices, and each frame meanwhile."""
    scene = begin_battle(app, Sortie(load_level(name), {"player": "search", "enemy": "search"}, 1))
    app.draw()
    waits: list[float] = []
    frames: list[float] = []
    while scene.battle.outcome is None and len(waits) < _MOST_DECISIONS:
        scene.skip()
        app.frame(1, [])
        began, made = perf_counter(), len(scene.entries)
        while len(scene.entries) == made and scene.battle.outcome is None:
            _frame(app, frames)
        waits.append(perf_counter() - began)
    app.quit()
    # The first includes starting its process, which the opening animation usually hides.
    return waits[1:], frames


def main() -> None:
    app = offscreen_app(SIZE)
    print(f"{'':20}  waits  median wait s most wait s  median frame ms  p99 frame ms")
    form = "{:20} {:6} {:14.2f} {:11.2f} {:16.1f} {:13.1f}"
    for measure, name in product((meter, hard_bot), _NUMBERS):
        waits, frames = measure(app, name)
        figures = median(waits), max(waits), *(1000 * each for each in median_and_p99(frames))
        print(form.format(f"{measure.__name__} {name}", len(waits), *figures))


if __name__ == "__main__":
    with temporary_home():
        main()
