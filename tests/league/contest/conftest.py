import pytest

from tests.league.contest.support import small_contest


@pytest.fixture
def contest(tmp_path):
    with small_contest(tmp_path / "contest") as made:
        yield made
