"""Every piece by the name of its file."""

from tools.music.pieces import battle, battle_2, boss, briefing, finale, garage, stingers, title

PIECES = {
    "title": title.PIECE,
    "garage": garage.PIECE,
    "briefing": briefing.PIECE,
    "battle": battle.PIECE,
    "battle-2": battle_2.PIECE,
    "boss": boss.PIECE,
    "finale": finale.PIECE,
    "victory": stingers.VICTORY,
    "defeat": stingers.DEFEAT,
}
