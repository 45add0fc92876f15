"""The rows at the top of a part's page: changing it for all its users, and saving it to a pack."""

from functools import partial

from game.client import theme
from game.client.menus.pack_saving import add_to_pack
from game.client.ui.controls import Button, Switch
from game.client.ui.label import note
from game.client.ui.widget import Widget
from game.engine.errors import FieldPath
from game.engine.language import _
from game.packs.own_packs import save_made_part
from tools.editor.context import Context
from tools.editor.paths import get
from tools.editor.sharing import Shared, users_of
from tools.editor.supply import is_part


def part_rows(context: Context, page: FieldPath) -> list[Widget]:
    level, identities = context.draft.level, context.draft.identities
    if not is_part(part := get(level, page)):
        return []
    shared, users, rows = context.shared, users_of(level, page), list[Widget]()
    on = shared is not None and shared.part == identities.stable(page)

    def switch() -> None:
        every = Shared(identities.stable(page), tuple(map(identities.stable, users)))
        context.shared = None if on else every
        context.refresh()

    if shared and not on and (outer := identities.path(shared.part)):
        words = _("Changes go to every user of {name}.").format(name=get(level, outer).label)
        rows.append(note(words, theme.AMBER))
    if on or len(users) > 1:
        title = _("Change all {count} of them at once").format(count=len(users))
        about = _("While this is off, a change is made only to this one")
        rows.append(Switch(title, switch, on=on, size=13, key="change-all", tooltip=about))
    save = partial(
        add_to_pack, context.app, part.label, partial(save_made_part, part, level.pictures)
    )
    why_not = _("Mend the problems first") if context.problems.has_problem_in(page) else None
    return [*rows, Button(_("Save to a pack…"), save, why_not=why_not, size=13, key="to-pack")]
