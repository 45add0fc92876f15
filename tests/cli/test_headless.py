import json
import os
import subprocess
import sys
from pathlib import Path

SCRIPT = Path(__file__).parent.parent / "avandner" / "scripts" / "example-01-hits.toml"
PROGRAM = """
import json, sys
from game.cli import main
for arguments in json.loads(sys.argv[1]):
    try:
        main(arguments)
    except SystemExit as stopped:
        assert stopped.code == 0, arguments
"""


def test_headless_commands_need_no_display_and_never_import_pygame(tmp_path):
    # These come before the real ones on the path, in the workers too.
    for name in ("pygame", "pymunk", "matplotlib"):
        (tmp_path / f"{name}.py").write_text("import os; os._exit(99)")
    env = {key: value for key, value in os.environ.items() if "DISPLAY" not in key}
    commands = [
        ["level", "list"],
        ["level", "export", "fortress", str(tmp_path / "out.toml")],
        ["roll", "8AV7*5"],
        ["script", str(SCRIPT)],
        ["match", "fortress", "-n", "20", "--json"],
    ]
    ran = subprocess.run(
        [sys.executable, "-c", PROGRAM, json.dumps(commands)],
        env=env | {"PYTHONPATH": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert ran.returncode == 0, ran.stderr
    report = json.loads(ran.stdout.splitlines()[-1])
    assert (report["level"], report["ruleset"], report["matches"]) == ("fortress", "avandner", 20)
    assert report["player_wins"] + report["enemy_wins"] + report["draws"] == 20
