import pytest

from game.engine.language import LANGUAGES
from tests.client.inspection import faults, missing_glyphs, unreachable
from tests.client.tour import TOURS
from tools import translations


@pytest.mark.parametrize("tour", TOURS)
@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("size", [(1024, 640), (1920, 1080), (3840, 2160)], ids=str)
def test_it_fits_and_can_be_read_and_reached(window, size, language, tour):
    hands = window(size, language)
    found = {}
    for name in tour(hands):
        for fault in faults(hands):
            found.setdefault(fault, name)
        # What Tab reaches does not hang on the size, and the smallest scrolls the most.
        if size[0] == 1024:
            hands.frame(draw=True)
            found |= dict.fromkeys(unreachable(hands), name)
    assert found == {}


@pytest.mark.parametrize("language", translations.TRANSLATED)
def test_the_fonts_have_every_glyph_of_every_message(window, language):
    window()
    messages = [each for each in translations.read_catalogue(language) if each.id]
    letters = {letter for each in messages for letter in "".join([*each.id, *each.string])}
    assert missing_glyphs("".join(letters)) == []
    assert missing_glyphs("\u0e01\u05d0") == ["\u0e01", "\u05d0"]
