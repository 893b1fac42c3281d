"""Calls `admiral` through a pointer that is set when a game first needs it.

Numba compiles all that a function may call, and optimises it again inside every caller. This way `admiral` is compiled
once, and only for those who play it.
"""

import ctypes
from collections.abc import Callable
from functools import cache
from typing import Any

import numba
from llvmlite import binding, ir
from numba.core import cgutils
from numba.extending import intrinsic

from spielleiter.lumen.engine.layout import BOARD, LEDGER, RULES

_SYMBOL = "spielleiter_admiral"
_entry = ctypes.c_void_p()
binding.add_symbol(_SYMBOL, ctypes.addressof(_entry))


@cache
def link_admiral() -> None:
    from spielleiter.lumen.bots.admiral import command, records

    board, rules, ledger, tuning, log = map(numba.from_dtype, (BOARD, RULES, LEDGER, records.TUNING, records.LOG))
    signature = (board, rules, ledger, numba.int64, tuning, log)
    function: Any = command.command_fleet
    function.compile(signature)
    code = function.overloads[signature]
    _entry.value = code.library.get_pointer_to_function(code.fndesc.llvm_func_name)


def _call_admiral(typer: Any, board: Any, rules: Any, ledger: Any, fleet: Any, parameters: Any, memory: Any) -> Any:
    def call(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        # A record is passed as its address, so the two arrays arrive as the records `Tuning` and `Log`.
        kinds, values = [board, rules, ledger, numba.int64, board, board], list(arguments[:4])
        for kind, array in zip((parameters, memory), arguments[4:], strict=True):
            values.append(builder.bitcast(context.make_array(kind)(context, builder, array).data, values[0].type))
        pointer = context.call_conv.get_function_type(numba.none, kinds).as_pointer()
        slot = builder.module.globals.get(_SYMBOL) or ir.GlobalVariable(builder.module, pointer, _SYMBOL)
        entry = builder.load(slot)
        with cgutils.if_unlikely(builder, cgutils.is_null(builder, entry)):
            context.call_conv.return_user_exc(builder, RuntimeError, ("link_admiral has not run in this process",))
        status, _ = context.call_conv.call_function(builder, entry, numba.none, kinds, values)
        with cgutils.if_unlikely(builder, status.is_error):
            context.call_conv.return_status_propagate(builder, status)
        return context.get_dummy_value()

    return numba.none(board, rules, ledger, numba.int64, parameters, memory), call


call_admiral: Callable[..., None] = intrinsic(_call_admiral)
