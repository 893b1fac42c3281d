from spielleiter.cli.progress import Pace


def test_the_time_left_follows_from_the_pace_since_the_first_game():
    pace = Pace(100, done=39)
    pace.advance(now=50)
    assert pace.text(now=50) == "40 of 100 games"
    for second in range(51, 61):
        pace.advance(second)
    assert pace.text(now=70) == "50 of 100 games, 0:01:40 left"


def test_a_series_that_may_stop_early_or_never_says_so():
    early, endless = Pace(4000, at_most=True), Pace(None)
    for second in (0, 1):
        early.advance(second)
        endless.advance(second)
    assert (early.text(1), endless.text(1)) == ("2 of at most 4,000 games, at most 1:06:38 left", "2 games")
