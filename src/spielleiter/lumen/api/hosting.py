"""How the referee runs a file that is written against this API."""

import json
import random
import re
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from spielleiter.core.bots import BotProtocol, Parameter, Player, PythonBots
from spielleiter.lumen.api.session import Session, load_bot, parameters_of
from spielleiter.lumen.game import GAME
from spielleiter.lumen.orders import Orders
from spielleiter.lumen.rules import Rules

if TYPE_CHECKING:
    from spielleiter.lumen.state import State

_IMPORTS_API = re.compile(
    r"^[ \t]*(?:(?:from|import)[ \t]+spielleiter\.lumen\.api\b|from[ \t]+spielleiter\.lumen[ \t]+import\b.*\bapi\b)",
    re.MULTILINE,
)
_DEFINES_PLAY = re.compile(r"^def play\(\s*turn\b", re.MULTILINE)
_RUNS_ITSELF = re.compile(r"\binput\(|\bstdin\b|\bhlt\b|__main__")


class LumenPythonBots(PythonBots[Rules, "State", Orders]):
    def is_used_by(self, source: str) -> bool:
        return bool(_IMPORTS_API.search(source) or (_DEFINES_PLAY.search(source) and not _RUNS_ITSELF.search(source)))

    def command(self, path: Path, parameters: Mapping[str, float]) -> list[str]:
        return [sys.executable, "-P", "-m", "spielleiter.lumen.api", str(path), json.dumps(dict(parameters))]

    def declared_parameters(self, path: Path) -> Mapping[str, Parameter]:
        return parameters_of(load_bot(path))

    def player(
        self, path: Path, parameters: Mapping[str, float], rules: Rules, state: "State", seat: str, seed: int
    ) -> Player["State", Orders]:
        return InProcessPlayer(path, parameters, GAME.wire(rules, state, seed, "in_process"), seat)


class InProcessPlayer(Player["State", Orders]):
    """It speaks the same protocol as in a child process, so the bot plays the same game under the debugger."""

    def __init__(
        self, path: Path, parameters: Mapping[str, float], wire: BotProtocol["State", Orders], seat: str
    ) -> None:
        self._wire, self._seat = wire, seat
        self._remarks: list[str] = []
        greeting = iter(wire.greeting(seat).decode().splitlines())
        self._session = Session(
            load_bot(path), parameters, greeting, lambda text: self._remarks.extend(text.split("\n"))
        )
        self._global_random = random.Random(self._session.seed).getstate()

    def orders(self, state: "State") -> Orders:
        self._remarks = []
        prompt = iter(self._wire.prompts(state, [self._seat])[self._seat].decode().splitlines())
        random.setstate(self._global_random)
        reply = self._session.answer(int(next(prompt)), prompt)
        self._global_random = random.getstate()
        return self._wire.read(reply.encode())

    def remarks(self) -> Sequence[str]:
        return self._remarks
