"""Exact odds of attacks, worked out on copies by the functions that resolve them.

Damage is what lands on shields and parts, before any excess is lost. Where a part is chosen
between two blows of one attack, it is taken to be the one with the most HP left. The chance to
destroy assumes instead that each side chooses its best: see `destruction`.
"""

from collections import Counter
from collections.abc import Iterable
from itertools import compress, product
from typing import NamedTuple

from msgspec.structs import replace

from game.engine.arithmetic import add_up
from game.engine.events import Event
from game.engine.memo import remembered_up_to
from game.engine.odds import Odds
from game.rulesets.cast import attacks, damage, destruction, dice_battle, hit, strikes, weapons
from game.rulesets.cast import events as happened
from game.rulesets.cast.kit import Rating
from game.rulesets.cast.level import Arm, Part
from game.rulesets.cast.setup import Setup
from game.rulesets.cast.state import CastState, Declared, Step
from game.rulesets.cast.strikes import Shot


class Result(NamedTuple):
    hit: float
    """The chance that anything hits."""
    damage: Odds
    destroys: float = 0.0
    """The chance that the victim is destroyed, if each side chooses the parts that suit it."""
    at_risk: frozenset[Part] = frozenset()
    """The parts that some fall of the dice and choice of parts would break."""


class DodgeOdds(NamedTuple):
    cost: int
    faces: int
    escapes: float
    """The chance that the die makes the shot miss; of several shots, the easiest to escape."""


class StrikeOdds(NamedTuple):
    """The odds of an attack once it has been fired at one enemy."""

    slot: Arm
    target: str
    accuracy: Rating | None
    """None for a laser."""
    evasion: Rating | None
    """None if the target cannot evade."""
    dodge: DodgeOdds | None
    """None if no boost dodge would be offered."""
    part_rate: Rating | None
    """None if the first blow needs no part roll."""
    shield: Arm | None
    """The target's shield that takes the first blow."""
    shots: int
    linked: bool
    plain: Result
    dodging: Result
    """The result if the target dodges whenever it can. `plain` is the result if it never does."""


class AttackOdds(NamedTuple):
    """The odds of a designated attack. `plain` and `dodging` include its dice battle."""

    speed: Rating
    target_speed: Rating
    win: float
    strike: StrikeOdds
    plain: Result
    dodging: Result
    counter: float
    """The chance that the target may counter this attacker."""
    counters: tuple[StrikeOdds, ...]
    """The target's counter with each weapon that it could use, the most harmful first."""
    exposes: bool
    """Whether firing costs the attacker its evasion."""


class Victim(NamedTuple):
    reached: float
    """The chance that a blast reaches it."""
    evasion: Rating | None
    plain: Result
    dodging: Result


class ZoneOdds(NamedTuple):
    impacts: dict[int, float]
    """How many impacts to expect on each cell. With one zone, that is the cell's chance."""
    struck: dict[int, float]
    """The chance that a blast reaches each cell."""
    accuracy: dict[int, Rating]
    """The accuracy at each impact cell, without the bonus for height."""
    victims: dict[str, Victim]
    exposes: bool


NOTHING = Result(0.0, Odds.certain(0))


def _mixed(cases: Iterable[tuple[float, Result]]) -> Result:
    cases = list(cases)
    chances = ((value, p * q) for p, case in cases for value, q in case.damage.items())
    return Result(
        hit=add_up(p * case.hit for p, case in cases),
        damage=Odds(chances),
        destroys=add_up(p * case.destroys for p, case in cases),
        at_risk=frozenset(part for p, case in cases if p for part in case.at_risk),
    )


def _landed(setup: Setup, state: CastState, step: Step, landed: list[Shot], sweep: bool) -> Result:
    """Returns the odds of the damage, given the shots that hit."""
    if not landed:
        return NOTHING
    # The faces of a dodge, and the places that a unit could fire from, mostly land the same blows.
    victim, keen = state.units[step.target], state.units[step.who].keen
    blows = tuple((shot.slot, shot.blows) for shot in landed)
    attack = step.who, step.slot, step.target, step.damage, keen, sweep, blows
    known = _known_result(setup, attack, *victim.hp.values(), *victim.weapons.values())
    if not known:
        known.append(_result(setup, state, step, landed, sweep))
    return known[0]


@remembered_up_to(512)
def _known_result(setup: Setup, *case: object) -> list[Result]:
    """Holds the result of a case, once it has been worked out."""
    return []


def _result(setup: Setup, state: CastState, step: Step, landed: list[Shot], sweep: bool) -> Result:
    target_kit, totals, lost = setup.kits[step.target], [], set[Part]()
    for blows in destruction.damage_rolls(setup.kits[step.who], landed, sweep, step.damage):
        target = state.units[step.target].clone()
        lost |= destruction.parts_at_risk(target_kit, target, blows)
        events: list[Event] = []
        for weapon, amount in blows:
            if target.status != "active":
                break
            blow = Step("blow", damage=amount)
            if not damage.land(target_kit, target, weapon, blow, events):
                sturdiest = max(target.hp, key=target.hp.__getitem__)
                damage.wound(target_kit, target, (sturdiest,), blow, events)
        dealt = (e.damage for e in events if isinstance(e, happened.Damaged | happened.ShieldHit))
        totals.append(sum(dealt))
    destroys = destruction.by_shots(setup, state, step, landed, sweep)
    return Result(1.0, Odds((each, 1 / len(totals)) for each in totals), destroys, frozenset(lost))


def strike_odds(setup: Setup, state: CastState, step: Step, sweep: bool = False) -> StrikeOdds:
    kit, unit = setup.kits[step.who], state.units[step.who]
    target_kit, target = setup.kits[step.target], state.units[step.target]
    shots, evasion = strikes.shots_and_evasion(setup, state, step)

    results: dict[tuple[bool, ...], Result] = {}

    def result(roll: int) -> Result:
        hits = tuple(hit.hits(shot.accuracy, evasion, roll) for shot in shots)
        if hits not in results:
            results[hits] = _landed(setup, state, step, list(compress(shots, hits)), sweep)
        return results[hits]

    plain = dodging = result(0)
    dodge = None
    if strikes.dodge_matters(target_kit, target, shots, evasion):
        rolls = range(1, target_kit.dodge + 1)
        dodging = _mixed((1 / len(rolls), result(roll)) for roll in rolls)
        escapes = max(
            sum(not hit.hits(shot.accuracy, evasion, roll) for roll in rolls)
            for shot in shots
            if hit.hits(shot.accuracy, evasion)
        )
        dodge = DodgeOdds(hit.dodge_cost(target_kit), len(rolls), escapes / len(rolls))
    weapon = kit.weapons[step.slot]
    shield = damage.shield_against(target_kit, target, weapon)
    rolled = not (shield or damage.parts_struck(target, weapon))
    return StrikeOdds(
        slot=step.slot,
        target=step.target,
        accuracy=shots[0].accuracy,
        evasion=evasion,
        dodge=dodge,
        part_rate=hit.part_rate(kit, step.slot, unit.keen) if rolled else None,
        shield=shield,
        shots=step.shots,
        linked=step.linked,
        plain=plain,
        dodging=dodging,
    )


def fired_odds(
    setup: Setup, state: CastState, who: str, slot: Arm, target: str, alone: bool = False
) -> StrikeOdds:
    """Returns the odds of a counter, or of a designated attack that has won its dice battle."""
    # Firing changes only the unit that fires.
    state = replace(state, units=state.units | {who: state.units[who].clone()})
    strike = attacks.fire_at(setup, state, who, slot, target, "attack", [], alone)
    return strike_odds(setup, state, strike)


def exposes(setup: Setup, state: CastState, who: str, slot: Arm) -> bool:
    kit, unit = setup.kits[who], state.units[who]
    return weapons.exposes(kit, kit.weapons[slot], unit.moved, setup.lane.airborne(unit.place))


def attack_odds(
    setup: Setup, state: CastState, who: str, slot: Arm, target: str, alone: bool = False
) -> AttackOdds:
    speed = dice_battle.initiative(setup.kits[who], state.units[who])
    target_speed = dice_battle.initiative(setup.kits[target], state.units[target])
    win = dice_battle.win_chance(speed.total - target_speed.total)
    strike = fired_odds(setup, state, who, slot, target, alone)
    counters = [
        fired_odds(setup, state, target, counter.slot, who)
        for counter in dice_battle.counters(setup, state, target, (who,))
    ]
    counters.sort(key=lambda each: (-each.plain.destroys, -each.dodging.damage.mean))
    return AttackOdds(
        speed=speed,
        target_speed=target_speed,
        win=win,
        strike=strike,
        plain=_mixed([(win, strike.plain), (1 - win, NOTHING)]),
        dodging=_mixed([(win, strike.dodging), (1 - win, NOTHING)]),
        counter=1 - win if counters else 0.0,
        counters=tuple(counters),
        exposes=exposes(setup, state, who, slot),
    )


def sweep_odds(setup: Setup, state: CastState, who: str, slot: Arm) -> dict[str, StrikeOdds]:
    return {
        enemy: strike_odds(setup, state, Step("strike", who, slot, enemy), sweep=True)
        for enemy in attacks.enemies_in_range(setup, state, who, slot, state.units[who].place)
    }


def zone_odds(setup: Setup, state: CastState, declared: Declared) -> ZoneOdds:
    who, slot = declared.who, declared.slot
    kit, unit = setup.kits[who], state.units[who]
    scatter, blast = kit.weapons[slot].scatter, kit.weapons[slot].blast
    zones = [
        [attacks.impact_cell(unit.cell, first, scatter, roll) for roll in range(1, scatter + 1)]
        for first in declared.zones
    ]
    falls = list(product(*zones))
    impacts = {cell: n / scatter for cell, n in Counter(c for z in zones for c in z).items()}
    struck = {}
    first, last = max(min(impacts) - blast, 1), min(max(impacts) + blast, setup.lane.width)
    for cell in range(first, last + 1):
        if reaching := sum(bool(attacks.impacts_on(cell, fall, blast)) for fall in falls):
            struck[cell] = reaching / len(falls)
    victims = {}
    for enemy in state.active(setup.foes[who]):
        target = state.units[enemy]
        if target.cell not in struck:
            continue
        cases = Counter(tuple(sorted(attacks.impacts_on(target.cell, f, blast))) for f in falls)
        missed = [(cases.pop((), 0) / len(falls), NOTHING)]
        steps = {Step("strike", who, slot, enemy, impacts=near): n for near, n in cases.items()}
        odds = [(n / len(falls), strike_odds(setup, state, step)) for step, n in steps.items()]
        victims[enemy] = Victim(
            reached=struck[target.cell],
            evasion=odds[0][1].evasion,
            plain=_mixed(missed + [(p, each.plain) for p, each in odds]),
            dodging=_mixed(missed + [(p, each.dodging) for p, each in odds]),
        )
    headless = unit.lost("head")
    accuracy = {c: hit.accuracy(kit, slot, abs(c - unit.cell), 0, headless) for c in impacts}
    return ZoneOdds(impacts, struck, accuracy, victims, exposes(setup, state, who, slot))
