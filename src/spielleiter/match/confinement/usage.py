"""What the processes of one sandbox use, read from its own `/proc`, which lists only them."""

import contextlib
import os
from pathlib import Path

from spielleiter.match.confinement.bubblewrap import ORIGINALS


class Usage:
    """All figures are 0 once the sandbox has ended."""

    def __init__(self, processes: set[int]) -> None:
        roots = [Path(f"/proc/{process}/root") for process in sorted(processes)]
        # Path.is_dir raises where access is denied.
        self._roots = [root for root in roots if os.path.isdir(f"{root}{ORIGINALS}")]  # noqa: PTH112

    def _processes(self) -> list[Path]:
        for root in self._roots:
            with contextlib.suppress(OSError):
                return [path for path in (root / "proc").iterdir() if path.name.isdigit()]
        return []

    def has_more_memory_than(self, mebibytes: int) -> bool:
        resident = {process: _number(process / "status", b"VmRSS:") for process in self._processes()}
        if sum(resident.values()) <= mebibytes * 1024:
            return False
        # This is slower, but counts only once the pages that processes share.
        shares = [_number(process / "smaps_rollup", b"Pss:") or whole for process, whole in resident.items()]
        return sum(shares) > mebibytes * 1024

    def threads(self) -> int:
        return sum(_number(process / "status", b"Threads:") for process in self._processes())

    def processor_seconds(self) -> float:
        """Including those of children that have ended."""
        ticks = 0
        for process in self._processes():
            with contextlib.suppress(OSError):
                ticks += sum(map(int, (process / "stat").read_bytes().rpartition(b")")[2].split()[11:15]))
        return ticks / os.sysconf("SC_CLK_TCK")

    def disks(self, *folders: str) -> list[os.statvfs_result]:
        for root in self._roots:
            with contextlib.suppress(OSError):
                return [os.statvfs(f"{root}{folder}") for folder in folders]
        return []


def _number(path: Path, name: bytes) -> int:
    with contextlib.suppress(OSError, IndexError):
        return int(path.read_bytes().partition(b"\n" + name)[2].split()[0])
    return 0
