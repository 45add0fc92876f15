"""Turning a PNG, JPEG or WebP file into a stored picture, and a stored picture into pixels."""

import io
import math
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from game.content import pictures, storage
from game.content.fields import require
from game.content.ids import id_from
from game.content.storage import MEGABYTE, Fields, PathLike
from game.engine.errors import LevelError
from game.engine.language import _
from game.engine.schema import Facing, Picture

if TYPE_CHECKING:
    from PIL.Image import Image

SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")
MOST_FILE_BYTES = 32 * MEGABYTE
MOST_FILE_PIXELS = 64_000_000
_MOST_LOSSLESS_PIXELS = 512 * 512


class Crop(NamedTuple):
    """A part of a picture, in the pixels of its file once that is turned upright."""

    left: int
    top: int
    width: int
    height: int


class Pixels(NamedTuple):
    size: tuple[int, int]
    rgba: bytes
    """Row by row from the top, with alpha not premultiplied."""


class Preview(NamedTuple):
    full_size: tuple[int, int]
    """Of the upright file. A `Crop` is measured in this."""
    pixels: Pixels


def import_picture(
    path: PathLike,
    *,
    crop: Crop | None = None,
    scale: float = 1.0,
    facing: Facing = "right",
    longest_side: int = pictures.LONGEST_SIDE,
) -> Picture:
    """Reads a file as an upright, cropped picture without metadata, named after the file.

    A file that is already in the stored form is taken byte for byte.
    """
    content, longest = _read(path), min(longest_side, pictures.LONGEST_SIDE)
    if crop or pictures.content_fault(content) or max(_size(content)) > longest:
        with _opened(path, content) as image:
            exact = image.format not in ("JPEG", "MPO")
            content = _encoded(_upright(path, image, crop, longest)[1], exact)
    fields = {"id": id_from(Path(path).stem), "scale": scale, "facing": facing}
    return require(path, {**fields, "content": content}, Picture)


def preview(path: PathLike, longest_side: int = 1024) -> Preview:
    """The whole file, upright and small enough to choose a crop on."""
    with _opened(path, _read(path)) as image:
        size, small = _upright(path, image, None, longest_side)
        return Preview(size, Pixels(small.size, small.tobytes()))


def pixels_of(picture: Picture) -> Pixels:
    """Decodes a stored picture. Raises LevelError if it is damaged behind sound headers."""
    if fault := pictures.content_fault(picture.content):
        raise LevelError(picture.id, fault)
    with _opened(picture.id, picture.content) as image:
        return Pixels(image.size, image.convert("RGBA").tobytes())


def write_pictures(stored: pictures.Pictures, beside: Path, folder: str) -> list[Fields]:
    """Writes each to `folder` beside a TOML file, and returns the entries that name them there.

    No file is replaced: if another has a picture's name, the picture takes a numbered one.
    """
    entries = []
    for picture in stored:
        for number in count(1):
            # Windows keeps names such as `con.webp` for devices, so the id never stands alone.
            name = f"{folder}/{picture.id}_{number}.webp"
            if not (path := beside.parent / name).exists() and not path.is_symlink():
                storage.write_bytes(path, picture.content)
            with suppress(LevelError):
                if _read(path) == picture.content:
                    break
        entries.append(
            {"id": picture.id, "file": name, "scale": picture.scale, "facing": picture.facing}
        )
    return entries


def _read(path: PathLike) -> bytes:
    return storage.read_bytes(path, MOST_FILE_BYTES)


def _size(content: bytes) -> tuple[int, int]:
    return pictures.stored_size(content) or (0, 0)


@contextmanager
def _opened(source: object, content: bytes) -> Iterator["Image"]:
    """Opens a picture whose header is within the limit. Any fault in it becomes a LevelError."""
    from PIL import Image, UnidentifiedImageError

    cause = _("it is past the limit of {limit:,} pixels; make it smaller")
    too_large = LevelError(source, cause.format(limit=MOST_FILE_PIXELS))
    # Pillow sets aside the memory for a WebP as it opens it.
    if math.prod(_size(content)) > MOST_FILE_PIXELS:
        raise too_large
    try:
        # Pillow warns of large pictures and of odd metadata, and both are dealt with here.
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(content), formats=("PNG", "JPEG", "WEBP")) as image,
        ):
            if image.width * image.height > MOST_FILE_PIXELS:
                raise too_large
            yield image
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        raise LevelError(source, _("it is not a PNG, JPEG or WebP picture")) from None
    except (OSError, ValueError, SyntaxError, EOFError):
        raise LevelError(source, _("the file is cut short or damaged")) from None


def _upright(
    source: object, image: "Image", crop: Crop | None, longest: int
) -> tuple[tuple[int, int], "Image"]:
    """The upright size of the whole, and the chosen part as RGBA that has no metadata."""
    from PIL import ExifTags, Image

    turn = {
        2: Image.Transpose.FLIP_LEFT_RIGHT,
        3: Image.Transpose.ROTATE_180,
        4: Image.Transpose.FLIP_TOP_BOTTOM,
        5: Image.Transpose.TRANSPOSE,
        6: Image.Transpose.ROTATE_270,
        7: Image.Transpose.TRANSVERSE,
        8: Image.Transpose.ROTATE_90,
    }
    profile, orientation = image.info.get("icc_profile"), 1
    image.load()
    # `ImageOps.exif_transpose` also rewrites the metadata, and fails on some cameras' tags.
    with suppress(Exception):
        orientation = int(image.getexif()[ExifTags.Base.Orientation])
    if orientation in turn:
        image = image.transpose(turn[orientation])
    width, height = image.size
    if crop:
        right, bottom = crop.left + crop.width, crop.top + crop.height
        if not (0 <= crop.left < right <= width and 0 <= crop.top < bottom <= height):
            cause = _("the crop does not lie inside its {width} × {height} pixels")
            raise LevelError(source, cause.format(width=width, height=height))
        image = image.crop((crop.left, crop.top, right, bottom))
    if image.mode.startswith("I"):
        # Converting 16-bit greys directly would clip nearly all of them to white.
        image = image.point(lambda grey: grey / 257)
    if image.mode not in ("RGB", "CMYK") or image.has_transparency_data:
        image = image.convert("RGBA")
    image.thumbnail((longest, longest), Image.Resampling.LANCZOS)
    image = _in_srgb(image, profile).convert("RGBA")
    return (width, height), Image.frombytes("RGBA", image.size, image.tobytes())


def _in_srgb(image: "Image", profile: bytes | None) -> "Image":
    """Applies a colour profile, since it is dropped with the other metadata."""
    from PIL import ImageCms

    if profile:
        with suppress(ImageCms.PyCMSError, OSError):
            mode = "RGBA" if image.mode == "RGBA" else "RGB"
            theirs = ImageCms.ImageCmsProfile(io.BytesIO(profile))
            srgb = ImageCms.createProfile("sRGB")
            return ImageCms.profileToProfile(image, theirs, srgb, outputMode=mode) or image
    return image


def _encoded(image: "Image", exact: bool) -> bytes:
    """A small drawing is kept exactly. Anything else is shrunk until it is within the limit."""
    lossless = exact and image.width * image.height <= _MOST_LOSSLESS_PIXELS
    while True:
        image.save(out := io.BytesIO(), "WEBP", lossless=lossless, quality=88, method=2)
        if out.tell() <= pictures.MOST_BYTES:
            return out.getvalue()
        image.thumbnail((max(image.size) * 3 // 4,) * 2)
