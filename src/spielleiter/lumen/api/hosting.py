"""Recognises a Python bot's file, and runs it in a child process or in this one."""

import json
import random
import re
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from spielleiter.core.bots import BotProtocol, Parameter, Player, PythonBots
from spielleiter.lumen.api import warm_up
from spielleiter.lumen.api.session import BotSession, load_bot, parameters_of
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

    def needs_compiled_code(self, source: str) -> bool:
        return warm_up.needs_compiled_code(source)

    def compile_for_bots(self) -> bool:
        from spielleiter.jit.cache import CodeCache

        warm_up.warm_up()
        return not CodeCache.incomplete

    def player(
        self, path: Path, parameters: Mapping[str, float], rules: Rules, state: "State", seat: str, seed: int
    ) -> Player["State", Orders]:
        from spielleiter.lumen.halite.protocol import protocol_for  # It loads Numba.

        return InProcessPlayer(path, parameters, protocol_for(rules, state, seed, "in_process"), seat)


class InProcessPlayer(Player["State", Orders]):
    """It speaks the same protocol as in a child process, so the bot plays the same game under the debugger."""

    def __init__(
        self, path: Path, parameters: Mapping[str, float], protocol: BotProtocol["State", Orders], seat: str
    ) -> None:
        self._protocol, self._seat = protocol, seat
        self._remarks: list[str] = []
        greeting = iter(protocol.greeting(seat).decode().splitlines())
        self._session = BotSession(
            load_bot(path), parameters, greeting, lambda text: self._remarks.extend(text.split("\n"))
        )
        self._global_random = random.Random(self._session.seed).getstate()

    def orders(self, state: "State") -> Orders:
        self._remarks = []
        prompt = iter(self._protocol.prompts(state, [self._seat])[self._seat].decode().splitlines())
        random.setstate(self._global_random)
        reply = self._session.answer(prompt)
        self._global_random = random.getstate()
        return self._protocol.read(reply.encode())

    def remarks(self) -> Sequence[str]:
        return self._remarks
