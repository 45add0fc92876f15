"""What a CAST mission paid and cost each pilot, and a whole career's sums."""

from game.campaign.cast.assembly import price_of
from game.campaign.cast.career import CastCareer
from game.client import theme
from game.client.campaign.cast import wording
from game.client.campaign.cast.machine_picture import MachinePicture
from game.client.campaign.cast.pilots import pilot_tabs
from game.client.campaign.cast.scene import CampaignScene
from game.client.campaign.debriefing import Debriefing, EndingScene
from game.client.campaign.lines import divider, heading
from game.client.ui.label import figure, note
from game.client.ui.widget import Row, Widget
from game.engine.language import _, listed


def _amount(name: str, amount: int) -> Widget:
    colour = theme.GOOD if amount > 0 else theme.ENEMY if amount else theme.MUTED
    return figure(name, f"{amount:+,}" if amount else "0", colour, 15)


class CastDebriefing(Debriefing[CastCareer], CampaignScene):
    def _show(self, place: int) -> None:
        self.place = place
        self.refresh()

    def picture(self) -> Widget:
        lost = self.career.history[-1].shares[self.place].parts_lost
        return MachinePicture(self.career.pilots[self.place].machine, lost=lost)

    def figures(self) -> list[Widget]:
        account, pilot = self.career.history[-1], self.career.pilots[self.place]
        share = account.shares[self.place]
        fine = _("Fine for {hp:,} HP lost").format(hp=share.hp_lost)
        in_debt = _("In debt you can still trade a part for one that costs no more.")
        has_bonuses = self.career.campaign.missions[account.mission].level.bonuses
        flew = self.place < len(self.career.campaign.missions[account.mission].pilot_units)
        won = listed([each.label for each in self.career.salvage_of(account) if flew])
        return [
            *pilot_tabs(self.career.pilots, self.place, self._show),
            *(
                [heading(_("Parts won"), _("In the garage")), note(won, theme.GOOD, 15)]
                if won
                else []
            ),
            heading(_("Battle")),
            figure(_("Turns"), str(account.turns), size=15),
            figure(_("Enemies destroyed"), str(account.kills), size=15),
            figure(_("HP lost"), f"{share.hp_lost:,}", size=15),
            heading(_("Account")),
            figure(_("Brought forward"), f"{pilot.money - share.net:,}", size=15),
            _amount(_("Reward"), share.reward),
            *([_amount(_("Bonus goals"), share.bonus)] if has_bonuses else []),
            _amount(fine if share.destroyed else _("Fine"), -share.fine),
            figure(_("Repairs and ammunition"), _("Free"), theme.MUTED, 15),
            divider(),
            figure(_("Balance"), f"{pilot.money:,}", wording.money_colour(pilot.money), 20),
            *([note(in_debt, size=13.5)] if pilot.money < 0 else []),
            heading(_("Pilot")),
            _amount(_("Experience earned"), share.experience),
            figure(_("Experience to spend"), str(pilot.experience), size=15),
        ]


class CastEnding(EndingScene[CastCareer], CampaignScene):
    def picture(self) -> Widget:
        return Row([MachinePicture(each.machine, grow=1) for each in self.career.pilots], gap=4)

    def gain(self, flown: int) -> str:
        return f"{sum(each.net for each in self.career.history[flown].shares):+,}"

    def figures(self) -> list[Widget]:
        history = self.career.history
        shares = [share for account in history for share in account.shares]
        worth = sum(
            pilot.money + price_of(pilot.machine) + sum(each.price for each in pilot.spares)
            for pilot in self.career.pilots
        )
        return [
            figure(_("Enemies destroyed"), str(sum(each.kills for each in history)), size=15),
            _amount(_("Rewards"), sum(each.reward + each.bonus for each in shares)),
            _amount(_("Fines"), -sum(each.fine for each in shares)),
            figure(_("Worth, with all parts"), f"{worth:,}", theme.AMBER, 18),
        ]
