"""CAST campaigns: pilots, their money and their machines."""
