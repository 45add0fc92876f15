import pytest

from tests.online.club import Club


@pytest.fixture
def club(tmp_path):
    club = Club(tmp_path / "server")
    yield club
    club.close()
