"""Reading notation as people type it."""

import unicodedata


def fold(text: str) -> str:
    """`text` with full-width characters, letter case and runs of spaces evened out."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())
