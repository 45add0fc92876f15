"""The bots that play Avandner."""
