"""What a GM can do to a battle, as data that a screen offers without knowing the game."""

from collections.abc import Mapping, Sequence
from itertools import count
from typing import NamedTuple

from game.content.catalogues import load_catalogue
from game.engine.battle import AnyBattle
from game.engine.corrections import GmAdded, Setting, Value
from game.engine.errors import IllegalAction
from game.engine.events import Side
from game.engine.language import _
from game.engine.schema import Level, Named
from game.rulesets import ruleset_of
from game.table.connection import AddUnit
from game.table.entries import corrector_of, packed_unit, require_allowed


class Sheet(NamedTuple):
    """What can be done to one unit, or to a boss."""

    name: str
    settings: Sequence[tuple[Setting, Value]]
    """Each with its present value."""
    removable: bool


class Hand(NamedTuple):
    units: Mapping[str, Sheet]
    triggers: Mapping[str, str]
    """The name of each, by its id."""
    stock: Sequence[Named]
    """What `AddUnit` can add, to one of `sides` and at a value of `place`."""
    sides: tuple[Side, ...]
    place: Setting


def hand_for(view: AnyBattle) -> Hand:
    level, state, corrector = view.level, view.state, corrector_of(view.level)
    removable = corrector.removable(level, state)

    def sheet(unit: str, name: str) -> Sheet:
        settings = corrector.settings(level, unit)
        values = [(each, corrector.value(level, state, unit, each.key)) for each in settings]
        return Sheet(name, values, unit in removable)

    units = {unit: sheet(unit, name) for unit, name in corrector.names(level).items()}
    triggers, place = corrector.triggers(level), corrector.place(level)
    return Hand(units, triggers, _stock(level), corrector.sides, place)


def _stock(level: Level) -> Sequence[Named]:
    return corrector_of(level).stock(load_catalogue(ruleset_of(level)))


def addition(level: Level, command: AddUnit) -> GmAdded:
    corrector = corrector_of(level)
    entry = next((each for each in _stock(level) if each.id == command.entry), None)
    if entry is None or command.side not in corrector.sides:
        raise IllegalAction(_("The catalogue has no such unit for that side"))
    require_allowed(corrector.place(level), command.place)
    # An id made from the entry's would tell, by its number, of hidden units of the same kind.
    taken = corrector.names(level)
    unit = next(name for number in count(1) if (name := f"added-{number}") not in taken)
    added = corrector.new_unit(entry, unit, command.side, command.place)
    return GmAdded(unit, command.place, packed_unit(added))
