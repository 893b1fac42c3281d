"""Taking an entrant's upload, within the contest's limits, and going back to an earlier one."""

import math
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import blake2b
from pathlib import Path
from tempfile import TemporaryDirectory

from spielleiter.core.errors import LocalizedError, printable
from spielleiter.core.support.files import MEBIBYTE, write_atomically
from spielleiter.core.support.times import HOUR, MINUTE, Timestamp
from spielleiter.core.text import Text
from spielleiter.league.contest import messages
from spielleiter.league.contest.entries import update_ladder
from spielleiter.league.contest.records import Entrant, Upload
from spielleiter.league.contest.status import deadline_text
from spielleiter.league.contest.store import Contest
from spielleiter.match.sources.archive import FileLimits
from spielleiter.match.sources.errors import BadBot
from spielleiter.match.sources.unpacking import unpack_bot

_NAME_CHARACTERS = 100


class EntriesClosed(LocalizedError):
    """The deadline has passed, or the entrant is excluded."""


class UploadTooLarge(LocalizedError):
    """The upload exceeds its own limit, or the entrant's storage."""


class TooManyUploads(LocalizedError):
    """The entrant has used up this hour's uploads."""


def check_may_upload(contest: Contest, entrant: Entrant, now: Timestamp) -> None:
    _check_open(contest, entrant, now)
    limit, times = contest.settings.uploads_per_hour, contest.upload_times(entrant.id, now - HOUR)
    if len(times) >= limit:
        minutes = math.ceil((times[-limit] + HOUR - now) / MINUTE)
        raise TooManyUploads.of(messages.TOO_OFTEN, n=limit, minutes=minutes)


def _check_open(contest: Contest, entrant: Entrant, now: Timestamp) -> None:
    if contest.entrant(entrant.id).excluded:
        raise EntriesClosed.of(messages.YOU_ARE_EXCLUDED)
    if now >= contest.deadline:
        raise EntriesClosed.of(messages.TOO_LATE, deadline=deadline_text(contest))
    if contest.final():
        raise EntriesClosed.of(messages.FINAL_HAS_BEGUN)


def too_large(mebibytes: int) -> UploadTooLarge:
    return UploadTooLarge.of(messages.TOO_LARGE, n=mebibytes)


def accept_upload(contest: Contest, entrant: Entrant, name: str, data: bytes, now: Timestamp) -> tuple[Upload, Text]:
    """Stores and queues the upload, and says what became of it. It is on the disk when this returns."""
    settings, name = contest.settings, printable(re.split(r"[/\\]", name)[-1])[-_NAME_CHARACTERS:]
    check_may_upload(contest, entrant, now)
    if len(data) > settings.upload_size * MEBIBYTE:
        raise too_large(settings.upload_size)
    try:
        digest = _digest(contest, name, data)
    except BadBot:
        contest.add_choice(entrant.id, None, now, uploaded=True)
        raise
    with contest.transaction():
        check_may_upload(contest, entrant, now)
        upload = next((upload for upload in contest.uploads(entrant.id) if upload.digest == digest), None)
        if upload is None:
            if contest.stored_bytes(entrant.id) + len(data) > settings.storage * MEBIBYTE:
                raise UploadTooLarge.of(messages.STORAGE_FULL, n=settings.storage)
            write_atomically(contest.upload_path(entrant.id, digest), data)
            upload, said = contest.add_upload(entrant.id, digest, name, len(data), now), messages.RECEIVED
        elif upload.state == "failed":
            contest.save_state(upload, "queued")
            said = messages.SAME_AS_FAILED
        else:
            said = messages.SAME_AS_BEFORE
        contest.add_choice(entrant.id, upload, now, uploaded=True)
        update_ladder(contest, entrant.id)
    return contest.upload(upload.id), said.format(n=upload.number)


def _digest(contest: Contest, name: str, data: bytes) -> str:
    """Of the unpacked files, since packing the same folder again gives another archive."""
    limits = FileLimits(contest.settings.upload_size * MEBIBYTE, contest.settings.upload_files)
    digest = blake2b(digest_size=16)
    with TemporaryDirectory() as scratch:
        file, folder = Path(scratch, "upload"), Path(scratch, "bot")
        file.write_bytes(data)
        unpack_bot(contest.game, file, name, folder, limits)
        for relative, path in files_in(folder).items():
            content = path.read_bytes()
            digest.update(repr((relative, len(content), path.stat().st_mode & 0o100)).encode() + content)
    return digest.hexdigest()


def files_in(folder: Path) -> dict[str, Path]:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path for path in paths}


@contextmanager
def unpacked(contest: Contest, upload: Upload) -> Iterator[Path]:
    """A temporary folder with the upload's files."""
    with TemporaryDirectory() as scratch:
        folder = Path(scratch, "bot")
        unpack_bot(contest.game, contest.upload_path(upload.entrant, upload.digest), upload.file_name, folder)
        yield folder


def go_back(contest: Contest, entrant: Entrant, upload: Upload, now: Timestamp) -> Text:
    """Makes a good version the active one, even if a later upload is still in the queue."""
    with contest.transaction():
        _check_open(contest, entrant, now)
        if _as_it_is_now(contest, upload).state != "good":
            raise LocalizedError.of(messages.NOT_GOOD, n=upload.number)
        if contest.choices(entrant.id)[:1] == [upload]:
            return messages.ALREADY_ACTIVE.format(n=upload.number)
        contest.add_choice(entrant.id, upload, now, uploaded=False)
        update_ladder(contest, entrant.id)
    return messages.NOW_ACTIVE.format(n=upload.number)


def delete(contest: Contest, entrant: Entrant, upload: Upload, now: Timestamp) -> Text:
    """Frees the storage of a version that does not play. Its games stay in the ladder."""
    with contest.transaction():
        _check_open(contest, entrant, now)
        upload = _as_it_is_now(contest, upload)
        if upload.is_pending or upload == contest.entry(entrant.id):
            raise LocalizedError.of(messages.IN_USE, n=upload.number)
        contest.mark_deleted(upload)
    remove_results(contest, upload)
    with contest.transaction():  # The same files may have been uploaded again meanwhile.
        if all(other.digest != upload.digest for other in contest.uploads(entrant.id)):
            contest.upload_path(entrant.id, upload.digest).unlink(missing_ok=True)
    return messages.DELETED.format(n=upload.number)


def remove_results(contest: Contest, upload: Upload) -> None:
    """Removes the built bot and the replay of its trial game."""
    shutil.rmtree(contest.built_path(upload), ignore_errors=True)
    contest.trial_path(upload).unlink(missing_ok=True)


def _as_it_is_now(contest: Contest, upload: Upload) -> Upload:
    if (upload := contest.upload(upload.id)).state == "deleted":
        raise LocalizedError.of(messages.WAS_DELETED, n=upload.number)
    return upload
