import pytest

from game.campaign.games import begin_career
from tests.campaign.sample import border


@pytest.fixture
def career(tmp_path):
    return begin_career(border(tmp_path))


@pytest.fixture
def pilot(career):
    return career.pilots[0]
