import random

import game

battle = game.start_battle(game.load_level("duel"), seed=1)
while battle.outcome is None:
    for event in battle.apply(random.choice(battle.legal_actions())):
        print(battle.describe(event))
print(battle.outcome, "after", battle.round, "turns")
