"""What `tools.benchmarks.limits` opens a file with, where no one function of the game's takes it.

Each imports only what it needs, since the start-up is timed too.
"""

from pathlib import Path


def load_save(path: Path) -> object:
    from game.table.saves import read_save

    if (save := read_save(path)).career is None:
        return save
    from game.campaign.stored import require_career

    return require_career(path, save.career)


def load_settings(_path: Path) -> object:
    from game.content import settings

    return settings.load_settings()


def load_party(_path: Path) -> object:
    from game.client.avandner.party.parts import last_party

    return last_party()


def load_recent(_path: Path) -> object:
    from tools.editor.documents import read_recent

    return read_recent()


def load_source(path: Path) -> object:
    """Builds a pack of that one file."""
    from game.packs.source import MANIFEST, build_pack

    if path.name != MANIFEST:
        path.with_name(MANIFEST).write_text('id = "x"\nname = "x"\n', encoding="utf-8")
    return build_pack(path.parent)


def load_hello(path: Path) -> object:
    from game.online.protocol import decode_hello

    return decode_hello(path.read_bytes())


def load_request(path: Path) -> object:
    from game.online.protocol import decode_request

    return decode_request(path.read_bytes())


def load_frame(path: Path) -> None:
    from game.online.inbox import Inbox
    from game.online.protocol import decode_frame

    Inbox().take(decode_frame(path.read_bytes()))
