"""What happens where a shot arrives."""

from random import Random

from tools.sounds.layers import (
    blast,
    brass,
    clang,
    crack,
    debris,
    detonation,
    note,
    sparks,
    thump,
    whoosh,
)
from tools.sounds.signal import Signal, fm, mix, saw, sine


def hit(rng: Random) -> Signal:
    blow = mix(thump(0.12, 230, 75) * 0.7, clang(rng, 0.26, 430), blast(rng, 0.11, (6500, 1200)))
    return (blow.saturate(2) + sparks(rng, 0.2).at(0.03) * 0.3).reverb(0.22, 0.12)


def miss(rng: Random) -> Signal:
    whistle = sine(0.28, (2700, 2400, 1200, 950)).tremolo(60, 0.4).fade(0.08, 0.2)
    return whoosh(rng, 0.3, (4200, 3300, 1100, 600), 0.08, 3) + whistle * 0.15


def shield(rng: Random) -> Signal:
    field = (fm(0.35, (420, 350), 1.5, (3, 0.4)) + sine(0.35, (428, 356))).decay(4)
    blow = clang(rng, 0.4, 1050) + thump(0.08, 260, 120) * 0.5
    return mix(blow, field * 0.4, whoosh(rng, 0.2, (6000, 2500), 0.005) * 0.3).reverb(0.35, 0.2)


def part_break(rng: Random) -> Signal:
    snap = mix(crack(rng, 0.08, 1500), thump(0.2, 170, 50) * 0.7, clang(rng, 0.35, 290))
    tear = fm(0.22, (480, 170), 1.73, 5).tremolo((70, 30), 0.8).decay(2)
    crunch = mix(snap, tear.at(0.03) * 0.5, blast(rng, 0.2, (5000, 800)).at(0.05) * 0.7).saturate(2)
    return mix(crunch, debris(rng, 0.38, 7).at(0.15) * 0.35, sparks(rng, 0.45) * 0.3)


def explosion(rng: Random) -> Signal:
    return detonation(rng, 0.68).reverb(0.6, 0.18)


def destroyed(rng: Random) -> Signal:
    groan = saw(0.9, (260, 120, 45)).bandpass((1400, 300), 4).tremolo((25, 9), 0.6).fade(0.1, 0.6)
    return mix(
        detonation(rng, 0.3) * 0.6,
        clang(rng, 0.4, 260) * 0.4,
        detonation(rng, 0.3).at(0.17) * 0.55,
        detonation(rng, 1.45).at(0.4),
        groan.at(0.55) * 0.25,
        debris(rng, 0.9, 12).at(0.75) * 0.2,
    ).reverb(1.1, 0.2)


def kill(rng: Random) -> Signal:
    chord = mix(*(brass(0.85, note(n), 2600) for n in (-31, -24, -19, -12))).saturate(2)
    blow = mix(
        thump(0.6, 150, 37) * 0.8, clang(rng, 0.8, note(-19)) * 0.7, crack(rng, 0.3, 2000) * 0.6
    )
    breath = whoosh(rng, 0.1, (800, 5000), 0.09) * 0.4
    return (breath + (chord.decay(2) + blow).saturate(1.5).at(0.09)).reverb(0.8, 0.22)
