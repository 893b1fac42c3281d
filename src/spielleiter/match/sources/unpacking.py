"""Turns a bot that comes as one file, a `.zip` or a lone source file, into a folder."""

from hashlib import blake2b
from pathlib import Path

from spielleiter.core.errors import LocalizedError, Refused, printable
from spielleiter.core.game import AnyGame
from spielleiter.core.support.files import read_bytes
from spielleiter.core.support.folders import cache_folder
from spielleiter.match.sources import messages
from spielleiter.match.sources.archive import extract_zip, refuse_other_archive
from spielleiter.match.sources.errors import BadBot
from spielleiter.match.sources.extraction import MAX_BYTES, Extraction, FileLimits, check_links, draft_beside
from spielleiter.match.sources.kits import KITS, entries_of, holds_bot, main_name, manifest_of, uses_kit

_USUAL_LIMITS = FileLimits()
_ZIP_MAGIC = b"PK\x03\x04"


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
    if not folder.is_dir():
        try:
            _unpack(game, data, file.name, kit, folder, _USUAL_LIMITS)
        except Refused as error:
            if not folder.is_dir():  # Otherwise another process has unpacked it.
                raise error if file.name in str(error) else Refused(f"{file}: {error}") from None
    return folder


def _unpack(game: AnyGame, data: bytes, name: str, kit: dict[str, bytes], into: Path, limits: FileLimits) -> None:
    suffix, name = Path(name).suffix.lower(), printable(name[-100:])
    if not data or data.isspace():
        raise BadBot.of(messages.EMPTY, name=name)
    refuse_other_archive(data[:512], name)
    with draft_beside(into) as extracted, draft_beside(into) as draft:
        if suffix == ".zip" or data.startswith(_ZIP_MAGIC):
            extract_zip(data, name, extracted, limits)
        elif suffix in KITS:
            if game.kit_folder and not kit and uses_kit(data, game.kit_folder):
                raise BadBot.of(messages.KIT_MISSING, name=name, folder=game.kit_folder)
            extraction = Extraction(extracted, limits)
            for path, content in {main_name(suffix, data): data, **kit}.items():
                extraction.add_file(path, [content])
        else:
            raise BadBot.of(messages.UNKNOWN_KIND, name=name, suffixes=", ".join(KITS))
        check_links(extracted, limits)
        _innermost(game, extracted).replace(draft)
        # A link that stayed in the archive may still leave the folder that encloses the bot.
        check_links(draft, limits)
        _check_is_bot(game, draft, name)
        draft.rename(into)


def _innermost(game: AnyGame, folder: Path) -> Path:
    """Skips the folders that enclose the bot."""
    inner = folder
    while not holds_bot(game, inner):
        entries = entries_of(inner)
        folders = [path for path in entries if path.is_dir() and not path.is_symlink()]
        if len(folders) != 1:
            return folder
        inner = folders[0]
        if len(entries) == 1 and inner.parent == folder:
            folder = inner  # If there is no bot, the message lists what is in here.
    return inner


def _check_is_bot(game: AnyGame, folder: Path, name: str) -> None:
    try:
        manifest_of(game, folder, name)
    except LocalizedError:
        raise
    except Refused as error:
        raise BadBot.of(messages.BAD_MANIFEST, detail=str(error).replace(f"{folder}/", "")) from None
