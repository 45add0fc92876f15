"""Avandner 2 in the environment."""

from game.environment.avandner.actions import every_action
from game.environment.avandner.observation import features, lines
from game.environment.encoding import Encoding

ENCODING = Encoding(every_action, features, lines)
