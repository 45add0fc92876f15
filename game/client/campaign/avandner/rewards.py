"""The pick of a reward after a boss, and of who has it."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from game.campaign.avandner.career import AvandnerCareer
from game.campaign.avandner.rewards import SLOTS, Pick, displaced
from game.campaign.avandner.schema import Reward
from game.client import theme
from game.client.app import App
from game.client.avandner import wording
from game.client.campaign.lines import heading
from game.client.portraits import portrait
from game.client.ui.controls import Button
from game.client.ui.label import Label, figure, note
from game.client.ui.menu import Menu
from game.client.ui.widget import Column, Panel, Row, Widget, spacer
from game.engine.language import _, listed
from game.engine.schema import localised
from game.rulesets.avandner.level import Character, Weapon


def gifts(reward: Reward) -> str:
    """What a reward gives, in a line."""
    words = [each.label for each in (reward.frame, reward.weapon, reward.ability) if each]
    amounts = (_("Sphere"), reward.sphere), (_("Microspheres"), reward.microspheres)
    return listed([*words, *(f"{name} +{amount}" for name, amount in amounts if amount)])


def reward_name(reward: Reward) -> str:
    return localised(reward.name) or gifts(reward) or reward.id


def _about(weapon: Weapon) -> str:
    numbers = f"{wording.check(weapon)} · {wording.energy(weapon.energy)}"
    return wording.lines(numbers, wording.about_weapon(weapon))


class RewardPick(Menu):
    def __init__(
        self, app: App, career: AvandnerCareer, store: Callable[[AvandnerCareer], object]
    ) -> None:
        super().__init__(app)
        self._why_not: Callable[[int], str | None] = lambda _character: None
        self._career, self._store = career, store
        first = min(career.on_offer)
        self._pick, self.focus = Pick(reward=first, character=0), f"reward-{first + 1}"

    def limit(self, character: int, why_not: Callable[[int], str | None]) -> None:
        """Starts on one character. `why_not` says who cannot be given the reward from here."""
        self._pick, self._why_not = replace(self._pick, character=character), why_not

    def _choice(self, field: str, value: int, title: str, detail: str = "") -> Widget:
        def choose() -> None:
            self._pick = replace(self._pick, **{field: value})
            self.refresh()

        chosen, key = getattr(self._pick, field) == value, f"{field}-{value + 1}"
        return Button(
            title,
            choose,
            detail,
            why_not=self._why_not(value) if field == "character" else None,
            selected=chosen,
            preview=choose,
            key=key,
            height=54 if detail else 36,
        )

    def build(self) -> Widget:
        career, pick = self._career, self._pick
        reward, before = career.on_offer[pick.reward], career.party[pick.character]
        rewards = [
            self._choice(
                "reward", n, reward_name(each), gifts(each) if localised(each.name) else ""
            )
            for n, each in career.on_offer.items()
        ]
        about = self.scrolling("about", note(localised(reward.description), theme.TEXT, 15), True)
        takers = [
            self._choice("character", n, c.label, c.frame.label) for n, c in enumerate(career.party)
        ]
        if displaced(before, reward, 0):
            takers.append(heading(_("In place of")))
            for slot in range(SLOTS):
                names = listed([each.label for each in displaced(before, reward, slot)])
                takers.append(self._choice("slot", slot, names))
        later = self.back_button(_("Later"), height=44)
        decline = Button(_("Take nothing"), partial(self._take, None), key="decline", height=44)
        take = self.main_button(_("Take it"), partial(self._take, pick), key="take", height=44)
        after = self._after(before, career.take(pick).party[pick.character])
        columns = [
            Panel([heading(_("Reward")), *rewards, about, later], 6, (16, 16), width=360),
            Panel([heading(_("Given to")), *takers, spacer(), decline], 6, (16, 16), width=300),
            Panel([self.scrolling("after", Column(after, gap=4), True), take], 6, (16, 16), grow=1),
        ]
        return self.page(Label(_("Pick a reward"), 30, bold=True), columns, (1160, 640))

    def _after(self, before: Character, after: Character) -> list[Widget]:
        """The character as the pick would leave it, with what changes marked."""

        def number(name: str, old: int, new: int) -> Widget:
            shown = str(new) if new == old else f"{new} ({new - old:+})"
            colour = theme.TEXT if new == old else theme.GOOD if new > old else theme.ENEMY
            return figure(name, shown, colour, 15)

        def entry(name: str, about: str, is_new: bool) -> Widget:
            title = Label(name, 15, theme.GOOD if is_new else theme.TEXT, True, grow=1)
            mark = [Label(_("New"), 13, theme.GOOD)] if is_new else []
            return Column([Row([title, *mark]), note(about)], gap=0)

        old, new = before.frame, after.frame
        face = portrait(self._career.campaign.pictures, self._portrait(after), 72)
        return [
            Row([face, Label(after.label, 22, theme.PLAYER, True, grow=1)], gap=12),
            heading(new.label, wording.frame_class(new)),
            number(_("Sphere"), old.sphere, new.sphere),
            number(_("Energy"), old.energy, new.energy),
            number(_("Output"), old.output, new.output),
            number(_("Boost steps"), old.speed, new.speed),
            number(_("Thrust steps"), old.thrust, new.thrust),
            number(_("Microspheres"), before.microspheres, after.microspheres),
            heading(_("Weapons")),
            *(entry(w.label, _about(w), w not in before.weapons) for w in after.weapons),
            *([heading(_("Abilities"))] if after.abilities else []),
            *(
                entry(a.label, wording.ability(a), a not in before.abilities)
                for a in after.abilities
            ),
        ]

    def _portrait(self, character: Character) -> str | None:
        return self._career.campaign.speakers()[character.id].portrait

    def _take(self, pick: Pick | None) -> None:
        self._store(self._career.take(pick))
        self.back()
