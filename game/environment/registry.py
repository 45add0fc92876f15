"""Each game's encoding, by the name of its ruleset."""

from game.environment import avandner, cast

ENCODINGS = {"avandner": avandner.ENCODING, "cast": cast.ENCODING}
