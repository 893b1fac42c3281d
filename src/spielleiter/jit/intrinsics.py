"""LLVM intrinsics."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import int64, uint64
from numba.extending import intrinsic

from spielleiter.jit.spans import Span

# The number of bytes that are compared at once. LLVM splits the vector where the processor's are shorter.
LANES = 64
_BYTE, _WORD, _DOUBLE_WORD = ir.IntType(8), ir.IntType(64), ir.IntType(128)
_BYTES = ir.VectorType(_BYTE, LANES)


def _count_bits(typer: Any, word: Any) -> Any:
    def count(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return int64(int64), count


def reciprocal_of(divisor: int) -> int:
    """What `divide` takes in place of a divisor from 1 to 2³¹ − 1."""
    return 2**63 // divisor + 1


def _divide(typer: Any, dividend: Any, reciprocal: Any) -> Any:
    def multiply(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        factors = builder.shl(arguments[0], _WORD(1)), arguments[1]
        product = builder.mul(*[builder.zext(factor, _DOUBLE_WORD) for factor in factors])
        return builder.trunc(builder.lshr(product, _DOUBLE_WORD(64)), _WORD)

    return int64(int64, uint64), multiply


def _load_lanes(builder: Any, items: Any, first: Any) -> Any:
    address = builder.gep(builder.extract_value(items, 0), [first])
    return builder.load(builder.bitcast(address, _BYTES.as_pointer()), align=1)


def _in_every_lane(builder: Any, number: Any) -> Any:
    one = builder.insert_element(_BYTES(ir.Undefined), builder.trunc(number, _BYTE), _WORD(0))
    return builder.shuffle_vector(one, one, ir.VectorType(ir.IntType(32), LANES)(None))


def _lanes_other_than(typer: Any, items: Any, first: Any, value: Any) -> Any:
    def compare(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        differ = builder.icmp_signed("!=", _load_lanes(builder, *arguments[:2]), _in_every_lane(builder, arguments[2]))
        return builder.bitcast(differ, _WORD)

    return int64(items, int64, int64), compare


def _lanes_within(typer: Any, xs: Any, ys: Any, first: Any, x: Any, y: Any, size: Any, radius: Any) -> Any:
    def compare(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        xs, ys = (_load_lanes(builder, items, arguments[2]) for items in arguments[:2])
        x, y, size, radius = (_in_every_lane(builder, number) for number in arguments[3:])

        def least(one: Any, other: Any) -> Any:
            return builder.select(builder.icmp_unsigned("<", one, other), one, other)

        def apart(places: Any, place: Any) -> Any:
            direct = least(builder.sub(places, place), builder.sub(place, places))
            return least(direct, builder.sub(size, direct))

        return builder.bitcast(builder.icmp_unsigned("<=", builder.add(apart(xs, x), apart(ys, y)), radius), _WORD)

    return int64(xs, ys, int64, int64, int64, int64, int64), compare


count_bits: Callable[[int], int] = intrinsic(_count_bits)
# `dividend // divisor` for a dividend from 0 to 2³² − 1, by one multiplication with `reciprocal_of(divisor)`.
divide: Callable[[Any, Any], int] = intrinsic(_divide)
# (bytes, first, value): a bit for each of the `LANES` bytes from `first` on, set where the byte is not the value.
lanes_other_than: Callable[[Span, int, int], int] = intrinsic(_lanes_other_than)
# (xs, ys, first, x, y, size, radius): the same for points within a Manhattan distance of (x, y), on a torus up to 127.
lanes_within: Callable[[Span, Span, int, int, int, int, int], int] = intrinsic(_lanes_within)
