"""Reads a `.zip` as people make them, and the tar stream in which a confined build hands over its files."""

import contextlib
import io
import stat
import tarfile
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from spielleiter.core.errors import quoted
from spielleiter.core.support.files import GZIP_MAGIC, MEBIBYTE, ZSTD_MAGIC
from spielleiter.match.sources import messages
from spielleiter.match.sources.errors import BadBot
from spielleiter.match.sources.extraction import MAX_PATH_BYTES, Extraction, FileLimits

__all__ = ["FileLimits", "extract_tar", "extract_zip", "refuse_other_archive"]

_OTHER_ARCHIVES = {b"Rar!": "rar", b"7z\xbc\xaf": "7z", GZIP_MAGIC: "gzip", b"BZh": "bzip2", b"\xfd7zXZ": "xz"}
_OTHER_ARCHIVES |= {ZSTD_MAGIC: "zstd"}
_ENCRYPTED_FLAG, _UTF_8_FLAG = 0x1, 0x800
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, OverflowError, NotImplementedError)


def refuse_other_archive(start: bytes, name: str) -> None:
    """`start` is at least the first 512 bytes of the file."""
    kinds = [kind for magic, kind in _OTHER_ARCHIVES.items() if start.startswith(magic)]
    if kinds or start[257:263] in (b"ustar\0", b"ustar "):
        raise BadBot.of(messages.OTHER_ARCHIVE, name=name, kind=kinds[0] if kinds else "tar")


def extract_zip(data: bytes, name: str, folder: Path, limits: FileLimits) -> None:
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except _DAMAGE:
        raise BadBot.of(messages.NOT_A_ZIP, name=name) from None
    extraction = Extraction(folder, limits)
    for entry in archive.infolist():
        path, mode = _path_of(entry), entry.external_attr >> 16
        if path.endswith("/") or stat.S_ISDIR(mode):
            extraction.add_folder(path)
        elif stat.S_ISLNK(mode):
            target = next(_content(archive, entry), b"")[: MAX_PATH_BYTES + 1]
            extraction.add_link(path, unicodedata.normalize("NFC", target.decode("utf-8", "replace")))
        elif stat.S_IFMT(mode) not in (0, stat.S_IFREG):
            raise BadBot.of(messages.SPECIAL_FILE, path=quoted(path, 200))
        elif file := extraction.add_file(path, _content(archive, entry), bool(mode & stat.S_IXUSR)):
            mend_script(file)
    extraction.finish()


def _path_of(entry: zipfile.ZipInfo) -> str:
    name = entry.filename
    if not entry.flag_bits & _UTF_8_FLAG:
        # macOS writes UTF-8 without saying so, and Windows the code page of its console.
        with contextlib.suppress(UnicodeEncodeError):
            raw = name.encode("cp437")
            name = raw.decode("cp850")
            with contextlib.suppress(UnicodeDecodeError):
                name = raw.decode("utf-8")
    return unicodedata.normalize("NFC", name.replace("\\", "/"))


def _content(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> Iterator[bytes]:
    path, size = quoted(_path_of(entry), 200), 0
    if entry.flag_bits & _ENCRYPTED_FLAG:
        raise BadBot.of(messages.ENCRYPTED, path=path)
    # Of the other methods, `zipfile` unpacks a block at once, however large it becomes.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise BadBot.of(messages.COMPRESSION, path=path)
    try:
        with archive.open(entry) as file:
            while chunk := file.read(MEBIBYTE):
                size += len(chunk)
                yield chunk
    except _DAMAGE:
        size = -1
    if size != entry.file_size:
        raise BadBot.of(messages.DAMAGED, path=path)


def mend_script(file: Path) -> None:
    """Gives a program back the execute bit, and a script the line ends, that it lost on Windows."""
    with file.open("rb") as opened:
        start = opened.read(8).removeprefix(b"\xef\xbb\xbf")
    is_script = start.startswith(b"#!") or file.suffix == ".sh"
    if is_script or file.name.lower() == "makefile":
        data = file.read_bytes()
        # A script may carry an archive.
        if b"\0" not in data and (mended := data.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n")) != data:
            file.write_bytes(mended)
    if is_script or start.startswith(b"\x7fELF"):
        file.chmod(0o755)


def extract_tar(stream: IO[bytes], folder: Path, limits: FileLimits) -> None:
    extraction = Extraction(folder, limits)
    try:
        with tarfile.open(fileobj=stream, mode="r:", encoding="utf-8") as archive:
            for entry in archive:
                path = entry.name.removeprefix("./")
                if entry.isdir():
                    extraction.add_folder(path)
                elif entry.issym():
                    extraction.add_link(path, entry.linkname)
                elif entry.isreg() and (file := archive.extractfile(entry)):
                    extraction.add_file(path, _chunks(file), bool(entry.mode & stat.S_IXUSR))
                else:
                    raise BadBot.of(messages.SPECIAL_FILE, path=quoted(path, 200))
    except BadBot:
        raise
    except (tarfile.TarError, ValueError, OverflowError, RecursionError, MemoryError):
        raise BadBot.of(messages.UNREADABLE_OUTPUT) from None
    extraction.finish()


def _chunks(file: IO[bytes]) -> Iterator[bytes]:
    while chunk := file.read(MEBIBYTE):
        yield chunk
