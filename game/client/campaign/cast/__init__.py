"""A CAST campaign's own screens."""
