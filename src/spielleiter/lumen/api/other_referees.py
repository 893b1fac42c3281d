"""What a Python bot needs under a referee other than Spielleiter, which neither stops its clock nor reads its log."""

import io
import os
import select
import sys
from pathlib import Path
from typing import Any

from spielleiter.lumen.api.warm_up import warm_up


class _LossyStderr(io.RawIOBase):
    """Drops what does not fit into the pipe: the official engine reads it only when a bot has failed."""

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 2

    def write(self, data: Any) -> int:
        return os.write(2, data[: select.PIPE_BUF]) if select.select([], [2], [], 0)[1] else len(data)


def never_block_on_log() -> None:
    sys.stderr = io.TextIOWrapper(io.BufferedWriter(_LossyStderr()), "utf-8", "replace", line_buffering=True)


def log_without_notes(text: str) -> None:
    """Only Spielleiter's viewer shows notes, and they would leave no room in the pipe for a traceback."""
    if not text.startswith("#note "):
        print(text)


def load_compiled_code(bot: Path) -> None:
    """Loads what the bot and its imported neighbours may use, while the referee still waits for its name."""
    files = {bot}
    for name in {name.partition(".")[0] for name in sys.modules} - {"spielleiter", ""}:
        files |= {*bot.parent.glob(f"{name}.py"), *bot.parent.glob(f"{name}/**/*.py")}
    warm_up("\n".join(file.read_text("utf-8", "replace") for file in files))
