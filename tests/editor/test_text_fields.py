import pygame
import pytest

from game.engine.schema import localised


@pytest.fixture
def hands(editing):
    hands = editing("cast")
    hands.fill("name.en", "Red ridge")
    hands.click_on("name.en")
    return hands


def name(hands):
    return localised(hands.scene.draft.level.name)


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ([], "X"),
        (["home"], "XRed ridge"),
        (["right", "left", "backspace"], "Red ridXe"),
        (["end", "shift+left", "shift+left"], "Red ridX"),
        (["end", "ctrl+backspace"], "Red X"),
        (["home", "ctrl+shift+right"], "X ridge"),
        (["home", "delete"], "Xed ridge"),
        (["home", "ctrl+shift+right", "ctrl+x", "end", "ctrl+v", "ctrl+v"], " ridgeRedRedX"),
    ],
)
def test_keys_select_and_edit(hands, keys, expected):
    hands.press(*keys)
    hands.type("X")
    assert name(hands) == expected


def test_the_mouse_selects(hands):
    field = hands.scene.control("name.en")
    hands.drag((field.rect.right - 20, field.rect.centery), (field.rect.left - 50, 0))
    hands.press("ctrl+c")
    assert pygame.scrap.get_text() == "Red ridge"


def test_escape_puts_back_what_was_there(hands):
    hands.type("oops")
    hands.press("escape")
    assert name(hands) == "Red ridge"


def test_hotkeys_sleep_while_typing_and_every_key_while_composing(hands):
    editor = hands.scene
    hands.type("2 ")
    hands.post(pygame.TEXTEDITING, text="おね", start=2, length=0)
    hands.press("return", "escape", "backspace", "tab", "f5", "ctrl+z", "left")
    hands.frame(draw=True)
    assert hands.scene is editor and editor.bench.tool == "move"
    assert name(hands) == "2 "
    hands.post(pygame.TEXTINPUT, text="尾根")
    hands.press("return", "2")
    assert (name(hands), editor.bench.tool) == ("2 尾根", "terrain")


def test_a_composition_left_by_a_click_is_kept(hands):
    hands.post(pygame.TEXTEDITING, text="おね", start=2, length=0)
    hands.click_on("outline-goal")
    assert name(hands) == "おね"


def test_pasted_lines_stay_lines_only_in_a_field_of_several(hands):
    pygame.scrap.put_text("one\r\ntwo\x1b")
    hands.press("ctrl+v")
    hands.click_on("briefing.en")
    hands.press("ctrl+v", "return", "up", "up")
    hands.type(">")
    assert name(hands) == "one two "
    assert hands.scene.draft.level.briefing == ">one\ntwo \n"


def test_a_paste_past_the_limit_is_refused_whole(hands):
    pygame.scrap.put_text("x" * 2001)
    hands.press("ctrl+v")
    assert (name(hands), hands.app.notice) == ("Red ridge", "The limit is 2000 characters")
