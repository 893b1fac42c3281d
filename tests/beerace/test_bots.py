import pytest

from spielleiter.beerace.game import GAME
from spielleiter.beerace.model.rules import Rules
from spielleiter.core.bots import Choice
from spielleiter.core.position import Position
from tests.beerace.support import position


def play(rules, bots, seed):
    state = GAME.start(rules, GAME.setup(len(bots), seed))
    players = {s: GAME.player(Choice(bot), rules, state, s, seed) for s, bot in zip(state.players, bots, strict=True)}
    now = Position(GAME, rules, state)
    while not now.is_over:
        now, resolution = now.advance({seat: bot.orders(now.state) for seat, bot in players.items()})
        assert resolution.outcomes()["faults"] == {}
    return now


@pytest.mark.parametrize("seats", [2, 3, 20])
@pytest.mark.parametrize("changes", [{}, {"entry_fee": 0, "bot_swarms": 5, "min_distance": 3, "max_distance": 9}])
def test_bots_play_the_chosen_number_of_races_without_a_fault(seats, changes):
    end = play(Rules(races=2, **changes), (["random", "beekeeper"] * 10)[:seats], seed=1)
    assert end.state.races_done == 2


def test_the_same_seed_gives_the_same_match():
    first, again, other = (play(Rules(races=2), GAME.default_bots, seed).state for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize("swarms", [1, 2])
def test_the_beekeeper_clearly_beats_random_bots_with_or_without_their_fees(swarms):
    matches = [play(Rules(bot_swarms=swarms), ["beekeeper"] + ["random"] * 6, seed) for seed in range(10)]
    assert sum(end.standings()["Anna"].rank == 1 for end in matches) >= 8


@pytest.mark.parametrize(("yes_voters", "vote"), [(6, "yes"), (9, "no")])
def test_the_beekeeper_joins_a_majority_but_learns_to_be_the_lone_no(yes_voters, vote):
    swarms = {f"P{number}": ["Brummer"] if number == 0 else [] for number in range(10)}
    seen = {f"P{number}": "yes" if number < yes_voters else "no" for number in range(10)}
    start = position({"Brummer": (1, 6)}, swarms=swarms, last_votes={"Brummer": seen})
    bot = GAME.player(Choice("beekeeper"), start.rules, start.state, "P9", 1)
    assert [bot.orders(start.state) for _ in range(20)][-1] == f"Vote Brummer: {vote}"
