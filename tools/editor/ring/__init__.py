"""Editing an Avandner level."""
