"""Lumen for reinforcement learning and imitation. Names load on first use; the environments need the extra `rl`."""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from spielleiter.core.support.program import install_command
from spielleiter.lumen.learning.encoding import NUMBERS, PLANES, VERSION

if TYPE_CHECKING:
    from spielleiter.lumen.learning.imitation import replay_arrays
    from spielleiter.lumen.learning.parallel import LumenParallelEnv
    from spielleiter.lumen.learning.policy_bots import act, observe
    from spielleiter.lumen.learning.single import LumenEnv
    from spielleiter.lumen.learning.vector import LumenVectorEnv

__all__ = [
    "NUMBERS",
    "PLANES",
    "VERSION",
    "LumenEnv",
    "LumenParallelEnv",
    "LumenVectorEnv",
    "act",
    "observe",
    "replay_arrays",
]

_MODULES = {
    "LumenEnv": "single",
    "LumenParallelEnv": "parallel",
    "LumenVectorEnv": "vector",
    "act": "policy_bots",
    "observe": "policy_bots",
    "replay_arrays": "imitation",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    try:
        return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
    except ModuleNotFoundError as error:
        library = (error.name or "").partition(".")[0]
        if library not in ("gymnasium", "pettingzoo"):
            raise
        message = f"{name} needs {library}; install it with: {install_command('rl')}"
        raise ModuleNotFoundError(message, name=library) from None


if find_spec("gymnasium"):
    import gymnasium

    gymnasium.register(
        f"Lumen-v{VERSION}", f"{__name__}.single:LumenEnv", vector_entry_point=f"{__name__}.vector:LumenVectorEnv"
    )
