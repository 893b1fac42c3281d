"""Diplomacy for reinforcement learning. It needs the extra `rl`."""

from importlib.util import find_spec

from spielleiter.core.support.program import install_command

for _library in ("gymnasium", "pettingzoo"):
    if not find_spec(_library):
        _message = f"DiplomacyParallelEnv needs {_library}; install it with: {install_command('rl')}"
        raise ModuleNotFoundError(_message, name=_library)

from spielleiter.diplomacy.learning.encoding import VERSION  # noqa: E402
from spielleiter.diplomacy.learning.parallel import DiplomacyParallelEnv  # noqa: E402

__all__ = ["VERSION", "DiplomacyParallelEnv"]
