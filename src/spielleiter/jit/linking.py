"""Calls from one compiled function to another through a pointer that is set at run time.

Numba compiles all that a function may call, and optimises it again inside every caller. Behind a pointer, a large
function is compiled once, and only when it is needed.
"""

import ctypes
from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from llvmlite import binding, ir
from numba.core import cgutils, types
from numba.extending import intrinsic


class FunctionPointer:
    """Compiled code uses `call`, bound to a global name, in place of a `compiled` function that returns nothing.

    Nothing checks the arguments against the linked function's. An array is passed as the address of its data, so the
    function receives it as a record.
    """

    def __init__(self, name: str) -> None:
        self._name, self._symbol = name, f"spielleiter_{name}"
        self._address = ctypes.c_void_p()
        binding.add_symbol(self._symbol, ctypes.addressof(self._address))

        def typed_call(typer: Any, *arguments: Any) -> Any:
            return types.none(types.containers.StarArgTuple.from_types(arguments)), self._emit_call

        self.call: Callable[..., None] = intrinsic(typed_call)

    def link(self, function: Any, *argument_types: np.dtype[Any]) -> None:
        """Compile or load the function for these types, and point to it."""
        signature = tuple(map(numba.from_dtype, argument_types))
        function.compile(signature)
        code = function.overloads[signature]
        self._address.value = code.library.get_pointer_to_function(code.fndesc.llvm_func_name)

    def _emit_call(self, context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        kinds, values = list(signature.args[0]), cgutils.unpack_tuple(builder, arguments[0])
        for index, kind in enumerate(kinds):
            if isinstance(kind, types.Array):
                data = context.make_array(kind)(context, builder, values[index]).data
                kinds[index], values[index] = types.voidptr, builder.bitcast(data, cgutils.voidptr_t)
        pointer = context.call_conv.get_function_type(types.none, kinds).as_pointer()
        slot = builder.module.globals.get(self._symbol) or ir.GlobalVariable(builder.module, pointer, self._symbol)
        address = builder.load(slot)
        with cgutils.if_unlikely(builder, cgutils.is_null(builder, address)):
            message = f"{self._name} has not been linked in this process"
            context.call_conv.return_user_exc(builder, RuntimeError, (message,))
        status, _ = context.call_conv.call_function(builder, address, types.none, kinds, values)
        with cgutils.if_unlikely(builder, status.is_error):
            context.call_conv.return_status_propagate(builder, status)
        return context.get_dummy_value()
