"""The language of the interface and the log. It never changes a result."""

import gettext

from game.engine.data import ASSETS

LANGUAGES = ("en", "ja")
LOCALE = ASSETS / "locale"
DOMAIN = "boostline"

_language = "en"
_translations = gettext.NullTranslations()


def set_language(language: str) -> None:
    global _language, _translations
    _translations = gettext.translation(DOMAIN, LOCALE, [language], fallback=language == "en")
    _language = language


def current_language() -> str:
    return _language


def _(message: str) -> str:
    return _translations.gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _translations.ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    """Translates a word that has different translations in different contexts."""
    return _translations.pgettext(context, message)


def N_(message: str) -> str:
    """Marks a constant for extraction. Pass it through `_` where it is shown."""
    return message


def listed(words: list[str]) -> str:
    return pgettext("between the items of a list", ", ").join(words)
