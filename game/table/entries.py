"""The entries of a battle's log, and how each one is made again."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

import msgpack
import msgspec

from game.content import size_limits
from game.content.fields import plain, require
from game.engine.battle import AnyBattle
from game.engine.corrections import (
    Correction,
    Corrector,
    DiceTyped,
    GmAdded,
    GmEnded,
    GmFired,
    GmRemoved,
    GmRewound,
    GmSet,
    Setting,
    TableEvent,
    Value,
)
from game.engine.dice import Dice, ScriptedDice, SeededDice
from game.engine.errors import IllegalAction, LevelError
from game.engine.events import Action, BattleEnded, Event
from game.engine.language import _
from game.engine.picture_names import names_in
from game.engine.schema import Level, Named
from game.rulesets import ruleset_of

GM_ACTION = "gm"
"""The action text of an entry that holds a correction."""

Move = Action | Correction | None
"""What an entry does. None is the opening."""


class Choice(NamedTuple):
    """One entry of the log: a side's choice, or a correction by the GM."""

    action: str
    events: tuple[Event, ...]
    faces: tuple[int, ...] = ()
    """Its dice, if they did not come from the battle's own generator."""
    secret: bool = False
    """Whether it corrects a hidden unit."""

    @property
    def public(self) -> "Choice | None":
        """The entry in every log but the GM's. Of a secret one, only what followed from it."""
        if not self.secret:
            return self
        followed = tuple(each for each in self.events if not isinstance(each, TableEvent))
        return Choice(self.action, followed) if followed else None

    @property
    def correction(self) -> Correction | None:
        return next((each for each in self.events[:2] if isinstance(each, Correction)), None)

    def describe(self, battle: AnyBattle, event: Event) -> str:
        """One of its events in words. The rules' reason for an ending is untrue of the GM's."""
        if isinstance(event, BattleEnded) and isinstance(self.correction, GmEnded):
            return _("The battle is over, by the GM's ruling")
        return battle.describe(event)

    @property
    def changes_units(self) -> bool:
        return isinstance(self.correction, GmAdded | GmRemoved)


def corrector_of(level: Level) -> Corrector:
    if (corrector := ruleset_of(level).corrector) is None:
        raise IllegalAction(_("That cannot be done now"))
    return corrector


def play(battle: AnyBattle, move: Move) -> tuple[AnyBattle, list[Event]]:
    """Returns the battle at its next stop, and what happened. Only an action changes `battle`."""
    if isinstance(move, Action):
        return battle, battle.apply(move)
    if move is None:
        opened = type(battle)(battle.level, battle.new_state(battle.level), battle.dice)
        return opened, list(opened.opening)
    return _corrected(battle, move)


def play_with_faces(
    battle: AnyBattle, move: Move, faces: tuple[int, ...]
) -> tuple[AnyBattle, list[Event]]:
    """Like `play`. If `faces` are given, the battle's own generator is not advanced."""
    if not faces:
        return play(battle, move)
    own: Dice = battle.dice
    battle.dice = scripted = ScriptedDice(faces)
    try:
        after, events = play(battle, move)
    finally:
        own.rolled += scripted.rolled
        battle.dice = own
    after.dice = own
    return after, events


def play_again(battle: AnyBattle, entry: Choice) -> tuple[AnyBattle, tuple[Event, ...]]:
    """Makes a recorded entry under the present rules. For an unopened battle, it is the opening."""
    move: Move = None
    if battle.opened:
        move = entry.correction or battle.parse_action(entry.action)
    after, events = play_with_faces(battle, move, entry.faces)
    return after, (*(each for each in entry.events[:1] if isinstance(each, DiceTyped)), *events)


def before_opening(level: Level, seed: int) -> AnyBattle:
    return ruleset_of(level).battle.unopened(level, SeededDice.from_seed(seed))


def _corrected(battle: AnyBattle, change: Correction) -> tuple[AnyBattle, list[Event]]:
    events: list[Event] = [change]
    if isinstance(change, GmRewound):
        return battle, events
    if battle.outcome is not None:
        raise IllegalAction(_("The battle is over; rewind it first"))
    level, state = battle.level, battle.state.clone()
    if isinstance(change, GmEnded):
        state.end(change.outcome, events)
    else:
        level = _level_for(battle, change)
        corrector_of(level).carry_out(level, state, change, events)
    for problem in battle.state_problems(level, state):
        raise IllegalAction(str(problem))
    after = type(battle)(level, state, battle.dice)
    return after, [*events, *after.opening]


def _level_for(battle: AnyBattle, change: Correction) -> Level:
    """Checks that a correction names what there is, and returns the level that it leaves."""
    level: Level = battle.level
    corrector = corrector_of(level)
    match change:
        case GmSet() if change.unit in corrector.names(level):
            for setting in corrector.settings(level, change.unit):
                if setting.key == change.key:
                    require_allowed(setting, change.value)
                    return level
        case GmAdded():
            require_allowed(corrector.place(level), change.place)
            return _with_added(level, change)
        case GmRemoved() if change.unit in corrector.removable(level, battle.state):
            return require_sound(corrector.without_unit(level, battle.state, change.unit))
        case GmFired() if change.trigger in corrector.triggers(level):
            return level
    raise IllegalAction(_("The battle has no such unit, setting or trigger"))


def require_allowed(setting: Setting, value: Value) -> None:
    if setting.allows(value):
        return
    form = _("The {setting} must be from {low} to {high}")
    if setting.options is not None:
        form = _("There is no such {setting}")
    raise IllegalAction(form.format(setting=setting.label, low=setting.low, high=setting.high))


def require_sound(level: Level) -> Level:
    for problem in islice(ruleset_of(level).battle.level_problems(level), 1):
        raise IllegalAction(problem.message)
    return level


def packed_unit(unit: Named) -> bytes:
    return msgspec.msgpack.encode(plain(unit))


def unpacked_unit(packed: bytes, schema: type[Named]) -> Named:
    """Reads a unit, machine or character that may come from a stranger."""
    try:
        size_limits.check_packed("", packed)
        return require("", msgpack.unpackb(packed), schema)
    except LevelError as error:
        raise IllegalAction(str(error.problems[0])) from None
    except (ValueError, TypeError):
        raise IllegalAction(_("the file is cut short or damaged")) from None


def _with_added(level: Level, change: GmAdded) -> Level:
    corrector = corrector_of(level)
    unit = unpacked_unit(change.packed, corrector.unit_type)
    if unit.id != change.unit or any(names_in(unit)):
        raise IllegalAction(_("The battle has no such unit, setting or trigger"))
    return require_sound(corrector.with_unit(level, unit))


def level_with_additions(level: Level, entries: Sequence[Choice]) -> Level:
    """The level with every unit that the GM added, which can put the whole log into words."""
    for entry in entries:
        change = entry.correction
        if isinstance(change, GmAdded) and change.unit not in corrector_of(level).names(level):
            level = _with_added(level, change)
    return level
