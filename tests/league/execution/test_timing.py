import pytest

from spielleiter.league.execution.timing import Timing


def test_the_median_time_is_right_to_a_per_cent_and_the_worst_exactly():
    timing = Timing.of([0.001] * 40)
    timing.add(Timing.of([0.004] * 41 + [0.5]))
    assert (timing.median, timing.worst, timing.rounds) == (pytest.approx(0.004, rel=0.01), 0.5, 82)
