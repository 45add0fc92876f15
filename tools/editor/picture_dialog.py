"""The dialog that crops, scales and turns a picture, and shows how it will look."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir
from typing import Any, NamedTuple

import pygame

from game.client import theme
from game.client.app import App
from game.client.own_pictures import fitted, surface_of
from game.client.ui import gauges
from game.client.ui.canvas import Canvas
from game.client.ui.controls import Button, Stepper
from game.client.ui.dialog import Dialog
from game.client.ui.fields import NumberField
from game.client.ui.label import Label, note
from game.client.ui.report import report_error
from game.client.ui.widget import Attention, Column, Row, Widget, grid, spacer
from game.content import storage
from game.content.picture_files import Crop, import_picture, preview
from game.engine.errors import FieldPath, LevelError
from game.engine.language import _, pgettext
from game.engine.schema import Facing, Picture

_LONGEST_SIDES = {"picture": 1024, "portrait": 512, "backdrop_picture": 2048}
"""In pixels, for each field. A level's pictures have a limit on their bytes and pixels in all."""
_USUAL_SHARE = 0.4
"""How much of the preview's height a figure takes at scale 1."""


class Use(NamedTuple):
    """A field that can be given a picture."""

    path: FieldPath
    title: str
    owner: str


@contextmanager
def _file_of(source: Path | Picture) -> Iterator[Path]:
    if isinstance(source, Path):
        yield source
        return
    with storage.writing(Path(gettempdir())), TemporaryDirectory() as folder:
        # Windows keeps some names for devices, and the underscore is no part of the id.
        (path := Path(folder) / f"{source.id}_.webp").write_bytes(source.content)
        yield path


class PictureDialog(Dialog):
    def __init__(
        self,
        app: App,
        source: Path | Picture,
        uses: Sequence[Use],
        take: Callable[[FieldPath, Picture], object],
    ) -> None:
        """The first of `uses` is chosen. Raises LevelError if the picture cannot be read."""
        super().__init__(app)
        with _file_of(source) as path:
            self.full_size, pixels = preview(path)
        self.image, self._source, self._uses, self._take = surface_of(pixels), source, uses, take
        self._use, self._wanted = uses[0], Crop(0, 0, *self.full_size)
        self._scale = source.scale if isinstance(source, Picture) else 1.0
        self._facing: Facing = source.facing if isinstance(source, Picture) else "right"
        self.dragged_from = (0, 0)
        self.focus = "use"

    @property
    def crop(self) -> Crop:
        """What was asked for, kept inside the picture. A number half typed spoils no other."""
        (width, height), wanted = self.full_size, self._wanted
        left, top = min(max(wanted.left, 0), width - 1), min(max(wanted.top, 0), height - 1)
        size = min(max(wanted.width, 1), width - left), min(max(wanted.height, 1), height - top)
        return Crop(left, top, *size)

    @property
    def _field(self) -> str:
        return str(self._use.path[-1])

    @property
    def _scales(self) -> tuple[float, float]:
        """A portrait or a backdrop fills its place, so it can only be enlarged."""
        return 0.25 if self._field == "picture" else 1.0, 4.0

    @property
    def scale(self) -> float:
        return min(max(self._scale, self._scales[0]), self._scales[1])

    def crop_in(self, whole: pygame.Rect) -> pygame.Rect:
        """Returns where the crop lies when the whole picture is drawn in `whole`."""
        crop, zoom = self.crop, (whole.width / self.full_size[0], whole.height / self.full_size[1])
        corner = whole.left + int(crop.left * zoom[0]), whole.top + int(crop.top * zoom[1])
        size = max(1, round(crop.width * zoom[0])), max(1, round(crop.height * zoom[1]))
        return pygame.Rect(corner, size).clamp(whole)

    def set_crop(self, crop: Crop) -> None:
        self._set("_wanted", crop)

    def _set(self, name: str, value: object) -> None:
        setattr(self, name, value)
        self.refresh()

    def build(self) -> Widget:
        width, height = self.full_size
        uses = {each: each.title for each in self._uses}
        facings: dict[Facing, str] = {"right": _("To the right"), "left": _("To the left")}
        scale = NumberField(
            self.scale, partial(self._set, "_scale"), self._scales, key="scale", step=0.1
        )
        settings = [
            Stepper(_("Use as"), uses, self._use, partial(self._set, "_use"), "use-as"),
            Label(self._use.owner, 14, theme.PLAYER, True),
            gauges.Picture(self._result, grow=1),
            _labelled(_("Scale"), scale),
        ]
        if self._field != "backdrop_picture":
            turn = partial(self._set, "_facing")
            settings.append(
                Stepper(_("In the file it looks"), facings, self._facing, turn, "facing")
            )
        else:
            seen = _(
                "A battle shows less: the edges are cut to fit the window, and the board and "
                "panels cover some. Keep what matters near the middle, and check with Play it."
            )
            settings.append(note(seen))
        numbers = [
            self._crop_field("left", _("From the left"), 0, width - 1),
            self._crop_field("width", _("Width"), 1, width),
            self._crop_field("top", _("From the top"), 0, height - 1),
            self._crop_field("height", pgettext("a picture", "Height"), 1, height),
        ]
        cropping = [
            note(_("Drag over the part to keep, or give it in pixels.")),
            _CropArea(self, key="crop", grow=1),
            *grid(numbers, 2, 32, gap=14),
        ]
        whole = partial(self.set_crop, Crop(0, 0, width, height))
        answers = [
            Button(_("The whole picture"), whole, key="whole", width=220),
            spacer(),
            self.back_button(_("Cancel"), key="cancel", width=160),
            Button(_("Use it"), self._finish, selected=True, key="use", width=160),
        ]
        columns = [Column(cropping, grow=1), Column(settings, width=440)]
        body = [Row(columns, gap=18, grow=1), Row(answers, height=40)]
        return self.framed(_("Picture"), body, 1100, 640)

    def _crop_field(self, name: str, label: str, low: int, high: int) -> Widget:
        def take(number: Any) -> None:
            self.set_crop(self._wanted._replace(**{name: number}))

        step = max(1, high // 50)
        return _labelled(
            label, NumberField(getattr(self.crop, name), take, (low, high), key=name, step=step)
        )

    def _result(self, size: tuple[int, int]) -> pygame.Surface:
        """Draws a backdrop at 16:9, and any other looking each way, against the usual size."""
        canvas = Canvas(pygame.Surface(size), self.app.canvas.scale)
        canvas.surface.fill(theme.GROUND)
        image = self.image.subsurface(self.crop_in(self.image.get_rect()))
        if self._field == "backdrop_picture":
            screen = pygame.Rect(0, 0, 16, 9).fit(canvas.rect)
            canvas.surface.blit(fitted(image, screen.size, self.scale, False, True), screen)
            return canvas.surface
        is_figure, half = self._field == "picture", size[0] // 2
        side = round(min(size[1] * _USUAL_SHARE, half) if is_figure else min(half, size[1]) * 0.8)
        for n, (facing, words) in enumerate(
            (("right", _("Looking right")), ("left", _("Looking left")))
        ):
            part = canvas.part(pygame.Rect(n * half, 0, half, size[1]))
            usual = pygame.Rect(0, 0, side, side).move_to(center=part.rect.center)
            drawn = fitted(image, usual.size, self.scale, facing != self._facing, not is_figure)
            part.put(drawn, midbottom=usual.midbottom)
            part.reticle(usual, theme.FAINT)
            part.tag(words, 12, theme.MUTED, midbottom=part.rect.midbottom)
        return canvas.surface

    def _finish(self) -> None:
        crop = None if self.crop == (0, 0, *self.full_size) else self.crop
        try:
            with _file_of(self._source) as path:
                longest = _LONGEST_SIDES[self._field]
                picture = import_picture(
                    path, crop=crop, scale=self.scale, facing=self._facing, longest_side=longest
                )
        except LevelError as error:
            report_error(self.app, error)
        else:
            self.app.close(self)
            self._take(self._use.path, picture)


def _labelled(label: str, field: Widget) -> Widget:
    return Row([Label(label, 13.5, grow=1), field], height=32)


@dataclass(eq=False)
class _CropArea(Widget):
    """The whole picture, dimmed outside the crop. A drag draws a new crop."""

    dialog: PictureDialog

    def _whole(self) -> pygame.Rect:
        whole = self.dialog.image.get_rect().fit(self.rect)
        return whole.move_to(size=(max(1, whole.width), max(1, whole.height)))

    def _pixel_at(self, position: tuple[int, int]) -> tuple[int, int]:
        whole, (width, height) = self._whole(), self.dialog.full_size
        x = round((position[0] - whole.left) * width / whole.width)
        y = round((position[1] - whole.top) * height / whole.height)
        return min(max(x, 0), width), min(max(y, 0), height)

    def click(self, position: tuple[int, int]) -> None:
        self.dialog.dragged_from = self._pixel_at(position)

    def drag(self, position: tuple[int, int]) -> None:
        (x, y), (to_x, to_y) = self.dialog.dragged_from, self._pixel_at(position)
        if x != to_x and y != to_y:
            self.dialog.set_crop(Crop(min(x, to_x), min(y, to_y), abs(to_x - x), abs(to_y - y)))

    def draw(self, canvas: Canvas, attention: Attention) -> None:
        whole = self._whole()
        image, kept = (
            pygame.transform.smoothscale(self.dialog.image, whole.size),
            self.dialog.crop_in(whole),
        )
        canvas.surface.fill(theme.TRACK, whole)
        canvas.surface.blit(image, whole)
        canvas.wash(whole, theme.GROUND, 180)
        canvas.surface.fill(theme.TRACK, kept)
        canvas.surface.blit(image, kept, kept.move(-whole.left, -whole.top))
        canvas.reticle(kept, theme.WHITE if self.key == attention.focused else theme.AMBER)
