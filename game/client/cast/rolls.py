"""The panel that shows the latest dice: a dice battle, or any single die."""

from game.client import theme
from game.client.battle.dice import DiceRoll, DiceTray, DieFace, DieMark
from game.client.ui.label import Label
from game.client.ui.widget import Column, Panel, Row, Widget
from game.engine.events import Event
from game.engine.language import _
from game.rulesets.cast import events as happened
from game.rulesets.cast.names import term, unit_name
from game.rulesets.cast.setup import Setup

_MOST_DESIGNATORS = 3


def _mark(setup: Setup, who: str, good: bool = True) -> DieMark:
    return "miss" if not good else "hit" if setup.kits[who].side == "player" else "enemy"


def _contenders(event: happened.DiceBattle) -> tuple[happened.Roll, ...]:
    """The best of the designators, if there are too many to show, and the target."""
    best = sorted(event.designators, key=lambda roll: -roll.total)[:_MOST_DESIGNATORS]
    return (*best, event.target)


def _single(setup: Setup, event: Event) -> tuple[DieFace, str, str] | None:
    """The die, what it was for, and what came of it."""
    match event:
        case happened.InitiativeRolled():
            first = _("First in every turn: {side}").format(side=term(event.first))
            mark: DieMark = "hit" if event.first == "player" else "enemy"
            return DieFace(event.roll, mark, 2), _("Who goes first, 1D2"), first
        case happened.PerceptionChecked():
            title = _("{who}'s perception, under {perception}").format(
                who=unit_name(setup, event.who), perception=event.perception
            )
            prize = term(event.prize) if event.prize else _("Nothing noticed")
            return (
                DieFace(event.roll, _mark(setup, event.who, bool(event.prize)), 100),
                title,
                prize,
            )
        case happened.Dodged():
            title = _("Boost dodge, 1D{faces}").format(faces=event.faces)
            result = _("Evasion +{gained}").format(gained=event.roll)
            return DieFace(event.roll, _mark(setup, event.who), event.faces), title, result
        case happened.DamageRolled():
            title = _("Damage, 1D{faces}").format(faces=event.faces)
            return (
                DieFace(event.roll, _mark(setup, event.who), event.faces),
                title,
                str(event.damage),
            )
        case happened.Scattered():
            faces = event.last - event.first + 1
            title = _("Scatter, 1D{faces}").format(faces=faces)
            result = _("It lands on cell {cell}").format(cell=event.cell)
            return DieFace(event.roll, _mark(setup, event.who), faces), title, result
        case happened.PartRolled():
            title = _("Part rate {rate}, 1D100").format(rate=event.part_rate)
            result = _("{who} chooses the part").format(who=unit_name(setup, event.chooser))
            return DieFace(event.roll, _mark(setup, event.chooser), 100), title, result
    return None


def roll_of(setup: Setup, event: Event) -> DiceRoll | None:
    if isinstance(event, happened.DiceBattle):
        return DiceRoll([DieFace(r.roll, _mark(setup, r.who, r.won)) for r in _contenders(event)])
    single = _single(setup, event)
    return DiceRoll([single[0]]) if single else None


def dice_panel(setup: Setup, event: Event, rolled: DiceRoll) -> Widget:
    def entry(index: int, title: str, result: str, colour: theme.Colour) -> Widget:
        lines = [
            Label(title, 12, theme.MUTED),
            Label(result if rolled.settled == 1 else "", 14, colour, True),
        ]
        tray = DiceTray(rolled, only=index, width=36)
        return Row([tray, Column(lines, gap=0, grow=1)], gap=5, grow=1)

    entries: list[Widget] = []
    if single := _single(setup, event):
        entries = [entry(0, single[1], single[2], theme.TEXT)]
    elif isinstance(event, happened.DiceBattle):
        rolls = _contenders(event)
        for index, roll in enumerate(rolls):
            total = f"{roll.total - roll.roll:+} = {roll.total}"
            if len(rolls) == 2:
                total += "  " + (_("wins") if roll.won else _("loses"))
            colour = theme.side_colour(setup.kits[roll.who].side) if roll.won else theme.MUTED
            entries.append(entry(index, unit_name(setup, roll.who), total, colour))
        entries.insert(-1, Label(_("vs"), 13, theme.AMBER, True))
    return Panel([Row(entries, gap=8, height=38)], pad=(10, 5))
