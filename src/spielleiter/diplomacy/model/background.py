"""A board's background picture: a PNG or JPEG, held in the board as a `data:` address."""

import base64
import struct
from pathlib import Path

from spielleiter.core.errors import Refused, quoted

LARGEST_FILE = 1_000_000
LONGEST_SIDE = 4096

_PNG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"
_JPEG = b"\xff\xd8\xff"
# The JPEG segments that give the size: baseline, extended and progressive.
_JPEG_FRAMES = (0xC0, 0xC1, 0xC2)


def embed_picture(picture: str, folder: Path | None) -> str:
    """The checked picture as a `data:` address, from such an address or from the name of a file in the folder."""
    if picture.startswith("data:"):
        data = _decode(picture)
    elif folder is None:
        raise Refused(f"picture: the file {quoted(picture)} did not come with the board; give it as a data: address")
    else:
        data = _read(picture, folder)
    _size(data)
    return f"data:image/{'png' if data.startswith(_PNG) else 'jpeg'};base64,{base64.b64encode(data).decode()}"


def picture_size(address: str) -> tuple[int, int]:
    """Width and height of an embedded picture."""
    return _size(_decode(address))


def _read(name: str, folder: Path) -> bytes:
    try:
        path = (folder / name).resolve()
        # The picture goes to every player, so a stranger's board must not name any file on the machine.
        if not (path.is_relative_to(folder.resolve()) and path.is_file()):
            raise Refused(f"picture: the board's folder has no file {quoted(name)}")
        with path.open("rb") as file:
            return file.read(LARGEST_FILE + 1)
    except (OSError, ValueError) as error:
        raise Refused(f"picture: cannot read {quoted(name)}: {error}") from None


def _decode(address: str) -> bytes:
    try:
        return base64.b64decode(address.partition(";base64,")[2])
    except ValueError:
        raise Refused("picture: the data: address is not valid base64") from None


def _size(data: bytes) -> tuple[int, int]:
    if len(data) > LARGEST_FILE:
        raise Refused(f"picture: it has more than {LARGEST_FILE:,} bytes")
    if not data.startswith((_PNG, _JPEG)):
        raise Refused("picture: it is neither a PNG nor a JPEG")
    try:
        width, height = struct.unpack_from(">II", data, len(_PNG)) if data.startswith(_PNG) else _jpeg_size(data)
    except (struct.error, IndexError):
        raise Refused("picture: the file is damaged") from None
    if not (min(width, height) >= 100 and max(width, height) <= LONGEST_SIDE):
        raise Refused(f"picture: it has {width} x {height} pixels, but a side must have 100 to {LONGEST_SIDE}")
    return width, height


def _jpeg_size(data: bytes) -> tuple[int, int]:
    at = 2
    while data[at + 1] not in _JPEG_FRAMES:
        at += 1 if data[at + 1] == 0xFF else 2 + struct.unpack_from(">H", data, at + 2)[0]
    height, width = struct.unpack_from(">HH", data, at + 5)
    return width, height
