import pytest

from tests.client.conftest import window  # noqa: F401
from tools.editor.documents import from_template, open_draft
from tools.editor.home import open_editor
from tools.editor.meter import Meter


@pytest.fixture
def still_meter(monkeypatch):
    """For the tests that are not about it, the meter starts no workers."""
    monkeypatch.setattr(Meter, "run_once", lambda meter, digest, job: None)


@pytest.fixture
def editing(window, still_meter):  # noqa: F811
    """Opens the editor on a ruleset's template, a shipped level or a file."""

    def open_on(source):
        hands = window()
        template = source in ("cast", "avandner")
        open_editor(hands.app, from_template(source) if template else open_draft(source))
        return hands

    return open_on


@pytest.fixture
def opened(editing, tmp_path):
    def open_text(text):
        (tmp_path / "level.toml").write_text(text, encoding="utf-8")
        hands = editing(tmp_path / "level.toml")
        return hands, hands.scene.draft

    return open_text
