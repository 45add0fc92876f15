"""However the window ends, no worker outlives it and no work is lost."""

import os
import signal
import subprocess
import sys
from unittest.mock import patch

import psutil
import pytest

from game import load_level
from game.client import launch
from game.client.screens import begin_battle
from game.content.storage import user_folder
from game.engine.errors import Crashed
from game.rulesets.cast import strikes
from game.table import folders
from game.table.saves import read_save
from game.table.sortie import Sortie
from tests.client.career_tour import fight
from tests.files.test_version_1 import kept
from tests.generic.checks import snapshot
from tests.tools.match_help import is_running, wait_until
from tools.editor.documents import open_draft
from tools.editor.home import open_editor
from tools.editor.meter import Meter
from tools.editor.recovery import Recovery

BUSY = {
    "thinking": ["play", "squad", "--player", "search", "--enemy", "search"],
    "metering": ["edit", "squad"],
    "estimating": ["replay", str(kept("lane-replay"))],
}


@pytest.mark.sweep(short=3)
@pytest.mark.skipif(sys.platform == "win32", reason="it signals a process group")
@pytest.mark.parametrize("busy", BUSY)
@pytest.mark.parametrize(("how", "status"), [("SIGINT", 130), ("SIGTERM", 143), ("SIGKILL", -9)])
def test_a_window_that_is_stopped_leaves_no_worker(busy, how, status):
    """SIGINT goes to the whole group, as Ctrl+C does."""
    environment = os.environ | {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    command = [sys.executable, "-m", "game", *BUSY[busy]]
    options = {"env": environment, "stderr": subprocess.PIPE, "process_group": 0}
    # A shell's background job ignores SIGINT, and its children inherit that.
    options["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(command, **options) as run:
        try:
            window = psutil.Process(run.pid)
            wait_until(window.children)
            workers = window.children()
            (os.killpg if how == "SIGINT" else os.kill)(run.pid, getattr(signal, how))
            errors = run.communicate(timeout=60)[1]
        finally:
            run.kill()
    wait_until(lambda: not any(map(is_running, workers)))
    assert run.returncode == status
    assert how == "SIGKILL" or errors == b""


@pytest.mark.parametrize("fault", [ZeroDivisionError("in a rule"), KeyboardInterrupt()], ids=repr)
def test_a_fault_in_mid_rule_keeps_the_battle_at_its_last_stop(window, fault):
    hands, scenes = window(), []

    def play(app):
        scenes.append(begin_battle(app, Sortie(load_level("duel"), seed=1)))
        with patch.object(strikes, "strike", side_effect=fault):
            fight(hands)

    with pytest.raises((Crashed, KeyboardInterrupt)) as ended:
        launch._run(hands.app, play)
    if isinstance(fault, Exception):
        (log,) = user_folder("logs").glob("crash-*")
        assert str(log) in str(ended.value)
        assert "ZeroDivisionError: in a rule" in log.read_text(encoding="utf-8")
    assert len(list(folders.saves())) == 1 and scenes[0].role.game.table.record.choices
    hands = window()
    hands.click_on("continue")
    assert (
        hands.scene.role.game.table.record.choices[: len(scenes[0].role.game.table.record.choices)]
        == scenes[0].role.game.table.record.choices
    )
    from_file = read_save(folders.latest_save().path).battle.record.battle
    assert snapshot(from_file) == snapshot(scenes[0].role.game.table.battle)


def test_a_fault_keeps_the_draft_and_the_next_window_names_the_log(window):
    hands = window()

    def edit(app):
        open_editor(app, open_draft("fortress"))
        app.scene.put(("enemy", "sphere"), 77)
        app.scene.play()
        raise KeyError("in the editor's trial battle")

    with patch.object(Meter, "measure"):
        with pytest.raises(Crashed):
            launch._run(hands.app, edit)
        hands = window()
        with patch.object(hands.app, "run"):
            launch._run(hands.app, open_editor)
        (log,) = user_folder("logs").glob("crash-*")
        assert str(log) in hands.words()
        notice = " ".join(hands.words())
        assert "unsaved level" in notice and "Continue" not in notice
        hands.click_on("done")
        assert isinstance(hands.scene, Recovery)
        hands.click_on("recover-0")
        assert hands.scene.draft.level.enemy.sphere == 77
