"""Text that means something to a terminal, a spreadsheet, a format string, a path or a font."""

import itertools

from game.content.levels import level_body, require_level

WILD = (
    "\x1b[2J\x1b]0;title\x07\x9b31m",
    "[bold red]x[/] [/] :smile: [link=file:///]y",
    "{who.__class__} {0} {} %s %(a)d %n",
    "=1+1",
    '@SUM(1),"a";\r\nb',
    "../../up\\..\\CON:*?<>|",
    "a\x00b\u202ec\u200b\u2028d\ufeff",
    "<svg onload=x>&amp;</text>",
    "😀𠮷 e\u0301\u0301\u0301 \u0e01\u05d0",
    "\u200b",
    " ",
    "\n" * 2000,
    "W" * 2000,
    "長い名前。" * 400,
)
_TEXTS = ("name", "description", "briefing", "success", "failure", "ending", "pilot")


def with_wild_text(data, first=0):
    """A copy of a stored table in which every text is one of those."""
    texts = itertools.islice(itertools.cycle(WILD), first, None)

    def wild(value):
        if isinstance(value, dict):
            return {k: next(texts) if k in _TEXTS else wild(v) for k, v in value.items()}
        return list(map(wild, value)) if isinstance(value, list) else value

    return wild(data)


def wild_level(level, first=0):
    return require_level("the wild level", with_wild_text(level_body(level), first))
