"""Lumen: fleets gather light on a torus. `Batch` and `State` load on first use, so that this import stays cheap."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from spielleiter.core.support.bot_clock import clock_stopped

if TYPE_CHECKING:
    from spielleiter.lumen.batch import Batch
    from spielleiter.lumen.rules import Rules
    from spielleiter.lumen.state import State

__all__ = ["Batch", "Rules", "State"]


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    with clock_stopped():
        return getattr(import_module(f"{__name__}.{name.lower()}"), name)
