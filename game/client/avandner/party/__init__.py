"""Choosing the party before an Avandner battle."""
