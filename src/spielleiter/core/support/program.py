"""Commands that are printed for the user to paste."""

import os
import shlex
import sys


def command_line(*arguments: str) -> str:
    """It begins as the user began this one: in a checkout that is `start.sh`, and `spielleiter` is not on the path."""
    return shlex.join([os.environ.get("SPIELLEITER_PROGRAM") or "spielleiter", *arguments])


def install_command(extra: str) -> str:
    """It names this very Python: any other pip would not know the package, and would look for it in an index."""
    return shlex.join([sys.executable, "-m", "pip", "install", f"spielleiter[{extra}]"])
