"""Avandner's primer and rules terms, for the help and the tooltips."""

from game.engine.language import N_

PRIMER = (
    N_(
        "Your squad surrounds one enemy on a clock face. Bring its sphere to 0 before it "
        "destroys all of you."
    ),
    N_(
        "In its turn a character may make one Attack and one Boost Move, in either order. Both "
        "cost energy, and only some of it comes back each round."
    ),
    N_(
        "After every turn the enemy carries out its next main doctrine. You can always see it "
        "coming: it strikes the hatched cells, and anyone under a reticle. An outlined cell is "
        "struck later. Step aside in your own turn, or keep energy for a Jig Thrust."
    ),
)

TERMS = {
    N_("Sphere"): N_("Hit points. At 0 the machine is destroyed."),
    N_("Energy"): N_(
        "Pays for weapons, Boost Moves and Jig Thrusts. A character regains its frame's output "
        "at each Set."
    ),
    N_("Set"): N_("The start of a round: energy returns, and you may change the action order."),
    N_("Action order"): N_(
        "Who takes the first turn, the second and so on. It changes only at a Set."
    ),
    N_("Output"): N_("The energy that it regains at each Set."),
    N_("Loop"): N_("A list of main doctrines, carried out in order and then begun again."),
    N_("Standby"): N_("Its turn in this round is still to come."),
    N_("Boost Move"): N_(
        "Once a turn: up to the frame's speed in steps, paying energy for each. A step goes to "
        "the next cell round, in or out."
    ),
    N_("Centre"): N_(
        "The cell under the enemy. Entering it costs extra, but every weapon fires from there "
        "and most areas miss it. You are put back on an in cell before the next turn."
    ),
    N_("Shots"): N_("How many ten-sided dice an attack rolls."),
    N_("Target"): N_(
        "The target value: each die that shows it or less is a hit. Hits times the multiplier "
        "(×) is the damage."
    ),
    N_("Critical"): N_(
        "A die that shows 1: two hits, whatever the target value. With first-edition criticals "
        "it adds another die instead."
    ),
    N_("Double Trigger"): N_(
        "Two weapons in one Attack. You pay for both, and both target values fall."
    ),
    N_("Jig Thrust"): N_(
        "A dash after an attack on you is declared, at a higher cost for each step. It escapes "
        "an area attack by leaving the area, and lowers a target attack's target value."
    ),
    N_("Stalled"): N_(
        "No Boost Move or Jig Thrust, and no energy at the next Set. It comes of thrusting "
        "further than you can pay for, or of a doctrine."
    ),
    N_("Microsphere"): N_(
        "A charge to spend after the dice: it adds to the damage you deal, or takes from the "
        "damage you suffer."
    ),
    N_("Main doctrine"): N_("What the enemy does after each character's turn, in a fixed loop."),
    N_("Trigger doctrine"): N_(
        "An extra action when its condition comes true. Sphere thresholds are the ticks on the "
        "enemy's bar."
    ),
    N_("Area attack"): N_("Strikes certain cells. No dice are rolled for anyone outside them."),
    N_("Target attack"): N_("Strikes the characters that it names, wherever they go."),
    N_("Escort"): N_(
        "A lesser enemy on a cell. It acts once, after the round's last main doctrine."
    ),
    N_("Hazard"): N_(
        "Cells with flames. Whoever ends their own turn on one takes its damage, unrolled."
    ),
    N_("Barrier"): N_("The enemy takes less damage until its next main doctrine."),
}
