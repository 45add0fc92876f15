from pathlib import Path

import game
import msgpack

game.save_battle(game.start_battle(game.load_level("fortress"), seed=1), "battle.msgpack")
save = msgpack.unpackb(Path("battle.msgpack").read_bytes())
assert list(save) == ["format", "version", "kind", "level", "state", "dice"]
assert save["state"]["enemy"]["sphere"] == 240
