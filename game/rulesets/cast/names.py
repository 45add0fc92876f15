"""The game's terms in the current language."""

from game.engine.events import Modifier
from game.engine.language import N_, _, listed
from game.rulesets.cast.level import PART_NAMES, Arm, Weapon
from game.rulesets.cast.setup import Setup
from game.rulesets.cast.weapon_classes import CLASSES

_TERMS: dict[str, str] = {
    # Parts
    **PART_NAMES,
    "hull": N_("Hull"),
    # Slots
    "left-hand": N_("Left hand"),
    "right-hand": N_("Right hand"),
    "left-hangar": N_("Left hangar"),
    "right-hangar": N_("Right hangar"),
    "left-back": N_("Left back"),
    "right-back": N_("Right back"),
    "bare-hands": N_("Bare hands"),
    **{str(kind): traits.name for kind, traits in CLASSES.items()},
    # Cores and bodies
    "biped": N_("Biped"),
    "reverse-joint": N_("Reverse-joint"),
    "tank": N_("Tank"),
    "multi-leg": N_("Multi-leg"),
    "sov": N_("Sov"),
    "vehicle": N_("Vehicle"),
    "turret": N_("Turret"),
    "transport": N_("Transport"),
    # Ranks
    "trained": N_("Trained"),
    "recruit": N_("Recruit"),
    "seasoned": N_("Seasoned"),
    "veteran": N_("Veteran"),
    # Phases and sides
    "recovery": N_("EN recovery"),
    "actions": N_("Actions"),
    "combat": N_("Combat"),
    "player": N_("Player side"),
    "enemy": N_("Enemy side"),
    # Prizes of the perception check
    "reinforcements": N_("Reinforcements shown in advance"),
    "bonus": N_("+2 in the dice battle"),
    "part-rate": N_("Part rate +20"),
}
_SOURCES = {
    "weapon": N_("weapon"),
    "rank": N_("rank"),
    "falloff": N_("off optimal distance"),
    "height": N_("height"),
    "lost-head": N_("head lost"),
    "floor": N_("never below 0"),
    "core": N_("core"),
    "movement": N_("movement"),
    "guard": N_("guarding"),
    "cap": N_("evasion cap"),
    "boost-dodge": N_("boost dodge"),
    "perception": N_("perception"),
    "tie": N_("a tie is the defender's"),
    "speed": N_("action speed"),
    "load": N_("load"),
    "carried": N_("carried"),
}


def term(key: str) -> str:
    """Names a part, slot, weapon class, core kind, body, rank, phase, side or prize."""
    return _(_TERMS[key])


def unit_name(setup: Setup, who: str) -> str:
    return setup.kits[who].unit.label


def weapon_label(weapon: Weapon) -> str:
    if weapon.prefix is None:
        return weapon.label
    return _("{prefix} {weapon}").format(prefix=weapon.prefix.label, weapon=weapon.label)


def weapon_name(setup: Setup, who: str, slot: Arm) -> str:
    return term(slot) if slot == "bare-hands" else weapon_label(setup.kits[who].weapons[slot])


def modifier_name(setup: Setup, who: str, modifier: Modifier) -> str:
    """Names the source of a modifier to one of the numbers of the unit `who`."""
    aid = setup.kits[who].aid_by_source.get(modifier.source)
    return aid.label if aid else _(_SOURCES.get(modifier.source, modifier.source))


def itemised(setup: Setup, who: str, modifiers: tuple[Modifier, ...]) -> str:
    form = _("{source} {amount:+}")
    words = [form.format(source=modifier_name(setup, who, m), amount=m.amount) for m in modifiers]
    return listed(words) or _("no modifiers")
