"""Reading notation as people type it."""

import re
import unicodedata
from itertools import pairwise


def fold(text: str) -> str:
    """Normalises full-width characters, letter case and runs of spaces in `text`."""
    if not text.isascii():
        text = text[0] + "".join(" " * _separate_numbers(a, b) + b for a, b in pairwise(text))
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def without_spaces(text: str) -> str:
    """Folds `text` and drops its spaces, except those that keep two numbers apart."""
    return re.sub(r"(?<!\d) | (?!\d)", "", fold(text))


def _separate_numbers(first: str, second: str) -> bool:
    """Whether two characters, such as `①②` or `5²`, would be normalised into one number."""
    kinds = {unicodedata.category(first), unicodedata.category(second)}
    return "No" in kinds and kinds <= {"No", "Nd"}
