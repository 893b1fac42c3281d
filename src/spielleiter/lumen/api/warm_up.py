"""Compiles or loads, ahead of a game, the code that a bot's source shows it may use."""

import re
from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from spielleiter.lumen.rules import SIZES, Rules

if TYPE_CHECKING:
    from spielleiter.lumen.state import State

# Each module lies above this one, and is loaded by name as the bot would load it.
_LUMEN, _LEARNING = "spielleiter.lumen", "spielleiter.lumen.learning.policy_bots"
_USES_ENGINE = re.compile(r"\bspielleiter(?!\.lumen\.api\b)[. ]|(?<!self)\.state\b|\bwhat_if\b|\bcount_deliveries\b")


def needs_compiled_code(source: str) -> bool:
    return bool(_USES_ENGINE.search(source))


def warm_up(source: str | None = None) -> None:
    """Without a source, it is all the code that bots can use."""
    if source is None or needs_compiled_code(source):
        for word, load in _PARTS.items():
            if source is None or word in source:
                load()


@cache
def _state() -> "State":
    from spielleiter.lumen.state import State
    from spielleiter.lumen.state_codec import read_state, write_state

    state = read_state(Rules(), write_state(State.new(Rules(), SIZES[0], 1, 0)))
    state.ranks_now(Rules())
    return state.after(Rules())


@cache
def _batch() -> None:
    batch = import_module(_LUMEN).Batch.from_state(_state(), Rules(), games=2, threads=2)
    batch.step(batch.cargo * 0, [[False]] * 2)
    batch.step_ships(batch.ship_cargo * 0, [[False]] * 2)
    batch.set_state(0, batch.get_state(1))
    batch.play_out(["miner"], rounds=1)


@cache
def _admiral() -> None:
    import_module(f"{_LUMEN}.bots.player").link_admiral()


_PARTS: dict[str, Callable[[], object]] = {
    "": _state,
    "Batch": _batch,
    "admiral": _admiral,
    "learning": lambda: import_module(_LEARNING),
}
