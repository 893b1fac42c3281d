"""Whose fault it is that a bot cannot play: its author's, or this machine's."""

from typing import Any

from spielleiter.core.errors import LocalizedError
from spielleiter.core.text import Text
from spielleiter.match.sources import messages

_NOTED_LINES = 20


class BadBot(LocalizedError):
    """The bot's files are at fault."""


class MachineFault(LocalizedError):
    """The bot is not to blame: the sandbox does not work here, say, or the disk is full."""


class _WithLog(LocalizedError):
    """The first and last lines of the build's log are also the error's notes, which the command line prints."""

    def __init__(self, text: Text, log: str = "") -> None:
        super().__init__("{text}", "{text}", text=text)
        self.log = log
        lines = log.splitlines()
        if len(lines) > 2 * _NOTED_LINES + 1:
            lines[_NOTED_LINES:-_NOTED_LINES] = [f"[{len(lines) - 2 * _NOTED_LINES} lines are left out here]"]
        for line in lines:
            self.add_note(line)


class BuildFailed(_WithLog, BadBot):
    """The build ended with an error, passed a limit, or left files that cannot be used."""

    def __reduce__(self) -> Any:
        return type(self), (self.text, self.log)


class MissingProgram(_WithLog, MachineFault):
    """A compiler or an interpreter is not installed. A `bot.toml` may also have misspelt it."""

    def __init__(self, label: str, program: str, log: str = "") -> None:
        super().__init__(messages.MISSING_PROGRAM.format(bot=label, program=program), log)
        self._label, self.program = label, program

    def __reduce__(self) -> Any:
        return type(self), (self._label, self.program, self.log)


def cannot_store(error: OSError) -> MachineFault:
    return MachineFault.of(messages.CANNOT_STORE, cause=error.strerror or str(error))
