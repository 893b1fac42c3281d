"""Runs untrusted bots in bubblewrap: no network, a temporary copy of their files, and resource limits."""

import contextlib
import os
import secrets
import shlex
import shutil
import signal
import site
import subprocess
import sys
import threading
from functools import cache
from pathlib import Path

from msgspec import Struct

from spielleiter.core.errors import BadSetting, Refused
from spielleiter.core.game import AnyGame
from spielleiter.core.support.files import MEBIBYTE
from spielleiter.core.support.folders import cache_folder
from spielleiter.match.bot_files import MAX_BYTES, BotFiles
from spielleiter.match.bots import Launch
from spielleiter.match.channel import BotFailed, Channel
from spielleiter.match.compile_allowance import SECONDS_TO_COMPILE, SECONDS_TO_LOAD
from spielleiter.match.process_tree import ProcessTree

_SYSTEM = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store", "/etc/alternatives", "/etc/ld.so.cache"]
_RUNTIME_SETTINGS = ["java*", "mono", "php"]
_SYSTEM_PATH = "/usr/local/bin:/usr/bin:/bin"
_ORIGINALS = "/.bot"
_CACHE = "/.cache"
_SCRATCH_BYTES = 64 * MEBIBYTE
# The kernel does not limit the processes of root, so root's bots each get a user id from a range that nobody uses.
_SPARE_USERS = range(0x7000_0000, 0x7F00_0000)
# A bot with more files has its folders mounted whole.
_MAX_MOUNTS = 40
_WATCH_SECONDS = 0.1


class Sandbox(Struct, frozen=True):
    """The limits for each bot. Threads count as processes."""

    mebibytes: int = 1024
    processes: int = 64

    def __post_init__(self) -> None:
        if not 64 <= self.mebibytes <= 1 << 20:
            raise BadSetting(f"the sandbox's memory must be from 64 to {1 << 20} MiB, not {self.mebibytes}")
        if not 4 <= self.processes <= 4096:
            raise BadSetting(f"the sandbox's processes must be from 4 to 4096, not {self.processes}")


class SandboxedChannel(Channel):
    """A bot in the sandbox. The kernel limits each process's memory, and a thread here checks their sum."""

    def __init__(self, launch: Launch, files: BotFiles, sandbox: Sandbox, game: AnyGame | None = None) -> None:
        check_sandbox()
        self._files, self._sandbox = files, sandbox
        cache_is_warm = game is not None and _warm_cache(game, files)
        super().__init__(launch, SECONDS_TO_LOAD if cache_is_warm else SECONDS_TO_COMPILE)
        self._mebibytes = sandbox.mebibytes
        self._out_of_memory = False
        self._ending = threading.Event()
        self._watcher = threading.Thread(target=self._watch, daemon=True)
        self._watcher.start()

    def _start(self, launch: Launch) -> ProcessTree:
        return ProcessTree(Launch(_bwrap_command(launch, self._files, self._sandbox), descriptors=launch.descriptors))

    def _watch(self) -> None:
        inside = None
        while not self._ending.wait(_WATCH_SECONDS):
            inside = inside or _sandbox_proc(self._tree.escaped())
            if inside and _uses_more(inside, self._mebibytes * 1024):
                self._out_of_memory = True
                os.kill(self._tree.root.pid, signal.SIGKILL)
                return

    def _crash(self) -> BotFailed:
        if self._out_of_memory:
            return BotFailed("crash", f"it used more than the sandbox's {self._mebibytes} MiB of memory")
        return super()._crash()

    def close(self) -> None:
        self._ending.set()
        self._watcher.join()
        super().close()


def _warm_cache(game: AnyGame, files: BotFiles) -> bool:
    """Compiles what the bot may need, since it cannot write to the cache. Returns whether the cache has it now."""
    api = game.python_bots()
    paths = [files.folder / name for name in files.names if name.suffix.lower() in (".py", ".toml", ".sh")]
    if api and any(api.needs_compiled_code(path.read_text("utf-8", "replace")) for path in paths):
        return api.compile_for_bots()
    return True


def _sandbox_proc(processes: set[int]) -> Path | None:
    """The sandbox's `/proc`, which lists only the bot's processes, once it has been set up."""
    for process in sorted(processes):
        root = Path(f"/proc/{process}/root")
        if os.path.isdir(f"{root}{_ORIGINALS}"):  # noqa: PTH112  (Path.is_dir raises where access is denied.)
            return root / "proc"
    return None


def _uses_more(proc: Path, kibibytes: int) -> bool:
    try:
        processes = list(proc.glob("[0-9]*"))
    except OSError:
        return False
    resident = {process: _read_kibibytes(process / "status", b"VmRSS:") for process in processes}
    if sum(resident.values()) <= kibibytes:
        return False
    # This is slower, but counts only once the pages that processes share.
    shares = [_read_kibibytes(process / "smaps_rollup", b"Pss:") or whole for process, whole in resident.items()]
    return sum(shares) > kibibytes


def _read_kibibytes(path: Path, name: bytes) -> int:
    with contextlib.suppress(OSError, IndexError):
        return int(path.read_bytes().partition(b"\n" + name)[2].split()[0])
    return 0


@cache
def check_sandbox() -> None:
    """Refuse where bots cannot be confined, rather than run them unconfined."""
    if not shutil.which("bwrap"):
        raise Refused("--sandbox needs Linux and bubblewrap 0.8 or later (bwrap): apt install bubblewrap")
    probe = _bwrap_command(
        Launch([sys.executable, "-c", "import spielleiter"]), BotFiles(Path("/probe"), []), Sandbox()
    )
    try:
        run = subprocess.run(probe, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace")
    except OSError as error:
        raise Refused(f"--sandbox cannot work here: bwrap does not start: {error.strerror}") from None
    if run.returncode:
        stderr = run.stderr.strip().splitlines() or [f"bwrap exited with status {run.returncode}"]
        raise Refused(f"--sandbox cannot work here: {stderr[-1]}")


def _bwrap_command(launch: Launch, files: BotFiles, sandbox: Sandbox) -> list[str]:
    home = str(files.folder)
    arguments = [shutil.which("bwrap") or "bwrap", "--die-with-parent", "--new-session", "--clearenv"]
    arguments += [f"--unshare-{name}" for name in ("net", "pid", "ipc", "uts", "cgroup-try")]
    for name, value in {**_environment(home), **launch.environment}.items():
        arguments += ["--setenv", name, value]
    arguments += ["--proc", "/proc", "--dev", "/dev", *_mounts(files), "--remount-ro", "/dev", "--remount-ro", "/"]

    # Bots write logs beside themselves, so they get a copy.
    copied = shlex.join({f"./{name.parts[0]}" for name in files.names})
    prepare = f"cp -RP {_ORIGINALS}/. . && chmod -R a+rwX {copied}" if copied else "true"
    limits = ["prlimit", f"--data={sandbox.mebibytes * MEBIBYTE}", f"--nproc={sandbox.processes}", "--core=0"]
    if os.geteuid() == 0:
        user = secrets.choice(_SPARE_USERS)
        limits[:0] = ["setpriv", f"--reuid={user}", f"--regid={user}", "--clear-groups", "--bounding-set=-all"]
    else:
        arguments += ["--unshare-user", "--disable-userns"]
    return [*arguments, "--chdir", home, "/bin/sh", "-c", f'{prepare} && exec "$@"', "sh", *limits, *launch.arguments]


def _mounts(files: BotFiles) -> list[str]:
    settings = [str(path) for pattern in _RUNTIME_SETTINGS for path in Path("/etc").glob(pattern)]
    mounts = {path: ["--ro-bind-try", path, path] for path in [*_SYSTEM, *settings, *_python_folders()]}
    mounts[f"{_CACHE}/compiled"] = ["--ro-bind-try", str(cache_folder().absolute() / "compiled"), f"{_CACHE}/compiled"]
    room = {"/tmp": _SCRATCH_BYTES, "/dev/shm": _SCRATCH_BYTES, str(files.folder): MAX_BYTES + _SCRATCH_BYTES}
    mounts |= {path: ["--perms", "0777", "--size", str(size), "--tmpfs", path] for path, size in room.items()}
    # Sorted, a folder is mounted before what lies within it. Parents that bwrap makes unasked are closed to others.
    arguments = [argument for path in sorted(mounts) for argument in ["--dir", str(Path(path).parent), *mounts[path]]]
    arguments += ["--dir", _ORIGINALS]
    names = files.names if len(files.names) <= _MAX_MOUNTS else {Path(name.parts[0]) for name in files.names}
    for name in sorted(names):
        arguments += ["--ro-bind", str(files.folder / name), f"{_ORIGINALS}/{name}"]
    return arguments


def _python_folders() -> list[str]:
    user_site = [site.getusersitepackages()] if site.ENABLE_USER_SITE else []
    interpreter = Path(sys.executable).resolve().parent
    return [sys.prefix, sys.base_prefix, str(interpreter), str(Path(__file__).parents[1]), *user_site]


def _environment(home: str) -> dict[str, str]:
    """A minimal environment. The user's own is not passed on, since it may hold passwords."""
    return {
        "PATH": f"{_SYSTEM_PATH}:{Path(sys.executable).parent}",
        "HOME": home,
        "LANG": "C.UTF-8",
        "PYTHONHASHSEED": "0",
        "PYTHONPATH": str(Path(__file__).parents[2]),
        "PYTHONUSERBASE": site.getuserbase(),
        "OPENBLAS_NUM_THREADS": "1",
        "SPIELLEITER_CACHE": _CACHE,
    }
