"""Renders SVG as PNG, for mail programs and chats that do not display SVG."""

from pathlib import Path

__all__ = ["FONT_FAMILY", "to_png"]

# The value for a picture's `font-family`. PNGs always use the first; a browser takes the first that it has.
FONT_FAMILY = "Inter, Helvetica, Arial, sans-serif"

_FONTS = Path(__file__).parent / "fonts"
_FONT = "Inter"


def to_png(svg: str, width: int | None = None) -> bytes:
    """Render a game's picture, `width` pixels wide or at its own size.

    Only the bundled font is used (regular and bold, Latin letters), so the result is the same on every machine, also on
    a server without fonts. It is not meant for SVG from untrusted sources.
    """
    import resvg_py

    png = resvg_py.svg_to_bytes(
        svg_string=svg,
        width=width,
        skip_system_fonts=True,
        font_dirs=[str(_FONTS)],
        # resvg silently drops text whose font it cannot find, so every generic family leads to ours.
        font_family=_FONT,
        serif_family=_FONT,
        sans_serif_family=_FONT,
        monospace_family=_FONT,
    )
    return bytes(png)
