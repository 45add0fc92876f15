"""`boostline replay`: shows, prints or re-checks a recorded battle."""

from pathlib import Path
from typing import Annotated

import typer

from game.cli.options import LanguageOption, SizeOption, path_argument
from game.cli.output import MISSED, say
from game.cli.window import show
from game.content.kinds import refuse_other_kind
from game.engine.errors import BoostlineError
from game.engine.language import _, set_language
from game.table.replays import REPLAY, Replay, load_replay


def replay(
    file: Annotated[Path, path_argument(metavar="FILE", help="A replay file.")],
    log: Annotated[bool, typer.Option("--log", help="Print the battle as text.")] = False,
    verify: Annotated[
        bool, typer.Option("--verify", help="Play it again, and name the first difference.")
    ] = False,
    language: Annotated[str | None, LanguageOption] = None,
    size: Annotated[str | None, SizeOption] = None,
) -> None:
    """Show, print or re-check a recorded battle."""
    if language is not None:
        set_language(language)
    if size is not None and (log or verify):
        raise BoostlineError("--size is for the window, which --log and --verify do not open")
    refuse_other_kind(file, REPLAY.name)
    loaded = load_replay(file)
    if log:
        from game.table.transcript import transcript

        for line in transcript(loaded):
            say(line)
    if verify:
        _verify(file, loaded)
    if not log and not verify:
        show(lambda app: app.links.replay(app, loaded), language, size)


def _verify(file: Path, loaded: Replay) -> None:
    from game.table.replay_check import ReplayCheck

    check = ReplayCheck(loaded)
    if (difference := check.difference) is None:
        say(_("{file}: it plays as recorded, to step {step}").format(file=file, step=check.last))
        return
    step = difference.step
    form = _("{file}: it first differs at step {step} of {last}, in round {round}")
    say(form.format(file=file, step=step, last=check.last, round=check.rounds[max(0, step - 1)]))
    if step:
        say("  " + _("Choice: {words}").format(words=loaded.choices[step - 1].action))
    say("  " + _("Recorded: {words}").format(words=difference.recorded))
    say("  " + _("Present rules: {words}").format(words=difference.now))
    raise typer.Exit(MISSED)
