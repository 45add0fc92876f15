import json
import shutil
import subprocess
from pathlib import Path

import game
from tests.tools.match_help import COMMAND


def test_a_ruleset_that_is_only_in_the_registry_plays_at_random(tmp_path):
    """It is added to a copy of the package, so that the workers have it too."""
    rulesets = shutil.copytree(Path(game.__file__).parent, tmp_path / "game") / "rulesets"
    shutil.copy(Path(__file__).with_name("third_ruleset.py"), rulesets / "nim.py")
    with (rulesets / "__init__.py").open("a", encoding="utf-8") as registry:
        registry.write("from game.rulesets import nim\nRULESETS['nim'] = nim.RULESET\n")
    (tmp_path / "assets" / "catalogues").mkdir(parents=True)
    (tmp_path / "assets" / "catalogues" / "nim.toml").write_text("parts = []")
    (tmp_path / "two.toml").write_text('ruleset = "nim"\nname = "Two stones"\nstones = 2')

    def match(*options):
        command = [*COMMAND, "two.toml", "-n", "40", "--jobs", "1", *options]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    ran = match("--player", "random", "--json")
    assert (ran.returncode, ran.stderr) == (0, "")
    found = json.loads(ran.stdout)
    # The player takes both stones at once, or leaves the last to the enemy.
    assert found["rounds"] == {"1": found["player_wins"], "2": found["enemy_wins"]}
    assert (found["ruleset"], found["matches"], found["enemy"]) == ("nim", 40, "random")
    assert "Rounds" in match("--player", "random").stdout

    ran = match("--player", "greedy")
    refusal = "boostline: --player: nim has no bot 'greedy'; use one of: random\n"
    assert (ran.returncode, ran.stderr) == (2, refusal)
