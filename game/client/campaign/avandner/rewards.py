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
from game.rulesets.avandner.level import AvandnerLevel, Character, Weapon


def gifts(reward: Reward) -> str:
    """What a reward gives, in a line."""
    words = [each.label for each in (reward.frame, reward.weapon, reward.ability) if each]
    return listed([*words, *_amounts(reward)])


def _amounts(reward: Reward) -> list[str]:
    amounts = (_("Sphere"), reward.sphere), (_("Microspheres"), reward.microspheres)
    return [f"{name} +{amount}" for name, amount in amounts if amount]


def reward_name(reward: Reward) -> str:
    return localised(reward.name) or gifts(reward) or reward.id


def _about(level: AvandnerLevel, weapon: Weapon) -> str:
    numbers = f"{wording.check(weapon)} · {wording.energy(weapon.energy)}"
    return wording.lines(wording.mean_damage(level, weapon), numbers, wording.about_weapon(weapon))


def reward_lines(level: AvandnerLevel, reward: Reward) -> list[str]:
    """What each gift of a reward does. `level` has the rules that its weapon fires by."""
    found = []
    if frame := reward.frame:
        body = f"{_('Sphere')} {frame.sphere} · {wording.energy(frame.energy)}"
        found.append(f"{wording.about_frame(frame)} · {body}")
    if weapon := reward.weapon:
        facts = wording.mean_damage(level, weapon), wording.energy(weapon.energy)
        changes = " · ".join((*facts, wording.reach(weapon)))
        found.append(_("{name}: {changes}").format(name=weapon.label, changes=changes))
    if reward.ability:
        found.append(wording.ability(reward.ability))
    return [*found, *_amounts(reward)]


def reward_card(level: AvandnerLevel, reward: Reward) -> Widget:
    rows = [note(line, theme.TEXT) for line in reward_lines(level, reward)]
    if about := localised(reward.description):
        rows.append(note(about))
    return Panel([Label(reward_name(reward), 15, theme.GOOD, True), *rows], gap=2)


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
            self.scroll_to_top("after")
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
        """The character as the pick would leave it, with what is new first."""

        def number(name: str, old: int, new: int) -> Widget:
            shown = str(new) if new == old else f"{new} ({new - old:+})"
            colour = theme.TEXT if new == old else theme.GOOD if new > old else theme.ENEMY
            return figure(name, shown, colour, 15)

        def entry(name: str, about: str, is_new: bool) -> Widget:
            title = Label(name, 15, theme.GOOD if is_new else theme.TEXT, True, grow=1)
            mark = [Label(_("New"), 13, theme.GOOD)] if is_new else []
            return Column([Row([title, *mark]), note(about)], gap=0)

        old, new = before.frame, after.frame
        level = self._career.campaign.missions[self._career.history[-1].mission].level
        weapons = {
            w: entry(w.label, _about(level, w), w not in before.weapons) for w in after.weapons
        }
        abilities = {
            a: entry(a.label, wording.ability(a), a not in before.abilities)
            for a in after.abilities
        }
        gained = [weapons.pop(w) for w in after.weapons if w not in before.weapons]
        gained += [abilities.pop(a) for a in after.abilities if a not in before.abilities]
        face = portrait(self._career.campaign.pictures, self._portrait(after), 72)
        return [
            Row([face, Label(after.label, 22, theme.PLAYER, True, grow=1)], gap=12),
            *gained,
            heading(new.label, wording.frame_class(new)),
            number(_("Sphere"), old.sphere, new.sphere),
            number(_("Energy"), old.energy, new.energy),
            number(_("Output"), old.output, new.output),
            number(_("Boost steps"), old.speed, new.speed),
            number(_("Thrust steps"), old.thrust, new.thrust),
            number(_("Microspheres"), before.microspheres, after.microspheres),
            *([heading(_("Weapons")), *weapons.values()] if weapons else []),
            *([heading(_("Abilities")), *abilities.values()] if abilities else []),
        ]

    def _portrait(self, character: Character) -> str | None:
        return self._career.campaign.speakers()[character.id].portrait

    def _take(self, pick: Pick | None) -> None:
        self._store(self._career.take(pick))
        self.back()
