"""Battles without a window: batches of bot matches, and scripted matches."""
