"""The bots that play CAST."""
