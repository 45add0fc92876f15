"""A small widget kit: layout, keyboard focus and tooltips, drawn sharp at any size."""
