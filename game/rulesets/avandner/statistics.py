"""Who fell and what dealt the damage, read from a battle's events."""

from collections import Counter
from collections.abc import Iterable, Iterator

from game.engine.events import Event
from game.engine.schema import localised
from game.engine.statistics import Combatant, Tally
from game.rulesets.avandner import events as happened
from game.rulesets.avandner.effects import EnemyAttack
from game.rulesets.avandner.level import AvandnerLevel
from game.rulesets.avandner.state import ENEMY


def combatants(level: AvandnerLevel) -> Iterator[Combatant]:
    for each in level.party:
        yield Combatant(each.id, each.label, "player", {w.id: w.label for w in each.weapons})
    attacking = {
        doctrine.id: doctrine.label
        for doctrine in level.enemy.doctrines().values()
        if any(isinstance(effect, EnemyAttack) for effect in doctrine.effects)
    }
    yield Combatant(ENEMY, localised(level.enemy.name) or ENEMY, "enemy", attacking)


def tally(level: AvandnerLevel, events: Iterable[Event]) -> Tally:
    spheres = {each.id: each.frame.sphere for each in level.party}
    spheres[ENEMY] = level.scaled(level.enemy)
    damage: Counter[tuple[str, str]] = Counter()
    checks: list[happened.Checked] = []
    for event in events:
        if isinstance(event, happened.Attacked | happened.DoctrineBegan):
            checks = []
        elif isinstance(event, happened.Checked):
            checks.append(event)
        elif isinstance(event, happened.SphereSet):
            spheres[ENEMY] = event.sphere
        elif isinstance(event, happened.Damaged):
            lost, spheres[event.who] = spheres[event.who] - event.sphere, event.sphere
            # A Double Trigger lands as one sum, which its weapons share by what each rolled.
            rolled = sum(check.damage for check in checks)
            for check in checks:
                share = lost * check.damage // rolled if rolled else lost
                damage[check.who, check.source] += share
                lost, rolled = lost - share, rolled - check.damage
            checks = []
    return Tally(frozenset(who for who, sphere in spheres.items() if not sphere), damage)
