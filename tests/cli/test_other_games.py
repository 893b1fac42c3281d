"""A setting of another game is refused with the name of that game."""

import shlex

import pytest


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("play --board 1898", "--board is a setting of diplomacy, not of lumen; it needs --game diplomacy"),
        ("compare a b --board=1898", "it needs --game diplomacy"),
        ("arena add miner --board 1898", "it needs --game diplomacy"),
        ("play --game=bee-race --no-bloom", "--no-bloom is a setting of lumen, not of bee-race"),
        ("tournament a b --game diplomacy --ship-cost 3", "--ship-cost is a setting of lumen, not of diplomacy"),
        ("play --profile House", "house is a profile of diplomacy"),
        ("play --profile own.toml", "centres_to_win is a setting of diplomacy"),
        ("table new T --game bee-race --players own.toml --deadline 0 --board 1898", "board is a setting of diplomacy"),
        ("table new T --game diplomacy --players own.toml --deadline 0 --rule hold=3", "hold is a setting of lumen"),
    ],
)
def test_the_game_that_has_it_is_named(cli, tmp_path, line, said):
    (tmp_path / "own.toml").write_text("centres-to-win = 3")
    done = cli(*shlex.split(line))
    assert done.status and said in done.err


@pytest.mark.parametrize("line", ["play --bord 3", "view x --board 1898", "play --profile mansion", "play --turns"])
def test_other_slips_blame_no_game(cli, line):
    done = cli(*line.split())
    assert done.status == 2 and "diplomacy" not in done.err
