"""From longitude and latitude to the picture's pixels."""

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.float64]

WIDTH, HEIGHT = 1360, 1200
_KM_PER_PIXEL = 3.55
_EARTH_KM = 6371
_MIDDLE = (13.0, 49.0)
_MIDDLE_PIXEL = (648, 672)
_CONE = 0.62

# True scale leaves no room for units in the crowded west and south, so these are magnified, at the cost of their
# surroundings: longitude, latitude, the reach in km and the gain along and across an axis, and that axis' bearing.
_LENSES = (
    (9.0, 49.0, (1150, 1150), (0.42, 0.42), 0),
    (14.0, 41.9, (420, 170), (0.10, 0.42), 135),
    (-2.4, 54.0, (450, 230), (0.10, 0.34), 165),
    (5.0, 51.2, (220, 220), (0.16, 0.16), 0),
)


def project(degrees: Points) -> Points:
    km = _conic(degrees)
    lensed = km.copy()
    for longitude, latitude, reach, gain, bearing in _LENSES:
        sin, cos = np.sin(np.radians(bearing)), np.cos(np.radians(bearing))
        axes = np.array([[sin, cos], [cos, -sin]])
        offset = (km - _conic(np.array([[longitude, latitude]]))) @ axes.T
        weight = np.exp(-((offset / reach) ** 2).sum(axis=1, keepdims=True) / 2)
        lensed += (offset * gain * weight) @ axes
    return lensed * (1, -1) / _KM_PER_PIXEL + _MIDDLE_PIXEL


def _conic(degrees: Points) -> Points:
    """An equidistant conic projection, in km east and north of the middle."""
    middle = _EARTH_KM * np.cos(np.radians(_MIDDLE[1])) / _CONE
    radius = middle - _EARTH_KM * np.radians(degrees[:, 1] - _MIDDLE[1])
    angle = _CONE * np.radians(degrees[:, 0] - _MIDDLE[0])
    north = middle - radius * np.cos(angle)
    # The far north holds few provinces and is shortened.
    beyond = np.maximum(north - 800, 0)
    return np.column_stack([radius * np.sin(angle), north - beyond + 2000 * np.log1p(beyond / 2000)])
