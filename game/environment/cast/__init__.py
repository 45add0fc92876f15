"""CAST in the environment."""

from game.environment.cast.actions import every_action
from game.environment.cast.observation import features, lines
from game.environment.encoding import Encoding

ENCODING = Encoding(every_action, features, lines)
