"""On a real Dask scheduler and workers, each a process of its own on loopback."""

import json
import socket
import subprocess
import sys
from types import SimpleNamespace

import distributed
import pytest

import game
from tests.tools.match_help import (
    QUICK,
    RANDOM,
    go_wrong_in,
    is_running,
    own,
    rivals,
    wait_until,
    workers_of,
)
from tools.matches import cluster
from tools.matches.batch import Batch, match_seed, play_batch
from tools.matches.cluster import ClusterPool

FORTRESS = game.load_level("fortress")
FAULTY_SEED = match_seed(77, 1)


@pytest.fixture
def dask(tmp_path, monkeypatch):
    go_wrong_in(monkeypatch, FAULTY_SEED)
    started, file = [], tmp_path / "scheduler.json"

    def start(role, *options):
        program = [sys.executable, "-m", f"distributed.cli.dask_{role}", "--host", "127.0.0.1"]
        program += ["--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        program += ["--scheduler-file", str(file), *options]
        started.append(subprocess.Popen(program, cwd=tmp_path, stderr=subprocess.DEVNULL))
        return started[-1]

    try:
        scheduler = start("scheduler", "--port", "0")
        options = "--nthreads", "1", "--no-nanny", "--local-directory", str(tmp_path)
        workers = [start("worker", *options) for _ in range(2)]
        wait_until(lambda: file.exists() and file.read_text().rstrip().endswith("}"))
        address = json.loads(file.read_text())["address"]
        yield SimpleNamespace(address=address, scheduler=scheduler, workers=workers)
    finally:
        for process in started:
            process.kill()
            process.wait()


async def fetch_and_lose(client, futures, fetch=distributed.Client._gather, **options):
    """As if the news of a worker's death came just after its result."""
    result = await fetch(client, futures, **options)
    for future in distributed.futures_of(futures):
        client._handle_lost_data(future.key)
    return result


def test_a_cluster_through_its_life(dask, boostline, monkeypatch, tmp_path):
    """One test, since starting a cluster takes seconds."""
    batch = Batch(FORTRESS, RANDOM, 400, 2)
    # Results then take longer to fetch than one wait, as on a slow network.
    monkeypatch.setattr("tools.matches.pool._POLL_SECONDS", 0.002)
    with ClusterPool(dask.address) as pool:
        pool._client.wait_for_workers(2, timeout=60)
        played, stream = [], pool.play(batch)
        # One worker is stopped while it has matches in hand.
        while not (len(played) > 20 and (orphans := workers_of(dask.workers[0].pid))):
            played.append(next(stream))
        dask.workers[0].kill()
        played += stream
        assert played == list(play_batch(batch))
        assert len(pool._client.nthreads()) == 1
        some = [(batch, [played[5].seed]), (batch, [played[2].seed, played[3].seed])]
        assert list(pool.play_each(some)) == [(0, played[5]), (1, played[2]), (1, played[3])]
    wait_until(lambda: not any(map(is_running, orphans)))
    assert workers_of() == []

    with monkeypatch.context() as patch, ClusterPool(dask.address) as pool:
        patch.setattr(distributed.Client, "_gather", fetch_and_lose)
        assert list(pool.play(batch._replace(matches=3))) == played[:3]

    options = "fortress", "-n", 3, "--seed", 77, "--json", "--player", own("Dies")
    ran = boostline("match", *options, "--cluster", dask.address)
    assert ran == boostline("match", *options, "--jobs", 1)
    assert ran.status == 2
    assert f"seed {FAULTY_SEED} failed: its worker died" in ran.err

    with ClusterPool(dask.address) as pool:
        (played,) = pool.play(Batch(game.load_level("duel"), rivals(tmp_path), 1, 1))
        assert played[1] == "draw"
        hangs = Batch(FORTRESS, {"player": own("Hangs")}, 10**6, 77, timeout=3600)
        stream = pool.play(hangs)
        next(stream)
        pool.cancel()
        assert FAULTY_SEED not in [each.seed for each in stream]
    assert workers_of() == []

    dask.workers[1].kill()
    monkeypatch.setattr(cluster, "EMPTY_SECONDS", 0.2)
    monkeypatch.setattr(cluster, "_COUNT_SECONDS", 0.1)
    ran = boostline("match", "fortress", "--cluster", dask.address)
    assert "it has had no workers" in ran.refusal()

    monkeypatch.setattr(cluster, "EMPTY_SECONDS", 60)
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 1)
    with ClusterPool(dask.address) as pool:
        dask.scheduler.kill()
        with pytest.raises(game.BoostlineError, match="scheduler"):
            list(pool.play(batch))


def test_an_address_with_no_scheduler_is_refused(boostline, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        for scheme in ("tcp", "http"):
            address = f"{scheme}://127.0.0.1:{silent.getsockname()[1]}"
            message = boostline("match", "duel", *QUICK, "--cluster", address).refusal()
            assert f"no Dask scheduler can be reached at '{address}'" in message


def test_without_dask_the_extra_is_named(boostline, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "pip install '.[cluster]'" in boostline("match", "duel", "--cluster", "x").refusal()
