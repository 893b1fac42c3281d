"""Diplomacy: the standard game, and the German house rules for play by mail.

`Game` is the interface for programs; it loads on first use, so that this import stays cheap. `game` is the referee's
entry point. `notation` reads orders, `judge` resolves them, `reports` and `drawing` show the result, and `model` holds
the types that they share. Everything about a particular board is data in `boards/`.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["Game", "IllegalOrder", "Outcome"]

if TYPE_CHECKING:
    from spielleiter.diplomacy.api import Game, IllegalOrder, Outcome
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.api"), name)
