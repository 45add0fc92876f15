"""Menus, jingles and dice. The tones share D minor, except for victory's D major."""

from random import Random

from tools.sounds.layers import brass, chime, clang, crack, knock, latch, note, thump, whoosh
from tools.sounds.signal import Signal, mix, noise, saw, sine


def hover(rng: Random) -> Signal:
    return chime(0.045, note(17)) + knock(rng, 3200) * 0.4


def click(rng: Random) -> Signal:
    tones = chime(0.05, note(12)) * 0.6 + chime(0.08, note(17)).at(0.025) * 0.7
    return (latch(rng, 1500) * 0.7 + thump(0.04, 420, 200) * 0.3 + tones).reverb(0.12, 0.1)


def back(rng: Random) -> Signal:
    tones = chime(0.07, note(5)) * 0.8 + chime(0.11, note(0)).at(0.05)
    return (knock(rng, 1500) * 0.5 + tones).reverb(0.15, 0.1)


def refuse(rng: Random) -> Signal:
    def buzz(seconds: float, pitch: float) -> Signal:
        return (saw(seconds, pitch) + saw(seconds, pitch * 1.06)).lowpass(1100, 2).fade(0.004, 0.03)

    return (knock(rng, 900) * 0.5 + buzz(0.075, 175) + buzz(0.12, 147).at(0.1)).reverb(0.15, 0.1)


def turn(rng: Random) -> Signal:
    return mix(
        whoosh(rng, 0.16, (600, 3500), 0.1) * 0.35,
        thump(0.18, 220, 73).at(0.09) * 0.4,
        chime(0.3, note(-7)).at(0.09) * 0.7,
        chime(0.35, note(0)).at(0.17) * 0.8,
        chime(0.35, note(5)).at(0.17) * 0.5,
    ).reverb(0.5, 0.2)


def prompt(rng: Random) -> Signal:
    tones = chime(0.16, note(8)) * 0.7 + chime(0.25, note(12)).at(0.08)
    return (knock(rng, 2600) * 0.25 + tones).echo(0.11, 0.22, 2)


def victory(rng: Random) -> Signal:
    call = [brass(0.18, note(n), 3200).at(i * 0.14) for i, n in enumerate((-12, -7, -3))]
    chord = [brass(1.3, note(n), 3600) * 0.5 for n in (-19, -7, -3, 0, 5)]
    bells = [chime(0.6, note(n)).at(i * 0.09) * 0.25 for i, n in enumerate((12, 17, 21, 24))]
    arrival = mix(*chord, *bells, thump(0.4, 150, 55) * 0.6, crack(rng, 1.0, 4500) * 0.25)
    return mix(*call, arrival.at(0.45)).reverb(1.1, 0.25)


def defeat(rng: Random) -> Signal:
    fall = [brass(0.36, note(n), 1500).at(i * 0.27) * 0.8 for i, n in enumerate((-12, -14, -16))]
    chord = [brass(1.1, note(n), 900) * 0.5 for n in (-31, -24, -19, -16)]
    arrival = mix(*chord, thump(0.6, 110, 42) * 0.5, clang(rng, 1.0, note(-19)) * 0.5)
    return mix(*fall, arrival.at(0.8)).reverb(1.2, 0.25)


def dice(rng: Random) -> Signal:
    bounces = []
    for pitch in (1900, 2500, 3100):
        time, gap = (pitch - 1900) / 26_000, rng.uniform(0.085, 0.125)
        for n in range(7):
            bounces.append(knock(rng, pitch * rng.uniform(0.88, 1.12)).at(time) * 0.78**n)
            time, gap = time + gap, gap * 0.72
    return mix(*bounces).saturate(1.5).reverb(0.12, 0.12)


def critical(rng: Random) -> Signal:
    run = [chime(0.3, note(n)).at(i * 0.04) * 0.6 for i, n in enumerate((12, 17, 24))]
    strike = clang(rng, 0.25, note(17)) * 0.6 + thump(0.12, 300, 110) * 0.5
    return mix(*run, strike, crack(rng, 0.35, 5500) * 0.2).reverb(0.5, 0.2)


def cut_in(rng: Random) -> Signal:
    edge = saw(0.18, (147, 1175)).bandpass((600, 4000), 2).fade(0.14, 0.02)
    stop = mix(latch(rng, 1100), thump(0.1, 260, 90) * 0.6, chime(0.16, note(12)) * 0.4)
    sweep = whoosh(rng, 0.22, (500, 2500, 7000), 0.15, 2)
    return mix(sweep, edge * 0.4, stop.at(0.17) * 0.8).reverb(0.25, 0.15)


def clash(rng: Random) -> Signal:
    plates = clang(rng, 0.36, note(5)) + clang(rng, 0.32, note(12)).at(0.014) * 0.8
    blow = mix(plates, crack(rng, 0.05, 2500), thump(0.12, 280, 85) * 0.8).saturate(1.6)
    return blow.reverb(0.35, 0.18)


def talk(rng: Random) -> Signal:
    pips = saw(0.03, note(12)).fade(0.003, 0.008) + saw(0.04, note(17)).fade(0.003, 0.02).at(0.035)
    return (pips + noise(rng, 0.09).decay(2) * 0.5).bandpass(1500, 1.2)


def ping(rng: Random) -> Signal:
    tone = sine(0.25, note(20)).decay(4, 0.003) + chime(0.1, note(8)) * 0.3
    return tone.echo(0.12, 0.3, 2).reverb(0.3, 0.12)


def join(rng: Random) -> Signal:
    rising = [chime(0.24, note(n)).at(0.03 + i * 0.07) for i, n in enumerate((-4, 3, 8))]
    return mix(latch(rng, 1200) * 0.5, *rising).reverb(0.3, 0.15)
