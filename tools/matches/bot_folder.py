"""Keeping the modules of users' bots apart, though two folders may use the same names."""

import importlib.util
import os
import pkgutil
import sys
from pathlib import Path
from types import ModuleType


class BotFolder:
    """The modules imported from one folder. Python sees them only inside `with folder:`.

    A bot is loaded and asked inside it, so even an import made in `decide` finds its own helper.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._own: dict[str, ModuleType] = {}
        self._path = [str(folder), *sys.path]
        self._usual_path = sys.path
        # A helper may have the name of a package that is already loaded, such as our `tools`.
        beside = {each.name for each in pkgutil.iter_modules([str(folder)])}
        replaced = {
            name
            for name in beside - sys.stdlib_module_names - {"game", "__main__"}
            if name in sys.modules and folder not in _found_in(sys.modules[name])
        }
        self._hidden = [name for name in sys.modules if _top(name) in replaced]
        self._shared = {_top(name) for name in sys.modules} - replaced
        self._set_aside: dict[str, ModuleType] = {}
        self._files: dict[Path, ModuleType] = {}
        self._loaded = 0
        self._usual_directory = Path.cwd()
        self._directory: Path | None = None
        """Where a bot has moved to with `os.chdir`, which must not misdirect the other's path."""

    def __enter__(self) -> None:
        self._usual_path, sys.path = sys.path, self._path
        names = (*self._hidden, *self._own)
        self._set_aside = {name: sys.modules.pop(name) for name in names if name in sys.modules}
        sys.modules.update(self._own)
        self._loaded = len(sys.modules)
        self._usual_directory = Path.cwd()
        if self._directory:
            os.chdir(self._directory)

    def __exit__(self, *_error: object) -> None:
        if len(sys.modules) != self._loaded:
            self._note_new_modules()
        for name in self._own:
            sys.modules.pop(name, None)
        sys.modules.update(self._set_aside)
        self._path, sys.path = sys.path, self._usual_path
        if (directory := Path.cwd()) != self._usual_directory:
            self._directory = directory
            os.chdir(self._usual_directory)

    def load(self, file: Path) -> ModuleType:
        """Imports that very file, whatever else has its name. Call it inside `with`."""
        if file in self._files:
            return self._files[file]
        name = file.stem
        if getattr(sys.modules.get(name), "__file__", None) == str(file):
            return sys.modules[name]
        if name in sys.modules or name in sys.stdlib_module_names or "." in name:
            name = f"bot_{len(self._files)}_{name.replace('.', '_')}"
        spec = importlib.util.spec_from_file_location(name, file)
        assert spec and spec.loader
        module = sys.modules[name] = importlib.util.module_from_spec(spec)
        try:
            spec.loader.exec_module(module)
        except BaseException:
            del sys.modules[name]
            raise
        self._files[file] = module
        return module

    def _note_new_modules(self) -> None:
        """Claims the modules that came from the bot's folders. Installed packages stay shared."""
        # Many packages cannot be imported twice.
        installed = {Path(each).resolve() for each in self._usual_path} - {self._folder}
        added = {Path(each).resolve() for each in sys.path} - installed
        modules = dict(sys.modules)
        tops = {
            name
            for name in modules.keys() - self._shared
            if "." not in name and not added.isdisjoint(_found_in(modules[name]))
        }
        self._own = {name: module for name, module in modules.items() if _top(name) in tops}


def _top(name: str) -> str:
    return name.partition(".")[0]


def _found_in(module: ModuleType) -> list[Path]:
    """The folders on the import path that a top-level module or package came from."""
    spec = getattr(module, "__spec__", None)
    if spec is None:
        return []
    places = spec.submodule_search_locations or ([spec.origin] if spec.has_location else [])
    return [Path(place).parent.resolve() for place in places]
