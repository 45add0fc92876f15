"""One sound for each weapon class, told apart by rhythm as well as by tone."""

from random import Random

from tools.sounds import layers
from tools.sounds.layers import blast, clang, crack, flame, gunshot, latch, sparks, thump, whoosh
from tools.sounds.signal import Signal, fm, mix, saw, sine


def rifle(rng: Random) -> Signal:
    shot = gunshot(rng, 0.26, 105, 6000) + latch(rng, 1100).at(0.07) * 0.25
    return shot.echo(0.11, 0.2, 2).reverb(0.4, 0.15)


def handgun(rng: Random) -> Signal:
    shot = gunshot(rng, 0.13, 190, 8500) + latch(rng, 1900).at(0.05) * 0.3
    return shot.reverb(0.28, 0.2)


def shotgun(rng: Random) -> Signal:
    shot = gunshot(rng, 0.34, 75, 4500) + blast(rng, 0.22, (7000, 2000)).at(0.012) * 0.7
    pump = latch(rng, 650) + latch(rng, 950).at(0.09)
    return (shot.saturate(1.6) + pump.at(0.33) * 0.4).reverb(0.35, 0.15)


def machine_gun(rng: Random) -> Signal:
    rounds = [
        (gunshot(rng, 0.1, rng.uniform(120, 140), 6000) + latch(rng, 1400) * 0.2).at(n * 0.066)
        for n in range(6)
    ]
    return mix(*rounds).reverb(0.3, 0.15)


def sniper_rifle(rng: Random) -> Signal:
    shot = mix(
        crack(rng, 0.07, 2800),
        gunshot(rng, 0.24, 85, 9000),
        sine(0.2, (4200, 1500, 900)).decay() * 0.25,
    )
    return shot.saturate(2).echo(0.19, 0.3).reverb(0.7, 0.15)


def blade(rng: Random) -> Signal:
    hum = (saw(0.36, (110, 210, 90)) + saw(0.36, (113, 215, 93))).lowpass((700, 4500, 600), 3)
    return mix(
        hum.saturate(2).fade(0.09, 0.25) * 0.6,
        whoosh(rng, 0.26, (700, 5500, 1500), 0.11, 2.5),
        clang(rng, 0.34, 1750).at(0.11) * 0.6,
        sparks(rng, 0.25).at(0.11) * 0.4,
    ).reverb(0.3, 0.12)


def cannon(rng: Random) -> Signal:
    shot = mix(
        gunshot(rng, 0.55, 58, 3400),
        blast(rng, 0.65, (600, 160), 3) * 0.6,
        clang(rng, 0.3, 160) * 0.35,
    )
    return (shot.saturate(1.6) + latch(rng, 380).at(0.3) * 0.25).reverb(0.7, 0.2)


def grenade(rng: Random) -> Signal:
    tube = blast(rng, 0.18, 3000).bandpass((260, 520), 7)
    flight = whoosh(rng, 0.34, (1900, 1100), 0.12, 12)
    launch = mix(crack(rng, 0.015, 1200) * 0.6, thump(0.16, 330, 85) * 0.8, tube).saturate(1.5)
    return (launch + flight.at(0.07) * 0.2).reverb(0.3, 0.15)


def rocket(rng: Random) -> Signal:
    motor = flame(rng, 0.55, (3600, 1500, 500), 0.04).tremolo((75, 50), 0.5)
    return mix(gunshot(rng, 0.13, 90, 3000) * 0.8, motor.at(0.03)).reverb(0.35, 0.12)


def missile(rng: Random) -> Signal:
    def launch(pitch: float) -> Signal:
        motor = whoosh(rng, 0.42, (pitch, pitch * 3, pitch * 4), 0.03, 4).decay(2)
        return mix(gunshot(rng, 0.08, 150, 2500) * 0.8, motor, flame(rng, 0.2, 900, 0.03) * 0.2)

    return mix(launch(900), launch(1150).at(0.11) * 0.85, launch(1000).at(0.22) * 0.7).saturate(1.4)


def railgun(rng: Random) -> Signal:
    charge = fm(0.16, (400, 3200), 0.5, 1.5).tremolo((40, 120), 0.5).fade(0.13, 0.01)
    slug = mix(
        gunshot(rng, 0.3, 65, 9500),
        fm(0.35, (2400, 330, 110), 1.41, (2, 0.5)).decay(4) * 0.6,
        clang(rng, 0.5, 1250) * 0.45,
        sparks(rng, 0.45) * 0.5,
    )
    return (charge * 0.35 + slug.saturate(1.6).at(0.16)).reverb(0.5, 0.15)


def laser(rng: Random) -> Signal:
    beam = fm(0.32, (2300, 900, 620, 520), 0.5, (3, 0.8)) + saw(0.32, (2350, 920, 630, 515)) * 0.5
    return mix(
        beam.tremolo(85, 0.35).decay(3, 0.002).normalised(),
        whoosh(rng, 0.25, (7000, 3000), 0.005, 3) * 0.35,
        thump(0.1, 300, 110) * 0.35,
    ).echo(0.075, 0.25, 2)


def linked(rng: Random) -> Signal:
    def pair(weight: float) -> Signal:
        return gunshot(rng, 0.2, weight, 5000) + gunshot(rng, 0.2, weight * 1.4, 7500).at(0.04)

    return mix(latch(rng, 900) * 0.4, pair(95).at(0.03), pair(80).at(0.2)).reverb(0.4, 0.16)


def special(rng: Random) -> Signal:
    plasma = fm(0.45, (520, 210, 120), 2.76, (5, 1)).tremolo((32, 12), 0.6).decay(2.5)
    burst = mix(plasma, thump(0.25, 200, 50) * 0.6, blast(rng, 0.35, (6000, 600)) * 0.5)
    gather = whoosh(rng, 0.12, (500, 4000), 0.1, 5)
    return (gather * 0.6 + burst.saturate(1.5).at(0.1)).reverb(0.5, 0.2)


def bare_hands(rng: Random) -> Signal:
    swing = whoosh(rng, 0.14, (350, 1600), 0.1) * 0.5 + layers.servo(0.12, (200, 420)) * 0.2
    punch = mix(thump(0.18, 190, 55) * 0.5, clang(rng, 0.24, 240), blast(rng, 0.1, (3500, 700)))
    return (swing + punch.saturate(1.8).at(0.11)).reverb(0.2, 0.1)
