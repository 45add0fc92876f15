"""CAST between battles: campaigns, careers and the garage (C30, C31, C49-C52)."""
