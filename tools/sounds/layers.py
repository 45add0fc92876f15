"""The transients, bodies and tails that sounds are built from. Each peaks at about 1."""

import math
from random import Random

from tools.sounds.signal import RATE, Curve, Signal, crackle, fm, mix, noise, saw, sine

# A struck plate's overtones are not whole multiples.
_PLATE = (1.0, 1.47, 2.09, 2.56, 3.39, 4.18, 5.43, 6.79, 8.21)


def note(semitones: int) -> float:
    """The pitch this far above A4."""
    return 440 * math.pow(2, semitones / 12)


def crack(rng: Random, seconds: float, above: float) -> Signal:
    """A burst of bright noise."""
    return noise(rng, seconds).highpass(above).decay(5, 0.0005).normalised()


def thump(seconds: float, start: float, end: float) -> Signal:
    """A low tone that drops in pitch, like a bass drum."""
    return sine(seconds, (start, math.sqrt(start * end) * 0.8, end * 1.1, end)).decay(4).saturate(2)


def blast(rng: Random, seconds: float, cutoff: Curve, steepness: float = 4) -> Signal:
    """A burst of dull, distorted noise."""
    return noise(rng, seconds).lowpass(cutoff).highpass(60).decay(steepness).saturate(2)


def whoosh(rng: Random, seconds: float, centre: Curve, rise: float, q: float = 1.5) -> Signal:
    """Rushing air that is loudest after `rise` seconds."""
    return noise(rng, seconds).bandpass(centre, q).fade(rise, seconds - rise).normalised()


def flame(rng: Random, seconds: float, cutoff: Curve, rise: float) -> Signal:
    """A thruster's roar."""
    roar = noise(rng, seconds).lowpass(cutoff, 1.1).highpass(70).tremolo((43, 29), 0.35).saturate(2)
    return (roar + crackle(rng, seconds, 300).bandpass(1800) * 0.35).fade(rise, seconds - rise)


def clang(rng: Random, seconds: float, pitch: float) -> Signal:
    """A struck metal plate."""
    modes = [
        sine(seconds, pitch * ratio * rng.uniform(0.97, 1.03)).decay(4.5 + n) * (1 / (1 + n * 0.35))
        for n, ratio in enumerate(_PLATE)
        if pitch * ratio < RATE * 0.45
    ]
    return (mix(*modes).normalised() + crack(rng, 0.015, pitch) * 0.6).normalised()


def latch(rng: Random, pitch: float) -> Signal:
    """A small metal catch closing."""
    return (clang(rng, 0.05, pitch) + noise(rng, 0.04).bandpass(pitch * 2).decay()).normalised()


def knock(rng: Random, pitch: float) -> Signal:
    """Hard plastic on a table."""
    shell = noise(rng, 0.03).bandpass(pitch, 7).decay(5) + sine(0.02, pitch * 1.7).decay() * 0.3
    return (shell + sine(0.045, pitch / 6).decay() * 0.4).normalised()


def debris(rng: Random, seconds: float, pieces: int) -> Signal:
    """Fragments coming down, the later ones quieter."""
    times = [(n + rng.random()) / pieces for n in range(pieces)]
    return mix(
        *(clang(rng, 0.09, rng.uniform(700, 2400)).at(t * seconds) * (1 - 0.8 * t) for t in times)
    )


def sparks(rng: Random, seconds: float) -> Signal:
    """Electric crackling that thins out."""
    return crackle(rng, seconds, (900, 90)).bandpass(3800, 2).decay(2).normalised()


def servo(seconds: float, pitch: Curve) -> Signal:
    """A small motor whining."""
    return saw(seconds, pitch).bandpass(1300).tremolo(70, 0.4).fade(seconds / 4, seconds / 3)


def chime(seconds: float, pitch: float) -> Signal:
    """A soft bell."""
    body = fm(seconds, pitch, 2, (1.3, 0.1)) + sine(seconds, pitch * 1.005) * 0.4
    return (body.decay(5, 0.003) + sine(seconds / 3, pitch * 3.01).decay() * 0.15).normalised()


def brass(seconds: float, pitch: float, brightness: float) -> Signal:
    """Three detuned sawtooths that dull like a horn section."""
    section = mix(*(saw(seconds, pitch * detune) for detune in (0.995, 1, 1.006)))
    opening = (brightness * 0.7, brightness, brightness * 0.6, brightness * 0.3)
    return section.lowpass(opening, 1).decay(1, 0.015).fade(0, seconds / 2)


def gunshot(rng: Random, seconds: float, weight: float, brightness: float) -> Signal:
    """Muzzle crack, the kick at `weight` hertz, and gas that dulls as it spreads."""
    return mix(
        crack(rng, 0.025, brightness / 3),
        thump(seconds * 0.5, weight * 2.5, weight * 0.7) * 0.55,
        blast(rng, seconds, (brightness, brightness / 3, brightness / 7), 6),
    ).saturate(1.8)


def detonation(rng: Random, seconds: float) -> Signal:
    """An explosion: a crack, a thump and a long rumble."""
    return mix(
        crack(rng, 0.04, 900) * 0.6,
        thump(seconds * 0.6, 130, 38) * 0.6,
        blast(rng, seconds, (4200, 1000, 450, 220), 3).tremolo((27, 11), 0.3),
        crackle(rng, seconds, (700, 40)).bandpass(1400).decay(2.5) * 0.5,
    ).saturate(1.7)
