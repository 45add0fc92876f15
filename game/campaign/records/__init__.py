"""The player's records: the best result of each level, mission and ending, with its replay."""
