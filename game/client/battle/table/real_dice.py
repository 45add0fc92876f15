"""Asks a seat for the face of one real die."""

from functools import partial

from game.client import theme
from game.client.battle.scene import BattleScene
from game.client.battle.table.dialog import TableDialog
from game.client.ui.controls import Button
from game.client.ui.fields import TextField
from game.client.ui.label import Label
from game.client.ui.widget import Column, Panel, Row, Widget, grid, spacer
from game.engine.battle import AnyBattle
from game.engine.dice import Die
from game.engine.language import _
from game.engine.notation import fold
from game.table.connection import Roll
from game.table.entries import corrector_of


def die_name(view: AnyBattle, die: Die) -> str:
    who = corrector_of(view.level).names(view.level).get(die.who)
    form = _("{who}'s {purpose}: 1D{faces}") if who else _("The {purpose}: 1D{faces}")
    return form.format(who=who, purpose=_(die.purpose) if die.purpose else "", faces=die.faces)


def typed_face(words: str, faces: int) -> int | None:
    """The face that was typed, if the die has it. A D10's 0 is 10, and a D100's 00 is 100."""
    digits = fold(words).strip()
    if not (digits.isascii() and digits.isdigit()):
        return None
    face = int(digits) or (faces if faces in (10, 100) else 0)
    return face if 1 <= face <= faces else None


class DieQuestion(TableDialog):
    dims = False

    def __init__(self, scene: BattleScene, die: Die) -> None:
        super().__init__(scene)
        self._die, self._words, self._asked_at = die, "", scene.latest.revision

    def build(self) -> Widget:
        faces = [
            Button(str(face), partial(self._give, face), size=14, stacked=True, key=f"face-{face}")
            for face in range(1, self._die.faces + 1)
        ]
        hint = _("Type the face, then Enter")
        about = _("So does Enter with nothing typed.")
        answers = [
            TextField(self._words, self._type, 3, placeholder=hint, key="face", grow=1),
            Button(
                _("Let the game roll"),
                partial(self._give, None),
                size=14,
                key="roll",
                tooltip=about,
            ),
            self.back_button(_("Later"), size=14, key="later"),
        ]
        body = [
            Label(die_name(self.scene.battle, self._die), 20, theme.AMBER, True),
            Row(answers, height=34),
            *grid(faces, min(len(faces), 10), height=30, gap=3),
        ]
        panel = Panel(body, gap=5, pad=(14, 10), edge=theme.AMBER, width=560)
        return Column([spacer(), Row([spacer(), panel, spacer()], gap=0)], gap=0, pad=(0, 10))

    def _type(self, words: str) -> None:
        self._words = words

    def submitted(self, key: str) -> None:
        face = typed_face(self._words, self._die.faces)
        if face or not self._words.strip():
            self._give(face)
        else:
            form = _("1D{faces} cannot show {face}")
            self.app.refuse(form.format(faces=self._die.faces, face=self._words))
            self._words = ""
            self.refresh()
            self.type_in("face")

    def _give(self, face: int | None) -> None:
        self.app.close(self)
        self.scene.send(Roll(face))
        # At once, so that a quick typist's next key is not taken for a command.
        if self.scene.settled:
            ask_for_die(self.scene)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self in self.app.scenes and self.scene.latest.revision != self._asked_at:
            self.app.close(self)


def ask_for_die(scene: BattleScene) -> None:
    """Opens the question, if the table waits for a die from this window."""
    if need := scene.die_wanted:
        scene.die_asked_at = scene.latest.revision
        scene.app.push(question := DieQuestion(scene, need))
        question.type_in("face")
