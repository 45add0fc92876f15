import pygame
import pytest

from game.client.events import take_events
from game.client.ui import composition
from game.client.ui.fields import TextField
from game.engine.schema import localised

KANA = "あいうえおかきくけこさしすせそたちつてとなにぬ"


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
    assert hands.scene is editor and editor.ruleset_editor.tools.tool == "move"
    assert name(hands) == "2 "
    hands.post(pygame.TEXTINPUT, text="尾根")
    hands.press("return", "2")
    assert (name(hands), editor.ruleset_editor.tools.tool) == ("2 尾根", "terrain")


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


@pytest.mark.parametrize(
    ("call", "chord", "fault", "said"),
    [
        ("get_text", "ctrl+v", UnicodeDecodeError("utf-8", b"\xff", 0, 1, "invalid"), "UTF-8"),
        ("get_text", "ctrl+v", pygame.error("no owner"), "no owner"),
        ("put_text", "ctrl+c", pygame.error("in use"), "in use"),
        ("put_text", "ctrl+x", pygame.error("in use"), "in use"),
        ("put_text", "ctrl+x", ValueError("embedded null character"), "null"),
    ],
)
def test_a_failing_clipboard_is_named_and_loses_nothing(
    hands, monkeypatch, call, chord, fault, said
):
    def fail(*_text):
        raise fault

    monkeypatch.setattr(pygame.scrap, call, fail)
    hands.press(chord)
    assert name(hands) == "Red ridge" and said in hands.app.notice


def test_shortcuts_work_on_a_russian_layout(hands):
    def control(letter, scancode):
        """X11 sends the letter as text too."""
        hands.post(pygame.KEYDOWN, key=ord(letter), scancode=scancode, mod=pygame.KMOD_LCTRL)
        hands.post(pygame.TEXTINPUT, text=letter)
        hands.post(pygame.KEYUP, key=ord(letter))

    hands.press("end")
    control("ф", pygame.KSCAN_A)
    control("ч", pygame.KSCAN_X)
    assert hands.scene.control("name.en").value == ""
    control("м", pygame.KSCAN_V)
    control("м", pygame.KSCAN_V)
    assert name(hands) == "Red ridgeRed ridge"
    control("я", pygame.KSCAN_Z)
    assert name(hands) == "Red ridge"
    editor = hands.scene
    control("ы", pygame.KSCAN_S)
    assert hands.scene is not editor


def test_altgr_types_its_letter_and_is_no_shortcut(hands):
    hands.press("end")
    hands.tap(pygame.K_a, pygame.KSCAN_A, pygame.KMOD_LCTRL | pygame.KMOD_RALT)
    hands.type("ą")
    assert name(hands) == "Red ridgeą"


@pytest.mark.parametrize("count", [10, 11, 20, 23])
def test_a_composition_that_comes_in_pieces_is_kept_whole(hands, monkeypatch, count):
    monkeypatch.setattr(composition, "_SENT_IN_PIECES", True)
    for so_far in (KANA[: count - 1], KANA[:count]):
        for start in range(0, len(so_far), 10):
            piece = so_far[start : start + 10]
            hands.post(pygame.TEXTEDITING, text=piece, start=start, length=len(piece))
    hands.click_on("outline-goal")
    assert name(hands) == KANA[:count]


@pytest.mark.parametrize(("start", "length"), [(23, 0), (4, 0), (0, 10)])
def test_a_cut_composition_is_never_entered(hands, monkeypatch, start, length):
    monkeypatch.setattr(composition, "_SENT_IN_PIECES", False)
    hands.post(pygame.TEXTEDITING, text=KANA[:10], start=start, length=length)
    hands.click_on("outline-goal")
    assert hands.scene.keyboard.typing and "Enter" in hands.app.notice
    hands.click_on("outline-goal")
    assert (name(hands), hands.scene.keyboard.typing) == ("Red ridge", None)
    assert "not entered" in hands.app.notice


@pytest.mark.parametrize("limit", [23, 22])
def test_long_confirmed_text_is_taken_or_refused_whole(hands, limit):
    hands.scene.keyboard.typing.limit = limit
    hands.post(pygame.TEXTEDITING, text=KANA[:10], start=23, length=0)
    hands.post(pygame.QUIT)
    for start in (0, 10, 20):
        pygame.event.post(pygame.Event(pygame.TEXTINPUT, text=KANA[start : start + 10]))
    hands.app.frame(0, take_events(0, pytest.fail))
    assert hands.scene.control("name.en").value == (KANA if limit == 23 else "")


@pytest.mark.parametrize(
    ("command", "key"),
    [("down", "s"), ("up", "w"), ("next", "n"), ("next", " "), ("left", "4"), ("down", "\x7f")],
)
def test_a_rebound_cursor_key_passes_over_fields(hands, command, key):
    hands.press("return")
    hands.app.keymap.bind(command, pygame.key.name(ord(key)))
    level, start = hands.scene.draft.level, "briefing.ja" if command == "up" else "name.en"
    hands.scene.focus = start
    if command == "left":
        hands.press("tab")
        start = hands.scene.focus
    visited = []
    for _press in range(4):
        hands.type(key)
        visited.append(hands.scene.focused())
    assert hands.scene.draft.level == level and visited[-1].key != start
    assert command == "left" or any(isinstance(each, TextField) for each in visited)


def test_a_letter_that_confirms_opens_a_field_without_typing_itself(hands):
    hands.press("return")
    hands.app.keymap.bind("confirm", "e")
    hands.type("e")
    for _repeat in range(3):
        hands.post(pygame.TEXTINPUT, text="e")
    hands.post(pygame.KEYUP, key=pygame.K_e)
    assert name(hands) == "Red ridge"
    hands.type("尾 eye")
    hands.press("return")
    assert (name(hands), hands.scene.keyboard.typing) == ("尾 eye", None)
