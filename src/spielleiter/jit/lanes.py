"""Arithmetic on 16 whole numbers of 32 bits at once. LLVM splits the vectors where the processor's are shorter.

`+`, `-` and `*` work lane by lane, and a plain number stands for itself in every lane. A comparison gives a plain
number with one bit for each lane, the first lane's lowest. Functions that take such bits read only the lowest 16.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import float64, int64
from numba.core import cgutils, types
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from spielleiter.jit.intrinsics import in_every_lane
from spielleiter.jit.spans import Span, item_address

Lanes = Any
LANES = 16
_NUMBER, _WORD = ir.IntType(32), ir.IntType(64)
_NUMBERS, _FLAGS, _FLOATS = (ir.VectorType(kind, LANES) for kind in (_NUMBER, ir.IntType(1), ir.DoubleType()))


class LanesType(types.Type):
    pass


_LANES = LanesType("lanes")


@register_model(LanesType)
class _LanesModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: LanesType) -> None:
        super().__init__(manager, kind, _NUMBERS)


def _as_lanes(context: Any, builder: Any, signature: Any, arguments: Any, first: int = 0) -> list[Any]:
    """The arguments from `first` on, with plain numbers repeated in every lane."""
    return [
        value if kind == _LANES else in_every_lane(builder, context.cast(builder, value, kind, types.int32), LANES)
        for value, kind in zip(arguments[first:], signature.args[first:], strict=True)
    ]


def _flags(builder: Any, bits: Any) -> Any:
    return builder.bitcast(builder.trunc(bits, ir.IntType(LANES)), _FLAGS)


def _call(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    kind = ir.FunctionType(result, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), arguments)


def _add_operator(function: Any, instruction: str) -> None:
    """`instruction` is LLVM's name for arithmetic, or the sign of a comparison."""

    def typer(one: Any, other: Any) -> Any:
        return (_LANES if instruction.isalpha() else int64) if _LANES in (one, other) else None

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        operands = _as_lanes(context, builder, signature, arguments)
        if instruction.isalpha():
            return getattr(builder, instruction)(*operands)
        return builder.zext(builder.bitcast(builder.icmp_signed(instruction, *operands), ir.IntType(LANES)), _WORD)

    type_callable(function)(lambda context: typer)
    for kinds in ((LanesType, LanesType), (LanesType, types.Integer), (types.Integer, LanesType)):
        lower_builtin(function, *kinds)(emit)


for _name in ("add", "sub", "mul"):
    _add_operator(getattr(operator, _name), _name)
for _name, _sign in {"lt": "<", "le": "<=", "eq": "==", "ne": "!=", "ge": ">=", "gt": ">"}.items():
    _add_operator(getattr(operator, _name), _sign)


def _vector_address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    kind = ir.VectorType(context.get_data_type(signature.args[0].dtype), LANES)
    return builder.bitcast(item_address(context, builder, signature, arguments), kind.as_pointer()), kind


def _load(typer: Any, items: Any, first: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        address, kind = _vector_address(context, builder, signature, arguments)
        values = builder.load(address, align=1, typ=kind)
        return values if kind == _NUMBERS else builder.sext(values, _NUMBERS)

    return _LANES(items, first), emit


def _store(typer: Any, items: Any, first: Any, values: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        address, kind = _vector_address(context, builder, signature, arguments)
        [values] = _as_lanes(context, builder, signature, arguments, 2)
        builder.store(values if kind == _NUMBERS else builder.trunc(values, kind), address, align=1)
        return context.get_dummy_value()

    return types.none(items, first, values), emit


def _gather(typer: Any, items: Any, places: Any, bits: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        start = builder.extract_value(arguments[0], 0)
        places, result = builder.select(_flags(builder, arguments[2]), arguments[1], _NUMBERS(None)), _NUMBERS(None)
        for lane in map(_NUMBER, range(LANES)):
            value = builder.load(builder.gep(start, [builder.zext(builder.extract_element(places, lane), _WORD)]))
            result = builder.insert_element(result, value, lane)
        return result

    return _LANES(items, _LANES, int64), emit


def _where(typer: Any, bits: Any, one: Any, other: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.select(_flags(builder, arguments[0]), *_as_lanes(context, builder, signature, arguments, 1))

    return _LANES(int64, one, other), emit


def _smaller(typer: Any, one: Any, other: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return _call(builder, "llvm.smin.v16i32", _NUMBERS, *_as_lanes(context, builder, signature, arguments))

    return _LANES(one, other), emit


def _quotients(typer: Any, dividends: Any, divisors: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        floats = [builder.sitofp(values, _FLOATS) for values in _as_lanes(context, builder, signature, arguments)]
        return builder.fptosi(builder.fdiv(*floats), _NUMBERS)

    return _LANES(dividends, divisors), emit


def _scaled(typer: Any, values: Any, factor: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        product = builder.fmul(builder.sitofp(arguments[0], _FLOATS), in_every_lane(builder, arguments[1], LANES))
        return builder.fptosi(product, _NUMBERS)

    return _LANES(_LANES, float64), emit


def _compress(typer: Any, values: Any, bits: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        name, flags = "llvm.experimental.vector.compress.v16i32", _flags(builder, arguments[1])
        return _call(builder, name, _NUMBERS, arguments[0], flags, _NUMBERS(ir.Undefined))

    return _LANES(_LANES, int64), emit


def _total(typer: Any, values: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.sext(_call(builder, "llvm.vector.reduce.add.v16i32", _NUMBER, arguments[0]), _WORD)

    return int64(_LANES), emit


# (items, first) and (items, first, values): 16 items of a span of signed numbers of up to 32 bits.
load: Callable[[Span, Any], Lanes] = intrinsic(_load)
store: Callable[[Span, Any, Lanes], None] = intrinsic(_store)
# (items, places, bits): 32-bit items by their places. Lanes without a bit get the first item.
gather: Callable[[Span, Lanes, int], Lanes] = intrinsic(_gather)
# (bits, one, other): `one` in the lanes with a bit, and `other` in the rest.
where: Callable[[int, Lanes, Lanes], Lanes] = intrinsic(_where)
smaller: Callable[[Lanes, Lanes], Lanes] = intrinsic(_smaller)
# Rounded toward zero. It divides 64-bit floats, which is exact for 32-bit numbers.
quotients: Callable[[Lanes, Lanes], Lanes] = intrinsic(_quotients)
# (values, factor): `int(value * factor)`.
scaled: Callable[[Lanes, float], Lanes] = intrinsic(_scaled)
# (values, bits): the values with a bit, moved to the first lanes. The other lanes hold anything.
compress: Callable[[Lanes, int], Lanes] = intrinsic(_compress)
total: Callable[[Lanes], int] = intrinsic(_total)
