"""Finds the language that the player's system asks for."""

import os
import re

import pygame

from game.engine.language import LANGUAGES

_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")


def system_language() -> str:
    """The first variable that is set decides, as in gettext. With none, the system's list does."""
    if listed := next(filter(None, map(os.getenv, _VARIABLES)), None):
        preferred = [re.split("[-_.@]", name)[0].lower() for name in listed.split(":")]
    else:
        preferred = [each["language"] for each in pygame.system.get_pref_locales()]
    for language in preferred:
        if language in ("c", "posix"):
            break
        if language in LANGUAGES:
            return language
    return "en"
