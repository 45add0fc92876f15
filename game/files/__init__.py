"""Levels, saves and replays: reading, checking and writing them. See docs/files.md."""
