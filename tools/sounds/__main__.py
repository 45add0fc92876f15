import argparse
from pathlib import Path

from scipy.io import wavfile

from game.engine.data import ASSETS
from tools.sounds.catalogue import RECIPES, render
from tools.sounds.signal import RATE


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser("python -m tools.sounds", description="Write every sound.")
    parser.add_argument("--out", type=Path, default=ASSETS / "sounds", help="where to write them")
    folder: Path = parser.parse_args(arguments).out
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name in RECIPES:
            wavfile.write(folder / f"{name}.wav", RATE, render(name))
    except OSError as error:
        parser.error(str(error))
    print(f"Wrote {len(RECIPES)} sounds to {folder}")


if __name__ == "__main__":
    main()
