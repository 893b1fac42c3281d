import pickle

import pytest

from spielleiter.core.errors import LocalizedError, Refused
from spielleiter.core.registry import load_game


@pytest.mark.parametrize(
    ("name", "state", "german"),
    [
        ("diplomacy", {"phase": "S1901M", "units": {"ITALY": ["A ION"]}}, "nicht auf See"),
        ("diplomacy", {"phase": "S1901M", "units": {"ITALY": ["A ROM", "F ROM"]}}, "zwei Einheiten in ROM"),
        ("bee-race", {"players": {"{Anna}": {"honey": -1}}}, "der Honig von '{Anna}' wäre -1"),
        ("bee-race", {"players": {"Anna": {}, "ANNA": {}}}, "nicht zu unterscheiden"),
    ],
)
def test_a_game_master_is_told_in_german_too_what_is_impossible(name, state, german):
    game = load_game(name)
    with pytest.raises(LocalizedError) as refusal:
        game.read_state(game.profiles.by_name(), state)
    assert german in refusal.value.text.de


def test_a_refusal_in_two_languages_survives_the_way_from_a_worker():
    arrived = pickle.loads(pickle.dumps(LocalizedError("no {what}", "kein {what}", what="{x}")))
    assert (isinstance(arrived, Refused), str(arrived)) == (True, "no {x}")
