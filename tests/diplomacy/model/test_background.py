import struct

import pytest

from spielleiter.core.errors import Refused
from spielleiter.diplomacy.model.background import LARGEST_FILE, embed_picture, picture_size
from tests.diplomacy.drawing.boards import address, png

JPEG = b"\xff\xd8\xff\xe0\x00\x04\xff\xc0" + b"\xff\xff\xc2\x00\x11\x08" + struct.pack(">HH", 200, 300)


def test_a_file_beside_the_board_is_embedded(tmp_path):
    (tmp_path / "map.png").write_bytes(png(120, 100))
    embedded = embed_picture("map.png", tmp_path)
    assert embedded == address(png(120, 100)) == embed_picture(embedded, None)
    assert picture_size(embedded) == (120, 100)


def test_the_type_comes_from_the_content():
    embedded = embed_picture(address(JPEG), None)
    assert embedded.startswith("data:image/jpeg;base64,") and picture_size(embedded) == (300, 200)


@pytest.mark.parametrize(
    ("picture", "message"),
    [
        (address(b"<svg onload='alert(1)'/>"), "neither a PNG nor a JPEG"),
        ("data:image/svg+xml,<svg/>", "neither a PNG nor a JPEG"),
        ("data:image/png;base64,ä", "not valid base64"),
        (address(png(5000, 100)), "5000 x 100 pixels"),
        (address(png(100, 100) + bytes(LARGEST_FILE)), "more than 1,000,000 bytes"),
        (address(JPEG[:-3]), "damaged"),
        ("https://example.org/map.png", "did not come with the board"),
    ],
    ids=lambda value: value[:30],
)
def test_what_is_no_safe_picture_is_refused(picture, message):
    with pytest.raises(Refused, match=message):
        embed_picture(picture, None)


def test_a_file_outside_the_boards_folder_is_not_read(tmp_path):
    (private := tmp_path / "private.png").write_bytes(png(100, 100))
    (folder := tmp_path / "board").mkdir()
    (folder / "link.png").symlink_to(private)
    for name in ("../private.png", str(private), "link.png", "missing.png", ".", "a\0b"):
        with pytest.raises(Refused, match=r"has no file|cannot read"):
            embed_picture(name, folder)
