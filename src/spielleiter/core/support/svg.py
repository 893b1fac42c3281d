"""Writes SVG elements. There are no ids and no style sheets, so any number of pictures can stand in one page."""

from collections.abc import Iterable
from html import escape
from itertools import pairwise

from spielleiter.core.errors import printable
from spielleiter.core.pictures import FONT_FAMILY

__all__ = ["document", "element", "text"]

# A point is a complex number, x + yj: that gives sums, lengths and quarter turns for free.
Point = complex


def element(name: str, *children: str, **attributes: str | float) -> str:
    """An element. An underscore in an attribute's name becomes a dash."""
    written = "".join(
        f' {key.replace("_", "-")}="{escape(value) if isinstance(value, str) else number(value)}"'
        for key, value in attributes.items()
    )
    return f"<{name}{written}>{''.join(children)}</{name}>" if children else f"<{name}{written}/>"


def document(width: float, height: float, *children: str, **attributes: str | float) -> str:
    """A whole picture, in pixels, with the font that `to_png` has."""
    size: dict[str, str | float] = {
        "viewBox": f"0 0 {number(width)} {number(height)}",
        "width": width,
        "height": height,
    }
    return element("svg", *children, xmlns="http://www.w3.org/2000/svg", **size, font_family=FONT_FAMILY, **attributes)


def number(value: float) -> str:
    return f"{round(value, 1):g}"


def plain(words: str) -> str:
    """Any words as an element's content."""
    return escape(printable(words), quote=False)


def text(words: str, at: Point, **attributes: str | float) -> str:
    return element("text", plain(words), x=at.real, y=at.imag, **attributes)


def circle(at: Point, radius: float, **attributes: str | float) -> str:
    return element("circle", cx=at.real, cy=at.imag, r=radius, **attributes)


def stroke(data: str, colour: str, width: float, **attributes: str | float) -> str:
    return element("path", d=data, fill="none", stroke=colour, stroke_width=width, **attributes)


def placed(at: Point, *children: str, scale: float = 1, **attributes: str | float) -> str:
    """Elements that were drawn around the origin, moved to a point."""
    transform = f"translate({number(at.real)} {number(at.imag)})" + (f" scale({scale:g})" if scale != 1 else "")
    return element("g", *children, transform=transform, **attributes)


def polyline(points: Iterable[Point]) -> str:
    """Path data, in steps from point to point, which is shorter than their coordinates."""
    rounded = [complex(round(point.real, 1), round(point.imag, 1)) for point in points]
    steps = " ".join(f"{number((b - a).real)} {number((b - a).imag)}" for a, b in pairwise(rounded))
    return f"M{number(rounded[0].real)} {number(rounded[0].imag)}l{steps}".replace(" -", "-")
