"""The Avandner battle screen."""
