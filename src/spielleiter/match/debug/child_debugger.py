"""`breakpoint()` for a Python bot whose stdin and stdout carry the protocol: pdb uses the referee's terminal."""

import os
import pdb
import sys

_VARIABLE = "SPIELLEITER_DEBUG_FILES"


def environment(descriptors: tuple[int, int, int]) -> dict[str, str]:
    """The descriptors are pdb's input, its output, and a file that is empty while breakpoints are skipped."""
    hook = os.environ.get("PYTHONBREAKPOINT") or f"{__name__}.stop"
    return {"PYTHONBREAKPOINT": hook, _VARIABLE: " ".join(map(str, descriptors))}


def stop() -> None:
    keyboard, screen, switch = map(int, os.environ[_VARIABLE].split())
    if os.fstat(switch).st_size:
        streams = os.fdopen(keyboard, closefd=False), os.fdopen(screen, "w", buffering=1, closefd=False)
        pdb.Pdb(stdin=streams[0], stdout=streams[1]).set_trace(sys._getframe(1))
