"""The editor of each ruleset: the one place in the editor that knows them all."""

from game.engine.errors import LevelError
from game.engine.language import _
from game.engine.schema import Level, localised
from game.rulesets import ruleset_of
from tools.editor.avandner.editor import AvandnerEditor
from tools.editor.cast.editor import CastEditor
from tools.editor.ruleset_editor import RulesetEditor

EDITORS: dict[str, type[RulesetEditor]] = {"cast": CastEditor, "avandner": AvandnerEditor}


def editor_of(level: Level, source: object = None) -> type[RulesetEditor]:
    """Raises a LevelError, which names the file `source`, if the ruleset has no editor."""
    if (ruleset := ruleset_of(level)).name not in EDITORS:
        cause = _("there is no editor for {game} levels").format(game=_(ruleset.title))
        raise LevelError(source or localised(level.name), cause)
    return EDITORS[ruleset.name]
