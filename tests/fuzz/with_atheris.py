"""Fuzzes targets in turn, guided by coverage. What follows their names goes to libFuzzer.

uv run --with atheris python -m tests.fuzz.with_atheris save,replay -max_total_time=120

`all` names every target. The first input to raise at each place in the code is kept in the
system's temporary folder, and the run goes on.
"""

import multiprocessing
import os
import random
import sys
import tempfile
import traceback
from collections import deque
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["game", "tools"]):
    from tests.fuzz.targets import TARGETS, survives

from tests.fuzz.mutations import mutant

_FORK = multiprocessing.get_context("fork")


def _fuzz(name, options, folder, counts):
    """libFuzzer ends the process, so the inputs loaded, refused and at fault go in `counts`."""
    target, places, kept = TARGETS[name], set(), f"{tempfile.gettempdir()}/fuzz-{name}-"

    def mutate(content, most, seed):
        """Changes to bytes mostly break the envelope, so more are made to fields."""
        draw = random.Random(seed)
        # Each way of being refused is new coverage, so the corpus soon holds little that loads.
        content = draw.choice([content, draw.choice(samples), draw.choice(loaded)])
        if draw.random() < 0.7:
            # What the fuzzer has kept may have no fields left to change.
            with suppress(Exception):
                return mutant(target, content, draw)[:most]
        return atheris.Mutate(content[:most], most)

    def attempt(content):
        try:
            sound = survives(target, content, folder)
        except Exception as error:
            counts[2] += 1
            last = traceback.extract_tb(error.__traceback__)[-1]
            if (place := (type(error), last.filename, last.lineno)) not in places:
                places.add(place)
                Path(path := f"{kept}{len(places)}{target.suffix}").write_bytes(content)
                print(f"FAULT, kept in {path}", traceback.format_exc(), sep="\n", flush=True)
        else:
            counts[0 if sound else 1] += 1
            loaded.extend([content] * sound)

    os.environ["BOOSTLINE_HOME"] = folder
    (corpus := Path(folder) / "corpus").mkdir()
    loaded = deque(samples := target.samples() + target.refused(), maxlen=100)
    for number, sample in enumerate(samples):
        (corpus / str(number)).write_bytes(sample)
    limits = ["-timeout=60", "-rss_limit_mb=1000", f"-artifact_prefix={kept}"]
    limits.append(f"-max_len={4096 + 2 * max(map(len, samples))}")
    atheris.Setup([sys.argv[0], str(corpus), *limits, *options], attempt, custom_mutator=mutate)
    atheris.Fuzz()


def main(names, *options):
    failed = False
    for name in TARGETS if names == "all" else names.split(","):
        counts = _FORK.RawArray("q", 3)
        with tempfile.TemporaryDirectory() as folder:
            process = _FORK.Process(target=_fuzz, args=(name, options, folder, counts))
            process.start()
            process.join()
        stopped = f", and it stopped with status {process.exitcode}" if process.exitcode else ""
        print("{}: {} loaded, {} refused, {} faults{}".format(name, *counts, stopped), flush=True)
        failed |= bool(stopped or counts[2])
    sys.exit(failed)


if __name__ == "__main__":
    main(*sys.argv[1:])
