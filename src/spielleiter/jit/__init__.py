"""Compiling with Numba: the cache, intrinsics and threads. No other package uses Numba's internals."""
