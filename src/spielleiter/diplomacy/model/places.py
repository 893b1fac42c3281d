"""Provinces, coasts, and the places where units stand."""

from functools import lru_cache
from typing import Literal, NewType, cast

# A province's code, of any length. It never names a coast.
Province = NewType("Province", str)
Coast = Literal["NC", "SC", "EC", "WC"]
# A province, or one coast of a province that has several, as orders write it: `CODE` or `CODE/NC`.
Place = str
ARMY, FLEET = "A", "F"


@lru_cache(maxsize=4096)
def province_of(place: Place) -> Province:
    return Province(place.partition("/")[0])


def coast_of(place: Place) -> Coast | None:
    return cast(Coast, place.partition("/")[2]) or None


def on_coast(province: str, coast: Coast) -> Place:
    return f"{province}/{coast}"
