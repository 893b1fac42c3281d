"""Runs untrusted bots confined: no network, a temporary copy of their files, limits, and one at a time on a core."""

import sys
from contextlib import closing
from functools import cache
from pathlib import Path

from msgspec import Struct

from spielleiter.core.errors import BadSetting
from spielleiter.core.game import AnyGame
from spielleiter.match.bot_files import BotFiles
from spielleiter.match.bots import Launch
from spielleiter.match.channel import BotFailed, Channel
from spielleiter.match.compile_allowance import SECONDS_TO_COMPILE, SECONDS_TO_LOAD
from spielleiter.match.confinement.bubblewrap import Resources, is_visible
from spielleiter.match.confinement.confined import ConfinedTree
from spielleiter.match.confinement.cores import Core
from spielleiter.match.sources import messages
from spielleiter.match.sources.errors import MachineFault

__all__ = ["Core", "Sandbox", "SandboxedChannel", "check_sandbox", "is_visible"]


class Sandbox(Struct, frozen=True):
    """The limits for each bot. Threads count as processes."""

    mebibytes: int = 1024
    processes: int = 64

    def __post_init__(self) -> None:
        if not 64 <= self.mebibytes <= 1 << 20:
            raise BadSetting(f"the sandbox's memory must be from 64 to {1 << 20} MiB, not {self.mebibytes}")
        if not 4 <= self.processes <= 4096:
            raise BadSetting(f"the sandbox's processes must be from 4 to 4096, not {self.processes}")


class SandboxedChannel(Channel):
    """A bot in the sandbox. The bots of one game share a `core`."""

    takes_turns = True
    _tree: ConfinedTree

    def __init__(self, launch: Launch, files: BotFiles, sandbox: Sandbox, game: AnyGame, core: Core) -> None:
        check_sandbox()
        self._files, self._sandbox, self._core = files, sandbox, core
        super().__init__(launch, SECONDS_TO_LOAD if _warm_cache(game, files) else SECONDS_TO_COMPILE)

    def _start(self, launch: Launch) -> ConfinedTree:
        resources = Resources(self._sandbox.mebibytes, self._sandbox.processes)
        return ConfinedTree(launch, self._files, resources, self._core)

    def _crash(self) -> BotFailed:
        if self._tree.breach == "memory":
            return BotFailed("crash", f"it used more than the sandbox's {self._sandbox.mebibytes} MiB of memory")
        if self._tree.breach == "pause":
            return BotFailed("crash", "it kept running outside its turn")
        return super()._crash()


def _warm_cache(game: AnyGame, files: BotFiles) -> bool:
    """Compiles what the bot may need, since it cannot write to the cache. Returns whether the cache has it now."""
    api = game.python_bots()
    paths = [files.folder / name for name in files.names if name.suffix.lower() in (".py", ".toml", ".sh")]
    if api and any(api.needs_compiled_code(path.read_text("utf-8", "replace")) for path in paths):
        return api.compile_for_bots()
    return True


@cache
def check_sandbox() -> None:
    """Raises `MachineFault` where bots cannot be confined, rather than run them unconfined."""
    launch, sandbox = Launch([sys.executable, "-c", "import spielleiter; print()"]), Sandbox()
    resources = Resources(sandbox.mebibytes, sandbox.processes)
    with closing(Core()) as core:
        probe = ConfinedTree(launch, BotFiles(Path("/probe"), []), resources, core)
        assert probe.root.stdout and probe.root.stderr
        try:
            with probe.turn():
                if not probe.root.stdout.read(1):
                    said = probe.root.stderr.read().decode("utf-8", "replace").strip().splitlines()
                    raise MachineFault.of(messages.SANDBOX_BROKEN, cause=said[-1] if said else "Python does not start")
        finally:
            probe.end()
