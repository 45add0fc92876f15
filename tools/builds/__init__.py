"""The search for strong builds, which `boostline builds` runs."""
