"""Sends seeded random input to the client. `python -m tests.monkey.monkey` does it at length."""

import os
import random
import tempfile
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from unittest.mock import patch

import pygame
import typer
from msgspec.structs import replace

from game.client.battle.local_game import LocalGame
from game.client.battle.playing import Playing
from game.client.battle.scene import BattleScene
from game.client.keys import COMMANDS
from game.client.launch import title_screen
from game.client.menus.settings import SettingsDialog
from game.client.ui.controls import Button
from game.client.ui.dialog import Dialog
from game.client.ui.scene import Scene
from game.content import storage
from game.online.failures import OnlineError
from game.online.guest import Guest
from tests.client.hands import Hands
from tests.generic.wild_text import WILD
from tests.monkey import thinking
from tests.monkey.offers import check_offers
from tests.monkey.starts import STARTS, furnish
from tools.editor.home import open_editor

_TYPED = (
    *WILD,
    *"0159-.x ",
    "99999999999999999999",
    "５～６のｉｎ",
    "1e9",
    "nan",
    "~nobody",
    "名前",
)
_OTHER_KEYS = (*range(8, 128), pygame.K_KP_ENTER, pygame.K_PAGEDOWN, pygame.K_LSHIFT, 0)
_MODIFIERS = (0, 0, pygame.KMOD_LSHIFT, pygame.KMOD_LCTRL, pygame.KMOD_LCTRL | pygame.KMOD_RALT)
_CANCELS = ("cancel", "stay", "resume", "later")
_WAYS_OUT = ("go", "discard", "leave", "option-leave", "continue", "later", "done", "back")


class Monkey:
    def __init__(self, hands, draw):
        self.hands, self.app, self.draw = hands, hands.app, draw
        self.tally = Counter()
        self._gestures = {
            self._click_a_control: 30,
            self._click_anywhere: 10,
            self._click_the_board: 8,
            self._point: 6,
            self._drag: 5,
            self._wheel: 4,
            self._command: 20,
            self._any_key: 5,
            self._type: 8,
            self._cancel: 2.5,
            self._resize: 0.7,
            self._drop: 0.15,
            self._close: 0.15,
            self._wait_for_thinking: 6,
        }

    def act(self):
        """One click, drag, key, text or resize, and the checks that follow it."""
        (gesture,) = self.draw.choices(list(self._gestures), list(self._gestures.values()))
        self.tally[type(self.app.scene)] += 1
        gesture()
        if self.app.scenes:
            seconds = self.draw.choice([0, 0.02, 0.1, 0.7, 30])
            self.hands.frame(seconds, draw=self.draw.random() < 0.35)
        if self.app.scenes and _is_local(scene := self.app.scene) and scene.deciding:
            check_offers(scene)
            self.tally["offers checked"] += 1

    def click_in_the_scene(self):
        if len(self.app.scenes) > 1:
            self.draw.choice([self._click_a_control, self._click_the_board])()
            self.hands.frame(60, draw=True)

    def _within(self, rect):
        return (
            rect.left + self.draw.random() * rect.width,
            rect.top + self.draw.random() * rect.height,
        )

    def _anywhere(self):
        return self._within(self.app.canvas.rect.inflate(20, 20))

    def _on_a_control(self):
        controls = self.app.scene.controls()
        seen = [each for each in controls if each in self.app.scene.root.under(each.rect.center)]
        # It would otherwise spend most of its time just outside each screen.
        weights = [0.2 if each.key in (*_WAYS_OUT, "quit", "help") else 1 for each in seen]
        return self._within(self.draw.choices(seen, weights)[0].rect)

    def _click_a_control(self):
        position = self._on_a_control()
        under = self.app.scene.root.under(tuple(map(round, position)))
        if isinstance(self.app.scene, Dialog) and any(each.key in _CANCELS for each in under):
            self._changing_nothing(lambda: self.hands.click(position))
        else:
            self.hands.click(position)

    def _click_anywhere(self):
        self.hands.click(self._anywhere(), self.draw.choice([1, 1, 1, 2, 4, 7]))

    def _click_the_board(self):
        board = self.app.scene.control("board")
        self.hands.click(self._within(board.rect) if board else self._on_a_control())

    def _point(self):
        self.hands.point(self.draw.choice([self._anywhere, self._on_a_control])())

    def _drag(self):
        self.hands.click(self._on_a_control())
        for _step in range(3):
            self.hands.point(self._anywhere(), held=True)

    def _wheel(self):
        self.hands.post(pygame.MOUSEWHEEL, y=self.draw.choice([-30, -3, -1, 0, 1, 30]))

    def _command(self):
        names = [
            *COMMANDS.keys() - {"back"},
            *["confirm", "next", "left", "right", "up", "down"] * 3,
        ]
        self.hands.press(self.app.keymap.chord(self.draw.choice(sorted(names))))

    def _any_key(self):
        key, mod = self.draw.choice(_OTHER_KEYS), self.draw.choice(_MODIFIERS)
        self.hands.post(pygame.KEYDOWN, key=key, mod=mod)

    def _type(self):
        kind = self.draw.choice([pygame.TEXTINPUT] * 4 + [pygame.TEXTEDITING])
        self.hands.post(kind, text=self.draw.choice(_TYPED), start=0, length=0)

    def _cancel(self):
        if self.app.scene.keyboard.typing:
            # Esc takes back what was typed, which is a change from the moment before.
            self.hands.press("escape")
        else:
            self._changing_nothing(lambda: self.hands.click(self._anywhere(), pygame.BUTTON_RIGHT))

    def _resize(self):
        self.hands.resize((self.draw.randint(1024, 2000), self.draw.randint(640, 1200)))

    def _drop(self):
        home = storage.user_folder("")
        files = sorted(each for each in home.glob("*/*.msgpack") if not each.stem[-1].isdigit())
        self.hands.post(pygame.DROPFILE, file=str(self.draw.choice([*files, home, home / "gone"])))

    def _close(self):
        self.hands.post(pygame.QUIT)

    def _wait_for_thinking(self):
        """Lets the bots play, then asks for some hints and follows most of them."""
        scene = self.app.scene
        for _hint in range(self.draw.choice([1, 1, 4])):
            if self.app.scene is not scene or not _is_local(scene):
                return
            self.tally.update(thinking.let_bots_play(self.hands, 6))
            if self.app.scene is scene and scene.deciding:
                self.tally.update(thinking.ask_for_hint(self.hands))
                self.hands.frame(draw=True)
                if self.draw.random() < 0.8:
                    thinking.follow_hint(self.hands)

    def _changing_nothing(self, cancel):
        top = self.app.scene
        if top.keyboard.typing:
            return cancel()
        before = {scene: _holdings(scene) for scene in self.app.scenes}
        with patch.object(BattleScene, "go_on"):
            cancel()
        for scene in self.app.scenes:
            assert before.get(scene, now := _holdings(scene)) == now, (type(top), type(scene))
        self.tally["cancels checked"] += 1
        return None

    def leave(self):
        """By the buttons and Esc alone, back to the title screen."""
        for _step in range(60):
            if len(self.app.scenes) <= 1:
                return
            scene = self.app.scene
            buttons = {each.key: each for each in scene.controls() if isinstance(each, Button)}
            ways = [key for key in _WAYS_OUT if key in buttons and not buttons[key].why_not]
            if ways and not isinstance(scene, SettingsDialog):
                self.hands.click_on(ways[0])
            else:
                self.hands.click((1, 1), pygame.BUTTON_RIGHT)
            self.hands.frame(30)
        raise AssertionError(f"no way out of {[type(each).__name__ for each in self.app.scenes]}")


def _is_local(scene):
    """Whether it plays a battle whose table is at hand, to check the screen against."""
    role = getattr(scene, "role", None)
    return isinstance(role, Playing) and isinstance(role.game, LocalGame)


def _guest_on_loopback(invite, *rest):
    """The monkey can type any address for the invites, and then paste one."""
    if invite.address.host != "127.0.0.1":
        raise OnlineError("no-server", str(invite.address))
    return Guest(invite, *rest)


def _holdings(scene):
    """Backing out may take back a unit's selection or a rocket's zone, and nothing else."""
    held = [getattr(scene, name, None) for name in ("career", "pilot", "level")]
    # Skipping a scene of talk notes that it has been shown.
    held = [replace(each, talked=True) if hasattr(each, "talked") else each for each in held]
    held += [scene.draft.level] if hasattr(scene, "draft") else []
    if _is_local(scene):
        battle = scene.role.game.table.record.battle
        staged = [
            each
            for each in scene.role.game.table.record.choices
            if each.action.startswith("select ")
        ]
        made = [
            each
            for each in scene.role.game.table.record.choices
            if each not in staged and " zone " not in each.action
        ]
        held += [battle.dice.rolled, made]
    return held


def _confined(folder):
    """The editor's dialog can name any path, and the monkey must write only in its own folder."""
    temporary_file = storage.temporary_file

    def only_inside(target, *mode):
        if not target.resolve().is_relative_to(folder.resolve()):
            raise PermissionError(13, "outside the monkey's folder")
        return temporary_file(target, *mode)

    return patch.object(storage, "temporary_file", only_inside)


def episode(start, seed, gestures, folder):
    """Counts the gestures on each kind of screen, the checks, and the hints and bots met."""
    draw, home = random.Random(f"{start} {seed}"), Path(folder) / "a" / "b" / "home"
    places = {"BOOSTLINE_HOME": str(home), "HOME": str(home), "USERPROFILE": str(home)}
    drivers = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    with ExitStack() as stack:
        stack.enter_context(patch.dict(os.environ, places | drivers))
        stack.enter_context(patch("game.table.record.new_seed", lambda: draw.randrange(10**9)))
        stack.enter_context(patch.dict(os.environ, BOOSTLINE_LISTEN="127.0.0.1:0"))
        stack.enter_context(patch("game.client.online.visit.Guest", _guest_on_loopback))
        stack.enter_context(_confined(Path(folder)))
        furnish()
        app = title_screen((1024, 640), draw.choice(["en", "ja"]))
        stack.callback(app.window.destroy)
        stack.callback(app.quit)
        app.open_editor = open_editor
        pygame.event.clear()
        monkey = Monkey(Hands(app), draw)
        monkey.tally.update(STARTS[start](monkey.hands, draw))
        for _gesture in range(gestures):
            if app.scenes:
                monkey.act()
        monkey.leave()
    return monkey.tally


def _length(start):
    return 500 if "battle" in start else 40 if "hard bot" in start else 200


def _screens(kind=Scene):
    for each in kind.__subclasses__():
        yield from _screens(each) if each.__subclasses__() else [each]


def main(gestures: int = 100_000, seed: int = 0, only: str = ""):
    """With `only`, it keeps to the starts whose names hold that text."""
    starts = [each for each in STARTS if only in each]
    if not starts:
        raise typer.BadParameter(f"no start is named so; they are: {', '.join(STARTS)}")
    tally, sent = Counter(), 0
    while sent < gestures:
        for start in starts:
            print(f"\r{sent:7} {start:20} seed {seed}", end="", flush=True)
            with tempfile.TemporaryDirectory() as folder:
                tally += episode(start, seed, _length(start), folder)
            sent = sum(count for kind, count in tally.items() if isinstance(kind, type))
        seed += 1
    print(f"\n{sent} gestures")
    met = sorted(
        {*thinking.EVERY_STOP, *(k for k in tally if isinstance(k, thinking.Met))}, key=str
    )
    for kind in [*(k for k in dict.fromkeys([*tally, *_screens()]) if k not in met), *met]:
        print(f"{tally[kind]:7} {getattr(kind, '__name__', kind)}")
    missed = [str(each) for each in thinking.EVERY_STOP if not tally[each]]
    print("Kinds of stop not met:", "; ".join(missed) or "none")


if __name__ == "__main__":
    typer.run(main)
