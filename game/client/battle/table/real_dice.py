"""Asks a seat for the faces of its real dice."""

from collections import deque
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
    """Asks for each real die of one move, and keeps faces that are typed ahead of the network."""

    dims = False

    def __init__(self, scene: BattleScene, die: Die) -> None:
        super().__init__(scene)
        self._die, self._words, self._move = die, "", self._move_now()
        self._given: list[str] = []
        self._ahead: deque[str] = deque()
        """The faces that the table has not asked for yet. An empty one lets the game roll."""

    def _move_now(self) -> tuple[int, bool]:
        return len(self.scene.entries), self.scene.battle.opened

    def build(self) -> Widget:
        faces = [
            Button(
                str(face), partial(self._give, str(face)), size=14, stacked=True, key=f"face-{face}"
            )
            for face in range(1, self._die.faces + 1)
        ]
        hint = _("Type the face, then Enter")
        about = _("So does Enter with nothing typed.")
        answers = [
            TextField(self._words, self._type, 3, placeholder=hint, key="face", grow=1),
            Button(
                _("Let the game roll"),
                partial(self._give, ""),
                size=14,
                key="roll",
                tooltip=about,
            ),
            self.back_button(_("Later"), size=14, key="later"),
        ]
        given = " ".join(each or "?" for each in (*self._given, *self._ahead)[-16:])
        so_far = _("So far: {faces}").format(faces=given)
        body = [
            Label(die_name(self.scene.battle, self._die), 20, theme.AMBER, True),
            *([Label(so_far, 14, theme.MUTED)] if self._given else []),
            Row(answers, height=34),
            *grid(faces, min(len(faces), 10), height=30, gap=3),
        ]
        panel = Panel(body, gap=5, pad=(14, 10), edge=theme.AMBER, width=560)
        return Column([spacer(), Row([spacer(), panel, spacer()], gap=0)], gap=0, pad=(0, 10))

    def _type(self, words: str) -> None:
        self._words = words

    def submitted(self, key: str) -> None:
        words, self._words = self._words, ""
        self._give(words.strip())

    def _give(self, words: str) -> None:
        self._ahead.append(words)
        self._follow_table()
        if self in self.app.scenes:
            self.refresh()
            self.type_in("face")

    def _follow_table(self) -> None:
        scene = self.scene
        while (latest := scene.latest) and self._move_now() == self._move and scene.die_wanted:
            self._die, scene.die_asked_at = scene.die_wanted, latest.revision
            if not self._ahead:
                return
            self._send(self._ahead.popleft())
        waited_for = not set(latest.mine).isdisjoint(latest.waiting_for)
        if self._move_now() != self._move or latest.yours or not waited_for:
            self.app.close(self)
            if self._ahead:
                self.app.notify(_("The roll took fewer dice than were typed"), 5)
            # At once, so that a quick typist's next key is not taken for a command.
            if scene.settled:
                ask_for_die(scene)

    def _send(self, words: str) -> None:
        face, faces = typed_face(words, self._die.faces), self._die.faces
        if face or not words:
            self._given.append(str(face or ""))
            self.scene.send(Roll(face))
        else:
            # What follows would go to the wrong dice.
            self._ahead.clear()
            self.app.refuse(_("1D{faces} cannot show {face}").format(faces=faces, face=words))

    def update(self, seconds: float) -> None:
        latest = self.scene.latest
        super().update(seconds)
        if self in self.app.scenes:
            if self.scene.latest is not latest and self.scene.latest.notice:
                self._ahead.clear()
                del self._given[-1:]
            self._follow_table()


def ask_for_die(scene: BattleScene) -> None:
    """Opens the question, if the table waits for a die from this window."""
    if need := scene.die_wanted:
        scene.die_asked_at = scene.latest.revision
        scene.app.push(question := DieQuestion(scene, need))
        question.type_in("face")
