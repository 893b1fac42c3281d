"""LLVM intrinsics."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import int8, int64, uint64
from numba.extending import intrinsic

_WORD, _HALF_WORD = ir.IntType(64), ir.IntType(32)


def _unvectorised(builder: Any, word: Any) -> Any:
    """Empty assembly keeps LLVM from vectorising the loop around it. Our loops are short and read scattered
    addresses, so vector instructions slow them, on some processors by half."""
    return builder.asm(ir.FunctionType(_WORD, [_WORD]), "", "=r,0", [word], side_effect=False)


def _count_bits(context: Any, word: Any) -> Any:
    def count(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return _unvectorised(builder, builder.ctpop(arguments[0]))

    return int64(uint64), count


def _as_index(context: Any, number: Any) -> Any:
    def widen(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.and_(_unvectorised(builder, builder.zext(arguments[0], _WORD)), _WORD(0x7F))

    return int64(int8), widen


def _quotient(context: Any, dividend: Any, divisor: Any) -> Any:
    def divide(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.zext(builder.udiv(*[builder.trunc(number, _HALF_WORD) for number in arguments]), _WORD)

    return int64(int64, int64), divide


count_bits: Callable[[Any], int] = intrinsic(_count_bits)
# A byte that is never negative. As an index it spares Numba's test for counting from the end.
as_index: Callable[[Any], int] = intrinsic(_as_index)
# `dividend // divisor` for numbers from 0 to 2³² − 1, in a fraction of the time.
quotient: Callable[[Any, Any], int] = intrinsic(_quotient)
