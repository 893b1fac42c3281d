"""The command line that confines a program: no network, a temporary copy of its files, and resource limits."""

import os
import secrets
import shlex
import shutil
import site
import sys
from pathlib import Path

from msgspec import Struct

from spielleiter.core.support.files import MEBIBYTE
from spielleiter.core.support.folders import cache_folder
from spielleiter.match.bot_files import BotFiles
from spielleiter.match.bots import Launch
from spielleiter.match.process_tree import FIXED_ENVIRONMENT
from spielleiter.match.sources import messages
from spielleiter.match.sources.errors import MachineFault
from spielleiter.match.sources.extraction import MAX_BYTES

ORIGINALS = "/.bot"
SCRATCH_BYTES = 64 * MEBIBYTE
SEARCH_PATH = f"/usr/local/bin:/usr/bin:/bin:{Path(sys.executable).parent}"
_SYSTEM = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store", "/etc/alternatives", "/etc/ld.so.cache"]
_RUNTIME_SETTINGS = ["java*", "mono", "php"]
_CACHE = "/.cache"
# The kernel does not limit the processes of root, so root's bots each get a user id from a range that nobody uses.
_SPARE_USERS = range(0x7000_0000, 0x7F00_0000)
# A bot with more files has its folders mounted whole.
_MAX_MOUNTS = 40


class Resources(Struct, frozen=True):
    mebibytes: int
    # Threads count as processes.
    processes: int
    folder_bytes: int = MAX_BYTES + SCRATCH_BYTES


def find_bwrap() -> str:
    if not (bwrap := shutil.which("bwrap")):
        raise MachineFault.of(messages.NO_BUBBLEWRAP)
    return bwrap


def bwrap_command(launch: Launch, files: BotFiles, resources: Resources, filter_descriptor: int) -> list[str]:
    """It writes one byte to stdout when all is set up, and then becomes the program.

    It must be started in a new session. Bubblewrap opens none, so that all processes stay in that one's group.
    """
    home = launch.folder or str(files.folder)
    arguments = [find_bwrap(), "--die-with-parent", "--clearenv", "--seccomp", str(filter_descriptor)]
    arguments += [f"--unshare-{name}" for name in ("net", "pid", "ipc", "uts", "cgroup-try")]
    for name, value in {**_environment(home), **launch.environment}.items():
        arguments += ["--setenv", name, value]
    names = _mounted_names(files)
    arguments += ["--proc", "/proc", "--dev", "/dev", *_mounts(files.folder, names, home, resources.folder_bytes)]
    arguments += ["--remount-ro", "/dev", "--remount-ro", "/"]

    # Bots write logs beside themselves, so they get a copy.
    copied = shlex.join({"/".join([".", *name.parts[:1]]) for name in names})
    steps = [f"cp -RP --preserve=timestamps {ORIGINALS}/. .", f"chmod -R u+rwX {copied}"] if names else []
    limits = ["prlimit", f"--data={resources.mebibytes * MEBIBYTE}", f"--nproc={resources.processes}"]
    limits += ["--core=0", "--nice=0", "--rtprio=0"]
    if os.geteuid() == 0:
        user = secrets.choice(_SPARE_USERS)
        steps += [f"chown -hR {user}:{user} {copied}"] if names else []
        limits[:0] = ["setpriv", f"--reuid={user}", f"--regid={user}", "--clear-groups", "--bounding-set=-all"]
    else:
        arguments += ["--unshare-user", "--disable-userns"]
    prepare = ["/bin/sh", "-c", " && ".join([*steps, 'exec "$@"']), "sh"]
    report = ["/bin/sh", "-c", 'printf . && exec "$@"', "sh"]
    return [*arguments, "--chdir", home, *prepare, *limits, *report, *launch.arguments]


def is_visible(path: Path) -> bool:
    """Whether every confined bot can read what lies there."""
    folders = [*_shared_folders(), str(cache_folder() / "compiled")]
    return any(path.resolve().is_relative_to(Path(folder).resolve()) for folder in folders)


def _mounted_names(files: BotFiles) -> list[Path]:
    if len(files.names) <= _MAX_MOUNTS:
        return files.names
    tops = {Path(name.parts[0]) for name in files.names}
    return [Path()] if tops == {Path(path.name) for path in files.folder.iterdir()} else sorted(tops)


def _mounts(folder: Path, names: list[Path], home: str, home_bytes: int) -> list[str]:
    mounts = {path: ["--ro-bind-try", path, path] for path in _shared_folders()}
    mounts[f"{_CACHE}/compiled"] = ["--ro-bind-try", str(cache_folder().absolute() / "compiled"), f"{_CACHE}/compiled"]
    room = {"/tmp": SCRATCH_BYTES, "/dev/shm": SCRATCH_BYTES, home: home_bytes}
    mounts |= {path: ["--perms", "0777", "--size", str(size), "--tmpfs", path] for path, size in room.items()}
    # Sorted, a folder is mounted before what lies within it. Parents that bwrap makes unasked are closed to others.
    arguments = [argument for path in sorted(mounts) for argument in ["--dir", str(Path(path).parent), *mounts[path]]]
    arguments += ["--dir", ORIGINALS]
    for name in names:
        arguments += ["--ro-bind", str(folder / name), str(ORIGINALS / name)]
    return arguments


def _shared_folders() -> list[str]:
    settings = [str(path) for pattern in _RUNTIME_SETTINGS for path in Path("/etc").glob(pattern)]
    user_site = [site.getusersitepackages()] if site.ENABLE_USER_SITE else []
    python = [sys.prefix, sys.base_prefix, str(Path(sys.executable).resolve().parent), *user_site]
    return [*_SYSTEM, *settings, *python, str(Path(__file__).parents[2])]


def _environment(home: str) -> dict[str, str]:
    """A minimal environment. The user's own is not passed on, since it may hold passwords."""
    return {
        **FIXED_ENVIRONMENT,
        "PATH": SEARCH_PATH,
        "HOME": home,
        "LANG": "C.UTF-8",
        "PYTHONPATH": str(Path(__file__).parents[3]),
        "PYTHONUSERBASE": site.getuserbase(),
        "SPIELLEITER_CACHE": _CACHE,
    }
