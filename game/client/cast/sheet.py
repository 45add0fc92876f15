"""The full sheet of any unit that the viewer knows of."""

from functools import partial

from game.client import theme
from game.client.cast import wording
from game.client.cast.cards import unit_card
from game.client.cast.display_state import DisplayState
from game.client.cast.glossary import PART_PENALTIES, TERMS
from game.client.portraits import portrait
from game.client.ui.controls import Button
from game.client.ui.dialog import Dialog
from game.client.ui.label import Label, note
from game.client.ui.scene import App
from game.client.ui.widget import Column, Panel, Row, Widget, spacer
from game.engine.language import _
from game.engine.schema import localised
from game.rulesets.cast import dice_battle, hit
from game.rulesets.cast.goal import Orders
from game.rulesets.cast.goal_words import orders_text
from game.rulesets.cast.level import Arm
from game.rulesets.cast.names import itemised, term, unit_name, weapon_name

_MOST_DISTANCES = 20


class UnitSheet(Dialog):
    terms = TERMS

    def __init__(self, app: App, shown: DisplayState, who: str) -> None:
        super().__init__(app)
        self._shown, self.who = shown, who
        self.focus = f"sheet-{who}"
        self.reveal(self.focus)

    def _show(self, who: str) -> None:
        self.who = who
        self.scroll_to_top("page")
        self.refresh()

    def command(self, name: str) -> None:
        super().command("back" if name == "inspect" else name)

    def build(self) -> Widget:
        shown = self._shown
        names = [
            Button(
                unit_name(shown.setup, who),
                partial(self._show, who),
                selected=who == self.who,
                accent=shown.colour(who),
                size=14,
                preview=partial(self._show, who),
                key=f"sheet-{who}",
            )
            for units in shown.setup.sides.values()
            for who in units
        ]
        held = shown.state.units[self.who].weapons
        pictured = shown.portrait(self.who)
        face = [portrait(shown.setup.level.pictures, pictured, 100)] if pictured else []
        page = [
            Row([*face, unit_card(shown, self.who), self._numbers()], gap=10),
            *(self._weapon(slot) for slot in held if held[slot].status != "gone"),
            *self._notes(),
        ]
        columns = [
            Column([self.scrolling("units", Column(names, gap=4))], width=190),
            self.scrolling("page", Column(page), focusable=True),
        ]
        done = self.back_button(_("Done"), key="done", height=38)
        body = [Row(columns, gap=12, grow=1), done]
        return self.framed(_("Unit sheet"), body, 1100, 620, shown.colour(self.who))

    def _numbers(self) -> Widget:
        setup, who = self._shown.setup, self.who
        kit, unit = setup.kits[who], self._shown.state.units[who]
        ratings = {
            _("Action speed"): dice_battle.initiative(kit, unit),
            _("Evasion"): hit.evasion_of(kit, unit, unit.altitude),
        }
        lines = wording.mobility(kit, unit) + [
            f"{name} {rating.total}: {itemised(setup, who, rating.modifiers)}"
            for name, rating in ratings.items()
            if rating and len(rating.modifiers) > 1
        ]
        if hit.can_dodge(kit, unit):
            form = _("Boost dodge: 1D{faces} for {cost} EN")
            lines.append(form.format(faces=kit.dodge, cost=hit.dodge_cost(kit)))
        if unit.orders != Orders():
            lines.insert(
                0, _("Orders: {orders}").format(orders=orders_text(setup.level, unit.orders))
            )
        machine = Label(kit.unit.machine.label, 15, bold=True)
        return Column([machine, *(note(each) for each in lines), spacer()], gap=0, grow=1)

    def _weapon(self, slot: Arm) -> Widget:
        setup, who = self._shown.setup, self.who
        kit, unit = setup.kits[who], self._shown.state.units[who]
        weapon, mount = kit.weapons[slot], term(slot)
        heading = [
            Label(weapon_name(setup, who, slot), 15, bold=True, grow=1),
            Label(" · ".join(dict.fromkeys((mount, term(weapon.kind)))), 12.5, theme.MUTED),
            Label(wording.damage_and_ammunition(kit, unit, slot), 13, theme.AMBER, True),
        ]
        rows: list[Widget] = [Row(heading, gap=14), note(wording.weapon_facts(weapon), size=12.5)]
        if not (weapon.traits.passive or weapon.traits.unerring):
            rows.append(self._accuracies(slot))
            best = hit.accuracy(kit, slot, weapon.optimal, 0, unit.lost("head"))
            if best.total != weapon.accuracy:
                sources = itemised(setup, who, best.modifiers)
                rows.append(note(f"{_('Accuracy')} {best.total}: {sources}", size=12.5))
        return Panel(rows, gap=2, pad=(10, 5))

    def _accuracies(self, slot: Arm) -> Widget:
        """The accuracy at each distance, on level ground, with the best marked."""
        kit, unit = self._shown.setup.kits[self.who], self._shown.state.units[self.who]
        weapon = kit.weapons[slot]
        first = max(
            1, min(weapon.optimal + _MOST_DISTANCES // 2, weapon.range) - _MOST_DISTANCES + 1
        )
        totals = {
            cells: hit.accuracy(kit, slot, cells, 0, unit.lost("head")).total
            for cells in range(first, weapon.range + 1)[:_MOST_DISTANCES]
        }
        names = [Label(_("Distance"), 12, theme.MUTED), Label(_("Accuracy"), 13, theme.MUTED)]
        columns: list[Widget] = [Column(names, gap=0, width=76)]
        for cells, total in totals.items():
            best = cells == weapon.optimal
            colour = self._shown.colour(self.who) if best else theme.TEXT
            figures = [
                Label(str(cells), 12, theme.MUTED, align="centre"),
                Label(f"{'▲' * best}{total}", 13, colour, True, "centre"),
            ]
            columns.append(Column(figures, gap=0, width=35))
        return Row(columns, gap=0)

    def _notes(self) -> list[Widget]:
        """What its lost parts cost it, and its skills and auxiliary parts."""
        kit, unit = self._shown.setup.kits[self.who], self._shown.state.units[self.who]
        lost = (_(PART_PENALTIES[part]) for part in unit.hp if kit.is_cast and unit.lost(part))
        aids = (
            ": ".join(filter(None, (aid.label, localised(aid.description))))
            for aid in kit.aid_by_source.values()
        )
        return [*(note(each, theme.AMBER) for each in dict.fromkeys(lost)), *map(note, aids)]
