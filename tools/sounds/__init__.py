"""Synthesises the game's sounds. `python -m tools.sounds` writes them to assets/sounds."""
