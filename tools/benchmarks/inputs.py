"""`python -m tools.benchmarks.inputs [LEVEL]...` counts what a person must press in a battle.

The player's side is played on the real screen, choosing as the normal bot does. An input is one
click or key press; pointing is free. A prompt is a question that a standing order could answer, or
a request to confirm. Figures are for each round, over whole battles.
"""

import os
from collections import Counter
from collections.abc import Callable
from typing import Annotated, Any

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

import typer

from game.bots import new_bot
from game.bots.bot import Bot
from game.client.app import App
from game.client.avandner.scene import AvandnerScene
from game.client.battle.scene import BOARD, BattleScene
from game.client.cast.cursor import Cursor, on_unit
from game.client.cast.decision import answer_key
from game.client.cast.options import Declaration, mode_of
from game.client.cast.scene import CastScene
from game.client.offscreen import at_first_stop, offscreen_app
from game.client.ui.dialog import Confirm
from game.content.levels import load_level
from game.engine.schema import Level
from game.rulesets.avandner import actions as avandner
from game.rulesets.cast import actions as cast
from game.rulesets.cast import forecast
from game.rulesets.cast.lane import Place
from game.table.sortie import Sortie
from tools.staging import run_to_stop


class Player:
    """Works a battle's controls, and counts."""

    def __init__(self, scene: BattleScene, bot: Bot) -> None:
        self.scene, self.bot, self.inputs = scene, bot, 0
        self.prompts: Counter[str] = Counter()

    def press(self, key: str) -> None:
        """Presses a control, as one click on it does."""
        scene = self.scene.app.scene
        if not scene.control(key):
            raise LookupError(f"the screen has no control {key!r}")
        # A person's pause, so that the press is not taken for a repeat.
        scene.update(1)
        self.inputs, scene.focus = self.inputs + 1, key
        scene.command("confirm")
        if isinstance(self.scene.app.scene, Confirm):
            self.prompts["confirm"] += 1
            self.press("go")

    def click(self, cursor: object) -> None:
        self.scene.decision.move_cursor(cursor)
        self.press(BOARD)


def _cast_choice(player: Player, scene: CastScene) -> None:
    action = player.bot.choose(scene.battle)
    if isinstance(action, cast.Select):
        player.press(f"unit-{action.who}")
    elif isinstance(action, cast.Move):
        _cast_move(player, scene, action)
    elif isinstance(action, Declaration):
        _cast_attack(player, scene, action)
    elif isinstance(action, cast.Purge):
        player.press("purge")
        player.press(f"purge-{action.slot}")
    else:
        keys: dict[type, str] = {cast.Hover: "hover", cast.Guard: "guard", cast.EndAction: "end"}
        player.press(keys.get(type(action)) or answer_key(action))


def _cast_move(player: Player, scene: CastScene, first: cast.Move) -> None:
    """Clicks where the bot's moves end. If they come back to the start, where the first ends."""
    decision, who, stages = scene.decision, first.who, [scene.battle.preview([first])]
    while isinstance(more := player.bot.choose(stages[-1]), cast.Move | cast.Hover):
        stages.append(stages[-1].preview([more]))
    for there in reversed(stages):
        end = forecast.resting_place(there, who)
        if route := decision.options.routes(decision.boosting).get(end):
            other = decision.options.routes(not decision.boosting)[end]
            if route.boosted != there.state.units[who].boosted == other.boosted:
                player.press("boost")
            player.click(Cursor(end))
            return
    player.press("end")


def _cast_attack(player: Player, scene: CastScene, action: Declaration) -> None:
    decision = scene.decision

    def fired() -> bool:
        """Fires if one input can make this attack now."""
        decision.move_cursor(None)
        if decision.aim() == action:
            player.press("fire")
            return True
        if isinstance(action, cast.Zone):
            cells = range(action.first, action.last + 1) if decision.aiming_zone() else ()
            cursors = [Cursor(Place(cell, scene.battle.level.ceiling)) for cell in cells]
        else:
            foes = scene.battle.state.active(scene.battle.setup.foes[action.who])
            cursors = [on_unit(scene.shown, foe) for foe in foes]
        for cursor in cursors:
            decision.move_cursor(cursor)
            if decision.aim() == action:
                player.click(cursor)
                return True
        decision.move_cursor(None)
        return False

    if fired():
        return
    if decision.slot != action.slot and getattr(decision.aim(), "slot", None) != action.slot:
        player.press(f"weapon-{action.slot}")
    for _try in range(len(decision.options.modes(action.slot)) + 2):
        if fired():
            return
        picked = decision.mode() != mode_of(action) or decision.slot == action.slot
        player.press("mode" if picked else f"weapon-{action.slot}")
    raise LookupError(f"the screen does not give {action}")


def _avandner_choice(player: Player, scene: AvandnerScene) -> None:
    action, decision = player.bot.choose(scene.battle), scene.decision
    if isinstance(action, avandner.ToCell):
        player.click(scene.shown.dial.cursor_on(action.cell, scene.shown.bearings[action.who]))
    elif isinstance(action, avandner.Attack):
        for weapon in action.weapons:
            if decision.attack() != action:
                player.press(f"weapon-{weapon}")
        player.press("fire")
    elif isinstance(action, avandner.Microsphere) and action.spend:
        player.press("spend")
    else:
        if isinstance(action, avandner.Order):
            # Those who are already in order at the back need no press.
            kept = next(
                n
                for n in range(len(action.order))
                if action.order[n:] == tuple(w for w in decision.order if w in action.order[n:])
            )
            for who in reversed(action.order[:kept]):
                player.press(f"first-{who}")
        player.press("end")


CHOICES: dict[type[BattleScene], Callable[[Player, Any], None]] = {
    CastScene: _cast_choice,
    AvandnerScene: _avandner_choice,
}
"""For each screen, what gives the bot's next choice by the fewest inputs."""


def play(app: App, level: Level, seed: int) -> Player:
    """Plays a whole battle against the normal bot."""
    scene = at_first_stop(app, Sortie(level, seed=seed))
    player = Player(scene, new_bot("greedy", scene.battle.ruleset, seed))
    while scene.battle.outcome is None:
        if prompt := scene.prompt():
            player.prompts[prompt.name] += 1
        before = scene.latest
        CHOICES[type(scene)](player, scene)
        if scene.latest is before:
            raise LookupError(f"the inputs made no choice at {scene.battle.step}")
        run_to_stop(scene)
    while scene in app.scenes:
        app.close(app.scene)
    return player


def main(
    levels: Annotated[list[str] | None, typer.Argument()] = None,
    seeds: Annotated[int, typer.Option(min=1)] = 10,
    ask: Annotated[bool, typer.Option("--ask", help="Set every standing order to ask.")] = False,
) -> None:
    app = offscreen_app((1024, 640))
    if not ask:
        app.settings.orders = {}
    print(f"{'level':10} {'rounds':>6} {'wins':>4} {'inputs':>7} {'prompts':>7}")
    for name in levels or ("squad", "fortress"):
        level = load_level(name)
        players = [play(app, level, seed) for seed in range(1, seeds + 1)]
        rounds = sum(each.scene.battle.round for each in players)
        wins = sum(each.scene.battle.outcome == "player" for each in players)
        inputs = sum(each.inputs for each in players) / rounds
        prompts = sum((each.prompts for each in players), Counter[str]())
        kinds = ", ".join(f"{kind} {n / rounds:.2f}" for kind, n in prompts.most_common())
        counts = f"{rounds:>6} {wins:>4} {inputs:>7.2f} {prompts.total() / rounds:>7.2f}"
        print(f"{name:10} {counts}  {kinds}")


if __name__ == "__main__":
    typer.run(main)
