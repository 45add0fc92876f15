"""`python -m tools.screenshots` draws the pictures of the README and the manual."""

import time
from collections.abc import Callable
from pathlib import Path

import pygame
from PIL import Image

from game.client.app import App
from game.client.battle.scene import BattleScene
from game.client.campaign.cast.garage import Garage
from game.client.offscreen import offscreen_app, save_frame
from game.content.levels import load_level
from game.engine.errors import FieldPath
from game.engine.events import Action
from game.engine.schema import Translations
from game.rulesets.avandner.effects import AreaAttack, Rotate, TargetAttack
from game.rulesets.avandner.level import Doctrine, Trigger
from tools.editor.documents import from_template
from tools.editor.scene import Editor
from tools.staging import greedy_battle, open_battle, run_to_stop, temporary_home

PICTURES = Path(__file__).resolve().parent.parent / "docs" / "pictures"


_FILM_SIZE = (960, 540)
_FILM_RATE = 15


def battle(app: App, name: str, choice: int) -> tuple[BattleScene, list[Action]]:
    """Shows a greedy battle at its choice number `choice`. Returns the choices still to come."""
    level = load_level(name)
    scene, actions = open_battle(app, level, 1), [each.action for each in greedy_battle(level, 1)]
    for action in actions[:choice]:
        scene.act(action)
        run_to_stop(scene)
    app.frame(2, [])
    scene.come_to_rest()
    return scene, actions[choice:]


def film(scene: BattleScene, actions: list[Action], path: Path) -> None:
    """Saves the stop, and then the animations of `actions`, as a looping picture."""
    app, frames = scene.app, []

    def shoot() -> None:
        app.frame(1 / _FILM_RATE, [])
        small = pygame.transform.smoothscale(app.canvas.surface, _FILM_SIZE)
        frames.append(Image.frombytes("RGB", _FILM_SIZE, pygame.image.tobytes(small, "RGB")))

    for _frame in range(_FILM_RATE):
        shoot()
    for action in actions:
        scene.act(action)
        while app.scene is scene and not scene.deciding:
            if scene.talk.held:
                scene.talk.skip_all()
            shoot()
    first, *rest = frames
    first.save(path, save_all=True, append_images=rest, duration=1000 // _FILM_RATE, quality=60)


def _wait(app: App, busy: Callable[[], object]) -> None:
    while busy():
        app.frame(0, [], draw=False)
        time.sleep(0.05)
    app.frame(0, [])


def _press(app: App, key: str) -> None:
    control = app.scene.control(key)
    assert control
    control.command("confirm")


def editor_walk(app: App) -> None:
    """Builds a boss in the editor, and saves a picture of each of the four steps."""
    app.push(editor := Editor(app, from_template("avandner")))

    def shoot(number: int) -> None:
        _wait(app, lambda: editor.meter.busy)
        save_frame(app, PICTURES / f"editor-{number}.png")

    def put(path: FieldPath, value: object) -> None:
        editor.gesture += 1
        editor.put(path, value)

    def sweep(number: int, area: str) -> Doctrine:
        attack = AreaAttack(area=area, shots=8, target=6, multiplier=5)
        return Doctrine(id=f"main-{number}", name=f"Main {number}", effects=(attack,))

    put(("name",), Translations(en="The Watchtower", ja="見張り塔"))
    put(("briefing",), "It sweeps one half, then the other.")
    shoot(1)
    doctrines = ("enemy", "loops", 0, "doctrines")
    put(doctrines, (sweep(1, "1-6; centre"),))
    editor.show((*doctrines, 0, "effects", 0))
    shoot(2)
    aimed = TargetAttack(who="highest", shots=8, target=6, multiplier=5)
    third = Doctrine(id="main-3", name="Main 3", effects=(aimed,))
    put(doctrines, (sweep(1, "1-6; centre"), sweep(2, "7-12"), third))
    alarm = Trigger(id="alarm", name="Alarm", sphere=60, effects=(Rotate(cells=6), aimed))
    put(("enemy", "triggers"), (alarm,))
    editor.show(("enemy", "triggers", 0))
    shoot(3)
    _press(app, "tune")
    _press(app, "search")
    shoot(4)


def main() -> None:
    app = offscreen_app((1600, 900))
    for name, choice in (("squad", 16), ("maelstrom", 3)):
        battle(app, name, choice)
        save_frame(app, PICTURES / f"{name}.png")
        app.quit()
    scene, actions = battle(app, "duel", 4)
    film(scene, actions[:6], PICTURES / "duel.webp")
    app.quit()
    app.window.size = (1280, 720)
    app.restyle()
    app.push(Garage(app))
    save_frame(app, PICTURES / "garage.png")
    editor_walk(app)
    app.quit()
    pygame.quit()


if __name__ == "__main__":
    with temporary_home():
        main()
