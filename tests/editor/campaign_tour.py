"""Every page and dialog of the campaign editor, for the layout walk."""

from unittest.mock import patch

import tomli_w

from game.content.storage import user_folder, write_bytes
from tests.campaign.branching import fork, hunt
from tests.editor.gestures import finish_checks, pick, save_as
from tests.editor.samples import pages
from tools.editor.documents import open_draft
from tools.editor.meter import Meter, Reading
from tools.editor.scene import Editor


def written(typed, comment=""):
    path = user_folder("campaigns") / "typed.toml"
    write_bytes(path, (comment + tomli_w.dumps(typed)).encode())
    return path


def _at_once(meter, job):
    if job:
        job(lambda level: [Reading(level, 400, 260, 10, 4200)])


def campaign_editor(hands):
    with patch.object(Meter, "run", _at_once):
        cast = fork() | {"machine": {"base": "trooper", "paint": {"armour": "red"}}}
        cast["missions"][0]["salvage"] = [{"bonus": "kill", "auxiliaries": ["rangefinder"]}]
        cast["shop"]["prefixes"] = []
        for typed in (cast, hunt(True)):
            hands.app.push(scene := Editor(hands.app, open_draft(written(typed))))
            finish_checks(hands)
            for page in pages(scene):
                if page[:1] != ("shop",) or len(page) == 1:
                    scene.show(page)
                    yield f"campaign {page}"
            for key in ("path", "add-missions", "add-endings"):
                hands.click_on(key)
                yield key
                hands.press("escape")
            pick(hands, "add-missions", "-new")
            finish_checks(hands)
            yield "a mission that cannot be reached"
            hands.click_on(f"open-missions.{len(scene.draft.level.missions)}.level")
            yield "a mission's level"
            save_as(hands, "typed.toml")
            yield "comments would be lost"
            hands.app.close(scene)
