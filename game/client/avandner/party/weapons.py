"""Weapons with their forecasts, and the dialog that fits one."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from game.client import theme
from game.client.app import App
from game.client.avandner import wording
from game.client.avandner.glossary import TERMS
from game.client.ui.controls import Button
from game.client.ui.dialog import Dialog
from game.client.ui.gauges import Histogram
from game.client.ui.label import Label, tenths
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


class Trial(NamedTuple):
    """An Attack on a full tank."""

    damage: Odds
    cost: int
    modifiers: str
    why_not: str | None


class FiringRange:
    """A battle with one character in it, to ask the engine's forecasts of."""

    def __init__(self, level: AvandnerLevel, character: Character) -> None:
        battle = start_battle(replace(level, party=(character,)), seed=0)
        assert isinstance(battle, AvandnerBattle)
        self.character, self._battle = character, battle

    def attacks(self) -> list[tuple[str, ...]]:
        return list(self._battle.setup.options[self.character.id].attacks)

    def trial(self, weapons: tuple[str, ...], ring: Ring | None, moved: bool) -> Trial:
        """With no `ring`, from the furthest on which the weapons fire."""
        battle, who = self._battle, self.character.id
        state = battle.state.characters[who]
        state.moved = moved
        for each in (ring,) if ring else _FURTHEST_FIRST:
            state.cell = CENTRE if each == "centre" else battle.setup.board.cell(1, each)
            if not (why_not := forecast.why_not_attack(battle, who, weapons)):
                break
        expected = forecast.attack(battle, who, weapons)
        return Trial(
            expected.damage,
            battle.setup.options[who].attacks[weapons].cost,
            listed([describe_modifier(battle.setup, each) for each in expected.modifiers]),
            why_not,
        )


def verdict(trial: Trial, size: float = 13.5) -> Label:
    if trial.why_not:
        return Label(trial.why_not, size, theme.AMBER, True)
    mean = _("Mean damage {mean}").format(mean=tenths(trial.damage.mean))
    return Label(mean, size, theme.PLAYER, True)


def weapon_tile(
    weapon: Weapon, trial: Trial, press: Callable[[], object], key: str, selected: bool = False
) -> Tile:
    cost = Label(wording.energy(trial.cost), 12.5, theme.AMBER, True)
    reach = Label(_(_REACHES[weapon.range]), 12, theme.MUTED, align="right", grow=1)
    face = [
        Label(weapon.label, 15, theme.PLAYER if selected else theme.TEXT, True),
        Label(wording.check(weapon), 12, theme.MUTED),
        Row([cost, reach]),
        Widget(height=3),
        Histogram(trial.damage, theme.EDGE if trial.why_not else theme.PLAYER, grow=1),
        verdict(trial),
    ]
    about = wording.lines(wording.about_weapon(weapon), trial.modifiers)
    return Tile("", press, selected=selected, key=key, tooltip=about, face=Column(face, gap=0))


class Armoury(Dialog):
    """Every weapon, as it would do in this character's hands."""

    terms = TERMS

    def __init__(
        self,
        app: App,
        character: Character,
        slot: int,
        offered: Sequence[tuple[Weapon, Trial]],
        fit: Callable[[Weapon | None], object],
    ) -> None:
        super().__init__(app)
        self._character, self._offered, self._fit = character, offered, fit
        self._fitted = character.weapons[slot] if slot < len(character.weapons) else None
        if self._fitted:
            self.focus = f"option-{self._fitted.id}"
            self.reveal(self.focus)

    def build(self) -> Widget:
        tiles = [self._tile(weapon, trial) for weapon, trial in self._offered]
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
        body = [self.scrolling("list", Column(grid(tiles, 4, 176))), Row(answers, height=38)]
        title = _("A weapon for {name}").format(name=self._character.label)
        return self.framed(title, body, 1060, 684)

    def _tile(self, weapon: Weapon, trial: Trial) -> Widget:
        take = self.closing(partial(self._fit, weapon))
        tile = weapon_tile(weapon, trial, take, f"option-{weapon.id}", weapon == self._fitted)
        if weapon in self._character.weapons and not self._fitted:
            tile.why_not = _("It is already fitted")
        return tile
