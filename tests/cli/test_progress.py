from spielleiter.cli.progress import GameCounter


def test_the_time_left_follows_from_the_pace_since_the_first_game():
    counter = GameCounter(100, done=39)
    counter.advance(now=50)
    assert counter.text(now=50) == "40 of 100 games"
    for second in range(51, 61):
        counter.advance(second)
    assert counter.text(now=70) == "50 of 100 games, 0:01:40 left"


def test_a_series_that_may_stop_early_or_never_says_so():
    early, endless = GameCounter(4000, at_most=True), GameCounter(None)
    for second in (0, 1):
        early.advance(second)
        endless.advance(second)
    assert (early.text(1), endless.text(1)) == ("2 of at most 4,000 games, at most 1:06:38 left", "2 games")
