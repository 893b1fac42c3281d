"""Spans, which are arrays without checks or reference counts, and records that are followed by arrays.

Numba compiles a function anew for each record type. A header of one type, followed in memory by arrays whose length it
holds, lets the same machine code work on compact data of every size.
"""

import operator
from collections.abc import Callable, Mapping
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.core.types.containers import BaseTuple
from numba.core.types.misc import CPointer
from numba.core.typing.templates import AttributeTemplate, infer_getattr
from numba.extending import intrinsic, lower_builtin, lower_getattr, models, register_model, type_callable

# Indexed by `[place]` or `[row, column]`. A negative index does not count from the end.
Span = Any


class SpanType(types.Type):
    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        super().__init__(f"span({dtype})")


@register_model(SpanType)
class _SpanModel(models.StructModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: SpanType) -> None:
        super().__init__(manager, kind, [("data", CPointer(kind.dtype)), ("width", types.intp)])


def item_address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    """Emit the address of an item, for a call whose first two arguments are a span and an index."""
    (data, width), kind, index = cgutils.unpack_tuple(builder, arguments[0], 2), signature.args[1], arguments[1]
    if isinstance(kind, BaseTuple):
        parts = zip(cgutils.unpack_tuple(builder, index), kind, strict=True)
        row, column = (context.cast(builder, value, part, types.intp) for value, part in parts)
        return builder.gep(data, [builder.add(builder.mul(row, width), column)], inbounds=True)
    return builder.gep(data, [context.cast(builder, index, kind, types.intp)], inbounds=True)


def _is_index(kind: Any) -> bool:
    parts = kind if isinstance(kind, BaseTuple) and len(kind) == 2 else [kind]
    return all(isinstance(part, types.Integer) for part in parts)


def _type_of_get(context: Any) -> Any:
    return lambda items, index: items.dtype if isinstance(items, SpanType) and _is_index(index) else None


def _type_of_set(context: Any) -> Any:
    return lambda items, index, value: types.none if isinstance(items, SpanType) and _is_index(index) else None


def _get(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return context.unpack_value(builder, signature.args[0].dtype, item_address(context, builder, signature, arguments))


def _set(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    dtype = signature.args[0].dtype
    value = context.cast(builder, arguments[2], signature.args[2], dtype)
    context.pack_value(builder, dtype, value, item_address(context, builder, signature, arguments))
    return context.get_dummy_value()


type_callable(operator.getitem)(_type_of_get)
type_callable(operator.setitem)(_type_of_set)
lower_builtin(operator.getitem, SpanType, types.Any)(_get)
lower_builtin(operator.setitem, SpanType, types.Any, types.Any)(_set)


def _span(typer: Any, array: Any) -> Any:
    def convert(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        parts = context.make_array(array)(context, builder, arguments[0])
        return cgutils.make_anonymous_struct(builder, [parts.data, builder.extract_value(parts.shape, array.ndim - 1)])

    return (SpanType(array.dtype)(array), convert) if array.layout == "C" else None


# The items of a contiguous array, which something else must keep alive. A row is as long as the array's last axis.
span: Callable[[Any], Span] = intrinsic(_span)


def _items_from(typer: Any, items: Any, index: Any) -> Any:
    def shift(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.insert_value(arguments[0], item_address(context, builder, signature, arguments), 0)

    return items(items, index), shift


# The part of a span that starts at an index.
items_from: Callable[[Span, Any], Span] = intrinsic(_items_from)


def _bytes_at(typer: Any, address: Any, width: Any) -> Any:
    def convert(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return cgutils.make_anonymous_struct(builder, [builder.inttoptr(arguments[0], cgutils.voidptr_t), arguments[1]])

    return SpanType(types.uint8)(types.intp, types.intp), convert


# (address, width): a span of bytes, for an array that another thread holds.
bytes_at: Callable[[int, int], Span] = intrinsic(_bytes_at)


def _stack_words(typer: Any, rows: Any, width: Any) -> Any:
    def allocate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        data = cgutils.alloca_once(builder, ir.IntType(64), rows.literal_value * width.literal_value)
        return cgutils.make_anonymous_struct(builder, [data, cgutils.intp_t(width.literal_value)])

    return SpanType(types.int64)(rows, width), allocate


# (rows, width), both constants: uninitialised 64-bit numbers, which last until the calling function returns.
stack_words: Callable[[int, int], Span] = intrinsic(prefer_literal=True)(_stack_words)


def _copy_bytes(typer: Any, target: Any, source: Any, count: Any) -> Any:
    def copy(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        cgutils.raw_memcpy(builder, *[builder.extract_value(items, 0) for items in arguments[:2]], arguments[2], 1)
        return context.get_dummy_value()

    return types.none(target, source, types.intp), copy


# (target, source, count), for spans that do not overlap.
copy_bytes: Callable[[Span, Span, int], None] = intrinsic(_copy_bytes)


def _prefetch(typer: Any, items: Any, index: Any) -> Any:
    def fetch(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        address = builder.bitcast(item_address(context, builder, signature, arguments), cgutils.voidptr_t)
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, *[cgutils.int32_t] * 3])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, [address, *map(cgutils.int32_t, (0, 3, 1))])  # To read, into all caches, as data.
        return context.get_dummy_value()

    return types.none(items, index), fetch


# Start loading an item of a span into the cache.
prefetch: Callable[[Span, Any], None] = intrinsic(_prefetch)


def add_arrays(header: np.dtype[np.void], arrays: Mapping[str, str], length: str, width: str) -> None:
    """Give a record type a span attribute for each of the arrays, by name and type, that follow it in memory.

    Its 64-bit fields `length` and `width` hold each array's number of items and a row's, and must never change.
    """
    record = numba.from_dtype(header)
    kinds = {name: SpanType(numba.from_dtype(np.dtype(kind))) for name, kind in arrays.items()}

    def resolve(template: Any, owner: Any, name: str) -> Any:
        return kinds.get(name) or (record.typeof(name) if name in record.fields else None)

    def constant(builder: Any, start: Any, field: str) -> Any:
        value = builder.load(cgutils.get_record_member(builder, start, record.offset(field), cgutils.intp_t))
        value.set_metadata("invariant.load", builder.module.add_metadata([]))
        return value

    def add(name: str, bytes_before: int) -> None:
        def get(context: Any, builder: Any, owner: Any, start: Any) -> Any:
            offset = builder.mul(constant(builder, start, length), cgutils.intp_t(bytes_before))
            offset = builder.add(offset, cgutils.intp_t(header.itemsize))
            address = builder.gep(builder.bitcast(start, cgutils.voidptr_t), [offset], inbounds=True)
            data = builder.bitcast(address, context.get_data_type(kinds[name].dtype).as_pointer())
            return cgutils.make_anonymous_struct(builder, [data, constant(builder, start, width)])

        lower_getattr(record, name)(get)

    infer_getattr(type("Attributes", (AttributeTemplate,), {"key": record, "generic_resolve": resolve}))
    bytes_before = 0
    for name, kind in arrays.items():
        add(name, bytes_before)
        bytes_before += np.dtype(kind).itemsize


def record_reader(header: np.dtype[np.void]) -> Callable[[Any, int], Any]:
    """A function for compiled code that takes an array of bytes and a row, and gives the record that starts there."""

    def typed(typer: Any, memory: Any, row: Any) -> Any:
        def read(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            parts = context.make_array(memory)(context, builder, arguments[0])
            address = builder.gep(parts.data, [builder.mul(arguments[1], builder.extract_value(parts.strides, 0))])
            return builder.bitcast(address, context.get_value_type(signature.return_type))

        return numba.from_dtype(header)(memory, types.intp), read

    reader: Callable[[Any, int], Any] = intrinsic(typed)
    return reader
