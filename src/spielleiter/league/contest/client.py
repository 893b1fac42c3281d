"""The entrant's side: packs a bot, sends it to a private link, and asks for its verdict."""

import http.client
import io
import re
import secrets
import zipfile
from pathlib import Path
from typing import TypeVar
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from msgspec import Struct

from spielleiter.core.codec import decode
from spielleiter.core.errors import BadSetting, Refused
from spielleiter.core.support.files import MEBIBYTE, read_bytes
from spielleiter.core.text import Language
from spielleiter.league.contest.records import UploadState
from spielleiter.match.bot_files import files_of
from spielleiter.match.bots import CommandBot, PythonBot

T = TypeVar("T")
_LINK = re.compile(r"(https?://[!-~]+?/c/[a-z0-9]+)(?:[/?#].*)?")
_TIMEOUT_SECONDS = 120


class UploadLimits(Struct, frozen=True):
    mebibytes: int
    files: int


class UploadReport(Struct, frozen=True):
    id: int
    version: int
    state: UploadState
    # The server cannot check it for now.
    held_up: bool
    active_version: int | None
    message: str
    build_log: str
    trial_stderr: str
    # Only in the answer to the upload itself.
    receipt: str = ""
    # What to do about a failure.
    advice: str = ""


class ErrorReply(Struct, frozen=True):
    error: str


class ServerAway(Refused):
    """No answer came, or none from a contest."""


class ContestClient:
    def __init__(self, link: str, language: Language) -> None:
        found = _LINK.fullmatch(link.strip(" <>\n"))
        if not found:
            raise BadSetting("LINK must be your private link, such as http://example.org:8643/c/abc123")
        self._link, self._language = found[1], language

    def submit(self, path: Path) -> UploadReport:
        name, data = pack(path, self._ask("", UploadLimits))
        boundary, name = secrets.token_hex(16), re.sub(r'["\\\r\n]', "_", name)
        head = f'--{boundary}\r\nContent-Disposition: form-data; name="bot"; filename="{name}"\r\n\r\n'
        body = head.encode(errors="replace") + data + f"\r\n--{boundary}--\r\n".encode()
        try:
            return self._ask("", UploadReport, body, f"multipart/form-data; boundary={boundary}")
        except ServerAway as error:
            raise ServerAway(f"{error}; the upload may not have arrived, and sending it again does no harm") from None

    def report(self, upload: int) -> UploadReport:
        return self._ask(f"/versions/{upload}", UploadReport)

    def _ask(self, path: str, kind: type[T], body: bytes | None = None, content_type: str = "text/plain") -> T:
        headers = {"accept": "application/json", "accept-language": self._language, "content-type": content_type}
        try:
            with urlopen(Request(self._link + path, body, headers), timeout=_TIMEOUT_SECONDS) as response:
                return decode(response.read(), kind, "the server's answer")
        except HTTPError as error:
            if error.headers.get_content_type() == "application/json":
                raise Refused(decode(error.read(), ErrorReply, "the server's answer").error) from None
            raise ServerAway(f"the server answered with status {error.code} ({error.reason})") from None
        except (OSError, ValueError, http.client.HTTPException) as error:
            raise ServerAway(f"cannot reach the contest: {getattr(error, 'reason', error)}") from None


def pack(path: Path, limits: UploadLimits) -> tuple[str, bytes]:
    """A file's name and content, or a folder as a `.zip`, without its logs, caches and version control."""
    most = limits.mebibytes * MEBIBYTE
    if not path.is_dir():
        data = read_bytes(path, most)
        if path.suffix.lower() == ".py" and len(files_of(PythonBot(path.name, str(path.resolve()), False)).names) > 1:
            raise Refused(f"{path} uses other files beside it; submit its folder instead")
        return path.name, data
    folder = path.resolve()
    names = files_of(CommandBot(str(path), "", str(folder))).names
    size = sum((folder / name).stat().st_size for name in names)
    if len(names) > limits.files or size > most:
        raise Refused(
            f"{path} has {len(names):,} files with {size / MEBIBYTE:.1f} MiB; "
            f"the limits are {limits.files:,} files and {limits.mebibytes} MiB"
        )
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for name in names:
            archive.write(folder / name, name.as_posix())
    return f"{folder.name}.zip", packed.getvalue()
