"""Stores samples as 16-bit mono WAV."""

import wave
from array import array
from pathlib import Path

from tools.sounds.signal import RATE


def write(path: Path, samples: list[int]) -> None:
    with path.open("wb") as stream, wave.open(stream, "wb") as file:
        file.setnchannels(1)
        file.setsampwidth(2)
        file.setframerate(RATE)
        file.writeframes(array("h", samples).tobytes())
