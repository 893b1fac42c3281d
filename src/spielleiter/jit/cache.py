"""Machine code on disk: one file for each function and signature, with a checksum.

Numba's own cache misses an edit to an imported function, runs damaged code, and cannot be read without being written.
Here a module's folder is named by a hash of its source and of what it imports (see `imports.py`).
"""

import os
import pickle
import sys
import warnings
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from hashlib import blake2b
from pathlib import Path
from typing import Any

import llvmlite
import numba
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.runtime import rtsys
from numba.core.serialize import dumps

from spielleiter.core.support.folders import cache_folder
from spielleiter.jit.imports import source_of, with_dependencies

_CHECKSUM_BYTES = 16


class CodeCache(NullCache):  # type: ignore[misc]
    """One function's cache. A file that is missing, unreadable or damaged is a miss, so it is compiled again."""

    # Whether this process has compiled code that it could not save.
    incomplete = False

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function
        self._folder = _folder_for(Path(function.__code__.co_filename))

    def load_overload(self, signature: Any, context: Any) -> Any:
        # Numba's own cache would import the whole compiler here, and SciPy with it, which doubles the start-up.
        rtsys.initialize(context)
        path = self._path(signature, context.codegen())
        try:
            data = path.read_bytes()
        except OSError:
            return None
        checksum, code = data[:_CHECKSUM_BYTES], data[_CHECKSUM_BYTES:]
        return CompileResult._rebuild(context, *pickle.loads(code)) if checksum == _checksum(path, code) else None

    def save_overload(self, signature: Any, result: Any) -> None:
        if result.library.has_dynamic_globals:
            warnings.warn(f"cannot cache {self._function.__name__}: it holds an address or a large array", stacklevel=1)
            return
        path, code = self._path(signature, result.codegen), dumps(result._reduce())
        try:
            _write(path, _checksum(path, code) + code)
        except OSError as error:
            if not CodeCache.incomplete:
                cause = f"cannot save compiled code in {cache_folder()} ({error.strerror})"
                print(f"Spielleiter: {cause}, so it is compiling again at every start", file=sys.stderr, flush=True)
            CodeCache.incomplete = True

    def _path(self, signature: Any, codegen: Any) -> Path:
        function = self._function
        enclosed = [cell.cell_contents for cell in function.__closure__ or ()]
        key = repr((signature, codegen.magic_tuple(), function.__code__.co_firstlineno)).encode() + dumps(enclosed)
        return self._folder / f"{function.__name__}-{blake2b(key, digest_size=8).hexdigest()}.code"


def _checksum(path: Path, code: bytes) -> bytes:
    """It covers the name too, so that an intact file in another's place is noticed."""
    return blake2b(f"{path.parent.name}/{path.name}".encode() + code, digest_size=_CHECKSUM_BYTES).digest()


def _write(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(f".{os.urandom(6).hex()}.part")
    try:
        draft.write_bytes(data)
        # Whatever the umask: a sandboxed bot may run as another user.
        for part, access in ((draft, 0o444), (path.parent, 0o555), (path.parent.parent, 0o555)):
            with suppress(PermissionError):
                part.chmod(part.stat().st_mode | access)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@cache
def _folder_for(module: Path) -> Path:
    sources = with_dependencies(module) | {Path(__file__)}
    versions = f"{numba.__version__} {llvmlite.__version__} {sys.implementation.cache_tag}"
    digest = blake2b(b"".join(sorted(map(source_of, sources))) + versions.encode(), digest_size=8)
    return cache_folder() / "compiled" / f"{module.stem}-{digest.hexdigest()}"
