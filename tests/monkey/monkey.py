"""Sends seeded random input to the client. `python -m tests.monkey.monkey` does it at length."""

import os
import random
import signal
import tempfile
import traceback
from collections import Counter
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from itertools import product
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
from game.client.online.lobby import Lobby
from game.client.ui.controls import Button
from game.client.ui.dialog import Dialog
from game.content import storage
from game.online.failures import OnlineError
from game.online.guest import Guest
from game.online.hosted import HostedServer
from game.online.open_room import log
from tests.client.hands import Hands
from tests.client.test_every_screen import scene_classes
from tests.client.tour import TOURS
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
            self._let_a_friend_act: 25 if getattr(hands, "friend", None) else 0,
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

    def _let_a_friend_act(self):
        self.hands.friend.act()

    def _changing_nothing(self, cancel):
        top = self.app.scene
        # At an online table, an answer from the server may change things at any moment.
        if top.keyboard.typing or any(isinstance(each, Lobby) for each in self.app.scenes):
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


@contextmanager
def _only_its_own_servers():
    """The monkey can type any address for the invites, and then paste one."""
    own, start = set(), HostedServer.__init__

    def noting(server, *how, **more):
        start(server, *how, **more)
        own.add(server.address)

    def guest(invite, *rest):
        if invite.address not in own:
            raise OnlineError("no-server", str(invite.address))
        return Guest(invite, *rest)

    with (
        patch.dict(os.environ, BOOSTLINE_LISTEN="127.0.0.1:0"),
        patch.object(HostedServer, "__init__", noting),
        patch("game.client.online.visit.Guest", guest),
    ):
        yield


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


@contextmanager
def confined(folder):
    """A file dialog can name any path, and the monkey must write only in its own folder."""
    temporary_file, mkdir = storage.temporary_file, Path.mkdir

    def inside(path):
        if not path.resolve().is_relative_to(folder.resolve()):
            raise PermissionError(13, "outside the monkey's folder")
        return path

    with (
        patch.object(storage, "temporary_file", lambda at, *how: temporary_file(inside(at), *how)),
        patch.object(Path, "mkdir", lambda at, *how, **more: mkdir(inside(at), *how, **more)),
    ):
        yield


@contextmanager
def own_window(draw, folder):
    """Hands on the title screen. A start may give them a `friend`, and add to their `exits`."""
    home = Path(folder) / "a" / "b" / "home"
    places = {"BOOSTLINE_HOME": str(home), "HOME": str(home), "USERPROFILE": str(home)}
    drivers = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    with ExitStack() as stack:
        stack.enter_context(patch.dict(os.environ, places | drivers))
        stack.enter_context(patch("game.table.record.new_seed", lambda: draw.randrange(10**9)))
        stack.enter_context(_only_its_own_servers())
        stack.enter_context(patch.object(tempfile, "tempdir", str(folder)))
        stack.enter_context(confined(Path(folder)))
        stack.enter_context(_raising_what_the_server_logs())
        app = title_screen((1024, 640), draw.choice(["en", "ja"]))
        stack.callback(app.window.destroy)
        stack.callback(app.quit)
        app.open_editor = open_editor
        pygame.event.clear()
        hands = Hands(app)
        hands.exits = stack
        yield hands


@contextmanager
def _raising_what_the_server_logs():
    logged = []
    with patch.object(log, "handle", logged.append):
        yield
    for each in logged:
        raise AssertionError(each.getMessage()) from (each.exc_info and each.exc_info[1])


def let_loose(hands, draw, gestures, tally):
    monkey = Monkey(hands, draw)
    monkey.tally = tally
    for _gesture in range(gestures):
        if hands.app.scenes:
            monkey.act()
    monkey.leave()


def episode(start, seed, gestures, folder, tally=None):
    """Counts the gestures on each kind of screen, the checks, and the hints and bots met."""
    draw, tally = random.Random(f"{start} {seed}"), Counter() if tally is None else tally
    with own_window(draw, folder) as hands:
        furnish()
        hands.scene.refresh()
        if draw.random() < 0.3:
            thinking.ask_at_every_stop(hands)
        tally.update(STARTS[start](hands, draw))
        let_loose(hands, draw, gestures, tally)
    return tally


def _aside_from(tour, seed, wanted, folder, tally):
    """Follows the layout walk to the first `wanted` screen, and lets the monkey loose there."""
    draw = random.Random(f"{tour.__name__} {seed}")
    with own_window(draw, folder) as hands, closing(tour(hands)) as visits:
        for _visit in visits:
            if (kind := type(hands.scene)) in wanted:
                wanted.remove(kind)
                let_loose(hands, draw, 60, tally)
                return True
    return False


def _length(start):
    return 400 if "battle" in start else 20 if "hard bot" in start else 200


class Run:
    """Goes on after a fault, and prints the first at each place in the code."""

    def __init__(self):
        self.tally, self.faults = Counter(), Counter()

    @property
    def sent(self):
        return sum(count for kind, count in self.tally.items() if isinstance(kind, type))

    def attempt(self, name, seed, play):
        print(f"{self.sent:7} {name}, seed {seed}", flush=True)
        try:
            with tempfile.TemporaryDirectory() as folder:
                return play(folder, self.tally)
        except Exception as error:
            last = traceback.extract_tb(error.__traceback__)[-1]
            self.faults[place := f"{type(error).__name__} at {last.filename}:{last.lineno}"] += 1
            print("FAULT", traceback.format_exc() if self.faults[place] == 1 else place, flush=True)
            return False

    def missed(self, fewer_than=1):
        """A class that others derive from is met with any of those."""
        met = Counter()
        for kind, count in self.tally.items():
            met.update(dict.fromkeys(getattr(kind, "__mro__", ()), count))
        return sorted((kind for kind in scene_classes() if met[kind] < fewer_than), key=str)

    def go_where_it_has_not_been(self, seed):
        wanted = self.missed(fewer_than=10)
        for tour in TOURS:
            go = partial(_aside_from, tour, seed, wanted)
            while wanted and self.attempt(f"the walk's {tour.__name__}", seed, go):
                pass

    def report(self):
        print(f"{self.sent} gestures, {self.faults.total()} faults")
        names = {getattr(kind, "__name__", str(kind)): n for kind, n in self.tally.items()}
        for name in sorted(names):
            print(f"{names[name]:7} {name}")
        print("Screens not met:", ", ".join(it.__name__ for it in self.missed()) or "none")
        stops = [str(each) for each in thinking.EVERY_STOP if not self.tally[each]]
        print("Kinds of stop not met:", "; ".join(stops) or "none")


def main(gestures: int = 100_000, seed: int = 0, only: str = ""):
    """With `only`, it keeps to the starts whose names hold that text. Ctrl+C or SIGTERM ends it."""
    starts = [each for each in STARTS if only in each]
    if not starts:
        raise typer.BadParameter(f"no start is named so; they are: {', '.join(STARTS)}")
    # SDL would turn the signal into a click on the window's close button.
    run, usual = Run(), signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        for turn, start in product(range(gestures), starts):
            if run.sent >= gestures:
                break
            run.attempt(start, seed + turn, partial(episode, start, seed + turn, _length(start)))
            if (turn, start, only) == (0, starts[-1], ""):
                run.go_where_it_has_not_been(seed)
    finally:
        signal.signal(signal.SIGTERM, usual)
        run.report()
    if run.faults:
        raise typer.Exit(1)


if __name__ == "__main__":
    typer.run(main)
