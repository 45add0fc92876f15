"""Avandner campaigns: a party, and the rewards that change it."""
