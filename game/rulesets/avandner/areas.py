"""Area notation (A3), in English or as Japanese tables write it."""

import re
from functools import lru_cache
from itertools import zip_longest

from game.engine.errors import NotationError
from game.engine.language import _
from game.engine.notation import fold
from game.rulesets.avandner.board import CENTRE, Cell, Ring, board_of

LONGEST_AREA = 200
_TOKEN = re.compile(
    r"(?P<first>[0-9]{1,9})(?: ?(?:[-~〜ー−–—‐]|から|to) ?(?P<last>[0-9]{1,9}))?"
    r"|(?P<odd>odd|奇数)|(?P<even>even|偶数)"
    r"|(?P<in>in|イン)|(?P<out>out|アウト)|(?P<centre>centre|center|中央|センター)"
    r"|(?P<all>all|全て|すべて|全)|(?P<next>;)"
    r"|and|cells?|セル|[ ,、・のと&]"
)


@lru_cache(maxsize=256)
def parse_area(text: str, sectors: int) -> frozenset[Cell]:
    """The cells that `text` names, such as `5-6 in`, `odd`, or `1-3 in; 7-9 out; centre`."""
    board = board_of(sectors)
    cells: set[Cell] = set()
    numbers: set[int] = set()
    rings: set[Ring] = set()
    whole = False

    def close_clause() -> None:
        nonlocal whole
        if numbers or rings or whole:
            cells.update(
                board.cell(sector, ring)
                for sector in numbers or range(1, sectors + 1)
                for ring in rings or ("in", "out")
            )
        numbers.clear()
        rings.clear()
        whole = False

    tokens = _tokens(text)
    for token, following in zip_longest(tokens, tokens[1:]):
        kind = token.lastgroup
        if kind == "next":
            close_clause()
        elif kind == "centre":
            cells.add(CENTRE)
        elif kind in ("in", "out"):
            rings.add("in" if kind == "in" else "out")
        elif kind == "all":
            if rings and following and following.lastgroup in ("in", "out"):
                close_clause()
            # Beside numbers, as in `all odd` or `奇数の全セル`, it adds nothing.
            whole = True
        else:
            if rings and not (numbers or whole):
                raise NotationError(_("put the numbers before their ring, as in '5-6 in'"))
            if rings:
                close_clause()
            numbers.update(_sectors_named(token, sectors))
    close_clause()
    if not cells:
        raise NotationError(_("it names no cell; write an area such as '5-6 in' or 'odd'"))
    return frozenset(cells)


def _tokens(text: str) -> list[re.Match[str]]:
    if len(text) > LONGEST_AREA:
        raise NotationError(_("an area takes up to {limit} characters").format(limit=LONGEST_AREA))
    folded, position, tokens = fold(text), 0, []
    while position < len(folded):
        token = _TOKEN.match(folded, position)
        if token is None:
            raise NotationError(
                _("cannot read '{rest}'; use numbers, odd, even, all, in, out and centre").format(
                    rest=folded[position:]
                )
            )
        if token.lastgroup:
            tokens.append(token)
        position = token.end()
    return tokens


def _sectors_named(token: re.Match[str], sectors: int) -> list[int]:
    if token.lastgroup in ("odd", "even"):
        return list(range(1 if token.lastgroup == "odd" else 2, sectors + 1, 2))
    first = int(token["first"])
    last = int(token["last"] or first)
    for number in (first, last):
        if not 1 <= number <= sectors:
            raise NotationError(
                _("there is no sector {number}; use 1 to {sectors}").format(
                    number=number, sectors=sectors
                )
            )
    return [(first - 1 + step) % sectors + 1 for step in range((last - first) % sectors + 1)]


def describe_area(cells: frozenset[Cell], sectors: int) -> str:
    """The shortest usual notation for `cells`, in the current language. It parses back."""
    board = board_of(sectors)
    inner, outer = (
        {board.sector[cell] for cell in cells if board.ring[cell] == ring} for ring in ("in", "out")
    )
    if inner == outer:
        clauses = [_describe_sectors(inner, sectors)] if inner else []
    else:
        clauses = [
            form.format(sectors=_describe_sectors(numbers, sectors))
            for numbers, form in ((inner, _("{sectors} in")), (outer, _("{sectors} out")))
            if numbers
        ]
    return "; ".join([*clauses, _("centre")] if CENTRE in cells else clauses)


def _describe_sectors(numbers: set[int], sectors: int) -> str:
    everything = range(1, sectors + 1)
    for word, named in (
        (_("all"), everything),
        (_("odd"), everything[::2]),
        (_("even"), everything[1::2]),
    ):
        if numbers == set(named):
            return word
    runs = []
    for first in sorted(numbers):
        if (first - 2) % sectors + 1 not in numbers:
            last = first
            while last % sectors + 1 in numbers:
                last = last % sectors + 1
            runs.append(f"{first}" if first == last else f"{first}-{last}")
    return ",".join(runs)
