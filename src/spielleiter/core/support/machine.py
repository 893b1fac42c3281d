"""The CPU cores and the memory that this process may use."""

import os
from pathlib import Path


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def available_mebibytes() -> int:
    """What new processes can get without swapping. Only for Linux."""
    return int(Path("/proc/meminfo").read_text("ascii").partition("MemAvailable:")[2].split()[0]) // 1024
