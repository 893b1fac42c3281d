"""Build the checkout's environment for start.sh. Usage: set_up.py base|test|lint STAMP PYTHON..."""

import fcntl
import itertools
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from subprocess import PIPE

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / "bin" / "python"
# Holds the checkout's path while no installation is under way, so that an interrupted one is noticed.
SOUND = ENVIRONMENT / "sound"
# Each part includes those before it.
PARTS = ["base", "test", "lint"]
# pip reports an index that it cannot reach as a package without a match, but warns of the connection first.
NO_MATCH = re.compile("No matching distribution|ResolutionImpossible|requires a different Python")
NO_CONNECTION = re.compile("Retrying|Could not fetch URL")


class NoWheels(Exception):
    """pip found no set of wheels for this Python and machine. Holds pip's message."""


def say(message: str) -> None:
    print(f"Spielleiter: {message}", file=sys.stderr, flush=True)


def holds(marker: Path, text: str) -> bool:
    return PYTHON.exists() and marker.exists() and marker.read_text() == text


def create_environment(python: str) -> None:
    say(f"creating the environment in {ENVIRONMENT} with {python} (once)")
    shutil.rmtree(ENVIRONMENT, ignore_errors=True)
    subprocess.run([python, "-m", "venv", ENVIRONMENT], check=True)


def install_wheels(part: str, pinned: bool) -> None:
    """Installs the project without building any dependency from source. After `NoWheels`, nothing has changed."""
    versions = "tested versions" if pinned else "newest versions that have wheels"
    say(f"installing the {part} packages in the {versions}; this takes a minute or two")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--only-binary", ":all:"]
    pins = ["--constraint", "constraints.txt"] if pinned else []
    project = "." if part == "base" else f".[{part}]"
    done = subprocess.run([*pip, *pins, "--editable", project], cwd=ROOT, stderr=PIPE, text=True, errors="replace")
    if done.returncode and NO_MATCH.search(done.stderr) and not NO_CONNECTION.search(done.stderr):
        raise NoWheels(re.sub(r"(?m)^WARNING: .*\n", "", done.stderr))
    sys.stderr.write(done.stderr)
    done.check_returncode()


def install_first_possible(part: str, pythons: list[str]) -> None:
    """Tries the pins with each Python, then pyproject.toml's bounds with each. A working environment is kept."""
    kept = holds(SOUND, str(ROOT))
    SOUND.unlink(missing_ok=True)
    current = str(PYTHON) if kept else None
    for pinned, python in itertools.product([True, False], [current] if current else pythons):
        if python != current:
            create_environment(python)
            current = python
        try:
            return install_wheels(part, pinned)
        except NoWheels as error:
            say(f"not all of them have wheels for {python} on this machine")
            complaint = str(error)
    if kept:
        SOUND.write_text(str(ROOT))
    raise NoWheels(complaint)


def install(part: str, stamp: str, pythons: list[str]) -> None:
    install_first_possible(part, pythons)
    subprocess.run([PYTHON, "-m", "compileall", "-q", ROOT / "src"], check=False)
    SOUND.write_text(str(ROOT))
    for included in PARTS[: PARTS.index(part) + 1]:
        (ENVIRONMENT / f"ready-{included}").write_text(stamp)
    say("set-up is done")


def main(part: str, stamp: str, *commands: str) -> None:
    pythons = {os.path.realpath(shutil.which(command) or command): command for command in commands}
    with (ROOT / ".venv.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # Scripts start several games at once.
        if not holds(ENVIRONMENT / f"ready-{part}", stamp):
            install(part, stamp, list(pythons.values()))


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except KeyboardInterrupt:
        say("set-up was interrupted; the next start begins it again")
        sys.exit(130)
    except NoWheels as error:
        say(
            f"set-up stopped: a package has no wheel for this Python and machine. pip says:\n{error}"
            "Packages take some months to follow a new Python, and start.sh builds none from source.\n"
            f"Install an older Python (3.11 to 3.13 have the most wheels), delete {ENVIRONMENT}, and start again.\n"
            "To choose one: PYTHON=/path/to/python ./start.sh"
        )
        sys.exit(1)
    except (subprocess.CalledProcessError, OSError) as error:
        say(f"set-up failed, and the next start tries again: {error}")
        sys.exit(1)
