"""Fuzzes one target, guided by coverage. What follows its name goes to libFuzzer.

uv run --with atheris python -m tests.fuzz.with_atheris save -max_total_time=120
"""

import os
import random
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["game", "tools"]):
    from tests.fuzz.targets import TARGETS, survives

from tests.fuzz.mutations import mutant


def main(name, *options):
    target = TARGETS[name]

    def mutate(content, most, seed):
        """Most changes to bytes only break the envelope, so half are made to fields."""
        if seed % 2:
            # What the fuzzer has kept may have no fields left to change.
            with suppress(Exception):
                return mutant(target, content, random.Random(seed))[:most]
        return atheris.Mutate(content, most)

    with tempfile.TemporaryDirectory() as folder:
        os.environ["BOOSTLINE_HOME"] = folder
        (corpus := Path(folder) / "corpus").mkdir()
        for number, sample in enumerate(target.samples()):
            (corpus / str(number)).write_bytes(sample)
        limits = ["-timeout=20", "-rss_limit_mb=1000", f"-artifact_prefix={tempfile.gettempdir()}/"]
        atheris.Setup(
            [sys.argv[0], str(corpus), *limits, *options],
            lambda content: survives(target, content, folder),
            custom_mutator=mutate,
        )
        atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
