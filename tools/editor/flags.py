"""The controls for flags, which are picked from those in use or given a new name."""

from functools import partial
from itertools import count
from typing import Any

from game.client.ui.controls import Switch
from game.client.ui.label import note
from game.client.ui.widget import Column, Widget
from game.engine.language import _
from game.engine.story.references import references
from tools.editor.form import Form, as_id, heading


def flags_in_use(level: Any) -> list[str]:
    named = (each.id for each in references(level) if each.referent == "flag")
    return sorted({*level.flags, *named} - {""})


def flag_field(form: Form, name: str, label: str) -> Widget:
    flags, value = flags_in_use(form.level), form.get(name)
    fresh = next(flag for n in count(1) if (flag := f"flag-{n}") not in flags)
    names = {**{flag: flag for flag in flags}, fresh: _("A new flag")}
    picker = form.pick(f"pick-{name}", label, names, value, partial(form.put, name))
    typed = form.line(name, _("Or type its name"), value, lambda t: form.put(name, as_id(t)))
    return Column([picker, typed], gap=4)


def starting_flags(form: Form) -> list[Widget]:
    """A switch for each flag in use. `form` is the level's."""
    on = form.level.flags

    def switch(flag: str) -> Widget:
        flags = tuple(each for each in on if each != flag) if flag in on else (*on, flag)
        press = partial(form.put, "flags", flags)
        return Switch(flag, press, on=flag in on, size=13.5, key=form.key("flags", flag))

    switches = [switch(flag) for flag in flags_in_use(form.level)]
    none = note(_("No trigger sets or waits for a flag yet."))
    return [heading(_("Flags that are set at the start")), *(switches or [none])]
