"""Every sound by name, with its length and its level in the mix."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import uniform_filter1d

from tools.sounds import boss, interface, movement, results, shots
from tools.sounds.signal import RATE, Signal

# Headroom for resampling and for sounds that overlap.
_CEILING = 0.8


class Recipe(NamedTuple):
    make: Callable[[Random], Signal]
    seconds: float
    # The RMS of the loudest tenth of a second, as far as the ceiling allows.
    decibels: float


RECIPES = {
    "hover": Recipe(interface.hover, 0.06, -35),
    "click": Recipe(interface.click, 0.13, -28),
    "back": Recipe(interface.back, 0.18, -28),
    "refuse": Recipe(interface.refuse, 0.27, -26),
    "turn": Recipe(interface.turn, 0.6, -24),
    "prompt": Recipe(interface.prompt, 0.45, -25),
    "victory": Recipe(interface.victory, 1.95, -20),
    "defeat": Recipe(interface.defeat, 2.0, -20),
    "dice": Recipe(interface.dice, 0.45, -25),
    "critical": Recipe(interface.critical, 0.5, -21),
    "cut-in": Recipe(interface.cut_in, 0.36, -21),
    "clash": Recipe(interface.clash, 0.42, -18),
    "talk": Recipe(interface.talk, 0.1, -30),
    "ping": Recipe(interface.ping, 0.48, -25),
    "join": Recipe(interface.join, 0.45, -25),
    "boost": Recipe(movement.boost, 0.56, -18),
    "thrust": Recipe(movement.thrust, 0.33, -19),
    "walk": Recipe(movement.walk, 0.38, -20),
    "land": Recipe(movement.land, 0.45, -17),
    "stall": Recipe(movement.stall, 0.64, -20),
    "recover": Recipe(movement.recover, 0.58, -21),
    "purge": Recipe(movement.purge, 0.5, -19),
    "reload": Recipe(movement.reload, 0.38, -23),
    "lock": Recipe(movement.lock, 0.38, -24),
    "rifle": Recipe(shots.rifle, 0.42, -14),
    "handgun": Recipe(shots.handgun, 0.26, -16),
    "shotgun": Recipe(shots.shotgun, 0.56, -12),
    "machine-gun": Recipe(shots.machine_gun, 0.56, -15),
    "sniper-rifle": Recipe(shots.sniper_rifle, 0.7, -13),
    "blade": Recipe(shots.blade, 0.48, -15),
    "cannon": Recipe(shots.cannon, 0.7, -11),
    "grenade": Recipe(shots.grenade, 0.44, -15),
    "rocket": Recipe(shots.rocket, 0.6, -14),
    "missile": Recipe(shots.missile, 0.65, -15),
    "railgun": Recipe(shots.railgun, 0.7, -12),
    "laser": Recipe(shots.laser, 0.44, -16),
    "linked": Recipe(shots.linked, 0.56, -14),
    "special": Recipe(shots.special, 0.64, -14),
    "bare-hands": Recipe(shots.bare_hands, 0.38, -15),
    "hit": Recipe(results.hit, 0.32, -15),
    "miss": Recipe(results.miss, 0.31, -22),
    "shield": Recipe(results.shield, 0.46, -18),
    "break": Recipe(results.part_break, 0.64, -14),
    "explosion": Recipe(results.explosion, 0.7, -11),
    "destroyed": Recipe(results.destroyed, 1.95, -10),
    "kill": Recipe(results.kill, 1.05, -12),
    "alarm": Recipe(boss.alarm, 0.7, -18),
    "sweep": Recipe(boss.sweep, 0.68, -15),
    "grind": Recipe(boss.grind, 1.8, -14),
    "reboot": Recipe(boss.reboot, 2.0, -12),
    "phase": Recipe(boss.phase, 1.25, -14),
    "barrier": Recipe(boss.barrier, 0.66, -18),
    "drain": Recipe(boss.drain, 0.66, -18),
    "microsphere": Recipe(boss.microsphere, 0.6, -19),
}


def render(name: str) -> NDArray[np.int16]:
    """The sound's samples at its length and level, silent at both ends."""
    make, seconds, decibels = RECIPES[name]
    # Seeded by name, so that changing one sound leaves the others as they were. The lead-in keeps
    # the fade off the transient.
    sound = make(Random(name)).at(0.002).lasting(seconds)
    sound = sound.highpass(35).lowpass(9000).fade(0.003, seconds / 5)
    loudest = uniform_filter1d(sound.samples**2, RATE // 10, mode="constant").max() ** 0.5
    gain = min(10 ** (decibels / 20) / loudest, _CEILING / sound.peak())
    return np.round((sound * gain).samples * 32767).astype(np.int16)
