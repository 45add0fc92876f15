import argparse
from pathlib import Path

import soundfile

from game.engine.data import ASSETS
from tools.music.instruments import RATE
from tools.music.mixing import render
from tools.music.pieces import PIECES
from tools.sounds.signal import Samples

# Vorbis quality is 1 less this.
_COMPRESSION = 0.83


def write(path: Path, channels: Samples) -> None:
    """Stores stereo samples as Ogg Vorbis."""
    with (
        path.open("wb") as stream,
        soundfile.SoundFile(
            stream, "w", RATE, 2, "VORBIS", format="OGG", compression_level=_COMPRESSION
        ) as file,
    ):
        # A second at a time, as the encoder overflows its stack when given a whole piece.
        for start in range(0, channels.shape[1], RATE):
            file.write(channels[:, start : start + RATE].T)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser("python -m tools.music", description="Render the music.")
    parser.add_argument("names", nargs="*", metavar="PIECE", help="what to render (default: all)")
    parser.add_argument("--out", type=Path, default=ASSETS / "music", help="where to write it")
    options = parser.parse_args(arguments)
    for name in options.names:
        if name not in PIECES:
            parser.error(f"no piece is called {name!r}: choose from {', '.join(PIECES)}")
    try:
        options.out.mkdir(parents=True, exist_ok=True)
        for name in options.names or PIECES:
            for suffix, layer in zip(("", "-danger"), render(PIECES[name]), strict=False):
                path = options.out / f"{name}{suffix}.ogg"
                write(path, layer)
                print(f"Wrote {path}")
    except OSError as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
