"""Stores the settings that this window changed, and leaves those that other windows changed."""

from copy import deepcopy

from game.client.keys import Keymap
from game.content.settings import Settings, stored_settings

_MERGED_APART = ("width", "height", "orders", "keys")


class SettingsSaver:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._before = deepcopy(settings)
        """This window's settings when they were last loaded or stored."""

    def store(self) -> None:
        """Writes what has changed since the last time, and takes up the keys as now stored."""
        with stored_settings(self._before) as stored:
            _apply_changes(self._before, self._settings, stored)
        # The keymap holds this very table.
        self._settings.keys.clear()
        self._settings.keys.update(stored.keys)
        self._before = deepcopy(self._settings)


def _apply_changes(before: Settings, now: Settings, stored: Settings) -> None:
    for name in Settings.__struct_fields__:
        if name not in _MERGED_APART and getattr(now, name) != getattr(before, name):
            setattr(stored, name, getattr(now, name))
    if (now.width, now.height) != (before.width, before.height):
        stored.width, stored.height = now.width, now.height
    stored.orders |= dict(now.orders.items() - before.orders.items())
    keymap = Keymap(stored.keys)
    for command, chord in Keymap(now.keys).changes_from(Keymap(before.keys)).items():
        keymap.bind(command, chord)
