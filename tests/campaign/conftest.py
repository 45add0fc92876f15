import pytest

from game.campaign.career import Career
from tests.campaign.sample import border


@pytest.fixture
def career(tmp_path):
    return Career.begin(border(tmp_path))
