"""The user's data and cache folders."""

import os
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    """Return the folder for tables, arenas and saved games."""
    return Path(os.environ.get("SPIELLEITER_HOME") or platformdirs.user_data_dir("spielleiter", appauthor=False))


def cache_folder() -> Path:
    """Return the folder for files that can be regenerated, such as compiled code."""
    return Path(os.environ.get("SPIELLEITER_CACHE") or platformdirs.user_cache_dir("spielleiter", appauthor=False))
