"""Thrusters, legs and a machine's own mechanisms."""

from random import Random

from tools.sounds import layers
from tools.sounds.layers import blast, chime, clang, flame, latch, note, servo, thump, whoosh
from tools.sounds.signal import Signal, fm, mix, saw, sine


def boost(rng: Random) -> Signal:
    return mix(
        thump(0.14, 190, 60) * 0.6,
        flame(rng, 0.55, (1200, 4200, 2200, 700), 0.03),
        whoosh(rng, 0.45, (1500, 6000), 0.1) * 0.4,
        fm(0.5, (700, 1700, 2100), 0.5, 0.6).fade(0.1, 0.4) * 0.1,
    )


def thrust(rng: Random) -> Signal:
    return mix(
        layers.crack(rng, 0.05, 2500) * 0.5,
        thump(0.1, 240, 80) * 0.5,
        flame(rng, 0.32, (2600, 1100, 500), 0.012),
        whoosh(rng, 0.25, (4500, 2200), 0.03) * 0.3,
    )


def walk(rng: Random) -> Signal:
    def step(pitch: float) -> Signal:
        foot = clang(rng, 0.15, pitch * 2) + blast(rng, 0.09, 1500) * 0.8
        return (foot + thump(0.13, pitch, 55) * 0.45).saturate(1.5)

    return mix(step(150), servo(0.17, (190, 330, 250)).at(0.05) * 0.4, step(128).at(0.22) * 0.9)


def land(rng: Random) -> Signal:
    return mix(
        thump(0.26, 140, 42) * 0.45,
        blast(rng, 0.3, (2200, 300)),
        clang(rng, 0.36, 190),
        latch(rng, 620).at(0.07) * 0.5,
        whoosh(rng, 0.3, (5000, 3200), 0.05).at(0.13) * 0.2,
    )


def stall(rng: Random) -> Signal:
    coughs = [blast(rng, 0.08, 1400).at(t) * (0.8 - t) for t in (0, 0.11, 0.25, 0.43)]
    turbine = saw(0.62, (520, 190, 60)).lowpass((3000, 400), 2).tremolo((30, 8), 0.7)
    return mix(*coughs, turbine.fade(0.01, 0.3) * 0.8, layers.sparks(rng, 0.3) * 0.4)


def recover(rng: Random) -> Signal:
    turbine = saw(0.36, (80, 300, 440)).lowpass((400, 3200), 2).tremolo((10, 40), 0.5)
    ready = chime(0.2, note(5)) * 0.5 + chime(0.2, note(12)).at(0.05) * 0.5
    return mix(latch(rng, 600) * 0.6, turbine.fade(0.12, 0.1), ready.at(0.28)).reverb(0.3, 0.12)


def purge(rng: Random) -> Signal:
    bolt = layers.gunshot(rng, 0.07, 190, 6000)
    steam = whoosh(rng, 0.4, (5500, 2600), 0.02)
    return mix(bolt, bolt.at(0.06) * 0.8, steam.at(0.07) * 0.6, clang(rng, 0.3, 410).at(0.16) * 0.6)


def reload(rng: Random) -> Signal:
    seated = mix(latch(rng, 700), thump(0.08, 260, 110) * 0.6, clang(rng, 0.12, 950) * 0.4)
    return mix(
        latch(rng, 1300) * 0.7,
        whoosh(rng, 0.14, (1300, 2800), 0.09, 4).tremolo(65, 0.7).at(0.04) * 0.4,
        seated.at(0.19),
        latch(rng, 1700).at(0.28) * 0.8,
    ).reverb(0.15, 0.1)


def lock(rng: Random) -> Signal:
    pip = fm(0.035, note(17), 1, 0.7).fade(0.003, 0.012) * 0.6
    held = (fm(0.17, note(24), 1, 0.6) + sine(0.17, note(12)) * 0.4).tremolo(45, 0.4)
    acquired = held.fade(0.003, 0.09) * 0.7 + latch(rng, 1800) * 0.5
    return mix(pip, pip.at(0.065), acquired.at(0.13)).reverb(0.25, 0.15)
