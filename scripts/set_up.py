"""Build the checkout's environment for start.sh. Usage: set_up.py base|test|lint STAMP"""

import fcntl
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / "bin" / "python"
# Holds the checkout's path while no installation is under way, so that an interrupted one is noticed.
SOUND = ENVIRONMENT / "sound"
# Each part includes those before it.
PARTS = ["base", "test", "lint"]


def say(message: str) -> None:
    print(f"Spielleiter: {message}", file=sys.stderr, flush=True)


def holds(marker: Path, text: str) -> bool:
    return PYTHON.exists() and marker.exists() and marker.read_text() == text


def install(part: str, stamp: str) -> None:
    if holds(SOUND, str(ROOT)):
        SOUND.unlink()
    else:
        say(f"creating the environment in {ENVIRONMENT} (once)")
        shutil.rmtree(ENVIRONMENT, ignore_errors=True)
        subprocess.run([sys.executable, "-m", "venv", ENVIRONMENT], check=True)
    say(f"installing the {part} packages; this takes a minute or two")
    project = "." if part == "base" else f".[{part}]"
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, "--constraint", "constraints.txt", "--editable", project], cwd=ROOT, check=True)
    subprocess.run([PYTHON, "-m", "compileall", "-q", ROOT / "src"], check=False)
    SOUND.write_text(str(ROOT))
    for included in PARTS[: PARTS.index(part) + 1]:
        (ENVIRONMENT / f"ready-{included}").write_text(stamp)
    say("set-up is done")


def main(part: str, stamp: str) -> None:
    with (ROOT / ".venv.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # Scripts start several games at once.
        if not holds(ENVIRONMENT / f"ready-{part}", stamp):
            install(part, stamp)


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except KeyboardInterrupt:
        say("set-up was interrupted; the next start begins it again")
        sys.exit(130)
    except (subprocess.CalledProcessError, OSError) as error:
        say(f"set-up failed, and the next start tries again: {error}")
        sys.exit(1)
