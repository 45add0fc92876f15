"""Levels, catalogues and settings: finding, reading, checking and writing them."""
