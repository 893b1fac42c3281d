"""Shell commands that messages suggest to the user."""

import os
import shlex
import sys


def command_line(*arguments: str) -> str:
    """Return a Spielleiter command, naming the program as the user started it (`start.sh` in a checkout)."""
    return shlex.join([os.environ.get("SPIELLEITER_PROGRAM") or "spielleiter", *arguments])


def install_command(extra: str) -> str:
    """Return the pip command that installs an extra.

    It names the running interpreter, since another pip would not know the package and would search an index for it.
    """
    return shlex.join([sys.executable, "-m", "pip", "install", f"spielleiter[{extra}]"])
