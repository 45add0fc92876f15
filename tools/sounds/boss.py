"""The bosses' warnings and doctrines."""

from random import Random

from tools.sounds import layers
from tools.sounds.layers import chime, clang, flame, latch, note, sparks, thump, whoosh
from tools.sounds.signal import Signal, fm, mix, noise, saw, sine


def alarm(rng: Random) -> Signal:
    horn = saw(0.24, (370, 466, 494, 494)) + saw(0.24, (262, 330, 349, 349)) * 0.7
    call = horn.saturate(2).bandpass(1100, 1).fade(0.015, 0.05) + latch(rng, 500) * 0.25
    return (call + call.at(0.3)).reverb(0.5, 0.22)


def sweep(rng: Random) -> Signal:
    beam = saw(0.62, (82, 110, 65)) + saw(0.62, (124, 167, 97))
    return mix(
        beam.lowpass((400, 4800, 500), 5).saturate(2.5).fade(0.12, 0.3),
        whoosh(rng, 0.62, (500, 5000, 700), 0.28, 2.5) * 0.8,
        thump(0.2, 150, 50) * 0.5,
    ).reverb(0.4, 0.15)


def grind(rng: Random) -> Signal:
    motor = saw(1.55, (40, 95, 135, 140, 60)).lowpass((400, 2600, 2800, 500), 2).saturate(3)
    scrape = mix(
        *(noise(rng, 1.55).bandpass((p * 0.6, p, p * 1.1, p * 0.7), 18) for p in (1700, 2900))
    )
    wheel = mix(motor.highpass(170) * 0.8, scrape * 0.8, flame(rng, 1.55, 700, 0.5) * 0.4)
    return mix(
        clang(rng, 0.4, 140) * 0.7,
        thump(0.25, 130, 45) * 0.6,
        wheel.tremolo((5, 14, 20, 9), 0.65).fade(0.25, 0.4),
        sparks(rng, 1.0).at(0.45) * 0.5,
        (clang(rng, 0.35, 175) + thump(0.25, 120, 45)).at(1.35) * 0.5,
    ).reverb(0.5, 0.14)


def reboot(rng: Random) -> Signal:
    rising = saw(1.0, (45, 130, 587)) + fm(1.0, (135, 390, 1760), 0.5, (0.5, 2.5)) * 0.5
    charge = rising.lowpass((300, 6000), 2).tremolo((6, 38), 0.6).fade(0.6, 0.03)
    chord = [layers.brass(0.75, note(n), 4200) * 0.35 for n in (-31, -19, -12, -6)]
    ignition = mix(*chord, layers.detonation(rng, 0.7), whoosh(rng, 0.75, (7000, 3500), 0.03) * 0.3)
    return mix(
        latch(rng, 420) * 0.6,
        thump(0.2, 120, 45) * 0.5,
        charge.at(0.05) * 0.8,
        whoosh(rng, 0.8, (600, 6500), 0.76).at(0.25) * 0.4,
        ignition.at(1.08),
    ).reverb(0.9, 0.2)


def barrier(rng: Random) -> Signal:
    field = [
        fm(0.55, (p * 0.7, p, p, p), 2, (2, 0.4)).fade(0.08, 0.4) * 0.3
        for p in (147, 220, 223, 587, 593)
    ]
    shimmer = whoosh(rng, 0.5, (1500, 6500, 7000), 0.12, 6).tremolo(24, 0.6)
    return mix(*field, shimmer * 0.4, clang(rng, 0.4, 1175).at(0.12) * 0.35).reverb(0.5, 0.25)


def drain(rng: Random) -> Signal:
    siphon = fm(0.6, (1100, 420, 110), 0.5, (1, 3.5)).tremolo((26, 8), 0.8).fade(0.1, 0.25)
    return mix(
        siphon * 0.7,
        whoosh(rng, 0.58, (5500, 1800, 300), 0.3, 5) * 0.7,
        sine(0.55, (140, 55)).fade(0.3, 0.2) * 0.35,
    ).reverb(0.4, 0.2)


def microsphere(rng: Random) -> Signal:
    def sphere() -> Signal:
        pitch = rng.uniform(1100, 2600)
        chirp = fm(0.08, (pitch * 0.6, pitch, pitch * 1.1), 1.41, (1.5, 0.3)).decay(3, 0.004)
        return chirp + chime(0.12, pitch / 2) * 0.4

    swarm = [sphere().at(n * 0.036 + rng.uniform(0, 0.015)) * (1 - n * 0.05) for n in range(11)]
    air = whoosh(rng, 0.5, (900, 3800), 0.1, 3).tremolo(48, 0.7)
    return mix(*swarm, thump(0.1, 280, 100) * 0.7, air * 0.4).reverb(0.35, 0.2)


def phase(rng: Random) -> Signal:
    def chord(seconds: float, root: int) -> Signal:
        horns = mix(*(layers.brass(seconds, note(root + n), 3000) for n in (0, 7, 12, 18)))
        return mix(horns.saturate(1.8), thump(0.3, 140, 45) * 0.6, clang(rng, seconds, 196) * 0.5)

    ratchet = [latch(rng, 500 + n * 90).at(0.3 * (n / 6) ** 0.7) * 0.5 for n in range(6)]
    rising = whoosh(rng, 0.34, (400, 4500), 0.3, 3) * 0.5
    return mix(*ratchet, rising, chord(0.24, -21).at(0.32) * 0.8, chord(0.6, -20).at(0.56)).reverb(
        0.7, 0.2
    )
