"""The decorators for compiled code."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import event

from spielleiter.core.support.bot_clock import COMPILING, clock_stopped, tell_referee
from spielleiter.jit.cache import CodeCache
from spielleiter.jit.imports import PACKAGE

F = TypeVar("F", bound=Callable[..., Any])


def compiled(function: F) -> F:
    """Compile on first use and cache the machine code. The function runs without the GIL."""
    dispatcher = numba.njit(nogil=True, error_model="numpy", no_cfunc_wrapper=True)(function)
    if not numba.config.DISABLE_JIT:
        dispatcher._cache = CodeCache(function)
        if Path(function.__code__.co_filename).is_relative_to(PACKAGE):
            dispatcher.compile = clock_stopped()(dispatcher.compile)
    return cast(F, dispatcher)


def subroutine(function: F) -> F:
    """Compile only as a part of the `compiled` function that calls it, and cache it with that.

    A subroutine allocates nothing, and Python cannot call it: that takes a third off the time to compile.
    """
    jit = numba.njit(error_model="numpy", no_cpython_wrapper=True, no_cfunc_wrapper=True, _nrt=False)
    return cast(F, jit(function))


class _CompileNotice(event.Listener):  # type: ignore[misc]
    """Prints once that a game is being compiled, so that the pause is explained. For a bot, its referee does."""

    announced = False

    def on_start(self, compilation: Any) -> None:
        module = Path(compilation.data["dispatcher"].py_func.__code__.co_filename)
        if not self.announced and module.is_relative_to(PACKAGE) and module.parent != Path(__file__).parent:
            self.announced = True
            game = module.relative_to(PACKAGE).parts[0].capitalize()
            if not tell_referee(COMPILING):
                notice = f"Spielleiter: compiling {game}'s engine (once; up to half a minute)"
                print(notice, file=sys.stderr, flush=True)

    def on_end(self, compilation: Any) -> None:
        pass


event.register("numba:compile", _CompileNotice())
