"""Where Spielleiter keeps things for its user."""

import os
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    """Tables, arenas and saved games."""
    return Path(os.environ.get("SPIELLEITER_HOME") or platformdirs.user_data_dir("spielleiter", appauthor=False))


def cache_folder() -> Path:
    """What can be made again, such as compiled code."""
    return Path(os.environ.get("SPIELLEITER_CACHE") or platformdirs.user_cache_dir("spielleiter", appauthor=False))
