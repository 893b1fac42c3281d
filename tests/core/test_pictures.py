import struct
import subprocess
import sys

import pytest

from spielleiter.core.pictures import FONT_FAMILY, to_png


def picture(text="", attributes=f'font-family="{FONT_FAMILY}"'):
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" width="200" height="50" viewBox="0 0 200 50">'
        f'<text x="5" y="30" font-size="20" {attributes}>{text}</text></svg>'
    )


def size(png):
    assert png.startswith(b"\x89PNG\r\n\x1a\n")
    return struct.unpack(">II", png[16:24])


def test_a_picture_keeps_its_own_size():
    assert size(to_png(picture())) == (200, 50)


def test_a_width_scales_the_picture_in_proportion():
    assert size(to_png(picture(), 600)) == (600, 150)


@pytest.mark.parametrize("family", [FONT_FAMILY, "sans-serif", "serif", "monospace", "No Such Font", None])
def test_text_is_drawn_in_the_shipped_font_whatever_font_it_asks_for(family):
    drawn = to_png(picture("Herbst", f'font-family="{family}"' if family else ""))
    assert drawn == to_png(picture("Herbst")) != to_png(picture())


def test_bold_text_differs_from_regular_text():
    assert to_png(picture("Herbst", 'font-weight="bold"')) != to_png(picture("Herbst"))


@pytest.mark.parametrize("character", "äÖßẞéłğș–„“…×→←")
def test_the_font_has_the_characters_of_names_and_reports(character):
    missing = to_png(picture("\ue000"))
    assert to_png(picture(character)) not in (missing, to_png(picture()))


def test_importing_does_not_load_the_renderer():
    code = "import sys, spielleiter.core.pictures; sys.exit('resvg_py' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
