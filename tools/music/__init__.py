"""The game's music as scores. `python -m tools.music` renders them to assets/music."""
