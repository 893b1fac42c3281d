"""The decorators for compiled code.

Numba's own cache misses an edit to an imported function and fails where the package is read-only. So each module is
cached in the user's folder, under a hash of its source and of what it imports (see `imports.py`).
"""

import os
import sys
from collections.abc import Callable
from functools import cache
from hashlib import blake2b
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import event
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys

from spielleiter.core.support.folders import cache_folder
from spielleiter.jit.imports import PACKAGE, source_of, with_dependencies

F = TypeVar("F", bound=Callable[..., Any])


def compiled(function: F) -> F:
    """Compile on first use and cache the machine code. The function runs without the GIL."""
    folder = _folder_for(Path(function.__code__.co_filename))
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        dispatcher = numba.njit(nogil=True, error_model="numpy", no_cfunc_wrapper=True)(function)
        if folder and not numba.config.DISABLE_JIT:
            dispatcher._cache = _QuickCache(function)
        return cast(F, dispatcher)
    finally:
        numba.config.CACHE_DIR = usual


def subroutine(function: F) -> F:
    """Compile only as a part of the `compiled` function that calls it, and cache it with that.

    A subroutine allocates nothing, and Python cannot call it: that takes a third off the time to compile.
    """
    jit = numba.njit(error_model="numpy", no_cpython_wrapper=True, no_cfunc_wrapper=True, _nrt=False)
    return cast(F, jit(function))


class _QuickCache(FunctionCache):  # type: ignore[misc]
    """Loads machine code without first importing the whole compiler, and SciPy with it: that halves the start-up."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        rtsys.initialize(context)
        with self._guard_against_spurious_io_errors():
            return self._load_overload(signature, context)


@cache
def _folder_for(module: Path) -> Path | None:
    sources = with_dependencies(module) | {Path(__file__)}
    digest = blake2b(b"".join(sorted(map(source_of, sources))) + numba.__version__.encode(), digest_size=8)
    folder = cache_folder() / "compiled" / f"{module.stem}-{digest.hexdigest()}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError:
        return None
    return folder if os.access(folder, os.W_OK) else None


class _CompileNotice(event.Listener):  # type: ignore[misc]
    """Prints once that a game is being compiled, so that the pause is explained."""

    announced = False

    def on_start(self, compilation: Any) -> None:
        module = Path(compilation.data["dispatcher"].py_func.__code__.co_filename)
        if not self.announced and module.is_relative_to(PACKAGE) and module.parent != Path(__file__).parent:
            self.announced = True
            when = "once" if _folder_for(module) else f"at every start, because {cache_folder()} is not writable"
            game = module.relative_to(PACKAGE).parts[0].capitalize()
            print(f"Spielleiter: compiling {game}'s engine ({when}; up to half a minute)", file=sys.stderr, flush=True)

    def on_end(self, compilation: Any) -> None:
        pass


event.register("numba:compile", _CompileNotice())
