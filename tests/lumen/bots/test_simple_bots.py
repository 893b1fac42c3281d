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


@pytest.mark.parametrize("rules", [{}, {"ship_cost": 100}])
def test_a_large_fleet_of_miners_does_not_jam_its_yard(rules):
    builder = Choice("miner", {"lumen_per_ship": 1.5})
    for seed in range(20):
        final, _ = GAME.play_out(PROFILES.by_name("kobaltmeer", rules), GAME.setup(1, seed, 24), [builder])
        assert final.totals[0]["delivered"] > 0.6 * final.totals[0]["mined"], seed
