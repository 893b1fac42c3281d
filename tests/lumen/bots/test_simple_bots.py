import pytest

from spielleiter.core.bots import Choice
from spielleiter.core.errors import Refused
from spielleiter.lumen.game import GAME
from spielleiter.lumen.rules import PROFILES


def final_state(profile, bots, seed):
    return GAME.play_out(PROFILES.by_name(profile), GAME.setup(len(bots), seed), [Choice(bot) for bot in bots])[0]


@pytest.mark.parametrize("profile", PROFILES.named)
def test_miner_beats_idle_and_random(profile):
    for seed in range(5):
        assert final_state(profile, ["miner", "idle"], seed).per_fleet("rank") == [1, 2]
        assert final_state(profile, ["random", "miner"], seed).per_fleet("rank") == [2, 1]


@pytest.mark.parametrize("profile", PROFILES.named)
def test_miner_never_hits_its_own_ships(profile):
    assert [final_state(profile, ["miner"], seed).totals[0]["wrecks"] for seed in range(20)] == [0] * 20


def test_a_parameter_out_of_range_is_refused():
    with pytest.raises(Refused, match="full must be from"):
        GAME.play_out(PROFILES.by_name(), GAME.setup(1, 0), [Choice("miner", {"full": 7})])
