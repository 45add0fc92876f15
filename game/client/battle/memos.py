"""Lets go of what one battle worked out and drew, so that an evening's play does not pile up."""

import sys

_PER_BATTLE = (
    "game.rulesets.avandner.",
    "game.bots.",
    "game.rulesets.cast.",
    "game.client.battle.",
    "game.client.cast.",
    "game.client.avandner.",
)


def forget() -> None:
    for name, module in list(sys.modules.items()):
        if name.startswith(_PER_BATTLE):
            for each in vars(module).values():
                if hasattr(each, "cache_clear") and each.__module__ == name:
                    each.cache_clear()
