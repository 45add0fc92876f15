"""Naming a save, describing one, and keeping the player's work after a crash."""
