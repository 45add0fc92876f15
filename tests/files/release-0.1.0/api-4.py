import game


class First(game.Bot):
    def decide(self, view):
        return view.legal_actions()[0]


bot, battle = First(seed=1), game.start_battle(game.load_level("fortress"), seed=1)
while battle.outcome is None:
    battle.apply(bot.choose(battle))
assert battle.outcome == "enemy"
