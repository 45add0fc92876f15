"""The table's buttons and keys on the screen of a battle that is being played."""

from collections.abc import Callable
from functools import partial

from game.client.battle.scene import BattleScene
from game.client.battle.table.chat_dialog import ask_for_ping, open_chat
from game.client.battle.table.menu import TableMenu
from game.client.battle.table.real_dice import ask_for_die
from game.client.ui.controls import Button
from game.engine.language import _


def open_menu(scene: BattleScene) -> None:
    scene.app.push(TableMenu(scene))


def table_buttons(scene: BattleScene) -> list[Button]:
    """The Table and Chat buttons. Someone who plays alone has the pause menu instead."""
    latest = scene.latest
    if scene.in_one_window and not latest.gm and not any(it.real_dice for it in latest.seats):
        return []
    return [
        scene.hotkey_button(_("Table"), partial(open_menu, scene), "table", size=13),
        scene.hotkey_button(_("Chat"), partial(open_chat, scene), "chat", size=13),
    ]


def table_command(scene: BattleScene, name: str) -> bool:
    opens: dict[str, Callable[[BattleScene], None]] = {
        "table": open_menu,
        "chat": open_chat,
        "ping": ask_for_ping,
    }
    if name in opens:
        opens[name](scene)
    return name in opens


def ask_for_new_die(scene: BattleScene) -> None:
    """Asks once. A question that was put off waits for `roll_button`."""
    if scene.die_asked_at != scene.latest.revision and scene.app.scene is scene:
        ask_for_die(scene)


def roll_button(scene: BattleScene) -> list[Button]:
    if not scene.die_wanted:
        return []
    return [scene.hotkey_button(_("Roll"), partial(ask_for_die, scene), "end", height=44)]
