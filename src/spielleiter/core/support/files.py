"""Reading users' files within limits, and writing so that a crash never leaves half a file."""

import codecs
import gzip
import io
import logging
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
_PLAIN_SPACES = str.maketrans({"\u00a0": " ", "\u2007": " ", "\u202f": " ", "\u200b": None, "\ufeff": None})
# Mail in UTF-8 or Windows-1252 often declares one of the first two. The others are Python codecs, but no charsets.
_IGNORED_CHARSETS = ["iso8859-1", "cp1252", "charmap", "punycode", "idna", "unicode-escape", "raw-unicode-escape"]
_STRAY_BYTES = {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(0x80, 0x100)}
_UTF_16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
# Otherwise it writes a warning to stderr for every empty file.
logging.getLogger("bs4.dammit").disabled = True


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


def decode_text(data: bytes, declared: str | None = None) -> str:
    """Text as editors and spreadsheets save it, with plain newlines and spaces.

    A `declared` charset is tried first. In text that is said to be UTF-8, a stray byte is read as Windows-1252.
    """
    from bs4 import UnicodeDammit

    charset = _codec_name(declared)
    if data in _UTF_16_MARKS:
        return ""
    if data.startswith(codecs.BOM_UTF8) or (charset in ("utf-8", "ascii") and b"\0" not in data):
        return plain_spacing(data.decode("utf-8", "surrogateescape").translate(_STRAY_BYTES))
    encodings = [charset or "utf-8", "utf-8", "windows-1252"]
    dammit = UnicodeDammit(data, user_encodings=encodings, exclude_encodings=_IGNORED_CHARSETS)
    return plain_spacing(dammit.unicode_markup or "")


def _codec_name(charset: str | None) -> str | None:
    """The one name that Python has for all spellings of a charset."""
    try:
        return codecs.lookup(charset).name if charset else None
    except (LookupError, ValueError):
        return None


def plain_spacing(text: str) -> str:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text if text.isascii() else text.translate(_PLAIN_SPACES)


def text_of_file(data: bytes, what: str) -> str:
    """As `decode_text`, but refuses what is no text."""
    text = decode_text(data)
    if "\0" in text:
        raise Refused(f"{what} is not text, or is UTF-16 without a byte order mark; save it as UTF-8")
    return text


def read_text(path: Path, limit: int = MEBIBYTE) -> str:
    return text_of_file(read_bytes(path, limit), str(path))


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
