import game


def attacks(battle):
    return [action for action in battle.legal_actions() if " attack " in str(action)]


class Gunner(game.Bot):
    """Attacks if it can, or else moves to where it could."""

    def decide(self, view):
        actions = view.legal_actions()
        openings = [action for action in actions if self.opens_fire(view, action)]
        best = attacks(view) or openings or actions
        return best[self.dice.roll(len(best)) - 1]

    def opens_fire(self, view, action):
        after = view.clone()
        after.apply(action)
        return after.outcome is None and after.seat == view.seat and attacks(after)
