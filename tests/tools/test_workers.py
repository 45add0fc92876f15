import os
import time

import pytest
from msgspec.structs import replace

import game
from game.workers import Job, Worker, WorkerLost
from tests.tools.match_help import wait_until, workers_of

DUEL = game.load_level("duel")


class CountsRequests(Job):
    def answer(self, level, request):
        level.memo["requests"] = level.memo.get("requests", 0) + 1
        yield level.memo["requests"]


class NeverReads(Job):
    def prepare(self):
        time.sleep(3600)

    def answer(self, level, request):
        yield None


class AnswersAndDies(Job):
    def answer(self, level, request):
        yield from request
        os._exit(3)


@pytest.fixture
def start():
    started = []
    yield lambda job: started.append(Worker(job)) or started[-1]
    for worker in started:
        worker.close()
    assert workers_of() == []


def test_a_worker_keeps_a_levels_caches_while_it_is_sent_an_equal_one(start):
    worker = start(CountsRequests())
    for level in (DUEL, replace(DUEL), DUEL, replace(DUEL, ceiling=DUEL.ceiling + 1)):
        worker.send(level, None)
    assert [worker.receive(60) for _request in range(4)] == [1, 2, 3, 1]


def test_neither_sending_nor_closing_waits_for_a_worker_that_does_not_read(start):
    worker = start(NeverReads())
    worker.send(DUEL, bytes(5_000_000))
    assert list(worker.poll()) == []


def test_the_answers_of_a_worker_come_before_its_death(start):
    worker, answers = start(AnswersAndDies()), []
    worker.send(DUEL, [False, None, 7])
    with pytest.raises(WorkerLost):
        wait_until(lambda: answers.extend(worker.poll()))
    assert answers == [False, None, 7]
    with pytest.raises(WorkerLost, match="exit status 3"):
        worker.receive(60)
