import pytest

import game
from game.content.catalogues import load_catalogue
from game.rulesets.avandner import RULESET
from tests.avandner.drill import GUN, area, character, doctrine, drill, effect

EFFECT = "enemy.loops.1.doctrines.1.effects.1"


@pytest.mark.parametrize(
    ("effects", "fields", "problem"),
    [
        ([], {"party": ""}, "party: it has 0 entries; use 1 to 4"),
        ([], {"party": "abcde"}, "party: it has 5 entries; use 1 to 4"),
        ([], {"party": "aa"}, "party.2.id: the id 'a' is taken"),
        ([], {"party": ["enemy"]}, "party.1.id: the id 'enemy' is taken"),
        ([], {"party": [character("a", weapons=[GUN, GUN])]}, "party.1.weapons.2.id: the id"),
        ([], {"party": [character("a", abilities=[{"id": "barrier"}])]}, "abilities.1.id: the id"),
        ([], {"sectors": 7}, "sectors: 7 is unknown; use one of: 6, 8, 10, 12"),
        ([], {"triggers": [doctrine("t")]}, "enemy.triggers.1: a trigger needs one condition"),
        ([], {"triggers": [doctrine("t", sphere=1, round=1)]}, "needs one condition"),
        ([], {"triggers": [doctrine("main", round=1)]}, "enemy.triggers.1.id: the id 'main'"),
        ([area("7 in")], {"sectors": 6}, f"{EFFECT}.area: there is no sector 7"),
        ([effect("switch-loop", loop="frist")], {}, "did you mean 'first'?"),
        ([effect("push out")], {}, f"{EFFECT}.effect: 'push out' is unknown; did you mean"),
    ],
)
def test_a_faulty_level_names_the_field_and_the_mend(effects, fields, problem):
    with pytest.raises(game.LevelError) as refused:
        drill(*effects, **fields)
    assert problem in str(refused.value)


def test_the_catalogue_offers_different_plans():
    parts = load_catalogue(RULESET)
    assert {frame.weight for frame in parts.frames} == {"light", "medium", "heavy"}
    assert len({(w.shots, w.target, w.multiplier) for w in parts.weapons}) >= 10
    assert {weapon.range for weapon in parts.weapons} == {0, 1, 2}
    assert len({(a.when, a.shots, a.target, a.damage, a.reduction) for a in parts.abilities}) >= 8
    assert len({ability.when for ability in parts.abilities}) == 6
