"""The standing orders for Avandner's questions. The engine and the bot say what matters."""

from game.bots import new_bot
from game.client.battle.prompt import Prompt
from game.engine.events import Action
from game.engine.language import N_
from game.rulesets.avandner import places, stakes
from game.rulesets.avandner.actions import Attack, Hold, Microsphere, Order
from game.rulesets.avandner.battle import AvandnerBattle
from game.rulesets.avandner.rehearsal import fate

_MICROSPHERE = Prompt(
    "microsphere",
    N_("Avandner: microspheres"),
    {
        "matters": N_("Ask when it could matter"),
        "decisive": N_("Spend when it kills or saves"),
        "never": N_("Never spend"),
    },
    "matters",
)
PROMPTS = {
    "order": Prompt(
        "order",
        N_("Avandner: action order"),
        {"matters": N_("Ask when another is safer"), "never": N_("Keep the order")},
        "matters",
    ),
    "thrust": Prompt(
        "jig-thrust",
        N_("Avandner: Jig Thrust"),
        {
            "matters": N_("Ask when it would help"),
            "lethal": N_("Decide for me unless lethal"),
            "never": N_("Always hold"),
        },
        "matters",
    ),
    "damage-enemy": _MICROSPHERE,
    "damage-character": _MICROSPHERE,
}


def bots_choice(battle: AvandnerBattle) -> Action:
    """What the normal bot would do at this stop."""
    return new_bot("greedy", battle.ruleset, 0).choose(battle)


def bots_attack(battle: AvandnerBattle) -> Attack | None:
    """The normal bot's Attack. If it would not fire from here, the one of most mean damage."""
    best = places.best_attack(battle, battle.step.who)
    if best is None:
        return None
    choice = bots_choice(battle)
    return choice if isinstance(choice, Attack) else best[0]


def standing_answer(battle: AvandnerBattle, order: str) -> Action | None:
    """What an order chooses at this stop. None asks the player."""
    who = battle.step.who
    if battle.step.kind == "order":
        keep = Order(tuple(battle.state.survivors()))
        return keep if order == "never" or bots_choice(battle) == keep else None
    if battle.step.kind == "thrust":
        return _thrust(battle, who, order)
    if order == "never":
        return Microsphere(who, False)
    at_stake = stakes.microsphere_stakes(battle)
    if order == "decisive":
        return Microsphere(who, at_stake.kills_or_saves)
    return None if at_stake.decides or at_stake.last_chance else Microsphere(who, False)


def _thrust(battle: AvandnerBattle, who: str, order: str) -> Action | None:
    if order == "never":
        return Hold(who)
    choice = bots_choice(battle)
    if choice == Hold(who) and not stakes.thrust_helps(battle):
        return choice
    danger = places.danger_of(fate(battle, who), battle.state.characters[who].sphere)
    return choice if order == "lethal" and danger != "lethal" else None
