"""The CAST battle screen."""
