"""Builds a bot in a copy of its folder, once for each version of its files."""

import os
import platform
import shlex
import shutil
import sys
from functools import lru_cache
from hashlib import blake2b, file_digest
from pathlib import Path
from threading import Event
from typing import TypeVar

from msgspec.structs import replace

from spielleiter.core.errors import Refused, printable
from spielleiter.core.support.files import MEBIBYTE
from spielleiter.core.support.folders import cache_folder
from spielleiter.core.support.locks import file_lock
from spielleiter.match.bot_files import BotFiles, files_of
from spielleiter.match.bots import Bot, CommandBot, program_of
from spielleiter.match.build_process import BuildLimits, BuildProcess, is_installed
from spielleiter.match.sandbox import Sandbox, check_sandbox
from spielleiter.match.sources.archive import mend_script
from spielleiter.match.sources.cache import mark_used, remove_unused
from spielleiter.match.sources.errors import MissingProgram, cannot_store
from spielleiter.match.sources.extraction import draft_beside
from spielleiter.match.sources.manifest import MANIFEST, Manifest, manifest_text

__all__ = ["BuildLimits", "build_into", "built", "losing"]

_TRUSTED_LIMITS = BuildLimits(seconds=600, log_bytes=16 * MEBIBYTE)
# CMake refuses a folder that was configured somewhere else.
_STALE = {"CMakeCache.txt", "CMakeFiles"}
_COMPILED_SUFFIXES = {".o", ".obj", ".class"}
_LONG_AGO = 1_000_000_000
_WITHOUT_END = -1

AnyBot = TypeVar("AnyBot", bound=Bot)


def built(bot: AnyBot, sandbox: Sandbox | None, stop: Event | None = None) -> AnyBot:
    """The bot, ready to start. One that has a `build` is moved to its folder in the cache, and built if that is new."""
    if not isinstance(bot, CommandBot):
        return bot
    _check_installed(bot.label, bot.needs, sandbox)
    if not bot.build:
        return bot
    try:
        version = _version(bot, sandbox)
        home = cache_folder().resolve() / "builds" / version
        if not _is_built(home) and not _build_version(bot, sandbox, home, stop):
            return built(bot, sandbox, stop)
        mark_used(home)
    except OSError as error:
        raise cannot_store(error) from None
    return replace(bot, folder=str(home / "bot"), build=None, needs=())


def _is_built(home: Path) -> bool:
    return (home / "done").exists() and (home / "bot").is_dir()


def _build_version(bot: CommandBot, sandbox: Sandbox | None, home: Path, stop: Event | None) -> bool:
    """Returns False if the bot's files were changed before they had been copied."""
    remove_unused(home.parent)
    home.mkdir(parents=True, exist_ok=True)
    with file_lock(home / "lock", _WITHOUT_END):
        if _is_built(home):
            return True
        # A build that was killed leaves its folders.
        for leftover in home.iterdir():
            shutil.rmtree(leftover, ignore_errors=True)
        (home / "done").unlink(missing_ok=True)
        files = _copy_sources(bot, home / "bot")
        if _version(bot, sandbox) != home.name:
            return False
        print(f"Building {printable(bot.label)}.", file=sys.stderr, flush=True)
        limits = _limits_for(sandbox)
        try:
            (home / "done").write_text(_run(bot, files, files.folder, sandbox, limits, stop), "utf-8")
        except Refused:
            shutil.rmtree(home / "bot", ignore_errors=True)
            raise
    return True


def build_into(bot: Bot, into: Path, sandbox: Sandbox, limits: BuildLimits | None = None) -> str:
    """Creates `into`, whole or not at all, as a folder bot that needs no further build. Returns the build's log.

    Raises `BuildFailed` if the bot is at fault, and `MachineFault` if this machine is.
    """
    assert isinstance(bot, CommandBot), "only a folder is built"
    runtime = tuple(filter(None, [program_of(bot.command)]))
    with draft_beside(into) as draft:
        files = _copy_sources(bot, draft.resolve() / "bot")
        # A program that the build makes, or that only lacks its "./", is not the machine's to provide.
        runtime = tuple(name for name in runtime if name in bot.needs or not _is_own(name, bot, files))
        _check_installed(bot.label, (*bot.needs, *runtime), sandbox)
        log = _run(bot, files, into.resolve(), sandbox, limits or _limits_for(sandbox)) if bot.build else ""
        manifest = files.folder / MANIFEST
        shutil.rmtree(manifest, ignore_errors=True)
        manifest.unlink(missing_ok=True)
        manifest.write_text(manifest_text(Manifest(bot.command, ranges=dict(bot.ranges), needs=runtime)), "utf-8")
        files.folder.rename(into)
    return log


def _is_own(program: str, bot: CommandBot, files: BotFiles) -> bool:
    return Path(program) in files.names or program in (bot.build or "").split()[1:]


def losing(label: str, error: Refused) -> CommandBot:
    """A stand-in for a bot that cannot be read or built. It crashes at its start, and its last words are the cause."""
    folder = cache_folder().resolve() / "bots" / "empty"  # The sandbox and a cluster take no bare command.
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as cause:
        raise cannot_store(cause) from None
    mark_used(folder)
    return CommandBot(label, f"printf '%s\\n' {shlex.quote(printable(str(error)))} >&2; exit 1", str(folder))


def _check_installed(label: str, programs: tuple[str, ...], sandbox: Sandbox | None) -> None:
    for program in programs:
        if not is_installed(program, sandbox is not None):
            raise MissingProgram(label, printable(program[:60]))


def _limits_for(sandbox: Sandbox | None) -> BuildLimits:
    if sandbox is None:
        return _TRUSTED_LIMITS
    usual = BuildLimits()
    return BuildLimits(
        mebibytes=max(usual.mebibytes, sandbox.mebibytes), processes=max(usual.processes, sandbox.processes)
    )


def _version(bot: CommandBot, sandbox: Sandbox | None) -> str:
    """What was built without the sandbox has not been checked, and so is another version."""
    files = files_of(bot)
    digest = blake2b(repr((bot.build, sandbox is None, sys.platform, platform.machine())).encode(), digest_size=12)
    for name in files.names:
        status = (files.folder / name).stat()
        content = _content_digest(files.folder / name, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
        digest.update(repr((name.as_posix(), bool(status.st_mode & 0o100), content)).encode())
    return digest.hexdigest()


@lru_cache(maxsize=1 << 15)
def _content_digest(path: Path, *status: int) -> bytes:
    """The `status` is only the cache's key."""
    with path.open("rb") as file:
        return file_digest(file, "blake2b").digest()


def _copy_sources(bot: CommandBot, folder: Path) -> BotFiles:
    files = files_of(bot)
    names = [name for name in files.names if not _STALE.intersection(name.parts)]
    folder.mkdir()
    for name in names:
        copy = folder / name
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(files.folder / name, copy)
        copy.chmod(0o755 if (files.folder / name).stat().st_mode & 0o100 else 0o644)
        mend_script(copy)
        # What was compiled elsewhere must look older than its sources, or `make` would keep it.
        with copy.open("rb") as file:
            if copy.suffix in _COMPILED_SUFFIXES or b"\0" in file.read(1024):
                os.utime(copy, (_LONG_AGO, _LONG_AGO))
    return BotFiles(folder, names)


def _run(
    bot: CommandBot,
    files: BotFiles,
    home: Path,
    sandbox: Sandbox | None,
    limits: BuildLimits,
    stop: Event | None = None,
) -> str:
    """Turns the copy of the sources into the built bot, and returns the log. It will be run at `home`."""
    assert bot.build
    process = BuildProcess(printable(bot.label), bot.build, files, limits, stop)
    if sandbox is None:
        process.run_in_place()
    else:
        check_sandbox()
        with draft_beside(files.folder) as output:
            process.run_confined(home, output)
            shutil.rmtree(files.folder)
            output.rename(files.folder)
    return process.log
