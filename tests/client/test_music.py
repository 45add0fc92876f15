"""The music follows the screen, and its second layer follows the danger."""

import time

import pygame
import pytest

from game.client.music import MUSIC, Cue
from tests.client.career_tour import fight


def test_each_screen_has_its_piece_and_a_dialog_keeps_it(window):
    hands, heard = window(), []
    for key in ("campaign", "start", "skip", "garage", "designs"):
        hands.click_on(key)
        heard.append(hands.app.cue().piece)
    assert heard == ["title", "briefing", "briefing", "garage", "garage"]


@pytest.mark.parametrize(("level", "piece"), [("duel", "battle"), ("fortress", "boss")])
def test_the_danger_rises_through_a_battle_which_ends_in_its_own_piece(window, level, piece):
    hands = window()
    hands.begin_battle(level)
    scene = hands.scene
    assert hands.app.cue() == Cue(piece, 0)
    fight(hands)
    assert scene.music().danger > 0.2
    assert hands.app.cue().piece == ("victory" if scene.battle.outcome == "player" else "defeat")
    assert (MUSIC / f"{piece}-danger.ogg").exists()


def test_the_layer_fades_in_at_the_musics_own_volume_and_sounds_never_cut_it_off(window):
    app = window().app
    music, channels = app.music, [pygame.mixer.Channel(n) for n in (2, 3)]
    music.follow(Cue("boss"), 0)
    while music.busy:
        time.sleep(0.01)
        music.follow(Cue("boss"), 0)
    assert [each.get_volume() for each in channels] == [0.5, 0]
    music.follow(Cue("boss", 1), 1.5)
    assert [each.get_volume() for each in channels] == [0.5, 0.25]
    playing = [each.get_sound() for each in channels]
    for _sound in range(40):
        app.audio._started.clear()
        app.audio.play("reboot")
    assert [each.get_sound() for each in channels] == playing
    music.volume = 0
    music.follow(Cue("boss", 1), 0)
    assert music.piece == ""
    pygame.mixer.stop()
