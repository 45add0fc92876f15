"""The manual's examples run as printed, and its reference tables keep up with the code."""

import re
import shlex
from pathlib import Path

import pytest
from msgspec import inspect

import game
from game.content.catalogues import load_catalogue
from game.rulesets import cast
from game.rulesets.avandner import RULESET

DOCS = Path(__file__).parent.parent.parent / "docs"
PAGES = (
    "avandner",
    "levels",
    "avandner-levels",
    "cast-levels",
    "scripts",
    "files",
    "api",
    "campaigns",
    "packs",
    "stories",
)


def page(name):
    return (DOCS / f"{name}.md").read_text(encoding="utf-8")


def row(*cells):
    return "| " + " | ".join(map(str, cells)) + " |"


@pytest.mark.parametrize("name", PAGES)
def test_the_examples(name, boostline, tmp_path, monkeypatch):
    """A TOML block is the file that its first line names. In output, `...` is whatever follows."""
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"^```(\w+)\n(.*?)^```", page(name), re.DOTALL | re.MULTILINE)
    assert blocks
    for language, text in blocks:
        if language == "toml":
            Path(text.splitlines()[0].removeprefix("# ")).write_text(text, encoding="utf-8")
        elif language == "python":
            exec(text, {})
        else:
            for session in text.split("$ boostline ")[1:]:
                command, shown = session.split("\n", 1)
                ran = boostline(*shlex.split(command))
                start, more, _rest = shown.partition("...\n")
                assert (ran.out + ran.err)[: len(start) if more else None] == start
                assert ran.status == (2 if "boostline: " in shown else int("MISSED" in shown))


def test_the_public_names_are_those_of_the_api_page():
    assert set(re.findall(r"`game\.(\w+)", page("api"))) == set(game.__all__)


def words_of(kind):
    """Every field name, tag and allowed name in a schema."""
    if isinstance(kind, inspect.StructType):
        yield from [kind.tag] if kind.tag else []
        for field in kind.fields:
            yield field.encode_name
            yield from words_of(field.type)
    elif isinstance(kind, inspect.LiteralType):
        yield from (value for value in kind.values if isinstance(value, str))
    elif isinstance(kind, inspect.UnionType):
        for each in kind.types:
            yield from words_of(each)
    elif inner := getattr(kind, "type", None) or getattr(kind, "item_type", None):
        yield from words_of(inner)


@pytest.mark.parametrize(("ruleset", "name"), [(RULESET, "avandner"), (cast.RULESET, "cast")])
def test_every_field_of_a_level_is_in_the_reference(ruleset, name):
    words = set(words_of(inspect.type_info(ruleset.level))) - {"en", "ja"}
    text = page(f"{name}-levels") + page("levels") + page("stories") + page(name)
    assert len(words) > 50
    assert {word for word in words if f"`{word}`" not in text} == set()


def test_the_catalogue_and_the_events_are_listed_as_they_are():
    catalogue, text = load_catalogue(RULESET), page("avandner-levels")
    for it in catalogue.frames:
        assert (
            row(f"`{it.id}`", it.weight, it.sphere, it.energy, it.output, it.speed, it.thrust)
            in text
        )
    for it in catalogue.weapons:
        assert row(f"`{it.id}`", it.shots, it.target, it.multiplier, it.energy, it.range) in text
    for it in catalogue.abilities:
        assert row(f"`{it.id}`", it.when) in text
    for kind in RULESET.events:
        fields = ", ".join(f"`{name}`" for name in kind.__struct_fields__)
        assert row(f"`{kind.__struct_config__.tag}`", fields) in page("scripts")
