import re
from pathlib import Path

from tools import editor
from tools.editor.registry import EDITORS


def test_outside_their_own_packages_only_the_registries_import_from_a_ruleset():
    folder = Path(editor.__file__).parent
    naming = rf"(?im)^\s*(from|import) .*\b({'|'.join(EDITORS)})"
    shared = [path for path in folder.rglob("*.py") if path.parent.name not in EDITORS]
    found = [path for path in shared if re.search(naming, path.read_text(encoding="utf-8"))]
    assert set(found) == {folder / "registry.py", folder / "campaign" / "registry.py"}
