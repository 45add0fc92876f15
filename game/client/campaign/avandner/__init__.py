"""An Avandner campaign's own screens."""
