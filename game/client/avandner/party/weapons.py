"""Weapons with their forecasts, and the dialog that fits one."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from game.client import theme
from game.client.app import App
from game.client.avandner import wording
from game.client.avandner.glossary import TERMS
from game.client.avandner.party.cards import mark_label
from game.client.avandner.party.parts import AvailableParts
from game.client.ui.controls import Button
from game.client.ui.dialog import Dialog
from game.client.ui.gauges import Histogram
from game.client.ui.label import Label, tenths
from game.client.ui.search import Search
from game.client.ui.tiles import Tile
from game.client.ui.widget import Column, Row, Widget, grid, spacer
from game.engine.language import N_, _, listed
from game.engine.odds import Odds
from game.rulesets import start_battle
from game.rulesets.avandner import forecast
from game.rulesets.avandner.battle import AvandnerBattle
from game.rulesets.avandner.board import CENTRE, Ring
from game.rulesets.avandner.level import AvandnerLevel, Character, Weapon
from game.rulesets.avandner.log import describe_modifier

_FURTHEST_FIRST: tuple[Ring, ...] = ("out", "in", "centre")
_REACHES = (N_("Centre only"), N_("In or centre"), N_("Anywhere"))


class AttackForecast(NamedTuple):
    """What an Attack would do, made with full energy."""

    damage: Odds
    cost: int
    modifiers: str
    why_not: str | None


class AttackForecaster:
    """Forecasts a character's attacks, in a battle that has only that character in it."""

    def __init__(
        self, level: AvandnerLevel, character: Character, ring: Ring | None, moved: bool
    ) -> None:
        """With no `ring`, each attack is made from the furthest on which its weapons fire."""
        battle = start_battle(replace(level, party=(character,)), seed=0)
        assert isinstance(battle, AvandnerBattle)
        self._who, self._battle = character.id, battle
        self._rings = (ring,) if ring else _FURTHEST_FIRST
        battle.state.characters[character.id].moved = moved

    def every_attack(self) -> dict[tuple[str, ...], AttackForecast]:
        return {each: self.attack(each) for each in self._battle.setup.options[self._who].attacks}

    def attack(self, weapons: tuple[str, ...]) -> AttackForecast:
        battle, who = self._battle, self._who
        state = battle.state.characters[who]
        for each in self._rings:
            state.cell = CENTRE if each == "centre" else battle.setup.board.cell(1, each)
            if not (why_not := forecast.why_not_attack(battle, who, weapons)):
                break
        expected = forecast.attack(battle, who, weapons)
        return AttackForecast(
            expected.damage,
            battle.setup.options[who].attacks[weapons].cost,
            listed([describe_modifier(battle.setup, each) for each in expected.modifiers]),
            why_not,
        )


def damage_label(attack: AttackForecast, size: float = 13.5) -> Label:
    if attack.why_not:
        return Label(attack.why_not, size, theme.AMBER, True)
    mean = _("Mean damage {mean}").format(mean=tenths(attack.damage.mean))
    return Label(mean, size, theme.PLAYER, True)


def weapon_tile(
    weapon: Weapon,
    attack: AttackForecast,
    press: Callable[[], object],
    key: str,
    selected: bool = False,
    mark: str = "",
) -> Tile:
    cost = Label(wording.energy(attack.cost), 12.5, theme.AMBER, True)
    reach = Label(_(_REACHES[weapon.range]), 12, theme.MUTED, align="right", grow=1)
    body = [
        Label(weapon.label, 15, theme.PLAYER if selected else theme.TEXT, True),
        *mark_label(mark),
        Label(wording.check(weapon), 12, theme.MUTED),
        Row([cost, reach]),
        Widget(height=3),
        Histogram(attack.damage, theme.EDGE if attack.why_not else theme.PLAYER, grow=1),
        damage_label(attack),
    ]
    about = wording.lines(wording.about_weapon(weapon), attack.modifiers)
    return Tile("", press, selected=selected, key=key, tooltip=about, body=Column(body, gap=0))


class WeaponDialog(Dialog):
    """Every weapon, as it would do in this character's hands."""

    terms = TERMS

    def __init__(
        self,
        app: App,
        character: Character,
        slot: int,
        parts: AvailableParts,
        forecaster: Callable[[Character], AttackForecaster],
        fit: Callable[[Weapon | None], object],
    ) -> None:
        super().__init__(app)
        self._character, self._parts, self._fit = character, parts, fit
        self._forecaster, self._attacks = forecaster, dict[Weapon, AttackForecast]()
        weapons = list(parts.weapons(character.id).values())
        self._search = Search(self, weapons, parts.search_words, 32)
        self._fitted = character.weapons[slot] if slot < len(character.weapons) else None
        if self._fitted:
            self._search.turn_to(self._fitted)
            self.focus = f"option-{self._fitted.id}"
            self.reveal(self.focus)

    def build(self) -> Widget:
        # Only those in view, since a battle works out every pair of its character's weapons.
        if new := tuple(each for each in self._search.shown if each not in self._attacks):
            forecaster = self._forecaster(replace(self._character, weapons=new))
            self._attacks |= {each: forecaster.attack((each.id,)) for each in new}
        tiles = [self._tile(each, self._attacks[each]) for each in self._search.shown]
        last = self._fitted and len(self._character.weapons) == 1
        answers = [
            self.back_button(_("Cancel"), key="cancel", width=200),
            spacer(),
            Button(
                _("Leave the slot empty"),
                self.closing(partial(self._fit, None)),
                why_not=_("A character needs a weapon") if last else None,
                key="empty",
                width=240,
            ),
        ]
        body = [
            *self._search.controls(),
            self.scrolling("list", Column(grid(tiles, 4, 176))),
            Row(answers, height=38),
        ]
        title = _("A weapon for {name}").format(name=self._character.label)
        return self.framed(title, body, 1060, 684)

    def _tile(self, weapon: Weapon, attack: AttackForecast) -> Widget:
        take = self.closing(partial(self._fit, weapon))
        tile = weapon_tile(
            weapon,
            attack,
            take,
            f"option-{weapon.id}",
            weapon == self._fitted,
            self._parts.mark(weapon),
        )
        if weapon in self._character.weapons and not self._fitted:
            tile.why_not = _("It is already fitted")
        return tile
