"""Reads shapes back from a drawn picture, so that tests judge what players see."""

import re
from functools import reduce
from xml.etree import ElementTree

import numpy as np
import shapely


def parse(svg):
    return ElementTree.fromstring(svg.replace(' xmlns="http://www.w3.org/2000/svg"', "", 1))


def lines(data, scale=1):
    """The points of each part of path data that consists of `M`, `l` and `z`."""
    parts = [np.array(re.findall(r"-?[\d.]+", part), dtype=float).reshape(-1, 2) for part in data.split("M")[1:]]
    return [part.cumsum(axis=0) * scale for part in parts]


def area(data, scale):
    """What the even-odd rule fills."""
    return reduce(shapely.symmetric_difference, map(shapely.Polygon, lines(data, scale)))


def units(svg):
    """Where each unit is drawn, by `POWER kind PLACE`."""
    return {
        group.get("data-unit"): tuple(map(float, re.findall(r"[\d.]+", group[0].get("transform"))[:2]))
        for group in parse(svg).iterfind(".//g[@data-unit]")
    }
