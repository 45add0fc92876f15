"""A new format, message or notation needs a fuzz target, and a format a file past a limit."""

import re
from functools import cache
from pathlib import Path
from typing import get_args, get_type_hints

from game.online import protocol
from tests.fuzz.mutations import opened, places_in
from tests.fuzz.targets import TARGETS
from tools.benchmarks.limits import EXCESSES

ROOT = Path(__file__).parents[2]


@cache
def found_in(pattern, *folders):
    files = (file for folder in folders for file in (ROOT / folder).rglob("*.py"))
    return {each for file in files for each in re.findall(pattern, file.read_text("utf-8"))}


def formats():
    """The present version of each, by name."""
    found = found_in(r'Format\(\s*"(boostline-[\w-]+)",\s*(\d+)', "game", "tools")
    assert ("boostline-level", "2") in found
    return {(name, int(version)) for name, version in found}


def samples(*names):
    targets = (TARGETS[name] for name in names or TARGETS if TARGETS[name].suffix == ".msgpack")
    return [each for target in targets for each in target.samples() + target.refused()]


def tags(field, *names):
    places = (place for each in samples(*names) for place in places_in(opened(each)))
    return {holder[key] for _path, holder, key in places if key == field}


def test_every_stored_format_is_fuzzed_in_its_present_version():
    heads = (opened(each)[0] for each in samples())
    fuzzed = {(it.get("format"), it.get("version")) for it in heads if isinstance(it, dict)}
    assert formats() - fuzzed == set()


def test_every_stored_format_has_a_file_past_its_limits():
    tried = {f"boostline-{Path(each.file).stem}" for each in EXCESSES.values()}
    # That one is never refused: a bad one is passed over.
    assert {name for name, _version in formats()} - tried == {"boostline-written"}


def test_every_request_and_message_is_fuzzed():
    asked = (*get_args(protocol.Asked), *get_args(get_type_hints(protocol.Play)["move"]))
    fuzzed = tags("command", "request", "career-request", "owner-request")
    assert {each.__struct_config__.tag for each in asked} == fuzzed
    sent = {each.__struct_config__.tag for each in get_args(protocol.Sent)}
    assert sent == tags("message", "frame", "career-frame", "owner-frame")


def test_every_notation_is_fuzzed():
    # Each typed file goes through the first, and the second only puts two sweeps together.
    parsers = found_in(r"def (parse_\w+)", "game", "tools") - {"parse_toml", "parse_sweeps"}
    assert "parse_area" in parsers
    assert parsers - found_in(r"(parse_\w+)\(", "tests/fuzz") == set()
