"""CAST's primer and rules terms, for the help and the tooltips."""

from game.engine.language import N_
from game.rulesets.cast.level import Part

PRIMER = (
    N_(
        "Two sides fight along a lane, seen from the side. In your round each of your units "
        "moves, then declares one attack. The attacks are resolved once all have acted."
    ),
    N_(
        "An attacker must first win a dice battle against its target, or it does not fire and "
        "may be countered. After that there is no roll to hit: the shot lands unless the "
        "target's evasion is greater than its accuracy."
    ),
    N_(
        "Accuracy comes from fighting at your weapon's optimal distance and from above. Evasion "
        "comes from boosting. EN pays for boosting, staying up and dodging, and there is never "
        "enough for all three."
    ),
)

_ARM = N_("With an arm go the weapon in its hand and the one in its hangar.")
PART_PENALTIES: dict[Part, str] = {
    "head": N_("Without its head a CAST has 2 less accuracy."),
    "torso": N_("Without its torso a CAST has half the EN, and the next part lost destroys it."),
    "left-arm": _ARM,
    "right-arm": _ARM,
    "legs": N_("Without its legs a CAST cannot move, climb or hover. It can still boost dodge."),
    "hull": N_("A machine that is not a CAST has one pool of hit points, and no parts."),
}

TERMS = {
    N_("EN"): N_(
        "Energy. It pays for boosting, climbing, hovering, dodging and some weapons. The "
        "generator restores some at the start of each of your rounds."
    ),
    N_("Walk"): N_("A free move, once a round, but never in the same round as a boost move."),
    N_("Boost"): N_(
        "Pay the booster's cost to dash in a straight line, as often as you can afford. Each "
        "cell gives 1 evasion until your next round."
    ),
    N_("Climb"): N_("Pay the boost cost to rise. Each level counts as a cell boosted."),
    N_("Hover"): N_("Pay the boost cost to stay up. Otherwise a unit in the air drops 2 levels."),
    N_("Height"): N_(
        "The higher unit has 1 more accuracy and evasion for each level between them."
    ),
    N_("Dice battle"): N_(
        "Attacker and target each roll 1D10 and add their action speed. The attacker fires if "
        "its total is at least the target's. The loser carries +2 into its next one."
    ),
    N_("Action speed"): N_("Added to the die in a dice battle. A light load raises it."),
    N_("Counter"): N_("A target that beat an attacker in the dice battle may fire back at it."),
    N_("Accuracy"): N_(
        "Highest at the weapon's optimal distance, and less for each cell nearer or further. ▲ on "
        "the ruler marks the best cell to fire from. A shot hits unless evasion is greater."
    ),
    N_("Evasion"): N_(
        "Earned by boosting and by height, up to the core's cap. It lasts until the unit's next "
        "round."
    ),
    N_("Boost dodge"): N_(
        "When about to be hit, pay twice the boost cost to add a die to your evasion, even past "
        "the cap."
    ),
    N_("Part rate"): N_(
        "The chance that the attacker chooses which part is struck. Otherwise the defender does."
    ),
    N_("Head"): PART_PENALTIES["head"],
    N_("Torso"): PART_PENALTIES["torso"],
    N_("Left arm"): _ARM,
    N_("Right arm"): _ARM,
    N_("Legs"): PART_PENALTIES["legs"],
    N_("Hull"): PART_PENALTIES["hull"],
    N_("Magazine"): N_(
        "Each attack spends a round. An empty weapon reloads for some turns, while it has "
        "magazines left. 4/6 ×2 is four rounds of six, and two magazines counting this one."
    ),
    N_("Reload"): N_(
        "An empty weapon cannot fire until its reload is over, which takes whole turns."
    ),
    N_("Optimal distance"): N_("The distance at which a weapon is most accurate."),
    N_("Falloff"): N_(
        "The accuracy lost for each cell nearer or further than the optimal distance."
    ),
    N_("Range"): N_("The furthest that a weapon reaches, in cells or in levels of height."),
    N_("Designate"): N_(
        "Name a target. The attack is made in the combat phase, after a dice battle."
    ),
    N_("Carried"): N_("The +2 from each dice battle lost. It adds up until the unit wins one."),
    N_("Destroy"): N_(
        "A CAST falls when it loses its torso and one more part, or any other three. The chance "
        "shown is of one attack, if each side chooses the parts that suit it."
    ),
    N_("Hangar"): N_("Holds a spare weapon, which is drawn when that hand purges."),
    N_("Durability"): N_("The damage that a shield can take before it breaks."),
    N_("Piercing"): N_("A shield does not stop it."),
    N_("Drain"): N_("A hit also takes this much EN from the target."),
    N_("Impact"): N_("A hit also pushes the target back this many cells."),
    N_("Scatter"): N_("The width of a zone. The shell lands on one of its cells, at random."),
    N_("Blast"): N_("How many cells to each side of where it lands are struck too."),
    N_("Standing order"): N_(
        "Says when a question is put to you. The rest of the time, the lit answer is given for you."
    ),
    N_("Purge"): N_("Drops a hand's weapon for good, and draws the one in its hangar."),
    N_("Shotgun"): N_("Its damage is dealt to every part."),
    N_("Sweep"): N_(
        "A machine gun can strike every enemy in range for half damage, with no dice battle."
    ),
    N_("Shield"): N_("Takes hits in place of the machine until it breaks."),
    N_("Cannon"): N_(
        "A unit that moves and fires a cannon, grenade or rocket cannot evade until its next "
        "round. Tanks are exempt, and so are multi-legs on the ground."
    ),
    N_("Zone"): N_(
        "A grenade or rocket lands on a random cell of its zone, and strikes every part of the "
        "enemies near it. There is no dice battle, and it arcs over terrain."
    ),
    N_("Lock"): N_(
        "A missile launcher gains locks as its attack, and fires one missile for each, now or in "
        "a later turn. Missiles strike the torso. Locks break when the enemy leaves range."
    ),
    N_("Laser"): N_("Weak, but it cannot be evaded."),
    N_("Linked weapon"): N_(
        "Fires along with another weapon, with that weapon's accuracy. To save its ammunition "
        "and EN, change the way of firing to Fire alone."
    ),
    N_("Blocked"): N_(
        "Ground above the line of fire stops all but grenades, rockets and missiles."
    ),
    N_("Sov"): N_("A mass-produced machine with one pool of hit points."),
    N_("Trained"): N_("The lowest rank: half accuracy, and it never evades."),
    N_("Recruit"): N_("Only its CASTs evade, and only by their movement."),
    N_("Seasoned"): N_("All its machines evade, a sov only by its movement."),
    N_("Veteran"): N_("Half as much accuracy again. Its sovs may guard."),
    N_("Guard"): N_("A veteran sov gives up attacking and countering for 2 more evasion."),
    N_("Perception"): N_(
        "Each pilot rolls 1D100 at the start, and wins an edge by rolling under it."
    ),
}
