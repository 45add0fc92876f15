"""The party choice before an Avandner sortie."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from game.campaign.avandner.party import Party, with_entry
from game.client import theme
from game.client.app import App
from game.client.avandner import wording
from game.client.avandner.glossary import TERMS
from game.client.avandner.party import cards
from game.client.avandner.party.parts import AvailableParts, last_party, remember_party
from game.client.avandner.party.weapons import (
    AttackForecaster,
    WeaponDialog,
    damage_label,
    weapon_tile,
)
from game.client.battle.screen import Skirmish
from game.client.keys import CHOICES
from game.client.music import Cue
from game.client.own_pictures import holding_pictures
from game.client.ui.chooser import Chooser, Option
from game.client.ui.controls import Button, Stepper, Switch
from game.client.ui.dialog import ConfirmTexts
from game.client.ui.label import Label
from game.client.ui.leaving import AsksBeforeLeaving
from game.client.ui.menu import Menu
from game.client.ui.tiles import Gallery, Tile
from game.client.ui.widget import Column, Panel, Row, Widget, centred, grid, spacer
from game.engine.errors import LevelError
from game.engine.language import N_, _, listed, pgettext
from game.engine.schema import localised
from game.rulesets.avandner.board import Ring
from game.rulesets.avandner.level import (
    MOST_CHARACTERS,
    Ability,
    AvandnerLevel,
    Character,
    Frame,
    Weapon,
)


def _heading(words: str) -> Label:
    return Label(words, 13, theme.MUTED, True)


def _empty_slot(words: str, press: Callable[[], object], key: str) -> Tile:
    body = [
        Label("+", 26, theme.FAINT, align="centre"),
        Label(words, 13, theme.MUTED, align="centre"),
    ]
    return Tile("", press, key=key, body=Column([spacer(), *body, spacer()], gap=0))


def _slots(
    filled: list[Widget], slots: int, add: str, choose: Callable[[int], object], kind: str
) -> list[Widget]:
    """A tile for each slot, all of one size. The first empty one offers to be filled."""
    tiles = list(filled)
    if (count := len(tiles)) < slots:
        tiles.append(_empty_slot(add, partial(choose, count), f"{kind}-{count + 1}"))
    for tile in tiles:
        tile.grow = 1
    return tiles + [spacer() for _slot in range(len(tiles), slots)]


def party_button(app: App, skirmish: Skirmish) -> Widget:
    title, detail = _("Choose the party"), _("Characters, frames, weapons and abilities")
    return Button(title, lambda: app.push(PartyChoice(app, skirmish)), detail, key="party")


class PartyChoice(Menu, AsksBeforeLeaving):
    terms = TERMS

    def __init__(self, app: App, skirmish: Skirmish) -> None:
        super().__init__(app)
        assert isinstance(skirmish.original, AvandnerLevel)
        self._skirmish, self._own = skirmish, skirmish.original
        self._parts = AvailableParts(self._own)
        self.level = self._own
        """The level with the party as it now stands."""
        self._index = 0
        self._ring: Ring | None = None
        self._moved = False
        self._load_last_party()

    def music(self) -> Cue:
        return Cue("garage")

    def _load_last_party(self) -> None:
        self._last: Party | LevelError | None
        try:
            self._last = self._parts.party_of(last_party())
        except LevelError as error:
            self._last = error

    @property
    def _character(self) -> Character:
        return self.level.party[self._index]

    def build(self) -> Widget:
        title = [
            Label(_("Choose the party"), 30, bold=True),
            Label(localised(self.level.name), 18, theme.MUTED, align="right", grow=1),
        ]
        enemy = cards.enemy_card(self.level)
        enemy.width = 420
        body = [
            Row(title, gap=20),
            Row([Column(grid(self._members(), MOST_CHARACTERS, 172), grow=1), enemy], 10),
            self._equipment(),
            self._footer(),
        ]
        return centred(Column(body, gap=8, width=1200, height=696))

    def _members(self) -> list[Widget]:
        tiles: list[Widget] = [
            cards.character_tile(
                each, theme.PARTY[n], partial(self._show, n), f"member-{n + 1}", n == self._index
            )
            for n, each in enumerate(self.level.party)
        ]
        if len(tiles) < MOST_CHARACTERS:
            add = partial(self._choose_character, len(tiles))
            tiles.append(_empty_slot(_("Add a character"), add, "add"))
        return tiles + [Panel([], edge=theme.TRACK) for _n in range(len(tiles), MOST_CHARACTERS)]

    def _equipment(self) -> Widget:
        character, colour = self._character, theme.PARTY[self._index]
        frames = self._parts.frames(character.id).values()
        frame = cards.frame_tile(
            character.frame,
            frames,
            colour,
            self._choose_frame,
            "frame",
            mark=self._parts.mark(character.frame),
        )
        frame.grow = 1
        alone = _("A party needs a character") if len(self.level.party) == 1 else None
        swap = partial(self._choose_character, self._index)
        commands = [
            Button(pgettext("a character", "Replace"), swap, size=14, key="swap", grow=1),
            Button(_("Remove"), self._remove, why_not=alone, size=14, key="remove", grow=1),
        ]
        columns = [
            Column([_heading(_("Frame")), frame], gap=4, width=260),
            Column([_heading(_("Weapons")), *self._weapons()], gap=4, grow=1),
            Column([_heading(_("Abilities")), *self._abilities()], gap=4, width=250),
        ]
        heading = [
            Label(character.label, 20, colour, True),
            Label(_("Choose a card to change it"), 13, theme.MUTED, grow=1),
            Row(commands, width=250),
        ]
        rows = [Row(heading, gap=14, height=32), Row(columns, gap=12, grow=1)]
        return Panel(rows, gap=2, pad=(14, 10), edge=colour, grow=1)

    def _weapons(self) -> list[Widget]:
        character = self._character
        attacks = AttackForecaster(self.level, character, self._ring, self._moved).every_attack()
        tiles: list[Widget] = [
            weapon_tile(
                each,
                attacks[each.id,],
                partial(self._choose_weapon, n),
                f"weapon-{n + 1}",
                mark=self._parts.mark(each),
            )
            for n, each in enumerate(character.weapons)
        ]
        slots = self._parts.slots(character.id)[0]
        tiles = _slots(tiles, slots, _("Add a weapon"), self._choose_weapon, "weapon")
        names = {each.id: each.label for each in character.weapons}
        doubles: list[Widget] = []
        for weapons, attack in attacks.items():
            if len(weapons) == 2:
                result = damage_label(attack, 12.5)
                result.grow = 1
                cells = [
                    Label(" + ".join(names[each] for each in weapons), 12.5, grow=2),
                    Label(wording.energy(attack.cost), 12.5, theme.AMBER, grow=1),
                    result,
                ]
                doubles.append(Row(cells, tooltip=attack.modifiers))
        if doubles:
            doubles.insert(0, _heading(_("Double Trigger")))
        return [Row(tiles, grow=1), Column(doubles, gap=0), self._forecast_settings()]

    def _forecast_settings(self) -> Widget:
        rings: dict[Ring | None, str] = {
            None: _("Longest range"),
            "out": pgettext("ring", "out"),
            "in": pgettext("ring", "in"),
            "centre": _("centre"),
        }
        ring = Stepper(_("Forecast from"), rings, self._ring, self._set_ring, "ring")
        moved = Switch(_("After a Boost Move"), self._toggle_moved, on=self._moved, key="moved")
        ring.grow, moved.grow = 4, 3
        return Row([ring, moved])

    def _abilities(self) -> list[Widget]:
        character, tiles = self._character, list[Widget]()
        for n, each in enumerate(character.abilities):
            body = Column([spacer(), Label(wording.ability(each), 14, lines=3), spacer()], gap=0)
            choose, about = partial(self._choose_ability, n), localised(each.description)
            tiles.append(Tile("", choose, key=f"ability-{n + 1}", tooltip=about, body=body))
        slots = self._parts.slots(character.id)[1]
        tiles = _slots(tiles, slots, _("Add an ability"), self._choose_ability, "ability")
        charges = _("Microspheres: {count}, each worth {value}").format(
            count=character.microspheres, value=character.microsphere_value
        )
        return [*tiles, Label(charges, 12.5, theme.GOOD, height=30)]

    def _footer(self) -> Widget:
        last, why_not = self._last, None
        if isinstance(last, LevelError):
            why_not = str(last)
        elif not last:
            why_not = _("It belongs to another level") if last is None else _("None yet")
        party = last if isinstance(last, tuple) else ()
        unreadable = isinstance(last, LevelError)
        buttons = [
            self.back_button(_("Back"), width=150),
            self._party_button(_("The level's party"), self._own.party, "own-party"),
            self._party_button(_("The last party"), party, "last-party", why_not, unreadable),
            spacer(),
            self.main_button(_("Start"), self._start, key="start", width=190),
        ]
        return Row(buttons, gap=8, height=48)

    def _party_button(
        self, title: str, party: Party, key: str, why_not: str | None = None, faulty: bool = False
    ) -> Widget:
        return Button(
            title,
            partial(self._set_party, party, 0),
            _("Cannot be opened") if faulty else listed([each.label for each in party]) or " ",
            why_not=why_not,
            keeps_detail=faulty,
            selected=party == self.level.party,
            size=14,
            key=key,
            width=300,
        )

    def command(self, name: str) -> None:
        if name in CHOICES[: len(self.level.party)]:
            self._show(CHOICES.index(name))
        else:
            super().command(name)

    def _show(self, index: int) -> None:
        self._index = index
        self.refresh()

    def _set_ring(self, ring: Ring | None) -> None:
        self._ring = ring
        self.refresh()

    def _toggle_moved(self) -> None:
        self._moved = not self._moved
        self.refresh()

    def _set_party(self, party: Party, index: int) -> None:
        self.level = holding_pictures(
            replace(self._own, party=party), self._parts.pictures, self._own
        )
        self._show(min(index, len(party) - 1))

    def _set_member(self, index: int, character: Character | None) -> None:
        self._set_party(with_entry(self.level.party, index, character), index)

    def _remove(self) -> None:
        self._set_member(self._index, None)

    def _add_member(self, index: int, character: Character) -> None:
        self._set_member(index, character)
        self.focus = f"member-{index + 1}"

    def _choose_character(self, index: int) -> None:
        party = {each.id: each for each in self.level.party}

        def tile(character: Character) -> Tile:
            character = party.get(character.id, character)
            join, key = partial(self._add_member, index, character), f"option-{character.id}"
            here = self.level.party[index : index + 1] == (character,)
            taken = character.id in party and index == len(party)
            colour = theme.FAINT if taken else theme.PARTY[index]
            made = cards.character_tile(
                character, colour, join, key, here, self._parts.mark(character)
            )
            made.why_not = _("Already in the party") if taken else None
            return made

        characters, words = list(self._parts.characters.values()), self._parts.search_words
        now = self._parts.characters[self.level.party[index].id] if index < len(party) else None
        title = partial(_, N_("Choose a character"))
        self.app.push(Gallery(self.app, title, characters, tile, words, now, 260))

    def _choose_frame(self) -> None:
        character, colour = self._character, theme.PARTY[self._index]
        frames = self._parts.frames(character.id).values()

        def tile(frame: Frame) -> Tile:
            fit = partial(self._set_member, self._index, replace(character, frame=frame))
            key, fitted = f"option-{frame.id}", frame == character.frame
            return cards.frame_tile(
                frame, frames, colour, fit, key, fitted, self._parts.mark(frame)
            )

        def title() -> str:
            return _("A frame for {name}").format(name=character.label)

        words = self._parts.search_words
        self.app.push(Gallery(self.app, title, list(frames), tile, words, character.frame, 380))

    def _choose_weapon(self, slot: int) -> None:
        character = self._character
        forecaster = partial(AttackForecaster, self.level, ring=self._ring, moved=self._moved)

        def fit(weapon: Weapon | None) -> None:
            fitted = with_entry(character.weapons, slot, weapon)
            self._set_member(self._index, replace(character, weapons=fitted))

        self.app.push(WeaponDialog(self.app, character, slot, self._parts, forecaster, fit))

    def _choose_ability(self, slot: int) -> None:
        character = self._character
        held = character.abilities[slot : slot + 1]
        taken = () if held else character.abilities

        def fit(ability: Ability | None) -> None:
            fitted = with_entry(character.abilities, slot, ability)
            self._set_member(self._index, replace(character, abilities=fitted))

        options = [
            Option(
                each.id,
                wording.ability(each),
                partial(fit, each),
                self._parts.mark(each),
                current=each in held,
                why_not=_("It is already fitted") if each in taken else None,
                tooltip=localised(each.description),
                also=self._parts.search_words(each),
            )
            for each in self._parts.abilities(character.id).values()
        ]
        # No ability's id can have two hyphens together.
        options.append(Option("-empty", _("Leave the slot empty"), partial(fit, None)))
        title = _("An ability for {name}").format(name=character.label)
        self.app.push(Chooser(self.app, title, options))

    def _start(self) -> None:
        if self.level.party != self._own.party:
            try:
                remember_party(self.level.party)
            except LevelError as error:
                self.app.notify(_("The party was not remembered. {cause}").format(cause=error), 8)
            self._load_last_party()
        self._skirmish.begin(self.app, self._skirmish.sortie._replace(level=self.level))

    def holds_work(self) -> bool:
        return self.level.party not in (self._own.party, self._last)

    def leaving_texts(self) -> ConfirmTexts:
        lost = _("A party is remembered only once it has set out.")
        return _("Leave this party?"), lost, _("Stay"), _("Leave")
