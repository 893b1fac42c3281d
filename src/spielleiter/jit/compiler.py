"""The one decorator for compiled code.

Numba's own cache misses an edit to an imported function and fails where the package is read-only. So each module is
cached in the user's folder, under a hash of its source and of everything in this package that it imports.
"""

import os
import re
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

F = TypeVar("F", bound=Callable[..., Any])

_PACKAGE = Path(__file__).parents[1]
_IMPORT = re.compile(rb"^from spielleiter\.(?!core)([\w.]+) import", re.MULTILINE)


def compiled(function: F) -> F:
    """Compile on first use, without the GIL. Import other compiled code by `from spielleiter.lumen.x import y`."""
    folder = _folder_for(Path(function.__code__.co_filename))
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        dispatcher = numba.njit(nogil=True, error_model="numpy", no_cfunc_wrapper=True)(function)
        if folder and not numba.config.DISABLE_JIT:
            dispatcher._cache = _QuickCache(function)
        return cast(F, dispatcher)
    finally:
        numba.config.CACHE_DIR = usual


class _QuickCache(FunctionCache):  # type: ignore[misc]
    """Loads machine code without first importing the whole compiler, and SciPy with it: that halves the start-up."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        rtsys.initialize(context)
        with self._guard_against_spurious_io_errors():
            return self._load_overload(signature, context)


@cache
def _folder_for(module: Path) -> Path | None:
    sources = {module, Path(__file__)}
    waiting = [module]
    while waiting:
        imported = _imports(waiting.pop()) - sources
        sources |= imported
        waiting += imported
    digest = blake2b(b"".join(sorted(map(_source, sources))) + numba.__version__.encode(), digest_size=8)
    folder = cache_folder() / "compiled" / f"{module.stem}-{digest.hexdigest()}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError:
        return None
    return folder if os.access(folder, os.W_OK) else None


@cache
def _source(module: Path) -> bytes:
    return module.read_bytes()


def _imports(module: Path) -> set[Path]:
    paths = [_PACKAGE.joinpath(*name.decode().split(".")) for name in _IMPORT.findall(_source(module))]
    return {path / "__init__.py" if path.is_dir() else path.with_suffix(".py") for path in paths}


class _Announcer(event.Listener):  # type: ignore[misc]
    """Says once why the program pauses."""

    announced = False

    def on_start(self, compilation: Any) -> None:
        module = Path(compilation.data["dispatcher"].py_func.__code__.co_filename)
        if not self.announced and module.is_relative_to(_PACKAGE):
            self.announced = True
            when = "once" if _folder_for(module) else f"at every start, because {cache_folder()} is not writable"
            print(f"Spielleiter: compiling Lumen's engine ({when}; up to half a minute)", file=sys.stderr, flush=True)

    def on_end(self, compilation: Any) -> None:
        pass


event.register("numba:compile", _Announcer())
