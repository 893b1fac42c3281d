"""Each bot here tries something, and crashes unless it finds what the manual promises."""

import os
import shutil
import socket
import textwrap

import pytest

from spielleiter.league.arena.ladder import Ladder
from spielleiter.league.arena.store import default_folder, open_arena
from spielleiter.league.execution.runner import open_runner
from spielleiter.match.sandbox import check_sandbox
from tests.league.support import QUICK, answer, folder_bot, plain_bot, refusal
from tests.support import ROOT, program

FAILS = """
def fails(action, error=OSError):
    try:
        action()
    except error:
        return True
"""


@pytest.fixture(autouse=True)
def bubblewrap():
    program("bwrap")


def failure_of(bot, *options):
    return answer("play", bot, "--time-limit", "60", *QUICK, *options)["seats"][0].get("failure")


def trying(folder, code):
    return folder_bot(folder / "bot", start=FAILS + textwrap.dedent(code))


def test_a_confined_bot_plays_the_same_games(tmp_path):
    arguments = ["benchmark", ROOT / "examples/first_bot.py", "--games", "1", "--time-limit", "60", *QUICK]
    confined = answer(*arguments, "--sandbox")
    assert (confined["scores"], confined["failures"]) == (answer(*arguments)["scores"], [])
    assert " --sandbox " in confined["worst"][0]["game"]["command"]


def test_it_has_no_network(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as server:
        bot = trying(tmp_path, f"import socket; assert fails(lambda: socket.create_connection({server.getsockname()}))")
        assert failure_of(bot, "--sandbox") is None
        assert failure_of(bot)["cause"] == "crash"


def test_it_sees_only_its_own_files_and_changes_none_for_good(tmp_path, monkeypatch):
    monkeypatch.setenv("MARKS", "top secret")
    (tmp_path / "marks.txt").write_text("top secret")
    bot = trying(
        tmp_path,
        f"""
        assert fails(lambda: open({str(tmp_path / "marks.txt")!r})) and "MARKS" not in os.environ
        assert not os.path.exists("/proc/{os.getpid()}/cwd/pyproject.toml")
        assert all(fails(lambda: open(folder + "/x", "w")) for folder in ("", "/dev", sys.prefix, "/.bot"))
        assert open("data/private.txt").read() == "mine"
        for name in ("data/private.txt", "bot-0.log", "/tmp/scratch"):
            open(name, "w").write("changed")
        """,
    )
    (bot / "data").mkdir(0o700)
    (bot / "data/private.txt").write_text("mine")
    (bot / "data/private.txt").chmod(0o600)
    assert failure_of(bot, "--sandbox") is None
    assert (bot / "data/private.txt").read_text() == "mine"
    assert not (bot / "bot-0.log").exists()


def test_a_python_file_does_not_see_its_classmates(tmp_path):
    (tmp_path / "bodo.py").touch()
    (tmp_path / "helper.py").touch()
    bot = plain_bot(tmp_path / "anna.py", "import helper; assert sum(n.endswith('py') for n in os.listdir()) == 2")
    assert failure_of(bot, "--sandbox") is None


def test_one_process_cannot_pass_the_memory_limit(tmp_path):
    bot = trying(tmp_path, "bytearray(20 << 20); assert fails(lambda: bytearray(200 << 20), MemoryError)")
    assert failure_of(bot, "--sandbox", "--sandbox-memory", "100") is None


def test_nor_can_several_together(tmp_path):
    bot = trying(tmp_path, "os.fork(); os.fork(); hoard = b'x' * (50 << 20); time.sleep(600)")
    failure = failure_of(bot, "--sandbox", "--sandbox-memory", "100", "--start-time-limit", "120")
    assert failure["detail"] == "it used more than the sandbox's 100 MiB of memory"


def test_its_processes_are_limited(tmp_path):
    code = """
        import subprocess
        sleep = lambda count: [subprocess.Popen(["sleep", "600"]) for _ in range(count)]
        assert sleep(3) and fails(lambda: sleep(12))
        """
    assert failure_of(trying(tmp_path, code), "--sandbox", "--sandbox-processes", "10") is None


def test_a_bare_command_is_refused():
    assert "bare command" in refusal("compare", "cat -u", "idle", "--sandbox")
    assert "bare command" in refusal("play", "cat -u", "--sandbox")


def test_an_arena_stays_confined_once_it_was(tmp_path, monkeypatch):
    monkeypatch.setenv("MARKS", "top secret")
    answer("arena", "add", "idle", "--sandbox", *QUICK)
    answer("arena", "add", trying(tmp_path, "assert 'MARKS' not in os.environ"))
    assert [one["failures"] for one in answer("arena", "run", "--games", "1")["standings"]] == [0, 0]
    assert "cannot start" in refusal("arena", "run", "--games", "1", "--no-sandbox")


def test_a_bot_that_is_added_with_the_sandbox_confines_a_run_that_is_under_way(tmp_path, monkeypatch):
    monkeypatch.setenv("MARKS", "top secret")
    answer("arena", "add", "idle", "miner", *QUICK)
    with open_arena(default_folder()) as arena:

        def after_a_game():
            if arena.games == 1:
                answer("arena", "add", trying(tmp_path, "assert 'MARKS' not in os.environ"), "--sandbox")
            elif arena.version("bot").games:
                raise KeyboardInterrupt

        with pytest.raises(KeyboardInterrupt):
            Ladder(arena, arena.settings, None).run(open_runner(1), after_a_game)
        assert arena.version("bot").failures == 0


@pytest.mark.parametrize("broken", [False, True])
def test_where_it_cannot_confine_it_refuses_to_run(tmp_path, monkeypatch, broken):
    if broken:
        (tmp_path / "bwrap").write_text(f"#!{shutil.which('sh')}\necho 'bwrap: No permissions' >&2; exit 1")
        (tmp_path / "bwrap").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    check_sandbox.cache_clear()
    cause = "cannot work here: bwrap: No permissions" if broken else "needs Linux and bubblewrap"
    assert cause in refusal("benchmark", "miner", "--sandbox")
