"""A battle being played: its seats, log, undo, saves and replays. Nothing here draws."""
