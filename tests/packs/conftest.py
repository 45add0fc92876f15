import pytest

from tests.client.conftest import window  # noqa: F401
from tests.editor.conftest import editing, still_meter  # noqa: F401


@pytest.fixture
def desk(tmp_path, monkeypatch):
    """The home folder, where the file dialogs start."""
    (folder := tmp_path / "desk").mkdir()
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(folder))
    return folder
