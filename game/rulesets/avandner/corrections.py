"""What a GM may change in an Avandner battle."""

from collections.abc import Sequence

from msgspec.structs import replace

from game.engine.corrections import (
    Correction,
    Corrector,
    GmAdded,
    GmFired,
    GmRemoved,
    GmSet,
    Setting,
    Value,
)
from game.engine.errors import IllegalAction
from game.engine.events import Event, Side
from game.engine.language import _, pgettext
from game.engine.schema import localised
from game.rulesets.avandner import doctrines, losses
from game.rulesets.avandner.level import MOST_CHARACTERS, AvandnerLevel, Catalogue, Character
from game.rulesets.avandner.log import cell_name
from game.rulesets.avandner.setup import Setup, setup_of
from game.rulesets.avandner.state import ENEMY, AvandnerState, CharacterState, Step
from game.rulesets.avandner.story import AvandnerStory
from game.rulesets.avandner.validation import MOST_ENEMY_SPHERE

_BETWEEN_ATTACKS = ("turn", "land")
"""The stops at which no check of the triggers is about to come anyway."""


class AvandnerCorrector(Corrector):
    unit_type = stock_type = Character
    sides = ("player",)

    def names(self, level: AvandnerLevel) -> dict[str, str]:
        party = {each.id: each.label for each in level.party}
        foes = {each.id: each.label for each in level.enemy.foes().values()}
        return party | {ENEMY: localised(level.enemy.name)} | foes

    def settings(self, level: AvandnerLevel, unit: str) -> list[Setting]:
        if unit == ENEMY:
            mains = {each.id: each.label for loop in level.enemy.loops for each in loop.doctrines}
            return [
                Setting("sphere", _("sphere"), 0, MOST_ENEMY_SPHERE),
                Setting("doctrine", _("next doctrine"), options=mains),
            ]
        setup = setup_of(level)
        if unit in setup.foes:
            return [Setting("sphere", _("sphere"), 0, setup.full_sphere[unit])]
        character = setup.party[unit]
        return [
            Setting("sphere", _("sphere"), 0, character.frame.sphere),
            Setting("energy", _("energy"), 0, character.frame.energy),
            Setting("microspheres", _("microspheres"), 0, character.microspheres),
            self.place(level),
        ]

    def value(self, level: AvandnerLevel, state: AvandnerState, unit: str, key: str) -> Value:
        if key == "doctrine":
            coming = doctrines.take_main(setup_of(level), replace(state.enemy))
            return coming.id if coming else ""
        found: Value = getattr(state.characters.get(unit) or state.foe(unit), key)
        return found

    def removable(self, level: AvandnerLevel, state: AvandnerState) -> list[str]:
        return [*state.survivors(), *(name for name, it in state.escorts.items() if it.fighting)]

    def triggers(self, level: AvandnerLevel) -> dict[str, str]:
        return {each.id: each.label for each in (*level.triggers, *level.enemy.triggers)}

    def stock(self, catalogue: Catalogue) -> Sequence[Character]:
        return catalogue.characters

    def place(self, level: AvandnerLevel) -> Setting:
        cells = {cell: cell_name(cell) for cell in setup_of(level).board.cells}
        return Setting("cell", pgettext("avandner", "cell"), options=cells, is_place=True)

    def new_unit(self, entry: Character, unit: str, side: Side, place: Value) -> Character:
        return replace(entry, id=unit)

    def with_unit(self, level: AvandnerLevel, unit: Character) -> AvandnerLevel:
        if len(level.party) >= MOST_CHARACTERS:
            raise IllegalAction(_("The battle has no room for another unit"))
        return replace(level, party=(*level.party, unit))

    def carry_out(
        self, level: AvandnerLevel, state: AvandnerState, change: Correction, events: list[Event]
    ) -> None:
        setup = setup_of(level)
        match change:
            case GmAdded():
                added = setup.party[change.unit]
                state.characters[added.id] = CharacterState(
                    sphere=added.frame.sphere,
                    energy=added.frame.energy,
                    microspheres=added.microspheres,
                    cell=str(change.place),
                    standby=True,
                )
                state.order += (added.id,)
            case GmRemoved() if change.unit in setup.foes:
                _set_foe(state, change.unit, 0, events)
            case GmRemoved():
                _destroy(state, change.unit, events)
            case GmFired():
                _fire(setup, state, change.trigger, events)
            case GmSet(key="doctrine"):
                _come_next(setup, state, str(change.value))
            case GmSet() if change.unit not in state.characters:
                _set_foe(state, change.unit, int(change.value), events)
            case GmSet(key="sphere", value=0) if state.characters[change.unit].sphere:
                _destroy(state, change.unit, events)
            case GmSet():
                setattr(state.characters[change.unit], change.key, change.value)
                if change.key == "cell":
                    settled = (Step("place", change.unit), Step("land", change.unit))
                    state.agenda = [step for step in state.agenda if step not in settled]
        _check_triggers_next(state)

    def pilots(self, level: AvandnerLevel) -> list[str]:
        return [each.id for each in level.party]

    def with_brought(self, level: AvandnerLevel, unit: str, entry: Character) -> AvandnerLevel:
        party = (replace(entry, id=unit) if each.id == unit else each for each in level.party)
        return replace(level, party=tuple(party))

    def first_edition(self, level: AvandnerLevel) -> bool:
        return level.rules.criticals == "first-edition"


def _check_triggers_next(state: AvandnerState) -> None:
    if state.agenda[-1].kind in _BETWEEN_ATTACKS:
        state.schedule(Step("triggers"))


def _set_foe(state: AvandnerState, foe: str, sphere: int, events: list[Event]) -> None:
    held, escort = state.foe(foe), state.escorts.get(foe)
    falls, held.sphere = held.sphere and not sphere, sphere
    if falls and escort and not escort.present:
        raise IllegalAction(_("A unit that is not on the field cannot be destroyed"))
    if falls:
        losses.destroy_foe(state, foe, events)


def _fire(setup: Setup, state: AvandnerState, trigger: str, events: list[Event]) -> None:
    if state.agenda[-1].kind not in (*_BETWEEN_ATTACKS, "order"):
        raise IllegalAction(_("A trigger cannot be fired until this choice is made"))
    if trigger in setup.triggers:
        story = AvandnerStory(setup, state, events)
        story.fire(setup.triggers[trigger])
        story.schedule(setup.triggers[trigger])
    else:
        _check_triggers_next(state)
        doctrines.carry_out(setup, state, setup.doctrines[trigger], events)


def _come_next(setup: Setup, state: AvandnerState, doctrine: str) -> None:
    if not doctrines.has_uses(state.enemy, setup.doctrines[doctrine]):
        raise IllegalAction(_("That doctrine has no uses left"))
    for loop in setup.loops.values():
        for index, each in enumerate(loop.doctrines):
            if each.id == doctrine:
                state.enemy.loop, state.enemy.next_doctrine = loop.id, index


def _destroy(state: AvandnerState, who: str, events: list[Event]) -> None:
    character = state.characters[who]
    character.sphere = character.thrust_steps = 0
    state.agenda = [
        Step("next-turn") if step.who == who else step
        for step in state.agenda
        if step.who != who or step.kind == "start-turn"
    ]
    losses.destroy(state, who, events)


CORRECTOR = AvandnerCorrector()
