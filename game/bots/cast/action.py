"""Picks a unit's whole action, and the others that are worth a search."""

from math import inf

from game.bots.cast import orders, travel
from game.bots.cast.planner import Planner, Scored
from game.bots.cast.travel import Approaches
from game.bots.cast.worth import weapons_left
from game.bots.tactics import Plan
from game.rulesets.cast import weapons
from game.rulesets.cast.actions import EndAction, Guard, Purge, Zone
from game.rulesets.cast.battle import CastBattle
from game.rulesets.cast.kit import HANGAR_OF

PATIENCE = 1 / 3
"""After this share of the turns, a unit attacks or advances whatever that costs."""
LAST_DASH = 0.5
"""After this share of the turns, the search leaves the way to a shot or a goal to greedy."""
PLAUSIBLE = 1.2
"""A candidate scores within this many blows of the best."""
MOST_MANOEUVRES, MOST_ENDINGS = 10, 6
BANDS = (1, 3, 6, 10)
"""The edges of the bands of distance from the nearest enemy. Each band gets its own candidates."""


def _plan(scored: Scored) -> Plan:
    return (*scored[2].actions, *scored[3])


def _attacks(scored: Scored) -> bool:
    return not isinstance(scored[3][-1], EndAction | Guard)


def _unopposed(planner: Planner) -> bool:
    return all(weapons_left(foe.kit, foe.unit) == ["bare-hands"] for foe in planner.foes)


def _spare_to_draw(view: CastBattle) -> Plan:
    """Purges a hand whose weapon is gone or spent, if its hangar has another."""
    who = view.step.who
    unit = view.state.units[who]
    for hand in HANGAR_OF:
        if weapons.in_hangar(unit, hand):
            held = weapons.in_hand(unit, hand)
            if not held or weapons.hindrance(view.setup.kits[who], unit, held) == "spent":
                return (Purge(who, hand),)
    return ()


def best_action(view: CastBattle, approaches: Approaches | None = None) -> Plan:
    """The acting unit's moves and purges, and the action that ends them.

    With `approaches`, it makes one of those and no other.
    """
    return _spare_to_draw(view) or _plan(_best(Planner(view), view, approaches))


def _best(planner: Planner, view: CastBattle, given: Approaches | None = None) -> Scored:
    setup, state, who, kit, unit = view.setup, view.state, planner.who, planner.kit, planner.unit
    posted = given or orders.binding(setup, state, who)
    approaches = posted or travel.approaches(setup.lane, kit, unit, travel.FEW_PAYMENTS)
    best = planner.best(approaches)
    assert best
    # More boosts than that seldom pay, if fewer already give a shot.
    if not (posted or _attacks(best)):
        cheap, approaches = approaches, travel.approaches(setup.lane, kit, unit)
        if approaches is not cheap:
            best = planner.best(approaches) or best
    unarmed = len(kit.attacking) == 1
    if _attacks(best) or planner.holds_out or unarmed or not planner.foes:
        return best
    # Waiting pays only while it brings EN, and only against an enemy that can make it pay.
    full = unit.energy >= kit.capacity
    hurried = planner.late > PATIENCE or _unopposed(planner)
    if (full or hurried) and (attack := planner.best(approaches, attacking=True)):
        return attack
    if posted:
        return best
    before, after = ([foe.sight(at) for foe in planner.foes] for at in (unit.place, best[1]))
    closes = planner.shortfall(after) < planner.shortfall(before)
    walled = all(blocked for _gap, _above, blocked in after)
    if (hurried and not (closes and setup.lane.flat)) or (not closes and (full or walled)):
        return planner.best(travel.towards(setup.lane, kit, unit, planner.firing_places())) or best
    return best


def actions_to_try(view: CastBattle) -> list[Plan]:
    """The best action, then the best of each kind of manoeuvre and of each way to end."""
    if purge := _spare_to_draw(view):
        return [purge]
    setup, state, planner = view.setup, view.state, Planner(view)
    best, lane, kit = _best(planner, view), setup.lane, planner.kit
    late_and_must_win = planner.late > LAST_DASH and not planner.holds_out
    if not _attacks(best) and (_unopposed(planner) or late_and_must_win):
        return [_plan(best)]  # The way to a shot can be longer than the search sees.
    # Orders bind the search, but how to get to the goal's place is its own choice.
    free = planner.unit.orders.kind == "fight" and planner.late < LAST_DASH
    posted = None if free else orders.binding(setup, state, planner.who)
    approaches = posted or travel.approaches(lane, kit, planner.unit)
    planner.floor = best[0] - PLAUSIBLE * planner.blow
    manoeuvres: dict[object, Scored] = {}
    endings: dict[object, Scored] = {}
    for scored in sorted(planner.scores(approaches), key=lambda each: -each[0]):
        _score, end, way, (*_purge, last) = scored
        gap, above, blocked = min((foe.sight(end) for foe in planner.foes), default=(inf, 0, False))
        band, height = sum(gap > edge for edge in BANDS), lane.airborne(end) + (above > 2)
        manoeuvres.setdefault((way.cost, height, band, blocked), scored)
        # One zone stands for all of a weapon's.
        endings.setdefault(last.slot if isinstance(last, Zone) else last, scored)
    found = [*list(manoeuvres.values())[:MOST_MANOEUVRES], *list(endings.values())[:MOST_ENDINGS]]
    return list(dict.fromkeys(map(_plan, [best, *sorted(found, key=lambda each: -each[0])])))
