"""Editing a CAST level."""
