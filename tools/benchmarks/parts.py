"""`python -m tools.benchmarks.parts` measures each part where it is meant to be the right choice.

`parts.toml` gives each part of both catalogues a level, a build, and its strongest rival there.
"""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import typer

from game.campaign.career import Career
from game.campaign.files import load_campaign
from game.campaign.paths import reference_careers
from game.content.levels import load_level
from game.content.toml_files import read_toml
from game.engine.dice import derive_seed
from game.engine.errors import BoostlineError
from tools.builds.choices import Choices, Limits, PartId
from tools.builds.games import choices_for
from tools.builds.trials import Referee, Trial
from tools.matches.batch import Batch
from tools.matches.bot_loading import bots_for
from tools.matches.pool import LocalPool

_FORM = "{:24} {:16} {:>5} {:>5} {:>5}  {:16} {}"


class Place(NamedTuple):
    """Where a part is meant to be the right choice."""

    game: str
    part: PartId
    level: str
    rival: str
    """The id of the strongest part that could take its slot, or "" for the slot left empty."""
    changes: dict[str, str]
    """How the build differs from the level's own."""

    @property
    def name(self) -> str:
        return f"{self.game}/{self.part.id}"

    @property
    def choices(self) -> Choices[Any]:
        return _choices(self.level)

    def builds(self) -> tuple[Any, dict[str, Any]]:
        """The build with the part, and that with each rival. Raises if it cannot be had."""
        build = self.choices.refitted(self.changes)
        if not self.choices.allows(build) or self.part not in self.choices.parts(build):
            raise BoostlineError(f"{self.name}: {self.level} does not allow that build with it")
        return build, self.choices.swaps(build, self.part)


def places() -> Iterator[Place]:
    for game, sections in read_toml(Path(__file__).with_suffix(".toml")).items():
        for section, parts in sections.items():
            for part, fields in parts.items():
                level, rival = fields.pop("level"), fields.pop("rival")
                yield Place(game, PartId(section, part), level, rival, fields)


@cache
def _careers() -> dict[str | None, Career]:
    return {each.mission.id: each for each in reference_careers(load_campaign("contracts"))}


@cache
def _choices(name: str) -> Choices[Any]:
    """A mission of the CAST career has the shop and the money of its reference pilot."""
    career = _careers().get(name)
    return choices_for(name, career.level() if career else load_level(name), Limits(), career)


def _played(referee: Referee, place: Place, trials: list[Trial], matches: int, seed: int) -> None:
    """Brings each trial up to that many matches, on common seeds."""
    level = place.choices.level
    batch = Batch(level, bots_for(level, {"player": None, "enemy": None}), matches, seed)
    referee.play(place.level, batch, [(each, matches - each.asked) for each in trials])
    if referee.failures:
        raise BoostlineError(f"{place.name}: {referee.failures[0][2]}")


def strongest_rival(referee: Referee, place: Place, matches: int, seed: int) -> str:
    """Races the rivals on seeds of their own. Each heat plays `matches` more, and keeps half."""
    choices, seed, played = place.choices, derive_seed(seed, "rivals") % 10**11, 0
    running = {k: Trial(b, choices.level_with(b), choices) for k, b in place.builds()[1].items()}
    while len(running) > 1:
        _played(referee, place, list(running.values()), played := played + matches, seed)
        ranked = sorted(running.items(), key=lambda each: -each[1].total)
        running = dict(ranked[: (len(ranked) + 1) // 2])
    return next(iter(running))


def main(
    names: Annotated[list[str] | None, typer.Argument(help="Games, or GAME/ID.")] = None,
    count: Annotated[int, typer.Option("-n", min=1, help="Matches of each build.")] = 200,
    race: Annotated[int, typer.Option(min=0, help="Find rivals anew: matches in a heat.")] = 0,
    seed: int = 1,
    jobs: Annotated[int, typer.Option(min=1, help="Processes to play on.")] = 1,
) -> None:
    """Print the win rates of the level's own build, the part's, and the same with its rival."""
    every = list(places())
    if unknown := set(names or ()) - {name for each in every for name in (each.game, each.name)}:
        raise typer.BadParameter(f"there is no game or part {min(unknown)}")
    trials: dict[tuple[str, Any], Trial] = {}
    print(_FORM.format("part", "level", "own", "with", "rival", "", "points over the rival"))
    with LocalPool(jobs) as pool:
        referee = Referee(pool)
        for place in (each for each in every if not names or {each.game, each.name} & set(names)):
            choices, (build, rivals) = place.choices, place.builds()
            rival = strongest_rival(referee, place, race, seed) if race else place.rival
            if rival not in rivals:
                raise BoostlineError(f"{place.name}: '{rival}' is no rival now; give --race")
            own, ours, theirs = three = [
                trials.setdefault((place.level, b), Trial(b, choices.level_with(b), choices))
                for b in (choices.refitted({}), build, rivals[rival])
            ]
            _played(referee, place, list(dict.fromkeys(three)), count, seed)
            rates = (f"{each.win_rate:.0%}" for each in (own, ours, theirs))
            gain = "{:+.0f} ({:+.0f} to {:+.0f})".format(*(100 * n for n in ours.gain_over(theirs)))
            print(_FORM.format(place.name, place.level, *rates, rival or "-", gain), flush=True)


if __name__ == "__main__":
    try:
        typer.run(main)
    except BoostlineError as error:
        raise SystemExit(str(error)) from None
