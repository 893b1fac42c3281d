from spielleiter.core.support.charts import Axis


def test_ticks_are_round_numbers_within_the_axis():
    assert Axis.around([-30, 470]) == Axis(-30, 470, [0, 100, 200, 300, 400])
    assert Axis.around([0, 17], 5, round_ends=True) == Axis(0, 20, [0, 5, 10, 15, 20])


def test_an_axis_has_a_length_even_without_two_values():
    assert Axis.around([]) == Axis(0, 1, [0, 1])
    assert Axis.around([3, 3]).place(3.5, 100, 0) == 50
