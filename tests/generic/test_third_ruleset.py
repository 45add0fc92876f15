"""A game that is added to `RULESETS`, and nowhere else, is loaded, saved and replayed."""

from collections import Counter
from typing import Annotated

import pytest
from msgspec import Struct
from msgspec.structs import replace

import game
from game.content.catalogues import load_catalogue
from game.engine.battle import Battle, State
from game.engine.events import Action, BattleEnded, Event
from game.engine.ruleset import Ruleset
from game.engine.schema import Level, between, out_of_bounds
from game.engine.statistics import Tally
from game.rulesets import RULESETS
from game.table import folders
from game.table.replay_check import ReplayCheck
from game.table.replays import REPLAY
from game.table.transcript import transcript
from tests.generic import checks


class RaceLevel(Level, frozen=True, kw_only=True):
    length: Annotated[int, between(1, 99)]


class Step(Struct, frozen=True):
    kind: str


class RaceState(State, kw_only=True):
    covered: int = 0
    agenda: list[Step]

    def clone(self):
        return replace(self, agenda=self.agenda.copy())


class Run(Action, frozen=True):
    faces: int

    def __str__(self):
        return f"run 1D{self.faces}"


class Ran(Event, frozen=True):
    covered: int


class RaceBattle(Battle):
    """One runner rolls either of two dice until the distance is covered."""

    ruleset, seat, chooser = "race", "player", "runner"

    def units_of(self, side):
        return ("runner",)

    def describe(self, event):
        return str(event)

    @classmethod
    def new_state(cls, level):
        return RaceState(agenda=[Step("run")])

    @staticmethod
    def level_problems(level):
        return iter(())

    @staticmethod
    def state_problems(level, state):
        return out_of_bounds(("covered",), state.covered, 0, level.length)

    def _do(self, step, events):
        return Run(4), Run(6)

    def _take(self, action, events):
        state = self.state
        state.covered = min(state.covered + self.dice.roll(action.faces), self.level.length)
        events.append(Ran(state.covered))
        if state.covered == self.level.length:
            state.end("player", events)


RACE = Ruleset(
    title="Race",
    round_title="Lap {number}",
    battle=RaceBattle,
    level=RaceLevel,
    state=RaceState,
    events=(Ran, BattleEnded),
    sides=("player",),
    project=lambda state, event: replace(state, covered=getattr(event, "covered", state.covered)),
    level_warnings=lambda level: (),
    combatants=lambda level: (),
    tally=lambda level, events: Tally(frozenset(), Counter()),
)


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.setitem(RULESETS, "race", RACE)

    def load(length):
        path = tmp_path / "race.toml"
        path.write_text(f'ruleset = "race"\nname = "Sprint"\nlength = {length}\n')
        return game.load_level(path)

    return load


def test_its_typed_level_is_checked_with_no_catalogue(load):
    assert load(30) == RaceLevel(name="Sprint", length=30)
    with pytest.raises(game.LevelError, match="length: 100 is out of range"):
        load(100)
    assert load_catalogue(RACE).__struct_fields__ == ()


def test_it_passes_every_check_of_play_saves_and_replays(load, tmp_path):
    checks.check_all(load(30), 1, tmp_path)


def test_its_replay_is_listed_checked_and_put_into_words(load, tmp_path):
    path = tmp_path / "race.msgpack"
    game.save_replay(checks.random_match(load(30), 1), path)
    assert folders.summary(path, REPLAY).level.ruleset == "race"
    assert ReplayCheck(game.load_replay(path)).difference is None
    assert "- ran covered=30" in transcript(game.load_replay(path))
