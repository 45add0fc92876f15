"""Saving a level into the TOML that it was opened from, changing only what was edited."""
