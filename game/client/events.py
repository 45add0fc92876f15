"""Takes events from SDL's queue."""

from collections.abc import Callable
from functools import partial

import pygame

from game.client.ui.composition import fills_an_event
from game.engine.language import _


def take_events(wait_ms: int, complain: Callable[[str], object]) -> list[pygame.Event]:
    """Returns every waiting event, having slept up to `wait_ms` for the first.

    An event whose text or file name is not UTF-8 is left out, and `complain` is told.
    """
    events: list[pygame.Event] = []
    # One at a time, since `pygame.event.get` loses them all when one cannot be decoded.
    take = partial(pygame.event.wait, wait_ms) if wait_ms else pygame.event.poll
    while True:
        try:
            event = take()
        except (SystemError, UnicodeDecodeError) as error:
            if not isinstance(cause := error.__cause__ or error, UnicodeDecodeError):
                raise
            words = cause.object.decode(errors="backslashreplace")
            complain(
                _("This name or text is not UTF-8, and was ignored: {text}").format(text=words)
            )
        else:
            if event.type == pygame.NOEVENT:
                return events
            if events and _continues(events[-1], event):
                events[-1].text += event.text
            else:
                events.append(event)
        take = pygame.event.poll


def _continues(earlier: pygame.Event, event: pygame.Event) -> bool:
    """Whether `event` is the next piece of a long text, which a field must take whole."""
    return earlier.type == event.type == pygame.TEXTINPUT and fills_an_event(earlier.text)
