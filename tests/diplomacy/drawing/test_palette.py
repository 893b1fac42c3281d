from itertools import combinations

import numpy as np
import pytest

from spielleiter.diplomacy.drawing import POWER_COLOURS
from spielleiter.diplomacy.model.colours import power_colours
from tests.diplomacy.positions import STANDARD

# On linear RGB, at full severity: Machado, Oliveira and Fernandes (2009).
VISIONS = {
    "normal": np.eye(3),
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])


def cielab(colour, vision):
    rgb = np.array(list(bytes.fromhex(colour[1:]))) / 255
    linear = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    xyz = TO_XYZ @ np.clip(np.array(vision) @ linear, 0, 1) / TO_XYZ.sum(axis=1)
    x, y, z = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116)
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


def test_every_power_has_a_colour():
    assert tuple(POWER_COLOURS) == STANDARD.powers


@pytest.mark.parametrize("vision", VISIONS)
def test_the_powers_and_a_neutral_centre_can_be_told_apart(vision):
    seen = [cielab(colour, VISIONS[vision]) for colour in (*POWER_COLOURS.values(), "#ffffff")]
    assert min(np.linalg.norm(a - b) for a, b in combinations(seen, 2)) > 25


def test_34_default_colours_can_be_told_apart():
    seen = [cielab(colour, VISIONS["normal"]) for colour in power_colours(dict.fromkeys(range(34))).values()]
    assert min(np.linalg.norm(a - b) for a, b in combinations(seen, 2)) > 25


def test_a_default_colour_is_unlike_a_chosen_one():
    colours = power_colours({"A": None, "B": "#D03020"})
    assert colours == {"A": "#2343ad", "B": "#D03020"}
