import game

record = game.record_battle(game.load_level("fortress"), seed=7)
while record.battle.outcome is None:
    record.apply(record.battle.legal_actions()[-1])
game.save_replay(record, "replay.msgpack")

replay = game.load_replay("replay.msgpack")
again = game.start_battle(replay.level, replay.seed)
for choice in replay.choices:
    assert tuple(again.apply(again.parse_action(choice.action))) == choice.events
assert again.outcome == replay.outcome
