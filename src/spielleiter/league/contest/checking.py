"""Building a queued upload and playing its trial game. Only the entrant's own faults make it fail."""

import re
import shutil
from difflib import get_close_matches

from msgspec import Struct
from msgspec.structs import replace

from spielleiter.core.protocol.failures import failure_text
from spielleiter.core.replay import load_replay
from spielleiter.core.support.files import MEBIBYTE, write_atomically
from spielleiter.core.text import Text
from spielleiter.league.contest import messages
from spielleiter.league.contest.entries import update_ladder, version_name
from spielleiter.league.contest.records import Upload, UploadLogs
from spielleiter.league.contest.store import Contest
from spielleiter.league.contest.uploads import files_in, remove_results, unpacked
from spielleiter.league.execution.job import MatchJob, MatchOutcome
from spielleiter.league.execution.runner import Runner
from spielleiter.match.bots import CommandBot, find_bot
from spielleiter.match.build import BuildLimits, build_into
from spielleiter.match.sources.archive import FileLimits
from spielleiter.match.sources.errors import BadBot, BuildFailed, MissingProgram

RETRY_SECONDS = 30
# How many lines of the trial game's stderr are kept from each end. The replay has the rest.
_STDERR_LINES = 100
_LINE_CHARACTERS = 500
_WINDOWS_PROGRAM = re.compile(r"(?i)py|cl|call|cmd|msbuild|powershell|mingw32-make|.*\.(exe|bat|cmd)")
_TOOLS = {"cc", "gcc", "c++", "g++", "clang", "clang++", "make", "cmake", "gmake", "qmake", "java", "javac", "python"}
_TOOLS |= {"cython", "jython", "ipython", "pypy", "node", "nodejs", "cargo", "rustc", "rustup", "kotlin", "kotlinc"}
_TOOLS |= {"dotnet", "gradle", "julia", "ruby", "jruby", "mruby"}


class UploadVerdict(Struct, frozen=True):
    logs: UploadLogs
    failure: Text | None = None


def claim_next(contest: Contest) -> Upload | None:
    if not contest.next_in_queue():  # Spares an idle contest the write lock.
        return None
    with contest.transaction():
        if upload := contest.next_in_queue():
            contest.save_state(upload, "building", upload.reason)
        return upload


def check(contest: Contest, upload: Upload, runner: Runner) -> UploadVerdict:
    """Any exception is our own failure, for `put_back`."""
    remove_results(contest, upload)
    try:
        log = _build(contest, upload)
    except BadBot as error:
        log = error.log if isinstance(error, BuildFailed) else ""
        return UploadVerdict(UploadLogs(log), error.text)
    except MissingProgram as error:
        if mistake := _mistake_in(error.program):
            return UploadVerdict(UploadLogs(error.log), mistake)
        contest.save_logs(upload, UploadLogs(error.log, missing=error.text))
        raise
    with contest.transaction():
        contest.save_state(upload, "trial")
        contest.save_logs(upload, UploadLogs(log))
    return _trial(contest, upload, runner, log)


def _mistake_in(program: str) -> Text | None:
    """Why no organiser could install a program of this name. Any other may well exist, and is waited for."""
    if _WINDOWS_PROGRAM.fullmatch(program):
        return messages.WINDOWS_ONLY.format(program=program)
    name = program.rstrip("0123456789.-")
    if name not in _TOOLS and (meant := get_close_matches(name.lower(), _TOOLS, 1, 0.8)):
        return messages.MISSPELT_PROGRAM.format(program=program, meant=meant[0])
    return None


def _build(contest: Contest, upload: Upload) -> str:
    settings, sandbox = contest.settings, contest.arena.settings.series.sandbox
    assert sandbox, "a contest is made with a sandbox"
    output = FileLimits(min(settings.storage * MEBIBYTE, FileLimits().bytes))
    contest.built_path(upload).parent.mkdir(exist_ok=True)
    with unpacked(contest, upload) as source:
        bot = replace(find_bot(contest.game, str(source)), label=upload.file_name)
        return build_into(
            bot, contest.built_path(upload), sandbox, BuildLimits(seconds=settings.build_seconds, output=output)
        )


def _play_trials(contest: Contest, bot: CommandBot, runner: Runner) -> MatchOutcome:
    """One game for each number of players, in the first seat against the first house bot, until the bot fails."""
    series, game = contest.arena.settings.series.series(), contest.game
    opponent = find_bot(game, next(iter([house.name for house in contest.house_bots()] or game.bots)))
    players = [map_type.players for map_type in series.map_types]
    for seats in dict.fromkeys(players):
        job = MatchJob(series.config, series.setup(players.index(seats)), (bot, *[opponent] * (seats - 1)), record=True)
        [(_, outcome)] = runner.play([job])
        if (failure := outcome.result.seats[0].failure) and failure.may_be_the_machines:
            [(_, outcome)] = runner.play([job])
        if outcome.result.seats[0].failure:
            break
    return outcome


def _trial(contest: Contest, upload: Upload, runner: Runner, build_log: str) -> UploadVerdict:
    game, label = contest.game, version_name(contest.entrant(upload.entrant), upload)
    bot = replace(find_bot(game, str(contest.built_path(upload))), label=label)
    assert isinstance(bot, CommandBot)
    outcome = _play_trials(contest, bot, runner)
    assert outcome.replay
    write_atomically(contest.trial_path(upload), outcome.replay)
    own = outcome.result.seats[0]
    rounds = load_replay(contest.trial_path(upload)).rounds
    lines = [line for played in rounds for line in played.remarks.get(own.seat, []) if not line.startswith("#note ")]
    if own.failure and lines[-len(own.failure.stderr) :] != own.failure.stderr:
        lines += [line for line in own.failure.stderr if line not in lines[-2 * _STDERR_LINES :]]
    if len(lines) > 2 * _STDERR_LINES:
        lines[_STDERR_LINES:-_STDERR_LINES] = ["[…]"]
    stderr = "\n".join(re.sub(rf"{re.escape(f'{bot.folder}/')}(\./)?", "", line)[:_LINE_CHARACTERS] for line in lines)
    logs = UploadLogs(build_log, outcome.result, stderr, command=bot.command[:_LINE_CHARACTERS])
    if not own.failure:
        return UploadVerdict(logs)
    reason = messages.OUT_IN_TRIAL if own.failure.round else messages.DID_NOT_START
    return UploadVerdict(logs, reason.format(round=own.failure.round, why=failure_text(own.failure, game)))


def conclude(contest: Contest, upload: Upload, verdict: UploadVerdict) -> None:
    if verdict.failure:
        shutil.rmtree(contest.built_path(upload), ignore_errors=True)
    kept = [*files_in(contest.built_path(upload)).values(), *[contest.trial_path(upload)] * bool(verdict.logs.trial)]
    with contest.transaction():
        contest.save_logs(upload, verdict.logs, sum(path.stat().st_size for path in kept))
        if contest.stored_bytes(upload.entrant) > contest.settings.storage * MEBIBYTE:
            remove_results(contest, upload)
            full = messages.STORAGE_FULL.format(n=contest.settings.storage)
            verdict = UploadVerdict(replace(verdict.logs, trial=None), verdict.failure or full)
            contest.save_logs(upload, verdict.logs)
        contest.save_state(upload, "failed" if verdict.failure else "good", verdict.failure)
        update_ladder(contest, upload.entrant)


def put_back(contest: Contest, upload: Upload, why: Text) -> None:
    contest.save_state(upload, "queued", why, RETRY_SECONDS)
