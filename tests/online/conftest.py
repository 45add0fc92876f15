import pytest

from game.online.feed import Feed
from tests.online.club import Club


@pytest.fixture
def club(tmp_path):
    club = Club(tmp_path / "server")
    yield club
    club.close()


@pytest.fixture
def sent(monkeypatch):
    """The bytes that have gone to each name."""
    recorded, frames = {}, Feed.frames

    def recording(feed):
        found = frames(feed)
        recorded.setdefault(feed.member.name, bytearray()).extend(b"".join(found))
        return found

    monkeypatch.setattr(Feed, "frames", recording)
    return recorded
