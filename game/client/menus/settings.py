"""The settings dialog. Every change holds at once and is remembered."""

from functools import partial
from typing import Any

import pygame

from game.client import display, theme
from game.client.app import App
from game.client.battle.speeds import speed_names
from game.client.keys import COMMANDS, MODIFIER_KEYS, Hotkey, describe_command
from game.client.screens import SCREENS
from game.client.ui.controls import Button, Stepper, Switch
from game.client.ui.dialog import TabbedDialog
from game.client.ui.label import note
from game.client.ui.widget import Column, Widget
from game.engine.language import _

_WINDOWS = ((1024, 640), (1280, 720), (1600, 900), (1920, 1080), (2560, 1440), (3840, 2160))


class SettingsDialog(TabbedDialog):
    def __init__(self, app: App) -> None:
        super().__init__(app, "general")
        self._rebinding: str | None = None

    def build(self) -> Widget:
        titles = {"general": _("General"), "reactions": _("Reactions"), "keys": _("Keys")}
        rows = {"general": self._general, "reactions": self._reactions, "keys": self._keys}
        page = Column(rows[self.tab](), gap=5)
        return self.framed(_("Settings"), self.tabbed(titles, page, focusable=False), 620, 560)

    def _set(self, name: str, value: object) -> None:
        setattr(self.app.settings, name, value)
        if name == "language":
            self.app.language = None
        self.app.restyle()
        self.app.save_settings()

    def _stepper(self, title: str, name: str, names: dict[Any, str]) -> Widget:
        value = getattr(self.app.settings, name)
        return Stepper(title, names, value, partial(self._set, name), name)

    def _switch(self, title: str, name: str) -> Widget:
        on = getattr(self.app.settings, name)
        return Switch(title, partial(self._set, name, not on), on=on, key=name)

    def _general(self) -> list[Widget]:
        app, settings = self.app, self.app.settings
        fitting = map(display.fitted, _WINDOWS)
        windows = {size: "{} × {}".format(*size) for size in sorted({*fitting, app.window.size})}
        languages = {"system": _("As the system"), "en": "English", "ja": "日本語"}
        language = app.language or settings.language
        sizes = {"small": _("Small"), "medium": _("Medium"), "large": _("Large")}
        volumes = {
            level: f"{level}%"
            for level in sorted({*range(0, 101, 10), settings.volume, settings.music})
        }
        rows = [
            Stepper(_("Language"), languages, language, partial(self._set, "language"), "language"),
            Switch(_("Full screen"), app.toggle_full_screen, on=app.full_screen, key="screen"),
            Stepper(_("Window"), windows, app.window.size, app.resize, "window"),
            self._stepper(_("Interface scale"), "interface", sizes),
            self._stepper(_("Volume"), "volume", volumes),
            self._stepper(_("Music"), "music", volumes),
            self._stepper(_("Animation speed"), "speed", speed_names()),
            self._switch(_("Screen shake"), "shake"),
            self._switch(_("Flashes"), "flashes"),
        ]
        for row in rows:
            row.height = 38
        return rows

    def _reactions(self) -> list[Widget]:
        settings = self.app.settings
        scenes = (SCREENS[name].scene for name in sorted(SCREENS))
        prompts = {each.name: each for scene in scenes for each in scene.prompts.values()}

        def give(name: str, order: str) -> None:
            self._set("orders", settings.orders | {name: order})

        rows: list[Widget] = [note(_("A standing order answers a question beforehand."), size=14)]
        for name, each in prompts.items():
            order, key = each.order(settings), f"order-{name}"
            rows.append(Stepper(_(each.title), each.orders(), order, partial(give, name), key, 260))
            rows[-1].height = 42
        return rows

    def _keys(self) -> list[Widget]:
        rows: list[Widget] = [note(_("Choose a command, then press its new key."), size=14)]
        for command in COMMANDS:
            waiting = command == self._rebinding
            # Under another command's name, so that its key does not press it.
            cap = Hotkey("rebind", _("Press a key") if waiting else self.hotkey(command).cap)
            rows.append(
                Button(
                    describe_command(command),
                    partial(self._await_key, command),
                    hotkey=cap,
                    selected=waiting,
                    accent=theme.AMBER if waiting else theme.PLAYER,
                    size=14,
                    key=f"key-{command}",
                )
            )
        return [*rows, Button(_("Restore the usual keys"), self._restore, size=14, key="restore")]

    def _await_key(self, command: str | None) -> None:
        self._rebinding = command
        self.refresh()

    def _restore(self) -> None:
        # Remembering first takes up other windows' keys, so that those are restored too.
        self.app.save_settings()
        self.app.keymap.reset()
        self._set("keys", self.app.settings.keys)

    def _rebind(self, command: str, event: pygame.Event) -> None:
        app = self.app
        if event.key in MODIFIER_KEYS:
            return
        if not (chord := app.keymap.pressed(event)):
            app.refuse(_("That key cannot be used. Press another"))
            return
        self._await_key(None)
        if chord == "escape" and command != "back":
            return
        # Another window may have given this key to a command.
        app.save_settings()
        if other := app.keymap.bind(command, chord):
            swapped = _("Keys swapped: “{command}” is now {key}, and “{other}” is now {other_key}")
            words = swapped.format(
                command=describe_command(command),
                key=self.hotkey(command).cap,
                other=describe_command(other),
                other_key=self.hotkey(other).cap,
            )
            app.notify(words, 6)
        self._set("keys", app.settings.keys)

    def handle(self, event: pygame.Event) -> None:
        if self._rebinding and event.type == pygame.KEYDOWN:
            self._rebind(self._rebinding, event)
        elif self._rebinding and event.type == pygame.MOUSEBUTTONDOWN:
            self._await_key(None)
        else:
            super().handle(event)
