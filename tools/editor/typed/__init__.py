"""Saving a level into the TOML that it was typed in, changing only what was edited."""
