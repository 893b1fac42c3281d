"""Lumen for reinforcement learning and imitation. Names load on first use; the environments need the extra `rl`."""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from spielleiter.core.support.bot_clock import clock_stopped
from spielleiter.core.support.program import install_command
from spielleiter.lumen.learning.encoding import NUMBERS, PLANES, VERSION
from spielleiter.lumen.learning.ships.encoding import SHIP_NUMBERS, SHIP_PLANES, SHIP_VERSION

if TYPE_CHECKING:
    from spielleiter.lumen.learning.imitation import replay_arrays
    from spielleiter.lumen.learning.parallel import LumenParallelEnv
    from spielleiter.lumen.learning.policy_bots import act, observe
    from spielleiter.lumen.learning.ships.vector import LumenShipEnv
    from spielleiter.lumen.learning.ships.windows import observe_ships
    from spielleiter.lumen.learning.single import LumenEnv
    from spielleiter.lumen.learning.vector import LumenVectorEnv

__all__ = [
    "NUMBERS",
    "PLANES",
    "SHIP_NUMBERS",
    "SHIP_PLANES",
    "SHIP_VERSION",
    "VERSION",
    "LumenEnv",
    "LumenParallelEnv",
    "LumenShipEnv",
    "LumenVectorEnv",
    "act",
    "observe",
    "observe_ships",
    "replay_arrays",
]

_MODULES = {
    "LumenShipEnv": "ships.vector",
    "observe_ships": "ships.windows",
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
        with clock_stopped():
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
    gymnasium.register(f"LumenShips-v{SHIP_VERSION}", vector_entry_point=f"{__name__}.ships.vector:LumenShipEnv")
