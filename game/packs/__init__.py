"""Making, checking, installing and exporting packs. `game.content.packs` has their stored form."""
