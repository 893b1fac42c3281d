import pytest
from hypothesis import given
from hypothesis import strategies as st

from spielleiter.core.errors import BadSetting
from spielleiter.league.training.plan import MAX_GAMES, TrainingOptions, TrainingPlan
from spielleiter.league.training.space import SearchSpace, reflected
from spielleiter.match.bots import CommandBot, find_bot, with_parameters
from tests.league.training.support import LUMEN, MINER, RANDOM, plan, series


@given(st.integers(12, MAX_GAMES), st.sampled_from([(1,), (2,), (4,), (1, 2, 4)]))
def test_the_generations_and_the_check_fit_into_any_budget_and_use_most_of_it(games, players):
    made = plan(series(players=players), games=games)
    assert 0.6 * games <= made.generations * made.generation_games + made.check_games <= games


@pytest.mark.parametrize("options", [{}, {"population": 50, "maps": 9}])
def test_too_small_a_budget_names_one_that_is_enough(options):
    with pytest.raises(BadSetting, match="games must be at least") as refusal:
        plan(games=3, **options)
    assert plan(games=int(str(refusal.value).split()[5]), **options).generations == 1


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"games": 0}, "games must be from 1"),
        ({"games": 10**30}, "games must be from 1"),
        ({"population": 3}, "population must be from 4"),
        ({"maps": 0}, "maps must be from 1"),
        ({"step": float("nan")}, "step must be from"),
        ({"self_play": False}, "name at least one opponent"),
        ({"only": ["ful"]}, "did you mean full"),
        ({"games": 10**7, "maps": 1}, "give more --maps"),
    ],
)
def test_an_option_that_makes_no_sense_is_refused(options, cause):
    with pytest.raises(BadSetting, match=cause):
        plan(**options)


def test_an_external_opponent_lowers_the_default_budget():
    assert plan(opponents=[CommandBot("slow", "true")]).games < plan(opponents=[RANDOM]).games


def test_an_opponent_that_is_named_twice_gets_twice_the_maps_and_labels_stay_distinct():
    opponents = [RANDOM, RANDOM, find_bot(LUMEN, "start=idle")]
    assert [rival.bot.label for rival in plan(opponents=opponents).rivals] == [
        "start",
        "centre",
        "random",
        "random",
        "start#2",
    ]


def test_a_trained_bot_is_trained_on_from_its_own_values_and_keeps_those_left_out():
    space = TrainingPlan.of(
        series(), with_parameters(MINER, {"full": 0.5, "build_until": 0.3}), TrainingOptions(only=["full"])
    ).space
    assert space.values(space.starting_point()) == space.start
    assert (space.values([1.0])["full"], space.values([1.0])["build_until"]) == (1.0, 0.3)


@given(st.floats(-1e6, 1e6), st.floats(-1e9, 1e9), st.floats(1e-6, 1e9))
def test_every_point_gives_a_value_within_its_range_and_close_to_its_place(coordinate, low, width):
    high = low + width
    value = SearchSpace({"a": low}, {"a": (low, high)}).values([coordinate])["a"]
    assert low <= value <= high
    assert value == pytest.approx(low + reflected(coordinate) * (high - low), abs=width / 999, rel=1e-15)


def test_a_point_beyond_a_bound_is_mirrored():
    assert [reflected(x) for x in (-0.25, 0, 0.5, 1, 1.25, 2.25)] == [0.25, 0, 0.5, 1, 0.75, 0.25]
