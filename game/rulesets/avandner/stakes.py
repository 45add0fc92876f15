"""What hangs on a question, so that a player can be warned, or spared one that decides nothing."""

from typing import NamedTuple

from game.engine.odds import Odds
from game.engine.story.reports import known_triggers
from game.rulesets.avandner import forecast
from game.rulesets.avandner.actions import Attack, Boost, Microsphere, Thrust
from game.rulesets.avandner.battle import AvandnerBattle
from game.rulesets.avandner.jig_thrust import can_thrust
from game.rulesets.avandner.level import Doctrine
from game.rulesets.avandner.places import LETHAL_CHANCE
from game.rulesets.avandner.rehearsal import Fate, Rehearsal, fate
from game.rulesets.avandner.state import ENEMY
from game.rulesets.avandner.story import AvandnerStory


class TriggerRisk(NamedTuple):
    trigger: Doctrine
    needed: int
    """The least damage that sets it off."""
    chance: float
    fatal: float
    """The chance that it then destroys the attacker, unless that thrusts."""


def _damage_to_story(battle: AvandnerBattle, foe: str, damage: Odds) -> list[tuple[Doctrine, int]]:
    """The least of `damage` that sets off each known story trigger that has doctrine effects."""
    setup, state = battle.setup, battle.state.clone()
    story, victim = AvandnerStory(setup, state, []), state.foe(foe)
    sphere, known, found = victim.sphere, known_triggers(battle.level, state), []
    for trigger in (each for each in battle.level.triggers if each in known):
        doctrine = setup.doctrines.get(trigger.doctrine_id)
        victim.sphere = sphere
        if doctrine is None or story.all_hold(trigger.when):
            continue
        for dealt in sorted({min(value, sphere) for value, _chance in damage.items()}):
            victim.sphere = sphere - dealt
            if story.all_hold(trigger.when):
                found.append((doctrine, dealt))
                break
    return found


def trigger_risks(
    battle: AvandnerBattle, who: str, cell: str, damage: Odds, foe: str = ENEMY
) -> list[TriggerRisk]:
    """The triggers that an Attack of that damage on `foe`, made from `cell`, could set off."""
    risks, sphere = [], battle.state.characters[who].sphere
    after = battle.clone()
    after.state.enemy.last_attacker, after.state.characters[who].cell = who, cell
    thresholds: list[tuple[Doctrine, int]] = _damage_to_story(after, foe, damage)
    thresholds += forecast.damage_to_trigger(battle) if foe == ENEMY else []
    for trigger, needed in sorted(thresholds, key=lambda pair: pair[1]):
        if chance := damage.at_least(needed):
            taken = forecast.danger(after, trigger, who, cell)
            risks.append(
                TriggerRisk(trigger, needed, chance, taken.at_least(sphere) if taken else 0)
            )
    return risks


class MicrosphereStakes(NamedTuple):
    kills_or_saves: bool
    sets_off: tuple[str, ...]
    """The ids of the triggers that go off only if it is spent."""
    kept: Fate
    spent: Fate
    last_chance: bool
    """Whether the character may well fall before it can use one to better effect."""

    @property
    def decides(self) -> bool:
        return self.kills_or_saves or bool(self.sets_off)


def _may_be_last_chance(battle: AvandnerBattle, kept: Fate) -> bool:
    """A hit leaves it half of its sphere or less, or it attacks from a lethal cell, stuck there."""
    who = battle.step.who
    character = battle.state.characters[who]
    if battle.step.kind == "damage-character":
        left = character.sphere - forecast.pending_damage(battle, False)
        return 2 * left <= battle.setup.party[who].frame.sphere
    stuck = character.moved or character.stalled or not character.energy
    return stuck and kept.fatal >= LETHAL_CHANCE


def microsphere_stakes(battle: AvandnerBattle) -> MicrosphereStakes:
    """At a microsphere stop: what spending one changes, besides the damage."""
    who = battle.step.who

    def empties_a_sphere(spend: bool) -> bool:
        played = Rehearsal(battle, who)
        played.answer(Microsphere(who, spend))
        return any(getattr(event, "sphere", None) == 0 for event in played.events)

    kept, spent = (fate(battle, who, Microsphere(who, spend)) for spend in (False, True))
    sets_off = tuple(name for name in spent.triggers if name not in kept.triggers)
    decisive = empties_a_sphere(False) != empties_a_sphere(True)
    return MicrosphereStakes(decisive, sets_off, kept, spent, _may_be_last_chance(battle, kept))


def takes_last_thrust(battle: AvandnerBattle, action: Attack | Boost) -> bool:
    """Whether paying for an action leaves a character, who could Jig Thrust, unable to."""
    character, price = battle.state.characters[action.who], battle.setup.rules.thrust_cost
    left = character.energy - forecast.cost(battle, action)
    return (
        battle.setup.party[action.who].frame.thrust > 0
        and can_thrust(character.energy, character.stalled, price)
        and not can_thrust(left, character.stalled, price)
    )


def thrust_helps(battle: AvandnerBattle) -> bool:
    """At a Jig Thrust stop: whether any thrust lessens the damage to be expected."""

    def mean(coming: Fate) -> float:
        return coming.damage.mean if coming.damage else 0

    who = battle.step.who
    holding = mean(fate(battle, who))
    thrusts = (each for each in battle.legal_actions() if isinstance(each, Thrust))
    return any(mean(fate(battle, who, each)) < holding - 1e-9 for each in thrusts)
