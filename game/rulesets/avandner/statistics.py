"""Who fell and what dealt the damage, read from a battle's events."""

from collections import Counter
from collections.abc import Iterable, Iterator

from game.engine.events import Event
from game.engine.statistics import Combatant, Tally
from game.rulesets.avandner import events as happened
from game.rulesets.avandner.effects import EnemyAttack, LayHazard
from game.rulesets.avandner.level import AvandnerLevel
from game.rulesets.avandner.setup import setup_of
from game.rulesets.avandner.state import ENEMY


def combatants(level: AvandnerLevel) -> Iterator[Combatant]:
    for each in level.party:
        yield Combatant(each.id, each.label, "player", {w.id: w.label for w in each.weapons})
    setup = setup_of(level)
    for foe in setup.full_sphere:
        harmful = {
            name: doctrine.label
            for name, doctrine in setup.doctrines.items()
            if setup.owner[name] == foe
            and any(isinstance(effect, EnemyAttack | LayHazard) for effect in doctrine.effects)
        }
        yield Combatant(foe, setup.foe_name(foe) or foe, "enemy", harmful)


def tally(level: AvandnerLevel, events: Iterable[Event]) -> Tally:
    setup = setup_of(level)
    spheres = {each.id: each.frame.sphere for each in level.party} | setup.full_sphere
    damage: Counter[tuple[str, str]] = Counter()
    # The attacker, the source and the provisional damage of what is about to land.
    rolls: list[tuple[str, str, int]] = []
    for event in events:
        if isinstance(event, happened.Attacked | happened.DoctrineBegan):
            rolls = []
        elif isinstance(event, happened.Checked):
            who = setup.owner[event.source] if event.who == ENEMY else event.who
            rolls.append((who, event.source, event.damage))
        elif isinstance(event, happened.HazardStruck):
            rolls = [(setup.owner[event.doctrine], event.doctrine, 0)]
        elif isinstance(event, happened.SphereSet):
            spheres[ENEMY] = event.sphere
        elif isinstance(event, happened.Healed | happened.EscortArrived):
            spheres[event.foe] = event.sphere
        elif isinstance(event, happened.Damaged | happened.FoeDamaged):
            victim = event.who if isinstance(event, happened.Damaged) else event.foe
            lost, spheres[victim] = spheres[victim] - event.sphere, event.sphere
            # A Double Trigger lands as one sum, which its weapons share by what each rolled.
            total = sum(rolled for _who, _source, rolled in rolls)
            for who, source, rolled in rolls:
                share = lost * rolled // total if total else lost
                damage[who, source] += share
                lost, total = lost - share, total - rolled
            rolls = []
    return Tally(frozenset(who for who, sphere in spheres.items() if not sphere), damage)
