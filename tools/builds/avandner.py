"""Avandner's builds: the parties that the party screen would put together."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from random import Random

from msgspec.structs import replace

from game.campaign.avandner.party import Party, PartyParts, Pick, picks_of
from game.campaign.career import Career
from game.content.catalogues import load_catalogue
from game.content.fields import plain
from game.content.storage import Fields
from game.engine.errors import BoostlineError
from game.engine.events import Side
from game.engine.schema import Level, not_among, out_of_bounds
from game.rulesets.avandner import RULESET
from game.rulesets.avandner.level import MOST_CHARACTERS, AvandnerLevel, Catalogue, Character
from game.rulesets.avandner.setup import setup_of
from tools.builds.choices import Choices, Limits, PartId, inline, typed_part

Build = tuple[Pick, ...]


class AvandnerChoices(Choices[Build]):
    reads = ("party",)
    level: AvandnerLevel

    def __init__(self, level: Level, limits: Limits, _career: Career | None = None) -> None:
        assert isinstance(level, AvandnerLevel)
        self.level, self._parts = level, PartyParts(level)
        self._offered = list(dict.fromkeys(self.on_offer()))
        self._size, most = limits.party, min(MOST_CHARACTERS, len(self._parts.characters))
        for problem in out_of_bounds(
            ("--party",), most if self._size is None else self._size, 1, most
        ):
            raise BoostlineError(problem)

    def starts(self) -> list[Build]:
        everyone = {c.id: c for c in (*self.level.party, *self._parts.characters.values())}
        return [picks_of(tuple(everyone.values())[: self._size or len(self.level.party)])]

    def allows(self, build: Build) -> bool:
        return self._size in (None, len(build)) and self._parts.party_of(build) is not None

    def _party(self, build: Build) -> Party:
        party = self._parts.party_of(build)
        assert party
        return party

    def changed(self, build: Build, random: Random) -> Build | None:
        """Most changes are made to everyone at once, since those show soonest in the results."""
        roll, index = random.random(), random.randrange(len(build))
        one, everyone = build[index], random.random() < 0.65
        if roll < 0.08:
            build = self._with_other_members(build, index, random)
        elif roll < 0.16:
            who = random.choice(build).id
            build = tuple(replace(one, id=p.id) if everyone or p.id == who else p for p in build)
        else:
            part, draw = random.choice(self._offered), random.random()
            # Taking an ability off matters, since one can do more harm than good.
            off = random.random() < 0.1
            build = tuple(
                self._refitted(p, part, draw, off) if everyone or p is one else p for p in build
            )
        return build if self.allows(build) else None

    def _with_other_members(self, build: Build, index: int, random: Random) -> Build:
        """Adds a character, removes that one, or replaces it. A new one is armed as that one."""
        rest = build[:index] + build[index + 1 :]
        free = [who for who in self._parts.characters if all(p.id != who for p in build)]
        if not free or (rest and random.random() < 0.4):
            return rest or build
        new = replace(build[index], id=random.choice(free))
        joins = len(build) < MOST_CHARACTERS and random.random() < 0.7
        return (*(build if joins else rest), new)

    def _refitted(self, pick: Pick, part: PartId, draw: float, off: bool) -> Pick:
        """Fits or takes off a part. With no slot free, `draw` picks the one that it takes."""
        if part.section == "frames":
            return replace(pick, frame=part.id)
        held: tuple[str, ...] = getattr(pick, part.section)
        slots = self._parts.slots(pick.id)[part.section == "abilities"]
        if off:
            rest = tuple(each for each in held if each != part.id)
            held = rest if rest or part.section == "abilities" else held
        elif part.id not in held:
            slot = len(held) if len(held) < slots else int(draw * len(held))
            held = (*held[:slot], part.id, *held[slot + 1 :])
        return replace(pick, **{part.section: held})

    def refitted(self, changes: Mapping[str, str]) -> Build:
        """Everyone is given the `frame`, `weapons` or `abilities`, with spaces between ids."""
        for name in changes:
            for problem in not_among((), name, ("frame", "weapons", "abilities")):
                raise BoostlineError(problem)
        fields = {k: ids if k == "frame" else tuple(ids.split()) for k, ids in changes.items()}
        return tuple(replace(pick, **fields) for pick in self.starts()[0])

    def swaps(self, build: Build, part: PartId) -> dict[str, Build]:
        """Parts have no price, so every other of its kind is a rival."""
        rivals = (each.id for each in self._offered if each.section == part.section)
        found = {each: tuple(_swapped(pick, part, each) for pick in build) for each in rivals}
        return {rival: new for rival, new in found.items() if new != build and self.allows(new)}

    def level_with(self, build: Build) -> AvandnerLevel:
        return replace(self.level, party=self._party(build))

    def features(self, build: Build) -> dict[str, float]:
        found = defaultdict(float, {f"party of {len(build)}": 1.0})
        for part in self.parts(build):
            found[" ".join(part)] += 1 / len(build)
        return found

    def health(self, level: Level, side: Side) -> int:
        assert isinstance(level, AvandnerLevel)
        if side == "player":
            return sum(each.frame.sphere for each in level.party)
        return sum(setup_of(level).full_sphere.values())

    def on_offer(self) -> Iterator[PartId]:
        parts = self._parts
        for who in parts.characters:
            yield from (PartId("frames", each) for each in parts.frames(who))
            yield from (PartId("weapons", each) for each in parts.weapons(who))
            yield from (PartId("abilities", each) for each in parts.abilities(who))

    def parts(
        self, build: Build, hits: Collection[tuple[str, str]] | None = None
    ) -> Iterator[PartId]:
        for pick in build:
            yield PartId("frames", pick.frame)
            fired = (each for each in pick.weapons if hits is None or (pick.id, each) in hits)
            yield from (PartId("weapons", each) for each in fired)
            yield from (PartId("abilities", each) for each in pick.abilities)

    def typed(self, build: Build) -> Fields:
        return {"party": [self._typed_character(each) for each in self._party(build)]}

    def _typed_character(self, character: Character) -> Fields:
        built_in = load_catalogue(RULESET)
        assert isinstance(built_in, Catalogue)
        fields: Fields = plain(character)
        if all(each.id != character.id for each in self.level.party):
            # The level does not hold the pictures of a pack's character.
            fields = plain(replace(character, picture=None, portrait=None))
        if base := next((each for each in built_in.characters if each.id == character.id), None):
            usual = plain(base)
            # A name that differs is spelt out, with the id, rather than merged with the base's.
            if all(usual.get(key) == fields.get(key) for key in ("name", "description")):
                fields = {"base": base.id} | {k: v for k, v in fields.items() if usual.get(k) != v}
        rest = {k: v for k, v in fields.items() if k not in ("frame", "weapons", "abilities")}
        return rest | {
            "frame": typed_part(character.frame, built_in.frames),
            "weapons": [typed_part(each, built_in.weapons) for each in character.weapons],
            "abilities": [typed_part(each, built_in.abilities) for each in character.abilities],
        }

    def toml(self, build: Build) -> list[str]:
        return ["party = [", *(f"    {inline(each)}," for each in self.typed(build)["party"]), "]"]


def _swapped(pick: Pick, part: PartId, rival: str) -> Pick:
    """One who has the rival already is left with a slot free."""
    if part.section == "frames":
        return replace(pick, frame=rival) if pick.frame == part.id else pick
    held = (rival if each == part.id else each for each in getattr(pick, part.section))
    return replace(pick, **{part.section: tuple(dict.fromkeys(held))})
