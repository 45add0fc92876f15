"""What the campaign's screens share: CAST's rules terms, and the garage's own."""

from collections.abc import Mapping

from game.client.cast.glossary import TERMS
from game.client.ui.scene import Scene
from game.engine.language import N_, _, pgettext

_TERMS = {
    N_("Hangar"): N_("Holds a light weapon, which the hand draws when it purges its own."),
    N_("Prefix"): N_("A kit that changes one weapon. It comes off with that weapon."),
    N_("Fine"): N_("What a pilot pays for a destroyed machine: 1,000 for every 10 HP lost."),
}


class CampaignScene(Scene):
    terms = TERMS | _TERMS

    def glossary(self) -> Mapping[str, str]:
        load = _(
            "The weight of all that the core carries. A light load adds 1 to action speed and the "
            "evasion cap, and a heavy one takes 1 from both."
        )
        return {**super().glossary(), pgettext("weight", "Load"): load}
