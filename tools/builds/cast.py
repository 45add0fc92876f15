"""CAST's builds: the machines that the garage would put together for one unit."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from itertools import product
from random import Random

from msgspec.structs import replace

from game.campaign.career import Career, Refused
from game.campaign.cast import assembly
from game.campaign.cast.assembly import FRAME, SOCKETS, WEAPONS, Socket
from game.campaign.cast.career import CastCareer
from game.campaign.cast.defaults import every_ware
from game.campaign.cast.schema import SECTIONS, CastMission, Ware
from game.campaign.cast.trial import free_pilot, sparring_partners
from game.content.fields import plain
from game.content.storage import Fields
from game.engine.errors import BoostlineError
from game.engine.events import Side
from game.engine.schema import Level, not_among
from game.rulesets.cast.kit import Kit
from game.rulesets.cast.level import CastLevel, Machine, Prefix, Weapon, field_of
from tools.builds.choices import Choices, Limits, PartId, inline, typed_part

Build = tuple[str | None, ...]
"""The id of the ware in each of `SOCKETS`."""

_SOCKETS = tuple(SOCKETS.values())
_MOST_MENDS = 4
_CHEAPEST_TRIED = 6


class CastChoices(Choices[Build]):
    reads = ("money", "unit")
    level: CastLevel

    def __init__(self, level: Level, limits: Limits, career: Career | None = None) -> None:
        """With a career, the wares and the money are its pilot's. Else the free garage's wares."""
        assert isinstance(level, CastLevel) and isinstance(career, CastCareer | None)
        self.level = level
        units = (career.mission if career else CastMission(level=level)).pilot_units
        units = units[: len(career.pilots)] if career else units
        wanted = units[0] if limits.unit is None else limits.unit
        for problem in not_among(("--unit",), wanted, units):
            raise BoostlineError(problem)
        self._unit = next(each for each in level.units if each.id == wanted)
        pilot = career.pilots[units.index(wanted)] if career else free_pilot()
        # Only a career's own purse is spent by its rules of trade.
        self._buyer = pilot if career and limits.money is None else None
        self.own_price = assembly.price_of(self._unit.machine)
        self.money = self.own_price + max(pilot.money, 0) if limits.money is None else limits.money
        wares = [*assembly.wares_of(pilot.machine), *pilot.spares] if career else []
        self._on_sale = pilot.on_sale()
        wares += self._on_sale
        self._wares = {s: {w.id: w for w in wares if assembly.suits(s, w)} for s in _SOCKETS}
        self._fittings = list(self._within_reach(self.money + sum(w.price for w in pilot.spares)))
        self._allowed: dict[Build, bool] = {}
        if not self.starts():
            least = sum(self._cheapest_frame().values())
            cause = f"the cheapest core, generator and booster cost {least:,}"
            raise BoostlineError(
                f"no CAST can be built for {self.money:,} ({cause}); give more --money"
            )

    def _cheapest_frame(self) -> dict[Socket, int]:
        return {s: min((w.price for w in self._wares[s].values()), default=0) for s in FRAME}

    def _within_reach(self, money: int) -> Iterator[tuple[Socket, str | None]]:
        """What each socket could hold, if the cheapest frame leaves the money for it."""
        least = self._cheapest_frame()
        for socket, wares in self._wares.items():
            left = money - sum(least.values()) + least.get(socket, 0)
            yield from ((socket, ware.id) for ware in wares.values() if ware.price <= left)
            if socket not in FRAME:
                yield socket, None

    def starts(self) -> list[Build]:
        ready = map(self._build_of, (self._unit.machine, *sparring_partners()))
        found = [each for each in dict.fromkeys(ready) if self.allows(each)]
        return found or [each for each in self._bare_frames() if self.allows(each)][:1]

    def _bare_frames(self) -> Iterator[Build]:
        by_price = (sorted(self._wares[s].values(), key=lambda ware: ware.price) for s in FRAME)
        for frame in product(*(wares[:_CHEAPEST_TRIED] for wares in by_price)):
            yield _build({socket: ware.id for socket, ware in zip(FRAME, frame, strict=True)})

    def _build_of(self, machine: Machine) -> Build:
        """As much of a machine as is on offer."""
        held = {s: assembly.held(machine, s) for s in _SOCKETS}
        return _build({s: w.id for s, w in held.items() if w and w.id in self._wares[s]})

    def _machine(self, build: Build) -> Machine:
        own = self._unit.machine
        machine = Machine(id=own.id, name=own.name, description=own.description)
        for socket, ware in self._fitted(build):
            machine = assembly.with_ware(machine, socket, ware)
        return replace(machine, picture=own.picture)

    def _fitted(self, build: Build) -> Iterator[tuple[Socket, Ware]]:
        for socket, ware in zip(_SOCKETS, build, strict=True):
            if ware is not None:
                yield socket, self._wares[socket][ware]

    def allows(self, build: Build) -> bool:
        if build not in self._allowed:
            self._allowed[build] = self._can_be_had(build)
        return self._allowed[build]

    def _can_be_had(self, build: Build) -> bool:
        if any(
            ware and ware not in self._wares[s] for s, ware in zip(_SOCKETS, build, strict=True)
        ):
            return False
        try:
            if self._buyer:
                self._buyer.refit(self._machine(build), trade_in=True)
            elif self.price(build) > (self.money or 0):
                return False
            else:
                assembly.check_legal(self._machine(build))
        except Refused:
            return False
        return True

    def changed(self, build: Build, random: Random) -> Build | None:
        """Fits one ware, perhaps on both sides, and gives up others until it can be had."""
        fitted = dict(zip(_SOCKETS, build, strict=True))
        socket, ware = random.choice(self._fittings)
        if socket.takes is Prefix and socket.slot and not fitted[WEAPONS[socket.slot]]:
            return None
        chosen = dict.fromkeys([socket, *[_mirrored(socket)] * (random.random() < 0.3)], ware)
        fitted |= chosen
        for _mend in range(_MOST_MENDS + 1):
            if self.allows(build := _build(fitted)):
                return build
            others = [each for each in _SOCKETS if fitted[each] and each not in chosen]
            other = random.choice(others)
            swaps = other in FRAME or random.random() < 0.4
            fitted[other] = random.choice(list(self._wares[other])) if swaps else None
        return None

    def refitted(self, changes: Mapping[str, str]) -> Build:
        """The slots are the names of `SOCKETS`, and "" empties one."""
        fitted = dict(zip(_SOCKETS, self.starts()[0], strict=True))
        for name, ware in changes.items():
            for problem in not_among((), name, list(SOCKETS)):
                raise BoostlineError(problem)
            fitted[SOCKETS[name]] = ware or None
        return _build(fitted)

    def swaps(self, build: Build, part: PartId) -> dict[str, Build]:
        """Its rivals are on sale for no more than it. A frame's cheapest meets the next."""
        fitted = dict(zip(_SOCKETS, build, strict=True))
        held = {s: w for s, w in self._fitted(build) if PartId(SECTIONS[s.takes], w.id) == part}
        first, own = next(iter(held.items()))
        rest = fitted | dict.fromkeys(held)
        wares = (each for each in self._on_sale if isinstance(each, first.takes))
        found = {"": _build(rest)} if self.allows(_build(rest)) else {}
        for rival in sorted(wares, key=lambda ware: ware.price):
            if rival.price > own.price and found:
                break
            swapped = dict(rest)
            for socket in held:
                mount = socket if assembly.suits(socket, rival) else _other_mount(socket, swapped)
                swapped[mount] = rival.id
            if rival != own and self.allows(_build(swapped)):
                found[rival.id] = _build(swapped)
        return found

    def level_with(self, build: Build) -> CastLevel:
        unit = replace(self._unit, machine=self._machine(build))
        units = tuple(unit if each.id == unit.id else each for each in self.level.units)
        return replace(self.level, units=units)

    def features(self, build: Build) -> dict[str, float]:
        found: dict[str, float] = defaultdict(float)
        for socket, ware in self._fitted(build):
            # A weapon in a hangar does not do what it does in a hand.
            place = socket.name.removeprefix("left-").removeprefix("right-") if socket.slot else ""
            found[f"{place} {SECTIONS[type(ware)]} {ware.id}"] += 0.7
            if isinstance(ware, Weapon):
                found[f"{place} {ware.kind}"] += 0.5
        return found

    def health(self, level: Level, side: Side) -> int:
        assert isinstance(level, CastLevel)
        return sum(sum(Kit(u, level.rules).hp.values()) for u in level.units if u.side == side)

    def price(self, build: Build) -> int:
        return assembly.price_of(self._machine(build))

    def on_offer(self) -> Iterator[PartId]:
        for socket, wares in self._wares.items():
            yield from (PartId(SECTIONS[socket.takes], each) for each in wares)

    def parts(
        self, build: Build, hits: Collection[tuple[str, str]] | None = None
    ) -> Iterator[PartId]:
        idle = {
            slot
            for slot, weapon in self._machine(build).weapons().items()
            if not (hits is None or weapon.traits.passive or (self._unit.id, slot) in hits)
        }
        for socket, ware in self._fitted(build):
            if socket.slot not in idle:
                yield PartId(SECTIONS[socket.takes], ware.id)

    def typed(self, build: Build) -> Fields:
        machine, built_in = self._machine(build), every_ware().each()
        fields: Fields = {"id": machine.id}
        for socket, ware in self._fitted(build):
            typed = typed_part(ware, built_in)
            if socket in FRAME:
                fields[socket.name] = typed
            elif socket.slot is None:
                fields.setdefault("auxiliaries", []).append(typed)
            elif socket.takes is Weapon:
                fields[field_of(socket.slot)] = typed
            else:
                weapon = fields[field_of(socket.slot)]
                weapon = {"base": weapon} if isinstance(weapon, str) else weapon
                fields[field_of(socket.slot)] = weapon | {"prefix": typed}
        return {"machine": plain(fields)}

    def toml(self, build: Build) -> list[str]:
        fields = self.typed(build)["machine"].items()
        return [
            f"# For the unit {self._unit.id}",
            *(f"machine.{k} = {inline(v)}" for k, v in fields),
        ]


def _build(fitted: dict[Socket, str] | dict[Socket, str | None]) -> Build:
    """A prefix goes with its weapon."""
    return tuple(
        fitted.get(each) if each.slot is None or fitted.get(WEAPONS[each.slot]) else None
        for each in _SOCKETS
    )


def _other_mount(socket: Socket, fitted: Mapping[Socket, str | None]) -> Socket:
    """An empty hand for a socket on the back, an empty back for a hand, or else the socket."""
    other = {"hand": "back", "back": "hand"}.get(socket.name.partition("-")[2])
    mounts = (SOCKETS[f"{side}-{other}"] for side in ("right", "left") if other)
    return next((each for each in mounts if not fitted[each]), socket)


def _mirrored(socket: Socket) -> Socket:
    """The same socket on the machine's other side, or itself if it has no twin."""
    side, _dash, rest = socket.name.partition("-")
    other = {"left": "right", "right": "left"}.get(side)
    return SOCKETS[f"{other}-{rest}"] if other else socket
