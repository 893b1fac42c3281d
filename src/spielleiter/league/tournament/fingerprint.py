"""Detects whether a bot has changed since a tournament began."""

from hashlib import blake2b

from msgspec import Struct

from spielleiter.core.errors import Refused, printable
from spielleiter.core.support.files import read_bytes
from spielleiter.league.execution.bundle import BotBundle
from spielleiter.match.bot_files import MAX_BYTES, files_of
from spielleiter.match.bots import Bot, BuiltInBot, CommandBot
from spielleiter.match.parameters import given_parameters

# Other files are ignored, because bots write logs and notes beside themselves.
_PROGRAM_SUFFIXES = ".py .js .mjs .ts .jar .class .java .clj .rb .php .pl .lua .jl .sh .wasm .dll .exe .so .toml"


class Fingerprint(Struct, frozen=True):
    # A built-in bot's name, or a command.
    runs: str
    parameters: dict[str, float]
    programs: dict[str, str]

    @classmethod
    def of(cls, bot: Bot) -> "Fingerprint":
        runs = bot.choice.name if isinstance(bot, BuiltInBot) else bot.command if isinstance(bot, CommandBot) else ""
        if isinstance(bot, CommandBot) and bot.build:
            # Any file may go into a build, and the bot runs in a copy, so it writes none here.
            return cls(printable(runs), dict(given_parameters(bot)), {printable(bot.build): BotBundle.of(bot).name})
        return cls(printable(runs), dict(given_parameters(bot)), _programs(bot))

    def matches(self, now: "Fingerprint") -> bool:
        """New files are ignored, since a bot may build itself when it first starts."""
        same_files = self.programs.items() <= now.programs.items()
        return same_files and (self.runs, self.parameters) == (now.runs, now.parameters)


def _programs(bot: Bot) -> dict[str, str]:
    if isinstance(bot, BuiltInBot):
        return {}
    try:
        files = files_of(bot)
    except Refused:  # A tournament also takes bots whose files are not known.
        return {}
    paths = {printable(name.as_posix()): files.folder / name for name in files.names}
    return {
        name: blake2b(read_bytes(path, MAX_BYTES), digest_size=8).hexdigest()
        for name, path in paths.items()
        if path.suffix.lower() in _PROGRAM_SUFFIXES.split() or (not path.suffix and path.stat().st_mode & 0o100)
    }
