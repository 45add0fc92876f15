"""Wares, money and missions in words."""

from collections.abc import Iterator
from typing import NamedTuple, assert_never

from game.campaign.cast.assembly import AUXILIARIES, Socket
from game.campaign.cast.schema import Ware
from game.client import theme
from game.client.theme import Colour
from game.engine.language import N_, _, pgettext
from game.rulesets.cast.level import Auxiliary, Booster, Core, Generator, Prefix, Skill, Weapon
from game.rulesets.cast.names import term

_SOCKETS = {"core": N_("Core"), "generator": N_("Generator"), "booster": N_("Booster")}
_PURPOSES = {
    "hand": N_(
        "Only one weapon fires in an action, never both hands. The second hand is for another "
        "range, a shield, or a weapon to use while the first reloads."
    ),
    "hangar": N_(
        "A hangar holds a light spare. It cannot fire until that hand purges its own weapon, "
        "which is then gone for the battle."
    ),
    "back": N_(
        "The back carries heavy weapons, and keeps them if an arm is lost. Only one weapon fires "
        "in an action: this one, or a hand's."
    ),
    "linked": N_(
        "A linked weapon is the only kind that fires along with another, and never alone."
    ),
}


def socket_name(socket: Socket) -> str:
    if socket in AUXILIARIES:
        return _("Auxiliary {number}").format(number=AUXILIARIES.index(socket) + 1)
    return term(socket.slot) if socket.slot else _(_SOCKETS[socket.name])


def purpose_of(socket: Socket) -> str:
    """What a weapon's place on the machine is for. It is empty for any other socket."""
    return _(_PURPOSES[socket.slot.split("-")[-1]]) if socket.slot else ""


def new_mark() -> str:
    return pgettext("part in the garage", "New")


def kind_of(ware: Ware) -> str:
    match ware:
        case Core() | Weapon():
            return term(ware.kind)
        case Generator():
            return _("Generator")
        case Booster():
            return _("Booster")
        case Prefix():
            return _("Prefix")
        case Auxiliary():
            return _("Auxiliary part")
    assert_never(ware)


def money_colour(money: int) -> Colour:
    return theme.ENEMY if money < 0 else theme.AMBER


class Stat(NamedTuple):
    name: str
    value: float
    better: int = 1
    """Which way is better: 1 up, -1 down, 0 neither."""
    shown: str = ""
    """The text to show in place of the bare number."""


def stats_of(ware: Ware | Skill) -> Iterator[Stat]:
    """The stats to list for a ware or a skill."""
    if isinstance(ware, Core):
        yield Stat(_("Head"), ware.head)
        yield Stat(_("Torso"), ware.torso)
        yield Stat(_("Each arm"), ware.arms)
        yield Stat(_("Legs"), ware.legs)
        yield Stat(_("Action speed"), ware.speed)
        yield Stat(_("Walk"), ware.move)
        yield Stat(_("Evasion cap"), ware.evasion_cap)
        yield from _if_any(Stat(_("Evasion"), ware.evasion), Stat(_("Lift"), ware.lift))
        yield Stat(_("Load limit"), ware.load)
        return
    if isinstance(ware, Generator):
        yield Stat(_("EN a round"), ware.output)
        yield Stat(_("EN capacity"), ware.capacity)
    elif isinstance(ware, Booster):
        yield Stat(_("Boost cost"), ware.cost, -1)
        yield Stat(_("Boost distance"), ware.distance)
        yield Stat(_("Lift"), ware.lift)
        yield Stat(_("Boost dodge"), ware.dodge, shown=f"1D{ware.dodge}")
    elif isinstance(ware, Weapon):
        yield from _weapon_stats(ware)
    else:
        yield from (each._replace(shown=each.shown or f"{each.value:+}") for each in _changes(ware))
    if isinstance(ware, Weapon | Prefix):
        yield from _if_any(
            Stat(_("EN a shot"), ware.energy, -1),
            Stat(_("Piercing"), ware.piercing, shown=_("Yes")),
            Stat(_("EN drained"), ware.drain),
            Stat(_("Cells pushed"), ware.impact),
        )
    if not isinstance(ware, Skill):
        yield Stat(_("Weight"), ware.weight, -1)


def side_by_side(new: Ware, old: Ware | None) -> tuple[list[Stat], list[Stat]]:
    """The stats of two wares, to compare. Except for weapons, one that is missing counts as 0."""
    first, second = list(stats_of(new)), list(stats_of(old or new))
    if isinstance(new, Weapon):
        return first, second

    def padded(own: list[Stat], other: list[Stat]) -> list[Stat]:
        names = [each.name for each in own]
        return own + [Stat(each.name, 0, each.better) for each in other if each.name not in names]

    return padded(first, second), padded(second, first)


def _if_any(*stats: Stat) -> Iterator[Stat]:
    return (each for each in stats if each.value)


def _changes(ware: Auxiliary | Prefix | Skill) -> Iterator[Stat]:
    yield from _if_any(Stat(_("Accuracy"), ware.accuracy), Stat(_("Part rate"), ware.part_rate))
    if isinstance(ware, Prefix):
        damage = Stat(_("Damage"), ware.damage_percent, shown=f"{ware.damage_percent:+}%")
        yield from _if_any(damage, Stat(_("Range"), ware.range))
        return
    yield from _if_any(Stat(_("Evasion"), ware.evasion), Stat(_("Action speed"), ware.speed))
    if isinstance(ware, Auxiliary):
        yield from _if_any(
            Stat(_("EN a round"), ware.output),
            Stat(_("EN capacity"), ware.capacity),
            Stat(_("HP of each part"), ware.armour),
        )


def _weapon_stats(weapon: Weapon) -> Iterator[Stat]:
    if weapon.traits.blocks:
        yield Stat(_("Durability"), weapon.durability)
        return
    if table := weapon.damage_table:
        yield Stat(_("Damage"), round(sum(table) / len(table)), 1, f"{min(table)}-{max(table)}")
    else:
        yield Stat(_("Damage"), weapon.damage)
    if not (weapon.traits.unerring or weapon.traits.joins):
        yield Stat(_("Accuracy"), weapon.accuracy)
        yield Stat(_("Optimal distance"), weapon.optimal, 0)
    yield Stat(_("Range"), weapon.range)
    rounds = f"{weapon.magazine} ×{weapon.magazines}"
    yield from _if_any(
        Stat(_("Part rate"), weapon.part_rate),
        Stat(_("Magazine"), weapon.magazine, shown=rounds),
        Stat(_("Turns to reload"), weapon.reload, -1),
        Stat(_("Scatter"), weapon.scatter, -1),
        Stat(_("Blast radius"), weapon.blast),
        Stat(_("Zones"), weapon.zones * (weapon.zones > 1)),
        Stat(_("Locks a turn"), weapon.locks),
    )
