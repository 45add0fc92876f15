"""The screens of a campaign between missions. `cast` and `avandner` have each game's own."""
