"""The pages of the boss's parts and escorts, and the escorts as the editor's dial shows them."""

from functools import partial

from msgspec.structs import replace

from game.client import theme
from game.client.avandner.dial import Dial
from game.client.battle import light
from game.client.battle.effects import Camera
from game.client.own_pictures import own_picture
from game.client.sprites import sprite
from game.client.ui.canvas import Canvas
from game.client.ui.controls import Switch
from game.client.ui.label import note
from game.client.ui.widget import Row, Widget
from game.engine.language import _
from game.engine.schema import Translations
from game.rulesets.avandner import level as spec
from game.rulesets.avandner.areas import describe_area
from game.rulesets.avandner.board import board_of
from game.rulesets.avandner.effects import TargetAttack
from tools.editor.form import Form, Pages, heading
from tools.editor.paths import key_of

PART = spec.Part(id="part", name=Translations(en="Part", ja="部位"), sphere=30)
SHOT = spec.Doctrine(
    id="shot",
    name=Translations(en="Shot", ja="射撃"),
    effects=(TargetAttack(who="highest", shots=3, target=6, multiplier=3),),
)
ESCORT = spec.Escort(
    id="escort",
    name=Translations(en="Escort", ja="随伴機"),
    cell="1 out",
    sphere=20,
    doctrines=(SHOT,),
)


def new_escort(level: spec.AvandnerLevel) -> spec.Escort:
    """Returns an escort on a cell that no other has."""
    taken = {each.cell for each in level.enemy.escorts}
    cells = sorted(board_of(level.sectors).rim, key=lambda cell: "out" not in cell)
    return replace(ESCORT, cell=next(cell for cell in cells if cell not in taken))


def doctrine_links(form: Form) -> list[Widget]:
    return [
        Row([form.link(("doctrines", n), f"{n + 1}. {each.label}")])
        for n, each in enumerate(form.value.doctrines)
    ]


def _part(form: Form) -> list[Widget]:
    """A part's numbers, and a switch for each doctrine that breaking it could silence."""
    switches = []
    for path, doctrine in form.level.enemy.doctrines().items():
        on = doctrine.part == form.value.id
        press = partial(form.context.put, (*path, "part"), None if on else form.value.id)
        switches.append(
            Switch(doctrine.label, press, on=on, size=13.5, key=f"needs-{key_of(path)}")
        )
    return form.named(*form.from_schema(), heading(_("Breaking it silences")), *switches)


def _escort(form: Form) -> list[Widget]:
    sectors = form.level.sectors
    cells = {cell: describe_area(frozenset({cell}), sectors) for cell in board_of(sectors).rim}
    looks = {
        "drone": _("Drone"),
        "turret": _("Turret"),
        "walker": _("Walker"),
        "pylon": _("Pylon"),
    }
    return form.named(
        *form.from_schema(
            sprite=partial(form.choice, names=looks), cell=partial(form.choice, names=cells)
        ),
        form.picture("picture"),
        note(_("It carries out the next of these each round, and then starts over.")),
        *doctrine_links(form),
    )


def draw_escorts(
    canvas: Canvas, camera: Camera, dial: Dial, level: spec.AvandnerLevel, selected: int | None
) -> None:
    """Draws each escort on its cell. One that is absent at the start is a ghost."""
    size = (round(camera.unit * 1.1),) * 2
    for n, escort in enumerate(level.enemy.escorts):
        if escort.cell not in dial.board.rim:
            continue
        image = own_picture(level.pictures, escort.picture, size)
        image = image or sprite(f"escorts/{escort.sprite}", size, theme.ENEMY)
        image = image if escort.present else light.ghost(image, theme.ENEMY)
        box = canvas.put(image, center=camera.at(dial.middle(escort.cell)))
        canvas.tag(escort.label[:14], 11, theme.ENEMY, midtop=box.midbottom)
        if n == selected:
            canvas.reticle(box, theme.AMBER)


PAGES: Pages = {spec.Part: _part, spec.Escort: _escort}
