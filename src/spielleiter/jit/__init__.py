"""Compiling with Numba: the cache, intrinsics and threads. No other package imports Numba or llvmlite."""

from spielleiter.core.support.bot_clock import clock_stopped

with clock_stopped():
    import numba  # noqa: F401
