"""The screens of a CAST campaign, and the garage."""
