import pygame
import pytest

from game.client.held_keys import HeldKeys


def down(name):
    return pygame.Event(pygame.KEYDOWN, key=pygame.key.key_code(name), mod=0)


def up(name):
    return pygame.Event(pygame.KEYUP, key=pygame.key.key_code(name), mod=0)


@pytest.fixture
def presses(window):
    """How many presses count, given each frame's events."""
    held = HeldKeys(window().app.keymap)

    def count(*frames, typing=False):
        kept = [each for events in frames for each in held.filter(events, typing)]
        return sum(each.type == pygame.KEYDOWN for each in kept)

    return count


@pytest.mark.parametrize(
    ("name", "typing", "count"),
    [
        ("left", False, 3),
        ("tab", False, 3),
        ("return", False, 1),
        ("space", False, 1),
        ("escape", False, 1),
        ("1", False, 1),
        ("backspace", True, 3),
        ("return", True, 1),
        ("e", True, 1),
    ],
)
def test_only_moving_and_erasing_repeat(presses, name, typing, count):
    assert presses(*[[down(name)]] * 3, [up(name)], typing=typing) == count


def test_a_tap_before_a_slow_frame_is_one_press(presses):
    assert presses([down("left")], [down("left"), down("left"), up("left")]) == 1


def test_quick_taps_all_count(presses):
    assert presses([down("space"), up("space")] * 2, [down("space")]) == 3


def test_holding_the_key_that_ends_an_action_ends_one(window, monkeypatch):
    hands, given = window(), []
    monkeypatch.setattr(hands.open_battle("duel"), "command", given.append)
    for event in (*[down("space")] * 3, pygame.Event(pygame.QUIT)):
        pygame.event.post(event)
    hands.app.run()
    assert given == ["end"]
