"""Triggers and talk, which both games share. docs/stories.md describes them."""
