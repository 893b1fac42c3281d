"""A bot's files as one value, for copying them into an arena or to another machine."""

import secrets
import shutil
from hashlib import blake2b
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from spielleiter.core.errors import Refused
from spielleiter.core.support.files import read_bytes
from spielleiter.match.bot_files import MAX_BYTES, files_of, folder_of
from spielleiter.match.bots import Bot, BuiltInBot, CommandBot, PythonBot


class BundledFile(Struct, frozen=True):
    content: bytes
    executable: bool


class BotBundle(Struct, frozen=True):
    # A hash of the files.
    name: str
    files: dict[str, BundledFile]

    @classmethod
    def of(cls, bot: PythonBot | CommandBot) -> "BotBundle":
        found = files_of(bot)
        files, digest = {}, blake2b(digest_size=8)
        for name in found.names:
            path = found.folder / name
            file = files[name.as_posix()] = BundledFile(read_bytes(path, MAX_BYTES), bool(path.stat().st_mode & 0o100))
            digest.update(repr((name.as_posix(), file.executable, len(file.content))).encode() + file.content)
        return cls(digest.hexdigest(), files)

    def unpack(self, parent: Path) -> None:
        """Writes the files atomically to `parent / name`, unless that folder exists."""
        folder, draft = parent / self.name, parent / f".{secrets.token_hex(6)}.part"
        if folder.is_dir():
            return
        try:
            draft.mkdir(parents=True)
            for name, file in self.files.items():
                (draft / name).parent.mkdir(parents=True, exist_ok=True)
                (draft / name).write_bytes(file.content)
                if file.executable:
                    (draft / name).chmod(0o755)
            draft.rename(folder)
        except OSError as error:
            if not folder.is_dir():  # Otherwise another process has unpacked it.
                raise Refused(f"cannot copy a bot to {parent}: {error.strerror}") from None
        finally:
            shutil.rmtree(draft, ignore_errors=True)


def relocated(bot: Bot, folder: Path) -> Bot:
    """The same bot with its files in another folder."""
    if isinstance(bot, BuiltInBot):
        return bot
    if isinstance(bot, PythonBot):
        return replace(bot, path=str(folder / Path(bot.path).name), folder=str(folder))
    return replace(bot, folder=str(folder), origin=None)


def relocated_under(bot: Bot, parent: Path) -> Bot:
    """Resolves a bot whose folder is just its bundle's name, once the bundle has been unpacked in `parent`."""
    return bot if isinstance(bot, BuiltInBot) else relocated(bot, parent / folder_of(bot))
