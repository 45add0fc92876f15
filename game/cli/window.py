"""The commands that open the window."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game.bots import BOTS
from game.cli.options import (
    LanguageOption,
    LevelArgument,
    SizeOption,
    one_of,
    parse_size,
    save_named,
)
from game.content.levels import load_level
from game.content.storage import with_home
from game.engine.errors import BoostlineError
from game.engine.events import Side
from game.rulesets import ruleset_of
from game.table.saves import read_save
from game.table.seats import PERSON, USUAL_SEATS

if TYPE_CHECKING:
    from game.client.app import App
    from tools.editor.draft import Draft

SeatOption = Annotated[str | None, typer.Option(metavar="person|BOT", help="Who plays this side.")]


def _editor(app: "App", source: "Draft | Path | None") -> None:
    from tools.editor.home import open_editor

    open_editor(app, source)


def edit(
    file: Annotated[
        str | None, typer.Argument(help="A level or campaign file, or a shipped one to copy.")
    ] = None,
    language: Annotated[str | None, LanguageOption] = None,
    size: Annotated[str | None, SizeOption] = None,
) -> None:
    """Open the editor of levels and campaigns."""
    from tools.editor.documents import open_draft

    draft = None if file is None else open_draft(with_home(file))
    show(lambda app: _editor(app, draft), language, size)


def show(
    first: Callable[["App"], object] | None = None,
    language: str | None = None,
    size: str | None = None,
) -> None:
    """Opens the window on the title screen. `first` may open something over it."""
    pixels = None if size is None else parse_size(size)

    from game.client.launch import open_window

    open_window(first, _editor, language, pixels)


def play(
    level: LevelArgument,
    seed: Annotated[int | None, typer.Option(help="The same seed rolls the same dice.")] = None,
    language: Annotated[str | None, LanguageOption] = None,
    size: Annotated[str | None, SizeOption] = None,
    player: SeatOption = None,
    enemy: SeatOption = None,
) -> None:
    """Open a battle, or a save."""
    if path := save_named(level):
        if (seed, player, enemy) != (None, None, None):
            raise BoostlineError("a save has its dice and seats; leave out --seed and the sides")
        read_save(path)

        from game.client.menus.loading import load

        show(lambda app: load(app, path), language, size)
        return
    loaded = load_level(level)
    asked: dict[Side, str | None] = {"player": player, "enemy": enemy}
    seats = {
        side: one_of(f"--{side}", name, [PERSON, *BOTS])
        for side, name in asked.items()
        if name is not None
    }
    for side in seats.keys() - ruleset_of(loaded).sides:
        raise BoostlineError(f"{level}: its {side} makes no choices; leave out --{side}")

    from game.client.screens import brief_and_begin
    from game.table.sortie import Sortie

    sortie = Sortie(loaded, {**USUAL_SEATS, **seats}, seed)
    show(lambda app: brief_and_begin(app, sortie), language, size)
