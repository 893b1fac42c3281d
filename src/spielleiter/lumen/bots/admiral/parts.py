"""The decorator for the steps of `admiral`'s round."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

F = TypeVar("F", bound=Callable[..., Any])


def part(function: F) -> F:
    """Compiled only as a part of `command_fleet`, and cached with it. A step allocates nothing, and Python cannot call
    it: that takes a third off the time to compile."""
    jit = numba.njit(error_model="numpy", no_cpython_wrapper=True, no_cfunc_wrapper=True, _nrt=False)
    return cast(F, jit(function))
