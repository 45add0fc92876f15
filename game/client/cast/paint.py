"""The colours that a CAST machine can be painted, and the shades of the art that they replace."""

from game.client import theme
from game.client.theme import Colour
from game.engine.language import N_
from game.rulesets.cast.level import Paint, PaintColour

PAINTS: dict[PaintColour, tuple[str, Colour]] = {
    "white": (N_("White"), (230, 238, 249)),
    "grey": (N_("Grey"), (146, 154, 168)),
    "black": (N_("Black"), (66, 70, 86)),
    "red": (N_("Red"), (206, 44, 62)),
    "orange": (N_("Orange"), (242, 138, 48)),
    "yellow": (N_("Yellow"), (246, 208, 66)),
    "sand": (N_("Sand"), (204, 180, 134)),
    "green": (N_("Green"), (92, 148, 78)),
    "teal": (N_("Teal"), (44, 182, 174)),
    "blue": (N_("Blue"), (74, 139, 234)),
    "violet": (N_("Violet"), (142, 98, 220)),
    "pink": (N_("Pink"), (246, 148, 192)),
}
"""Each one's untranslated name, and its colour in plain light."""

# The art's own shades, from bright to dark.
_ARMOUR = ("#FDFEFF", "#E6EEF9", "#97AAC8", "#46587A")
_TRIM = ("#A5CBFF", "#4A8BEA", "#26499C", "#142758")
_SHADOW = (10, 16, 40)


def shades(paint: Paint) -> dict[str, str]:
    """The SVG colour that takes the place of each of the art's."""
    found: dict[str, str] = {}
    for stand_ins, name in ((_ARMOUR, paint.armour), (_TRIM, paint.trim)):
        plain = PAINTS[name][1]
        lit, darker = theme.mix(plain, theme.WHITE, 0.45), (0.36, 0.7)
        ramp = (lit, plain, *(theme.mix(plain, _SHADOW, share) for share in darker))
        found |= {old: f"#{bytes(new).hex()}" for old, new in zip(stand_ins, ramp, strict=True)}
    return found
