"""What doctrines do (A17, A18, A23, A27-A31). An effect's fields, rule and words are one class.

Class and field names are the stored form. The editor makes an effect's form from its fields.
"""

from typing import TYPE_CHECKING, Annotated, Any, ClassVar

from game.engine.events import Event, kebab
from game.engine.language import N_, _, ngettext
from game.engine.schema import Data, Id, PictureId, between, caption, refers_to
from game.rulesets.avandner import events as happened
from game.rulesets.avandner import hazards
from game.rulesets.avandner.areas import LONGEST_AREA, describe_area
from game.rulesets.avandner.board import Board, Cell
from game.rulesets.avandner.looks import BossSprite
from game.rulesets.avandner.ranges import (
    CriticalValue,
    Damage,
    Multiplier,
    PerPlayer,
    Shots,
    Sphere,
    TargetValue,
)
from game.rulesets.avandner.state import ENEMY, AvandnerState, EscortState, Hazard, Step
from game.rulesets.avandner.targets import Targets, describe_targets, named_by

if TYPE_CHECKING:
    from game.rulesets.avandner.setup import Setup

Whom = Annotated[Targets, caption(N_("Whom"))]
Area = Annotated[
    str,
    between(1, LONGEST_AREA),
    caption(N_("Area"), N_("Paint it on the dial, or type it: odd, 5-6 in, 1-3 out; centre")),
]
EscortId = Annotated[Id, refers_to("escort"), caption(N_("Escort"))]
Events = list[Event]


class _Effect(Data, frozen=True, kw_only=True, cache_hash=True, tag_field="effect", tag=kebab):
    title: ClassVar[str]
    about: ClassVar[str]
    example: ClassVar[dict[str, Any]] = {}
    """The values that a new one starts with in the editor."""

    def carry_out(self, setup: "Setup", state: AvandnerState, step: Step, events: Events) -> None:
        raise NotImplementedError

    def words(self, setup: "Setup") -> str:
        raise NotImplementedError


class _Attack(_Effect, frozen=True, kw_only=True):
    shots: Shots
    target: TargetValue
    multiplier: Multiplier
    critical: CriticalValue = 1
    critical_bonus: Damage = 0

    def _schedule(self, state: AvandnerState, step: Step, victims: tuple[str, ...]) -> None:
        # Everyone chooses whether to thrust before any die is rolled.
        state.schedule(
            *[Step("thrust", who, step.doctrine, step.effect) for who in victims],
            *[Step("enemy-check", who, step.doctrine, step.effect) for who in victims],
        )


class AreaAttack(_Attack, frozen=True, kw_only=True):
    title, about = N_("Area attack"), N_("Attacks everyone on certain cells")
    example: ClassVar = {"area": "1", "shots": 8, "target": 6, "multiplier": 5}

    area: Area

    def victims(self, setup: "Setup", state: AvandnerState, drawn: str = "") -> tuple[str, ...]:
        area = setup.area(self)
        return tuple([who for who in state.survivors() if state.characters[who].cell in area])

    def carry_out(self, setup: "Setup", state: AvandnerState, step: Step, events: Events) -> None:
        victims = self.victims(setup, state, step.who)
        events.append(happened.AreaDeclared(setup.cells_in_order[self.area], victims))
        self._schedule(state, step, victims)

    def words(self, setup: "Setup") -> str:
        area = describe_area(setup.area(self), setup.board.sectors)
        return _("Area attack: {area}").format(area=area)


class TargetAttack(_Attack, frozen=True, kw_only=True):
    title, about = N_("Target attack"), N_("Attacks whom it names, wherever they are")
    example: ClassVar = {"who": "highest", "shots": 8, "target": 6, "multiplier": 5}

    who: Whom

    def victims(self, setup: "Setup", state: AvandnerState, drawn: str = "") -> tuple[str, ...]:
        return tuple(named_by(setup.board, state, self.who, drawn))

    def carry_out(self, setup: "Setup", state: AvandnerState, step: Step, events: Events) -> None:
        victims = self.victims(setup, state, step.who)
        events.append(happened.TargetsDeclared(victims))
        self._schedule(state, step, victims)

    def words(self, setup: "Setup") -> str:
        return _("Target attack: {who}").format(who=describe_targets(self.who))


class _Shift(_Effect, frozen=True, kw_only=True):
    """Moves characters, all at once."""

    how: ClassVar[happened.ShiftKind]
    if TYPE_CHECKING:
        who: Targets = "all"

    def destination(self, board: Board, cell: Cell) -> Cell:
        raise NotImplementedError

    def carry_out(self, setup: "Setup", state: AvandnerState, step: Step, events: Events) -> None:
        moves = {}
        for who in named_by(setup.board, state, self.who, step.who):
            character = state.characters[who]
            if (cell := self.destination(setup.board, character.cell)) != character.cell:
                moves[who] = character.cell = cell
        clockwise = self.cells if isinstance(self, Rotate) else 0
        events.append(happened.Shifted(self.how, clockwise, tuple(moves), tuple(moves.values())))


class Rotate(_Shift, frozen=True, kw_only=True):
    title, about, how = N_("Whirl round"), N_("Moves characters round the dial"), "rotate"
    example: ClassVar = {"cells": 3}

    cells: Annotated[
        int, between(-11, 11), caption(N_("Cells clockwise"), N_("Below 0 it turns the other way"))
    ]
    who: Whom = "all"

    def destination(self, board: Board, cell: Cell) -> Cell:
        return board.rotated(cell, self.cells)

    def words(self, setup: "Setup") -> str:
        back, on = _("Whirls {cells} anticlockwise: {who}"), _("Whirls {cells} clockwise: {who}")
        form = back if self.cells < 0 else on
        return form.format(who=describe_targets(self.who), cells=abs(self.cells))


class PushOut(_Shift, frozen=True, kw_only=True):
    title, about, how = N_("Push out"), N_("Moves characters from in to out"), "push-out"

    who: Whom = "all"

    def destination(self, board: Board, cell: Cell) -> Cell:
        return board.in_ring(cell, "out")

    def words(self, setup: "Setup") -> str:
        return _("Pushes out: {who}").format(who=describe_targets(self.who))


class PullIn(_Shift, frozen=True, kw_only=True):
    title, about, how = N_("Pull in"), N_("Moves characters from out to in"), "pull-in"

    who: Whom = "all"

    def destination(self, board: Board, cell: Cell) -> Cell:
        return board.in_ring(cell, "in")

    def words(self, setup: "Setup") -> str:
        return _("Pulls in: {who}").format(who=describe_targets(self.who))


class Drain(_Effect, frozen=True, kw_only=True):
    title, about = N_("Drain energy"), N_("Takes energy from characters")
    example: ClassVar = {"energy": 2}

    energy: Annotated[int, between(1, 30), caption(N_("Energy"))]
    who: Whom = "all"

    def carry_out(self, setup: "Setup", state: AvandnerState, step: Step, events: Events) -> None:
        for who in named_by(setup.board, state, self.who, step.who):
            character = state.characters[who]
            lost = min(self.energy, character.energy)
            character.energy -= lost
            events.append(happened.Drained(who, lost, character.energy))

    def words(self, setup: "Setup") -> str:
        who = describe_targets(self.who)
        return _("Drains {amount} energy: {who}").format(who=who, amount=self.energy)


class Stall(_Effect, frozen=True, kw_only=True):
    title, about = N_("Stall"), N_("Stops the engines of characters")

    who: Whom = "all"

    def carry_out(self, setup: "Setup", state: AvandnerState, step: Step, events: Events) -> None:
        for who in named_by(setup.board, state, self.who, step.who):
            state.characters[who].stalled = True
            events.append(happened.Stalled(who))

    def words(self, setup: "Setup") -> str:
        return _("Stalls: {who}").format(who=describe_targets(self.who))


class SetSphere(_Effect, frozen=True, kw_only=True):
    title, about = N_("Set its sphere"), N_("Heals the boss, or brings it back")
    example: ClassVar = {"sphere": 10}

    sphere: Annotated[Sphere, caption(N_("Sphere"))]
    per_player: PerPlayer = False

    def carry_out(self, setup: "Setup", state: AvandnerState, step: Step, events: Events) -> None:
        enemy = state.enemy
        before, enemy.sphere = enemy.sphere, setup.level.scaled(self)
        events.append(happened.SphereSet(enemy.sphere, revived=before == 0 < enemy.sphere))
        if enemy.sphere == 0 < before:
            events.append(happened.Destroyed(ENEMY))

    def words(self, setup: "Setup") -> str:
        return _("Its sphere becomes {sphere}").format(sphere=setup.level.scaled(self))


class Barrier(_Effect, frozen=True, kw_only=True):
    title, about = N_("Barrier"), N_("Reduces damage until the next main doctrine")
    example: ClassVar = {"reduction": 10}

    reduction: Annotated[int, between(1, 999), caption(N_("Damage reduction"))]

    def carry_out(self, setup: "Setup", state: AvandnerState, step: Step, events: Events) -> None:
        state.enemy.barrier += self.reduction
        events.append(happened.BarrierChanged(state.enemy.barrier))

    def words(self, setup: "Setup") -> str:
        return _("Barrier: {reduction} less damage").format(reduction=self.reduction)


class SwitchLoop(_Effect, frozen=True, kw_only=True):
    title, about = N_("Switch loop"), N_("Goes on with another loop of doctrines")
    example: ClassVar = {"loop": "main"}

    loop: Annotated[Id, caption(N_("Loop"))]

    def carry_out(self, setup: "Setup", state: AvandnerState, step: Step, events: Events) -> None:
        state.enemy.loop, state.enemy.next_doctrine = self.loop, 0
        events.append(happened.LoopSwitched(self.loop))

    def words(self, setup: "Setup") -> str:
        return _("Switches to {loop}").format(loop=setup.loops[self.loop].label)


class Heal(_Effect, frozen=True, kw_only=True):
    title, about = N_("Heal"), N_("Gives sphere back to the boss, a part or an escort")
    example: ClassVar = {"sphere": 20}

    sphere: Annotated[int, between(1, 99_999), caption(N_("Sphere regained"))]
    per_player: PerPlayer = False
    foe: Annotated[
        Id, refers_to("foe"), caption(N_("What it heals"), N_("The boss, a part or an escort"))
    ] = ENEMY

    def carry_out(self, setup: "Setup", state: AvandnerState, step: Step, events: Events) -> None:
        foe = state.foe(self.foe)
        # A broken part can be mended, but nothing else comes back this way (A29).
        if foe.fighting if isinstance(foe, EscortState) else foe.sphere or self.foe != ENEMY:
            lacking = max(0, setup.full_sphere[self.foe] - foe.sphere)
            gained = min(setup.level.scaled(self), lacking)
            foe.sphere += gained
            events.append(happened.Healed(self.foe, gained, foe.sphere))

    def words(self, setup: "Setup") -> str:
        foe, amount = setup.foe_name(self.foe), setup.level.scaled(self)
        return _("Heals {amount}: {foe}").format(foe=foe, amount=amount)


class LayHazard(_Effect, frozen=True, kw_only=True):
    title, about = N_("Lay a hazard"), N_("Harms whoever ends a turn on certain cells")
    example: ClassVar = {"area": "1", "damage": 10}

    area: Area
    damage: Annotated[
        int, between(1, 999), caption(N_("Damage"), N_("It is not rolled, and nothing reduces it"))
    ]
    rounds: Annotated[
        int, between(1, 200), caption(N_("Rounds"), N_("How many it lasts after this one"))
    ] = 1

    def carry_out(self, setup: "Setup", state: AvandnerState, step: Step, events: Events) -> None:
        laid = (
            step.doctrine,
            setup.cells_in_order[self.area],
            self.damage,
            state.round + self.rounds,
        )
        hazards.lay(state, Hazard(*laid))
        events.append(happened.HazardLaid(*laid))

    def words(self, setup: "Setup") -> str:
        area = describe_area(setup.area(self), setup.board.sectors)
        form = ngettext(
            "Hazard of {damage} for {n} more round: {area}",
            "Hazard of {damage} for {n} more rounds: {area}",
            self.rounds,
        )
        return form.format(area=area, damage=self.damage, n=self.rounds)


class BringIn(_Effect, frozen=True, kw_only=True):
    title, about = N_("Bring in an escort"), N_("It arrives whole, unless it is already fighting")
    example: ClassVar = {"escort": "escort"}

    escort: EscortId

    def carry_out(self, setup: "Setup", state: AvandnerState, step: Step, events: Events) -> None:
        name = self.escort
        if not state.escorts[name].fighting:
            sphere = setup.full_sphere[name]
            state.escorts[name] = EscortState(sphere=sphere, present=True)
            events.append(happened.EscortArrived(name, setup.escorts[name].cell, sphere))

    def words(self, setup: "Setup") -> str:
        return _("Brings in {foe}").format(foe=setup.foe_name(self.escort))


class Withdraw(_Effect, frozen=True, kw_only=True):
    title, about = N_("Withdraw an escort"), N_("Takes an escort off the dial")
    example: ClassVar = {"escort": "escort"}

    escort: EscortId

    def carry_out(self, setup: "Setup", state: AvandnerState, step: Step, events: Events) -> None:
        escort = state.escorts[self.escort]
        if escort.fighting:
            escort.present = escort.standby = False
            events.append(happened.EscortWithdrew(self.escort))

    def words(self, setup: "Setup") -> str:
        return _("Withdraws {foe}").format(foe=setup.foe_name(self.escort))


class ChangeLook(_Effect, frozen=True, kw_only=True):
    title, about = N_("Change its look"), N_("Gives the boss another look, and changes no rule")
    example: ClassVar = {"sprite": "eclipse"}

    sprite: Annotated[BossSprite, caption(N_("Look"))]
    picture: PictureId = None
    """In place of the sprite."""

    def carry_out(self, setup: "Setup", state: AvandnerState, step: Step, events: Events) -> None:
        state.enemy.sprite, state.enemy.picture = self.sprite, self.picture
        events.append(happened.LookChanged(self.sprite, self.picture))

    def words(self, setup: "Setup") -> str:
        return _("Changes its form")


EnemyAttack = AreaAttack | TargetAttack
Shift = Rotate | PushOut | PullIn
OnCells = AreaAttack | LayHazard
OnFoes = Heal | BringIn | Withdraw
Effect = (
    EnemyAttack
    | Shift
    | Drain
    | Stall
    | SetSphere
    | Barrier
    | SwitchLoop
    | OnFoes
    | LayHazard
    | ChangeLook
)
