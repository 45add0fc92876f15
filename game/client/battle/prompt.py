"""The questions that a standing order can answer, and the button that gives such an order."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from game.client.ui.chooser import Chooser, Option
from game.client.ui.controls import Button
from game.client.ui.scene import Scene
from game.content.settings import Settings
from game.engine.language import N_, _


class Prompt(NamedTuple):
    """A question that the player can answer beforehand, with a standing order."""

    name: str
    """As the settings store it."""
    title: str
    """Untranslated, as are the words of the orders."""
    own_orders: Mapping[str, str] = {}
    """The game's own, which `standing_answer` carries out."""
    usual: str = "ask"

    def orders(self) -> dict[str, str]:
        every = {"ask": N_("Always ask"), **self.own_orders, "bot": N_("Always decide for me")}
        return {order: _(words) for order, words in every.items()}

    def order(self, settings: Settings) -> str:
        chosen = settings.orders.get(self.name)
        return chosen if chosen in ("ask", "bot", *self.own_orders) else self.usual


def standing_order_button(scene: Scene, prompt: Prompt) -> Button:
    """Shows the standing order for a prompt, and offers the others."""
    orders, current = prompt.orders(), prompt.order(scene.app.settings)

    def give(order: str) -> None:
        scene.app.settings.orders[prompt.name] = order
        scene.app.save_settings()
        scene.refresh()

    options = [
        Option(order, words, partial(give, order), current=order == current)
        for order, words in orders.items()
    ]
    return scene.hotkey_button(
        orders[current],
        lambda: scene.app.push(Chooser(scene.app, _(prompt.title), options)),
        "automatic",
        size=13,
        tooltip=_("The standing order for this question. Settings has them all."),
    )
