"""Plays a little of everything, and prints the choices and whether each `sum` gave a float."""

import builtins
import json
import sys
from pathlib import Path

import game
from game.bots import new_bot
from game.bots.chances import Chances
from game.rulesets.avandner import places
from game.rulesets.avandner.statistics import tally
from game.rulesets.cast import forecast, goal_reports, mission
from game.rulesets.cast.actions import Attack, Zone
from game.rulesets.cast.places import Survey
from tests.cast import drill as lane
from tests.generic.checks import random_match
from tests.generic.story_levels import cast_story

ROOT = Path(__file__).parent.parent.parent


def play(level, bot, stops):
    battle = game.start_battle(level, 1)
    player = new_bot(bot, battle.ruleset, 1)
    for _stop in range(stops):
        if battle.outcome is None:
            battle.apply(action := player.choose(battle))
            yield str(action)


def play_everything():
    level = lane.drill(lane.cast("a", 5, right_back=lane.GRENADE), lane.cast("x", 10, lane.GRENADE))
    battle = lane.Drill(level, x={"movement": 4}).battle
    forecast.attack(battle, Attack("a", "right-hand", "x"))
    forecast.zone(battle, Zone("a", "right-back", 9, 11))
    forecast.danger(battle)
    Survey(battle, forecast.routes(battle)).work()
    places.survey(game.start_battle(game.load_level("fortress"), 1))
    chances = Chances(level, {0: battle.state})
    chances.played[0] = 1
    chances.estimates()
    fought = random_match(game.load_level("fortress"), 1)
    tally(fought.battle.level, fought.events())
    for seed in range(12):
        told = random_match(cast_story(seed), seed).battle
        goal_reports.goals(told.setup, told.state)
    bonus = {"id": "bonus", "when": [{"condition": "start"}]}
    units = lane.cast("a", 5), lane.cast("b", 5), lane.cast("x", 10)
    for goal in ({"kind": "escape", "first": 1}, {"kind": "protect", "unit": "a"}):
        out = lane.Drill(lane.drill(*units, goal=goal, bonuses=[bonus]))
        goal_reports.goals(out.battle.setup, out.state)
        mission.bonus_reward(out.battle.level, out.state)
    yield from play(level, "search", 2)
    yield from play(game.load_level("duel"), "greedy", 100)
    yield from play(game.load_level("first-sortie"), "search", 6)
    yield from play(game.load_level("fortress"), "greedy", 20)


def main():
    plain_sum, callers = sum, {}

    def watched(*arguments):
        total, caller = plain_sum(*arguments), sys._getframe(1)
        place = caller.f_code.co_filename, caller.f_lineno
        callers[place] = callers.get(place) or isinstance(total, float)
        return total

    builtins.sum = watched
    choices = list(play_everything())
    builtins.sum = plain_sum
    ours = {
        f"{Path(file).relative_to(ROOT).as_posix()}:{line}": floats
        for (file, line), floats in callers.items()
        if Path(file).is_relative_to(ROOT)
    }
    print(json.dumps({"has_floats": ours, "choices": choices}))


if __name__ == "__main__":
    main()
