"""The screens that many others open. Each is imported only then, to keep the launch short."""

from pathlib import Path

from game.client.app import App, Links
from game.table.replays import Replay


def _help(app: App) -> None:
    from game.client.menus.help import Help

    app.push(Help(app))


def _settings(app: App) -> None:
    from game.client.menus.settings import SettingsDialog

    app.push(SettingsDialog(app))


def _saves(app: App) -> None:
    from game.client.menus.save_list import SaveList

    app.push(SaveList(app))


def _campaigns(app: App) -> None:
    from game.client.campaign.choice import CampaignChoice

    app.push(CampaignChoice(app))


def _levels(app: App) -> None:
    from game.client.menus.levels import LevelChoice

    app.push(LevelChoice(app))


def _records(app: App) -> None:
    from game.client.menus.records import RecordList

    app.push(RecordList(app))


def _friends(app: App) -> None:
    from game.client.online.friends import Friends

    app.push(Friends(app))


def _replay(app: App, replay: Replay) -> None:
    from game.client.replay.watching import watch

    watch(app, replay)


def _dropped_file(app: App, path: Path) -> None:
    from game.client.menus.loading import open_dropped

    open_dropped(app, path)


LINKS = Links(
    _help, _settings, _saves, _campaigns, _levels, _records, _friends, _replay, _dropped_file
)
