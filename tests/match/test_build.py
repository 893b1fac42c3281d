import itertools
import json
import pickle
import shutil
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from spielleiter.core.position import Position
from spielleiter.core.registry import load_game
from spielleiter.league.execution.job import MatchJob
from spielleiter.league.execution.runner import open_runner
from spielleiter.lumen.game import GAME
from spielleiter.match.bots import find_bot, restored
from spielleiter.match.build import BuildLimits, build_into, built
from spielleiter.match.sandbox import Sandbox
from spielleiter.match.sources.errors import BadBot, BuildFailed, MachineFault, MissingProgram
from spielleiter.match.sources.extraction import FileLimits
from spielleiter.table.bots.process import BotProcess
from tests.league.support import QUICK, answer, command, series
from tests.match.support import is_running
from tests.match.tiny_bots import SOURCES, zipped
from tests.support import SPIELLEITER, program, wait_until

RUN = "$SPIELLEITER_PYTHON -S built.py"
COPY = "cp source.txt built.py"
SMALL = BuildLimits(mebibytes=100, processes=20, log_bytes=1 << 20, output=FileLimits(1 << 20, 50))

pytestmark = pytest.mark.usefixtures("private_builds")


def files(build, run=RUN, more=""):
    return {
        "bot.toml": f"command = {json.dumps(run)}\nbuild = {json.dumps(build)}\n{more}",
        "source.txt": SOURCES["py"],
    }


def source_folder(parent, build, run=RUN):
    (folder := parent / "anna").mkdir()
    for name, text in files(build, run).items():
        (folder / name).write_text(text)
    return folder


def confined(parent, build, limits=SMALL, run=RUN):
    program("bwrap")
    return build_into(find_bot(GAME, str(source_folder(parent, build, run))), parent / "built", Sandbox(), limits)


def test_a_version_is_built_once_and_its_folder_stays_as_it_is(tmp_path):
    count = tmp_path / "count"
    folder = source_folder(tmp_path, f"echo >> {count} && {COPY}")
    for jobs in ("2", "1"):
        assert answer("benchmark", folder, "--games", "4", "--jobs", jobs, *QUICK)["failures"] == []
    answer("play", shutil.copytree(folder, tmp_path / "copy"), *QUICK)
    assert count.read_text() == "\n"
    assert sorted(path.name for path in folder.iterdir()) == ["bot.toml", "source.txt"]
    (folder / "source.txt").write_text(SOURCES["py"] + "# A new version.")
    answer("play", folder, *QUICK)
    assert count.read_text() == "\n\n"


def test_a_series_keeps_to_the_version_that_it_began_with(tmp_path):
    folder = source_folder(tmp_path, COPY)
    jobs = [MatchJob(series().config, series(players=[1]).setup(0), (find_bot(GAME, str(folder)),))]
    with open_runner(1) as runner:
        [(_, before)] = runner.play(jobs)
        (folder / "source.txt").write_text("half an edit")
        [(_, after)] = runner.play(jobs)
    assert (after.result, after.result.seats[0].failure) == (before.result, None)


def test_several_at_once_wait_for_one_build(tmp_path):
    bot = find_bot(GAME, str(source_folder(tmp_path, f"echo >> {tmp_path}/count; sleep 0.3; {COPY}")))
    with ThreadPoolExecutor(4) as threads:
        assert len({each.folder for each in threads.map(built, [bot] * 4, [None] * 4)}) == 1
    assert (tmp_path / "count").read_text() == "\n"


def test_a_build_that_was_killed_ends_and_is_begun_afresh(tmp_path, private_builds, monkeypatch):
    note = tmp_path / "note"
    build = f"test ! -e half && touch half && {{ test -e {note} || {{ echo $$ > {note}; sleep 999; }}; }} && {COPY}"
    folder = source_folder(tmp_path, build)
    with monkeypatch.context() as patched:
        patched.setenv("SPIELLEITER_CACHE", str(private_builds))
        with subprocess.Popen([*SPIELLEITER, "benchmark", folder, "--games", "1"]) as referee:
            builder = int(wait_until(lambda: note.exists() and note.read_text()))
            referee.kill()
    wait_until(lambda: not is_running(builder))
    assert "failure" not in answer("play", folder, *QUICK)["seats"][0]


def test_a_zip_is_taken_by_every_command(tmp_path, private_builds):
    program("bwrap")
    tunable = files(COPY, RUN + " {x}", "[parameters]\nx = { default = 1, low = 0, high = 2 }")
    bot, few = zipped(tmp_path / "anna.zip", tunable), ["--games", "2", "--time-limit", "60", *QUICK]
    assert answer("benchmark", bot, "--sandbox", *few)["failures"] == []
    assert answer("compare", bot, "idle", *few)["games"] == 2
    standings = answer("tournament", bot, "idle", "--dir", tmp_path / "results", *few)["standings"]
    assert {row["bot"] for row in standings} == {"anna", "idle"}
    answer("train", bot, "--out", tmp_path / "tuned.json", "--games", "40", *QUICK)
    answer("arena", "add", bot, "idle", *QUICK)
    stored = find_bot(GAME, str(bot))
    shutil.rmtree(private_builds)
    assert built(restored(GAME, stored), None).build is None
    assert "failure" not in answer("play", tmp_path / "tuned.json", *QUICK)["seats"][0]
    bot.unlink()
    shutil.rmtree(private_builds)
    assert [row["failures"] for row in answer("arena", "run", "--games", "1")["standings"]] == [0, 0]


def test_a_bot_at_a_table_is_built(tmp_path):
    game = load_game("diplomacy")
    source = "input(); print('name', flush=True); input(); print('{\"orders\": [\"A PAR H\"]}', flush=True)"
    bot = find_bot(game, str(zipped(tmp_path / "a.zip", files(COPY) | {"source.txt": source})))
    rules = game.profiles.by_name(None, {})
    with BotProcess(bot, 60) as process:
        assert process.orders(Position(game, rules, game.start(rules, game.setup(7, 1))), "FRANCE", 1) == "A PAR H"


def test_a_failed_build_shows_the_start_and_the_end_of_its_log(tmp_path):
    done = command("play", source_folder(tmp_path, r"printf '\033[2Jfirst\n'; seq 50000; echo last >&2; exit 3"))
    lines = done.err.splitlines()
    assert (done.status, lines[1], lines[-2]) == (1, "  | �[2Jfirst", "  | last")
    assert lines[-1] == "spielleiter: the build of anna failed: it exited with status 3"
    assert len(lines) < 50


def test_make_does_not_keep_what_was_compiled_elsewhere(tmp_path):
    program("make")
    stale = {"Makefile": "bot: source.txt\r\n\tcp source.txt bot\r\n", "bot": b"\xcf\xfa\xed\xfe\0"}
    program("bwrap")
    build_into(find_bot(GAME, str(zipped(tmp_path / "a.zip", files("make") | stale))), tmp_path / "built", Sandbox())
    assert (tmp_path / "built/bot").read_text() == SOURCES["py"]


def test_a_confined_build_sees_only_its_files_and_may_change_them(tmp_path):
    (tmp_path / "marks").touch()
    build = f"test ! -e {tmp_path}/marks && test $(grep -c : /proc/net/dev) = 1 && chmod +x source.txt && {COPY}"
    assert confined(tmp_path, f"(sleep 999 &) ; {build} && pwd | tee where") == "."
    assert (tmp_path / "built/where").read_text() == f"{tmp_path}/built\n"
    assert "failure" not in answer("play", tmp_path / "built", *QUICK, "--sandbox", "--time-limit", "60")["seats"][0]


@pytest.mark.parametrize(
    ("build", "cause"),
    [
        ("false", "status 1"),
        ("./missing.sh", "status 127"),
        ("yes", "more than 1 MiB of output"),
        ("cat /dev/zero > big", "disk space"),
        ("while :; do cat /dev/zero 2>/dev/null >> /tmp/big; done", "disk space"),
        ("truncate -s 100G sparse", "limit of 1 MiB"),
        ("head -c 2000000 /dev/zero > big", "limit of 1 MiB"),
        ("seq 60 | xargs touch", "limit of 50 files"),
        ("while :; do sleep 999 & done", "limit of 20 processes"),
        ("$SPIELLEITER_PYTHON -Sc 'bytearray(200 << 20)'", "100 MiB of memory"),
        (
            "$SPIELLEITER_PYTHON -Sc 'import os, time; os.fork(); os.fork(); x = b\"x\" * (50 << 20); time.sleep(999)'",
            "100 MiB of memory",
        ),
        ("ln -s /etc/passwd users", "link 'users' leaves"),
        ("ln -s ../anna up", "link 'up' leaves"),
        ("mkfifo pipe", "'pipe' is neither a file"),
    ],
)
def test_a_confined_build_that_misbehaves_is_refused_with_the_cause(tmp_path, build, cause):
    with pytest.raises(BuildFailed, match=cause) as failed:
        confined(tmp_path, f"echo begun; {build}")
    error = pickle.loads(pickle.dumps(failed.value))
    assert error.log.startswith("begun")
    assert len(error.log) < 40_000
    assert error.text.de.startswith("der Build von anna ist gescheitert")
    assert [path.name for path in tmp_path.iterdir()] == ["anna"]


@pytest.mark.parametrize("build", ["sleep 999", "exec >&- 2>&-; while :; do :; done"])
def test_a_build_that_hangs_is_ended(tmp_path, build):
    with pytest.raises(BuildFailed, match=r"longer than 0\.3 s"):
        confined(tmp_path, build, BuildLimits(seconds=0.3))


def test_a_machine_that_stands_still_does_not_use_up_a_builds_time(tmp_path, monkeypatch):
    readings = itertools.count()
    clock = SimpleNamespace(monotonic=lambda: time.monotonic() + 3600 * (next(readings) > 0))
    monkeypatch.setattr("spielleiter.match.build_process.time", clock)
    confined(tmp_path, COPY, BuildLimits())
    assert list(tmp_path.glob("*/built.py"))


@pytest.mark.parametrize(("build", "run"), [("rare-cc -O2 x", RUN), ("env rare-cc", RUN), ("true", "rare-cc run")])
def test_a_missing_compiler_or_interpreter_is_not_the_bots_fault(tmp_path, build, run):
    with pytest.raises(MissingProgram, match="needs the program rare-cc, which is not installed") as missing:
        confined(tmp_path, build, run=run)
    assert not isinstance(missing.value, BadBot)


def test_a_kit_without_its_compiler_is_not_the_bots_fault(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(MissingProgram, match="javac"):
        built(find_bot(GAME, str(zipped(tmp_path / "a.zip", {"MyBot.java": SOURCES["java"]}))), None)


def test_a_sandbox_that_breaks_later_is_not_the_bots_fault(tmp_path, monkeypatch):
    confined(tmp_path, COPY)
    (tmp_path / "bwrap").write_text("#!/bin/sh\necho 'bwrap: No space for namespaces' >&2; exit 1")
    (tmp_path / "bwrap").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(MachineFault, match="No space for namespaces"):
        build_into(find_bot(GAME, str(tmp_path / "anna")), tmp_path / "again", Sandbox())
    done = command("play", tmp_path / "built", "--sandbox")
    assert (done.status, done.out) == (1, "")
    assert "No space for namespaces" in done.err


def test_a_full_disk_is_not_the_bots_fault(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(MachineFault, match="cannot store the bot's files: No space"):
        confined(tmp_path, COPY)
