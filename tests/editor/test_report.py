import pytest

from game.client import theme
from game.rulesets.cast.lane import Place
from tests.editor.samples import lopsided_reading
from tools.editor.documents import open_draft
from tools.editor.home import open_editor
from tools.editor.meter import Meter


@pytest.fixture
def measured(window, monkeypatch):
    def at_once(_meter, job):
        if job:
            job(lambda level: [lopsided_reading(level)])

    def open_on(source):
        hands = window()
        open_editor(hands.app, open_draft(source))
        return hands

    monkeypatch.setattr(Meter, "run", at_once)
    return open_on


def colour_of_the_square(hands):
    """A pixel, clear of the number, of the square where `lopsided_reading` has the players fall."""
    hands.frame(draw=True)
    board = hands.scene.control("board")
    if hasattr(board, "camera"):
        at = board.camera.at(board.shown.dial.middle("6 out") + (0.4, 0))
    else:
        box = board.shown.view.box(Place(6, 2)).move(board.rect.topleft)
        at = box.left + 1, box.top + 1
    return hands.app.canvas.surface.get_at((int(at[0]), int(at[1])))[:3]


def is_lit(colour):
    return all(mine > full / 2 for mine, full in zip(colour, theme.PLAYER, strict=True))


@pytest.mark.parametrize("source", ["duel", "fortress"])
@pytest.mark.parametrize("way", ["click_on", "choose"])
def test_the_report_and_its_map_come_and_go(measured, source, way):
    hands = measured(source)
    press, finding = getattr(hands, way), "35% of the matches run out of time and are drawn."

    def shown():
        return any(finding in each for each in hands.words()), is_lit(colour_of_the_square(hands))

    assert shown() == (False, False)
    press("report")
    assert shown() == (True, True)
    assert "Where the players fall, in % of their 60 falls" in hands.words()
    press("falls-of-enemy")
    assert shown() == (True, False)
    press("falls-of-player")
    press("back")
    assert shown() == (False, False)
    press("report")
    hands.press("escape")
    assert shown() == (False, False)
    press("report")
    press("outline-rules")
    assert shown() == (False, False) and hands.scene.draft.page == ("rules",)


def test_the_report_follows_a_new_name_and_id_without_new_matches(measured):
    hands = measured("duel")
    reading = hands.scene.meter.reading(hands.scene.draft.level)
    hands.click_on("outline-units.1")
    hands.fill("units.1.name.en", "Momo")
    hands.fill("units.1.id", "momo")
    hands.click_on("report")
    assert hands.scene.meter.reading(hands.scene.draft.level) is reading
    words = hands.words()
    after_its_name = words[len(words) - words[::-1].index("Momo") :]
    assert next(each for each in after_its_name if "falls" in each).startswith("It falls in 15%")


def test_a_level_with_problems_has_no_report_and_no_map(measured):
    hands = measured("duel")
    hands.click_on("report")
    hands.scene.put(("units", 0, "cell"), 399)
    assert "Went first" not in hands.words()
    assert not is_lit(colour_of_the_square(hands))


def test_a_click_on_the_map_does_not_paint_the_hidden_page(measured):
    hands = measured("fortress")
    hands.scene.show(("enemy", "loops", 0, "doctrines", 0))
    hands.click_on("report")
    level, board = hands.scene.draft.level, hands.scene.control("board")
    hands.click(board.camera.at(board.shown.dial.middle("6 out")))
    assert hands.scene.draft.level is level
