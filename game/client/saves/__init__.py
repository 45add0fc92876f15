"""Saving, loading and autosaves in the window."""
