"""The bot's side of the Halite III protocol: lines in, a `Turn` for the bot's function, a line out."""

import importlib.util
import json
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from importlib.machinery import SourceFileLoader
from pathlib import Path
from random import Random
from types import ModuleType

from spielleiter.core.bots import Parameter, parameter_values
from spielleiter.core.errors import Refused
from spielleiter.lumen.api.engine_state import StateBuilder
from spielleiter.lumen.api.sea import Cell, Fleet, Sea, Ship
from spielleiter.lumen.api.turn import GameContext, Turn
from spielleiter.lumen.halite.constants import rules_from


def load_bot(path: Path) -> ModuleType:
    """A fresh copy of the file's module, which may import its neighbours."""
    loader = SourceFileLoader(f"lumen_bot_{path.stem}", str(path))  # Named, because Python knows no `.PY`.
    specification = importlib.util.spec_from_file_location(loader.name, path, loader=loader)
    assert specification
    module = sys.modules[specification.name] = importlib.util.module_from_spec(specification)
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))
    loader.exec_module(module)
    if not callable(getattr(module, "play", None)):
        raise Refused(f"{path} must define a function play(turn)")
    return module


def parameters_of(module: ModuleType) -> Mapping[str, Parameter]:
    declared = getattr(module, "PARAMETERS", {})
    if not isinstance(declared, dict) or not all(isinstance(value, Parameter) for value in declared.values()):
        raise Refused(f"PARAMETERS in {module.__file__} must be a dict of Parameter(default, low, high)")
    return declared


class BotSession:
    def __init__(
        self, module: ModuleType, parameters: Mapping[str, float], greeting: Iterator[str], say: Callable[[str], None]
    ) -> None:
        self._play: Callable[[Turn], None] = module.play
        with _reading("the start of the game"):
            constants = dict(json.loads(next(greeting)))
            fleets, seat = _numbers(greeting)
            self._yards = [Cell(*_numbers(greeting)[1:]) for _ in range(fleets)]
            width, height = _numbers(greeting)
            sea = Sea([_numbers(greeting) for _ in range(height)])
        if width != height:
            raise Refused(f"the Python bot API needs a square map, not {width} × {height}")
        self.seed = f"{constants.get('game_seed')}/{seat}"
        values = parameter_values(parameters_of(module), parameters)
        states = StateBuilder(constants.get("game_seed"))
        self._context = GameContext(rules_from(constants), sea, seat, values, Random(self.seed), say, states=states)

    def answer(self, prompt: Iterator[str]) -> str:
        """Read one round's lines, and play it."""
        with _reading("a round"):
            (number,) = _numbers(prompt)
            fleets = [_fleet(prompt, yard) for yard in self._yards]
            for _ in range(int(next(prompt))):
                x, y, amount = _numbers(prompt)
                self._context.sea.rows[y][x] = amount
        turn = Turn(self._context, number, fleets)
        self._play(turn)
        return turn.reply()


@contextmanager
def _reading(what: str) -> Iterator[None]:
    try:
        yield
    except StopIteration:
        raise Refused(f"the referee's input ended within {what}") from None
    except (ValueError, TypeError, IndexError) as error:
        raise Refused(f"the referee's input for {what} breaks the Halite III protocol: {error}") from None


def _fleet(prompt: Iterator[str], yard: Cell) -> Fleet:
    fleet, ship_count, relay_count, bank = _numbers(prompt)
    rows = [_numbers(prompt) for _ in range(ship_count)]
    ships = [Ship(ship, fleet, Cell(x, y), cargo) for ship, x, y, cargo in sorted(rows)]
    return Fleet(fleet, bank, yard, [Cell(*_numbers(prompt)[1:]) for _ in range(relay_count)], ships)


def _numbers(lines: Iterator[str]) -> list[int]:
    return list(map(int, next(lines).split()))
