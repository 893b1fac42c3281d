"""Reading users' files within limits, and writing so that a crash never leaves half a file."""

import codecs
import gzip
import io
import os
import secrets
import tomllib
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from spielleiter.core.errors import Refused

MEBIBYTE = 1 << 20
GZIP_MAGIC = b"\x1f\x8b"
ZSTD_MAGIC = b"\x28\xb5\x2f\xfd"
_BYTE_ORDER_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]
_PLAIN_SPACES = str.maketrans({"\u00a0": " ", "\u2007": " ", "\u202f": " ", "\u200b": None, "\ufeff": None})


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise Refused(f"cannot read {path}: {error.strerror}") from None
    if len(data) > limit:
        raise Refused(f"{path} is larger than the limit of {limit / MEBIBYTE:g} MiB")
    return data


def read_unpacked(path: Path, limit: int) -> bytes:
    """A file's content, unpacked if it is gzip or zstd. The limit holds before and after unpacking."""
    data = read_bytes(path, limit)
    try:
        if data.startswith(GZIP_MAGIC):
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(limit + 1)
        elif data.startswith(ZSTD_MAGIC):
            data = _unpack_zstd(data, limit + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise Refused(f"{path} is cut off or damaged: {error}") from None
    if len(data) > limit:
        raise Refused(f"{path} unpacks to more than the limit of {limit / MEBIBYTE:g} MiB")
    return data


def _unpack_zstd(data: bytes, most: int) -> bytes:
    import zstandard

    try:
        return zstandard.ZstdDecompressor().stream_reader(data).read(most)
    except zstandard.ZstdError as error:
        raise OSError(str(error)) from None


def decode_text(data: bytes) -> str:
    """Text as editors and spreadsheets save it (UTF-8, UTF-16, Windows-1252), with plain newlines and spaces."""
    return plain_spacing(_decode(data))


def plain_spacing(text: str) -> str:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text if text.isascii() else text.translate(_PLAIN_SPACES)


def _decode(data: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    head = data[:200]
    if head.count(0) > len(head) // 4:  # UTF-16 without a mark: every other byte of Latin text is zero.
        return data.decode("utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be", "replace")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")


def read_text(path: Path, limit: int = MEBIBYTE) -> str:
    return decode_text(read_bytes(path, limit))


def read_toml(path: Path) -> dict[str, Any]:
    text = read_text(path)
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise Refused(f"{path} is not valid TOML: {error}") from None


def prepare_to_write(path: Path) -> None:
    """Create the file's folder, and refuse now what could not be written later."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Refused(f"cannot create the folder {path.parent}: {error.strerror}") from None
    if path.is_dir():
        raise Refused(f"cannot write {path}: it is a folder")
    if not os.access(path.parent, os.W_OK):
        raise Refused(f"cannot write {path}: no permission for its folder")


def write_atomically(path: Path, data: bytes | Iterable[bytes], mode: int = 0o666) -> None:
    prepare_to_write(path)
    draft = path.with_name(f".{secrets.token_hex(6)}.part")
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.writelines([data] if isinstance(data, bytes) else data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise Refused(f"cannot write {path}: {error.strerror}") from None
    finally:
        draft.unlink(missing_ok=True)
