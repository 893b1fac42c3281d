"""Turns a bot that comes as one file, a `.zip` or a lone source file, into a folder."""

from hashlib import blake2b
from pathlib import Path

from spielleiter.core.errors import LocalizedError, Refused, printable
from spielleiter.core.game import AnyGame
from spielleiter.core.support.files import read_bytes
from spielleiter.core.support.folders import cache_folder
from spielleiter.match.sources import messages
from spielleiter.match.sources.archive import extract_zip, refuse_other_archive
from spielleiter.match.sources.cache import mark_used, remove_unused
from spielleiter.match.sources.errors import BadBot, MachineFault
from spielleiter.match.sources.extraction import MAX_BYTES, Extraction, FileLimits, check_links, draft_beside
from spielleiter.match.sources.kits import (
    KITS,
    entries_of,
    holds_bot,
    listed,
    main_files,
    main_name,
    manifest_of,
    sources_in,
    uses_kit,
)
from spielleiter.match.sources.manifest import MANIFEST, read_manifest

_USUAL_LIMITS = FileLimits()
_ZIP_MAGIC = b"PK\x03\x04"
# Many of these are zip archives too.
_DOCUMENT_SUFFIXES = {".doc", ".docx", ".odt", ".pages", ".pdf", ".rtf", ".ipynb"}
_PROGRAM_SUFFIXES = {".exe", ".jar", ".class", ".pyc"}


def unpack_bot(game: AnyGame, file: Path, name: str, into: Path, limits: FileLimits = _USUAL_LIMITS) -> None:
    """Creates `into`, whole or not at all, from a file that its author called `name`. Runs none of its code.

    Raises `BadBot` if the file is at fault, and `MachineFault` if it cannot be stored.
    """
    _unpack(game, read_bytes(file, MAX_BYTES), name, {}, into, limits)


def unpacked_in_cache(game: AnyGame, file: Path) -> Path:
    """The folder of a file that the user names. A lone source file takes the starter kit beside it along."""
    data, kit = read_bytes(file, MAX_BYTES), {}
    if game.kit_folder and file.suffix.lower() in KITS:
        paths = sorted(path for path in (file.parent / game.kit_folder).rglob("*") if path.is_file())
        kit = {path.relative_to(file.parent).as_posix(): read_bytes(path, MAX_BYTES) for path in paths}
    digest = blake2b(repr((game.name, file.suffix.lower(), kit)).encode() + data, digest_size=12)
    folder = cache_folder().resolve() / "bots" / digest.hexdigest()
    if folder.is_dir():
        mark_used(folder)
    else:
        remove_unused(folder.parent)
        try:
            _unpack(game, data, file.name, kit, folder, _USUAL_LIMITS)
        except Refused as error:
            if not folder.is_dir():  # Otherwise another process has unpacked it.
                is_plain = isinstance(error, MachineFault) or file.name in str(error)
                raise error if is_plain else Refused(f"{file}: {error}") from None
    return folder


def _unpack(game: AnyGame, data: bytes, name: str, kit: dict[str, bytes], into: Path, limits: FileLimits) -> None:
    suffix, name = Path(name).suffix.lower(), printable(name[-100:])
    if not data or data.isspace():
        raise BadBot.of(messages.EMPTY, name=name)
    refuse_other_archive(data[:512], name)
    _refuse_by_name(name)
    with draft_beside(into) as extracted, draft_beside(into) as draft:
        if suffix == ".zip" or data.startswith(_ZIP_MAGIC):
            extract_zip(data, name, extracted, limits)
        elif suffix in KITS:
            extraction = Extraction(extracted, limits)
            for path, content in {main_name(suffix, data): data, **kit}.items():
                extraction.add_file(path, [content])
        else:
            raise BadBot.of(messages.UNKNOWN_KIND, name=name, suffixes=", ".join(KITS))
        check_links(extracted, limits)
        _bot_folder(game, extracted, name).replace(draft)
        # A link that stayed in the archive may still leave the folder that encloses the bot.
        check_links(draft, limits)
        _check_is_bot(game, draft, name)
        _check_has_kit(game, draft, name if suffix in KITS else None)
        draft.rename(into)


def _refuse_by_name(name: str) -> None:
    path = Path(name.lower())
    if path.suffix in _DOCUMENT_SUFFIXES:
        raise BadBot.of(messages.IS_DOCUMENT, name=name, suffixes=", ".join(KITS))
    if path.suffix in _PROGRAM_SUFFIXES:
        raise BadBot.of(messages.IS_PROGRAM, name=name, suffixes=", ".join(KITS))
    if path.suffix == ".txt" and Path(path.stem).suffix in KITS:
        raise BadBot.of(messages.ENDS_IN_TXT, name=name, right=name[: -len(".txt")])


def _bot_folder(game: AnyGame, folder: Path, name: str) -> Path:
    """Skips the folders that enclose the bot. If there is none, a message lists what the result holds."""
    while not holds_bot(game, folder) and len(entries := entries_of(folder)) == 1 and _folders_in(folder):
        folder = entries[0]
    found = _bots_in(game, folder, any_name=True)
    if len(found) > 1:
        raise BadBot.of(messages.SEVERAL_BOTS, name=name, folders=listed(found, folder))
    if not found and (inner := [path for path in entries_of(folder) if path.suffix.lower() == ".zip"]):
        raise BadBot.of(messages.PACKED_TWICE, name=name, inner=listed(inner, folder))
    return found[0] if found else folder


def _bots_in(game: AnyGame, folder: Path, any_name: bool) -> list[Path]:
    """As in an IDE's project, the bot may lie beside other folders. What lies below source files is theirs."""
    if holds_bot(game, folder, any_name=any_name):
        return [folder]
    inner = [] if sources_in(folder) else [path for path in _folders_in(folder) if path.name != game.kit_folder]
    return [found for path in inner for found in _bots_in(game, path, any_name and len(inner) == 1)]


def _folders_in(folder: Path) -> list[Path]:
    return [path for path in entries_of(folder) if path.is_dir() and not path.is_symlink()]


def _check_has_kit(game: AnyGame, folder: Path, lone_file: str | None) -> None:
    if (kit := game.kit_folder) and not (folder / MANIFEST).is_file() and not any(folder.rglob(f"{kit}*")):
        [main] = main_files(game, folder)
        if uses_kit(main.read_bytes(), kit):
            raise BadBot.of(messages.KIT_MISSING, name=lone_file or listed([main], folder), folder=kit)


def _check_is_bot(game: AnyGame, folder: Path, name: str) -> None:
    try:
        if (folder / MANIFEST).is_file():
            read_manifest(folder, with_path=False)
        else:
            manifest_of(game, folder, name)
    except LocalizedError:
        raise
    except Refused:
        raise BadBot.of(messages.UNREADABLE_SOURCE, name=name) from None
