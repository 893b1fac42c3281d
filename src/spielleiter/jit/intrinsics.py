"""LLVM intrinsics."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import int64
from numba.extending import intrinsic

from spielleiter.jit.spans import Span

# The number of bytes that are compared at once. LLVM splits the vector where the processor's are shorter.
BYTE_LANES = 64
_BYTE, _HALF_WORD, _WORD = ir.IntType(8), ir.IntType(32), ir.IntType(64)
_BYTES = ir.VectorType(_BYTE, BYTE_LANES)


def _count_bits(typer: Any, word: Any) -> Any:
    def count(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return int64(int64), count


def _lowest_bit(typer: Any, word: Any) -> Any:
    def find(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], ir.IntType(1)(True))

    return int64(int64), find


def _quotient(typer: Any, dividend: Any, divisor: Any) -> Any:
    def divide(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.zext(builder.udiv(*[builder.trunc(number, _HALF_WORD) for number in arguments]), _WORD)

    return int64(int64, int64), divide


def in_every_lane(builder: Any, value: Any, lanes: int) -> Any:
    """Emit a vector that repeats the value."""
    one = builder.insert_element(ir.VectorType(value.type, lanes)(ir.Undefined), value, _WORD(0))
    return builder.shuffle_vector(one, one, ir.VectorType(_HALF_WORD, lanes)(None))


def _load_bytes(builder: Any, items: Any, first: Any) -> Any:
    address = builder.gep(builder.extract_value(items, 0), [first])
    return builder.load(builder.bitcast(address, _BYTES.as_pointer()), align=1)


def _in_every_byte(builder: Any, number: Any) -> Any:
    return in_every_lane(builder, builder.trunc(number, _BYTE), BYTE_LANES)


def _bytes_other_than(typer: Any, items: Any, first: Any, value: Any) -> Any:
    def compare(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        differ = builder.icmp_signed("!=", _load_bytes(builder, *arguments[:2]), _in_every_byte(builder, arguments[2]))
        return builder.bitcast(differ, _WORD)

    return int64(items, int64, int64), compare


def _points_within(typer: Any, xs: Any, ys: Any, first: Any, x: Any, y: Any, size: Any, radius: Any) -> Any:
    def compare(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        xs, ys = (_load_bytes(builder, items, arguments[2]) for items in arguments[:2])
        x, y, size, radius = (_in_every_byte(builder, number) for number in arguments[3:])

        def least(one: Any, other: Any) -> Any:
            return builder.select(builder.icmp_unsigned("<", one, other), one, other)

        def apart(places: Any, place: Any) -> Any:
            direct = least(builder.sub(places, place), builder.sub(place, places))
            return least(direct, builder.sub(size, direct))

        return builder.bitcast(builder.icmp_unsigned("<=", builder.add(apart(xs, x), apart(ys, y)), radius), _WORD)

    return int64(xs, ys, int64, int64, int64, int64, int64), compare


count_bits: Callable[[int], int] = intrinsic(_count_bits)
# The place of the lowest set bit, in a word that has one.
lowest_bit: Callable[[int], int] = intrinsic(_lowest_bit)
# `dividend // divisor` for numbers from 0 to 2³² − 1, in a fraction of the time.
quotient: Callable[[Any, Any], int] = intrinsic(_quotient)
# (bytes, first, value): a bit for each of the `BYTE_LANES` bytes from `first` on, set where the byte is not the value.
bytes_other_than: Callable[[Span, int, int], int] = intrinsic(_bytes_other_than)
# (xs, ys, first, x, y, size, radius): the same for points within a Manhattan distance of (x, y), on a torus up to 127.
points_within: Callable[[Span, Span, int, int, int, int, int], int] = intrinsic(_points_within)
