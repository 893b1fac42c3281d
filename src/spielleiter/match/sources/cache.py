"""Keeps the cache's unpacked and built bots from piling up. A folder's time of change is that of its last use."""

import os
import shutil
import time
from contextlib import suppress
from pathlib import Path

_KEPT_SECONDS = 30 * 24 * 3600


def mark_used(folder: Path) -> None:
    with suppress(OSError):  # The cache may be read-only.
        os.utime(folder)


def remove_unused(parent: Path) -> None:
    for folder in list(parent.glob("*")):
        with suppress(OSError):  # Another process was quicker.
            if folder.stat().st_mtime < time.time() - _KEPT_SECONDS:
                # Under another name, so that a kill leaves no half of a bot.
                shutil.rmtree(folder.rename(folder.with_suffix(".part")))
