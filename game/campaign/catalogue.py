"""CAST's shipped parts and machines."""

from game.content.catalogues import load_catalogue
from game.rulesets import cast
from game.rulesets.cast.level import Catalogue


def cast_catalogue() -> Catalogue:
    loaded = load_catalogue(cast.RULESET)
    assert isinstance(loaded, Catalogue)
    return loaded
