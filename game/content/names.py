"""Finding the file that a level's or a campaign's name stands for."""

import os
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from game.content.packs import pack_of_file
from game.content.storage import PathLike, with_home
from game.engine.errors import LevelError
from game.engine.language import _
from game.engine.schema import suggestion

SUFFIXES = (".msgpack", ".toml")


class Names(NamedTuple):
    """The levels, or the campaigns, that can be given by name."""

    shipped: Callable[[], dict[str, Path]]
    own: Callable[[], list[Path]]
    load: Callable[[Path], object]
    unknown: str
    """The message, before translation, for a name that is none of them."""

    def file(self, source: PathLike, folder: Path | None = None) -> PathLike:
        """Finds a shipped name, or else a path from `folder`, or else a name of the user's own."""
        if not isinstance(source, str):
            return source
        if shipped := self.shipped().get(source):
            return shipped
        path: PathLike = with_home(source) if folder is None else folder / with_home(source)
        is_path = source != Path(source).name or Path(source).suffix.lower() in SUFFIXES
        if is_path or (os.path.exists(path) and not os.path.isdir(path)):  # noqa: PTH110, PTH112
            return path
        if own := self.own_files(source):
            return self._only(source, own)
        if source != Path(source).stem or os.path.lexists(path):
            return path
        known = dict.fromkeys([*self.shipped(), *(each.stem for each in self.own())])
        raise LevelError(source, _(self.unknown).format(advice=suggestion(source, list(known))))

    def own_files(self, name: str) -> list[Path]:
        """The user's files with that name: one in each form, at most."""
        files = self.own()
        # A pack's are called `PACK.NAME`, or just `NAME` if none of the user's own is.
        return [path for path in files if _composed(path.stem) == _composed(name)] or [
            path
            for path in files
            if (pack := pack_of_file(path)) and _composed(path.stem) == _composed(f"{pack}.{name}")
        ]

    def _only(self, name: str, files: list[Path]) -> Path:
        first, *others = files
        with suppress(LevelError):
            if all(self.load(other) == self.load(first) for other in others):
                return first
        cause = _("you have different files of that name; give one by its path: {paths}")
        raise LevelError(name, cause.format(paths=", ".join(map(str, files))))


def _composed(name: str) -> str:
    """Joins accents and voicing marks to their letters, since macOS may list them apart."""
    return unicodedata.normalize("NFC", name)
