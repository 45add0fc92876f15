"""Reading one cell as people type it and as spreadsheets save it."""

import re
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from game.engine.errors import NotationError
from game.engine.language import _
from game.engine.notation import fold
from game.engine.schema import quoted


class Unreadable(NamedTuple):
    """A cell of a workbook that has no usable value, such as a date or `#REF!`."""

    cause: str


Value = str | float | bool | Unreadable

_NOTHING = frozenset(("", "-", "--", "---", "‐", "–", "—", "―", "−", "ー", "n/a", "なし", "無し"))
_TRUE = frozenset(
    ("true", "yes", "y", "1", "○", "◯", "〇", "●", "◎", "✓", "✔", "あり", "有", "有り", "はい")
) | {"wahr", "vrai", "verdadero", "vero", "waar", "ja", "oui"}
_FALSE = frozenset(("false", "no", "n", "0", "×", "✕", "無", "いいえ", "none")) | {
    *("falsch", "faux", "falso", "onwaar", "nein", "non")
}
_SIGNS = str.maketrans({**dict.fromkeys("−‐–▲△", "-"), "±": "+", "’": "'"})
_CURRENCY = re.compile(r"^([-+]?)[¥\\$€£] ?| ?[€円$£]$")
_GROUPED = re.compile(r"[1-9][0-9]{0,2}([,. '])[0-9]{3}(?:\1[0-9]{3})*(?:(?!\1)[.,]([0-9]+))?")
_PLAIN = re.compile(r"(?:[0-9]+(?:[.,][0-9]*)?|[.,][0-9]+)(?:e[-+]?[0-9]{1,2})?")
_FACE = re.compile(r"([0-9]+) ?: ?([0-9]+(?:,[0-9]{3}(?![0-9]| ?:))?)[ ,、/;]*")
_LONGEST_NUMBER = 200


@lru_cache(maxsize=4096)
def key_of(words: str) -> str:
    """What is left of a header or a name without its case, width, spaces and punctuation."""
    return "".join(each for each in fold(words[:200]) if each.isalnum())


def is_empty(value: Value) -> bool:
    return isinstance(value, str) and not value.strip()


def says_nothing(value: Value) -> bool:
    """Whether it is empty, or has a dash or the like to show that it does not apply."""
    return isinstance(value, str) and fold(value[:_LONGEST_NUMBER]) in _NOTHING


def is_zero(value: Value) -> bool:
    return value == 0 or (isinstance(value, str) and fold(value) == "0")


def text(value: Value) -> str:
    if isinstance(value, Unreadable):
        raise NotationError(value.cause)
    if isinstance(value, str):
        return value.replace("\r\n", "\n").strip()
    return str(value).upper() if isinstance(value, bool) else f"{value:.15g}"


def truth(value: Value) -> bool:
    word = fold(text(value))
    if word not in _TRUE and word not in _FALSE:
        raise _misfit(value, _("true or false"))
    return word in _TRUE


def number(value: Value, decimal_mark: str, whole: bool, percentage: bool = False) -> float:
    """`decimal_mark` is the sheet's usual one. It matters only where a number has two readings."""
    written = fold(text(value)[:_LONGEST_NUMBER]).translate(_SIGNS).removeprefix("'")
    if has_percent := written.endswith("%"):
        if not percentage:
            cause = _("{value} is a percentage, and this column takes a plain number")
            raise NotationError(cause.format(value=quoted(text(value))))
        written = written[:-1]
    written = _CURRENCY.sub(lambda found: found[1] or "", written).strip()
    digits = written[1:].lstrip() if written.startswith(("-", "+")) else written
    grouped = _GROUPED.fullmatch(digits) if whole and isinstance(value, str) else None
    if grouped:
        if grouped[1] == decimal_mark and digits[-4:] == f"{decimal_mark}000" and len(digits) < 8:
            cause = _("{value} could be {small} or {large}; write one of those")
            small = digits[:-4]
            raise NotationError(cause.format(value=quoted(value), small=small, large=f"{small}000"))
        digits = digits.replace(grouped[1], "")
    if not _PLAIN.fullmatch(digits):
        raise _misfit(value, _("a whole number") if whole else _("a number"))
    amount = Decimal(digits.replace(",", ".")) * (-1 if written.startswith("-") else 1)
    if not whole:
        return float(amount)
    # A formula may leave a whole number out by its last binary digit.
    if abs(amount - round(amount)) > Decimal("1e-9"):
        if percentage and not has_percent and abs(amount) < 2:
            raise _misfit(value, f"{float(amount * 100):g}%")
        raise _misfit(value, _("a whole number"))
    return round(amount)


def numbers(value: Value) -> list[float]:
    """Whole numbers such as `100/200/300`, or with their faces, as in `1:100 2:200 3:300`."""
    written = fold(text(value)[:_LONGEST_NUMBER])
    if ":" in written:
        faces = _FACE.findall(written)
        in_order = [int(face) for face, _amount in faces] == list(range(1, len(faces) + 1))
        if _FACE.sub("", written) or not in_order:
            raise _misfit(value, "1:100 2:200 3:300")
        return [number(amount, ".", whole=True) for _face, amount in faces]
    if re.fullmatch(r"[0-9]{1,2},[0-9]{3}", written):
        raise _misfit(value, "100/200/300")
    separators = r",? ?[/;|、・ ] ?" if re.search(r"[/;|、・ ]", written) else ","
    return [number(each, ".", whole=True) for each in re.split(separators, written) if each]


def names(value: Value) -> list[str]:
    return [each.strip() for each in re.split(r"[,;/\n、，；／]", text(value)) if each.strip()]


def _misfit(value: Value, wanted: str) -> NotationError:
    message = _("{value} does not fit; write {kind}")
    return NotationError(message.format(value=quoted(text(value)), kind=wanted))
