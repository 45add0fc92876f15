import threading
from itertools import islice

import pytest
from msgspec.structs import replace

import game
from game.bots import new_bot
from game.engine.dice import derive_seed
from tests.tools.match_help import RANDOM, go_wrong_in, own, wait_until, workers_of
from tools.matches.batch import Batch, Failure, Result, match_seed, play_batch, play_match
from tools.matches.pool import LocalPool

FORTRESS = game.load_level("fortress")


def with_bot(kind, matches, **more):
    return Batch(FORTRESS, {"player": own(kind)}, matches, 5, **more)


def test_any_number_of_jobs_gives_the_results_of_one_process():
    batches = [
        Batch(FORTRESS, RANDOM, 150, 3),
        Batch(game.load_level("duel"), {"player": "greedy", "enemy": "random"}, 6, 3),
    ]
    careless = []
    for jobs in (1, 3):
        with LocalPool(jobs) as pool:
            for batch in batches:
                assert list(pool.play(batch)) == list(play_batch(batch))
            careless.append(list(pool.play(with_bot("Careless", 12))))
    assert careless[0] == careless[1]
    assert len({played.rounds for played in careless[0]}) > 1
    assert workers_of() == []


def test_a_match_is_the_battle_that_its_seed_starts():
    for result in play_batch(Batch(FORTRESS, RANDOM, 5, 9)):
        battle = game.start_battle(FORTRESS, result.seed)
        bot = new_bot("random", "avandner", derive_seed(result.seed, "player"))
        while battle.outcome is None:
            battle.apply(bot.choose(battle))
        assert (battle.outcome, battle.round) == (result.outcome, result.rounds)
        assert play_match(FORTRESS, RANDOM, result.seed) == result


def test_neighbouring_batches_share_no_matches():
    assert len({match_seed(seed, index) for seed in (1, 2, 3) for index in range(500)}) == 1500


def test_each_fault_costs_its_own_match_and_no_other(monkeypatch):
    seeds = [match_seed(5, index) for index in range(12)]
    go_wrong_in(monkeypatch, seeds[9])
    causes = {
        "Raises": "Raises raised KeyError: 'legs' (match_bots.py, line 24)",
        "Exits": "Exits raised SystemExit: 0",
        "Stale": "which is illegal",
        "Wordy": "which is illegal",
        "Hangs": "Hangs hung: no decision in 0.5 s (match_bots.py, line 4",
        "HangsInC": "hung: no decision in 0.5 s",
        "Dies": "its worker died (exit status 7)",
    }
    sound = []
    with LocalPool(1) as pool:
        for kind, cause in causes.items():
            played = list(pool.play(with_bot(kind, 12, timeout=0.5)))
            assert [each.seed for each in played] == seeds
            failure = played.pop(9)
            assert isinstance(failure, Failure)
            assert cause in failure.cause
            assert all(isinstance(each, Result) for each in played)
            sound.append(played)
    assert all(each == sound[0] for each in sound)
    assert workers_of() == []


def test_the_time_limit_is_for_a_decision_and_not_for_a_match(tmp_path):
    (tmp_path / "slow.py").write_text(
        "import time, game\n"
        "class Slow(game.Bot):\n"
        "    naps = 8\n"
        "    def decide(self, view):\n"
        "        self.naps -= 1\n"
        "        time.sleep(0.15 * (self.naps >= 0))\n"
        "        return view.legal_actions()[0]\n"
    )
    with LocalPool(1) as pool:
        batch = Batch(FORTRESS, {"player": f"{tmp_path}/slow.py:Slow"}, 1, 1, timeout=0.5)
        assert isinstance(*pool.play(batch), Result)


def test_cancelling_ends_a_hung_batch_and_keeps_what_had_ended(monkeypatch):
    go_wrong_in(monkeypatch, match_seed(5, 2))
    played = []
    with LocalPool(1) as pool:
        batch = with_bot("Hangs", 10**9, timeout=3600)
        reader = threading.Thread(target=lambda: played.extend(pool.play(batch)))
        reader.start()
        wait_until(lambda: len(played) == 2)
        pool.cancel()
        reader.join(30)
        assert not reader.is_alive()
    assert [type(each) for each in played] == [Result, Result]
    assert workers_of() == []


def test_a_level_that_is_in_no_file_streams_from_an_endless_batch():
    weak = replace(FORTRESS, enemy=replace(FORTRESS.enemy, sphere=1, triggers=()))
    with LocalPool(1) as pool:
        first = list(islice(pool.play(Batch(weak, {"player": "greedy"}, 10**9, 1)), 5))
        assert [each.outcome for each in first] == ["player"] * 5

        # A worker lost between two matches is no match's fault.
        list(pool.play(Batch(weak, RANDOM, 1, 1)))
        (idle,) = workers_of()
        idle.kill()
        wait_until(lambda: not workers_of() and pool._workers._idle[0].process.poll())
        assert isinstance(*pool.play(Batch(weak, RANDOM, 1, 1)), Result)


def test_playing_in_this_process_raises_at_a_failure():
    with pytest.raises(game.BoostlineError, match="seed 5 failed"):
        list(play_batch(with_bot("Broken", 1)))
