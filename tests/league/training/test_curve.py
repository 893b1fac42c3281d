from xml.etree import ElementTree

import pytest

from spielleiter.league.training.curve import curve_points, draw_curve, save_curve
from spielleiter.league.training.generation import Generation, Tally


def generations(*tallies, label="start"):
    return [Generation([], [], 100, {label: Tally(*tally)}) for tally in tallies]


def test_a_point_stands_at_the_games_played_before_it_with_wilsons_interval():
    first, second = curve_points(generations((50, 100), (81, 263)))["start"]
    assert (first.games, first.share, second.games) == (0, 0.5, 100)
    assert (second.low, second.high) == pytest.approx((0.2553, 0.3662), abs=1e-4)


def test_small_generations_are_pooled_but_the_first_ones_are_soon_forgotten():
    shares = [point.share for point in curve_points(generations(*[(0, 1)] * 6, *[(1, 1)] * 3))["start"]]
    assert shares[-3:] == [1 / 3, 2 / 3, 1]


def test_a_label_stays_text():
    label = "<script>&\x07"
    texts = list(ElementTree.fromstring(draw_curve(label, generations((1, 2), label=label))).itertext())
    assert "against <script>&\ufffd: 50%" in texts


def test_a_long_label_is_shown_whole():
    label = f"{'a' * 50}_v2_{'z' * 50}"
    assert label in "".join(ElementTree.fromstring(draw_curve("x", generations((1, 2), label=label))).itertext())


def test_the_name_chooses_the_format(tmp_path):
    for name, head in [("curve.svg", b"<svg"), ("curve.PNG", b"\x89PNG")]:
        save_curve("miner", generations((1, 2), (2, 2)), tmp_path / name)
        assert (tmp_path / name).read_bytes().startswith(head)
