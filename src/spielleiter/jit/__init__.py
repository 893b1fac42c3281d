"""Compiling with Numba: the cache, intrinsics and threads. No other package imports Numba or llvmlite."""
