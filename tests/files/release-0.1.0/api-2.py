import game

battle = game.start_battle(game.load_level("fortress"), seed=1)
for text in ("aurora place 2 in", "sakuya place 2 out", "order aurora, sakuya"):
    battle.apply(battle.parse_action(text))

trial = battle.clone()
(boosted,) = trial.apply(trial.parse_action("aurora boost centre"))
assert (boosted.cost, boosted.energy) == (3, 3)
assert battle.state.characters["aurora"].cell == "2 in"
