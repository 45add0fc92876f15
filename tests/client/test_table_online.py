"""The GM's hand, real dice and talk between two windows, through a server on loopback."""

from game.bots import new_bot
from game.client.battle.table.real_dice import DieQuestion
from game.engine.corrections import DiceTyped
from tests.client.online_tour import click, until
from tests.client.test_online import in_battle, table_of_two
from tests.client.test_table import log_of


def test_the_gm_corrects_and_a_guest_rolls_and_talks(window):
    both = gm, guest = table_of_two(window, "duel")
    click(gm, "ready")
    click(guest, "ready")
    until(lambda: in_battle(*both), *both)
    gms, guests = gm.scene, guest.scene
    who = gms.battle.units_of("player")[0]
    click(guest, "table")
    assert not guest.scene.control("rewind")
    click(gm, "table", "units", f"option-{who}", "energy")
    # The GM's page stays open while the guest changes the table.
    click(guest, "dice-player-1")
    until(lambda: gms.latest.seats[0].real_dice, *both)
    gm.type("3")
    gm.press("return", "escape")
    until(lambda: guests.battle.state.units[who].energy == 3, *both)

    click(guest, "chat")
    guest.type("hello")
    guest.press("return")
    click(guest, "ping")
    guest.press("return")
    until(lambda: gms.chat.pings, gm)
    assert "Anzu: hello" in log_of(gms)

    click(gm, "table", "rewind", "option-0", "go")
    until(lambda: guests.battle.state.units[who].energy != 3, *both)

    def asked():
        for scene in (gms, guests):
            if scene.deciding:
                scene.act(new_bot("greedy", "cast", 1).choose(scene.battle))
        return isinstance(guest.scene, DieQuestion)

    def typed():
        if isinstance(guest.scene, DieQuestion):
            guest.click_on("face-1")
        return [each for each in gms.seen if isinstance(each, DiceTyped)]

    until(asked, *both)
    until(typed, *both)
    assert {typed()[0].faces[index] for index in typed()[0].typed} == {1}
