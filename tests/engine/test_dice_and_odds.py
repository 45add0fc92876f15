from collections import Counter

import pytest
from icepool import d6

from game.engine.dice import ScriptedDice, SeededDice
from game.engine.errors import ScriptedDiceError
from game.engine.odds import Odds


def rolls(dice, count=20, faces=10):
    return [dice.roll(faces) for _die in range(count)]


def test_a_seed_and_a_stream_decide_the_rolls():
    assert rolls(SeededDice.from_seed(1)) == rolls(SeededDice.from_seed(1))
    assert rolls(SeededDice.from_seed(1)) != rolls(SeededDice.from_seed(2))
    assert rolls(SeededDice.from_seed(1)) != rolls(SeededDice.from_seed(1, "bot"))


def test_faces_and_pairs_of_faces_are_even():
    faces = rolls(SeededDice.from_seed(1), 40_000)
    pairs = Counter(zip(faces[::2], faces[1::2], strict=True))
    assert set(faces) == set(range(1, 11)) and len(pairs) == 100
    # A fair die stays under this chi-squared 999 times in 1,000, with 99 degrees of freedom.
    assert sum((count - 200) ** 2 / 200 for count in pairs.values()) < 148.2


@pytest.mark.parametrize("dice", [SeededDice(5), ScriptedDice(range(1, 11))])
def test_a_clone_rolls_the_same_without_moving_the_original(dice):
    ahead = rolls(dice.clone(), 10)
    assert dice.rolled == 0
    assert (rolls(dice, 10), dice.rolled) == (ahead, 10)


@pytest.mark.parametrize(("faces", "cause"), [([], "no face given"), ([7], "cannot show 7")])
def test_scripted_dice_refuse_a_roll_that_they_cannot_make(faces, cause):
    with pytest.raises(ScriptedDiceError, match=cause):
        ScriptedDice(faces).roll(6)


def test_odds_equal_icepools():
    die = Odds((face, 1 / 6) for face in range(1, 7))
    ours = (die.times(3) + Odds.certain(2)).map(lambda value: value // 2)
    theirs = (3 @ d6 + 2) // 2
    assert dict(ours.items()) == pytest.approx({v: theirs.probability(v) for v in theirs})
    assert ours.mean == pytest.approx(theirs.mean())
    assert ours.at_least(8) == pytest.approx(theirs.probability(">=", 8))
