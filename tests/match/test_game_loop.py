import json
import signal
import subprocess
from pathlib import Path

import pytest

from spielleiter.core.errors import Refused
from spielleiter.core.referee.verify import verify
from spielleiter.lumen.game import GAME
from spielleiter.match.bots import BuiltInBot, CommandBot, PythonBot, find_bot
from spielleiter.match.game_loop import Clock, Match, MatchConfig
from tests.match.support import is_running, kit_bot
from tests.support import ROOT, SPIELLEITER, program, wait_until

needs_proc = pytest.mark.skipif(not Path("/proc/self/stat").exists(), reason="only Linux's /proc shows processes")
PATIENT = Clock(60, 60)


def play(*bots, clock=PATIENT, profile="kobaltmeer", turns=6):
    config = MatchConfig(
        GAME, profile, GAME.profiles.by_name(profile, {"turns": turns}), GAME.setup(len(bots), 1, 16), clock
    )
    with Match(config, [find_bot(GAME, bot) for bot in bots], record=True) as match:
        result = match.run()
    verify(match.replay())
    return result, match.replay()


@pytest.mark.parametrize(
    ("code", "cause", "detail"),
    [
        ("raise SystemExit(3)", "crash", "status 3"),
        ("os.kill(os.getpid(), 9)", "crash", "signal 9"),
        ("os.close(1); time.sleep(99)", "crash", "closed its stdout"),
        ("reply = 'm 0 up'", "garbage", "m 0 up"),
        ("os.write(1, b'\\xff\\x00\\n')", "garbage", "cannot read"),
        ("[os.write(1, b'm' * 99999) for _ in iter(int, 1)]", "flood", "stdout"),
        ("[os.write(1, b'\\n' * 99999) for _ in iter(int, 1)]", "flood", "stdout"),
        ("[os.write(2, b'last words\\n' * 9999) for _ in iter(int, 1)]", "flood", "stderr"),
    ],
)
def test_a_bot_that_fails_is_out_and_the_match_goes_on(tmp_path, code, cause, detail):
    bot = kit_bot(tmp_path, f"if turn == 3: print('last words', file=sys.stderr); {code}")
    result, _ = play(bot, "idle")
    failure = result.seats[0].failure
    assert (failure.round, failure.cause, "last words" in failure.stderr) == (3, cause, True)
    assert detail in failure.detail
    assert (result.rounds, [(seat.score, seat.rank) for seat in result.seats]) == (6, [(0, 2), (2000, 1)])


def test_a_bot_that_hangs_is_out(tmp_path):
    result, _ = play(kit_bot(tmp_path, "time.sleep(99)"), "idle", clock=Clock(0.2, 60))
    assert (result.seats[0].failure.round, result.seats[0].failure.cause, result.rounds) == (1, "timeout", 6)


def test_a_bot_that_never_reads_or_answers_is_out_at_its_start():
    result, _ = play("sleep 99", "idle", clock=Clock(60, 0.2))
    assert (result.seats[0].failure.round, result.seats[0].failure.cause, result.rounds) == (0, "timeout", 6)


def test_a_python_bots_error_is_reported_with_its_own_line(tmp_path):
    (tmp_path / "bot.py").write_text("from spielleiter.lumen.api import Turn\ndef play(turn):\n    1 / 0\n")
    stderr = play(str(tmp_path / "bot.py"))[0].seats[0].failure.stderr
    assert 'bot.py", line 3' in stderr[1]
    assert stderr[-1].startswith("ZeroDivisionError")


def test_an_illegal_order_expels_under_strict_orders_only(tmp_path):
    bot = kit_bot(tmp_path, "reply = 'm 77 n'")
    assert play(bot, "idle")[0].seats[0].failure is None
    assert "not its own (ship 77)" in play(bot, "idle", profile="halite3")[0].seats[0].failure.detail


@pytest.mark.parametrize(
    "ending", ["raise ValueError('the cause')", "reply = '?'; print('the cause', file=sys.stderr)"]
)
def test_a_long_log_keeps_its_start_and_end_and_says_what_is_left_out(tmp_path, ending):
    body = f"""
        sys.stderr.write(f"round {{turn:02}}\\n" + ("x" * 99 + "\\n") * 4000)
        if turn == 40: {ending}
    """
    logs = [played.remarks["0"] for played in play(kit_bot(tmp_path, body), "idle", turns=40)[1].rounds]
    assert logs[0][0] == "round 01"
    assert logs[-1][0] == "round 40"
    assert logs[-1][-1].endswith("the cause")
    assert logs[30] == ["[400009 bytes of log are left out here]"]
    [gap] = [line for line in logs[0] if line.startswith("[")]
    assert int(gap[1:].split()[0]) + sum(len(line) + 1 for line in logs[0] if line != gap) == 400009
    assert sum(len(line) + 1 for log in logs for line in log) <= 8 << 20


def test_a_chatty_bot_plays_on_and_its_log_is_kept_as_text(tmp_path):
    result, replay = play(kit_bot(tmp_path, "print(f'\\x1b[2Jround {turn}', 'x' * 100000, sep='\\n', file=sys.stderr)"))
    assert result.seats[0].failure is None
    assert [played.remarks["0"][0] for played in replay.rounds] == [f"�[2Jround {turn}" for turn in range(1, 7)]


def test_bots_are_asked_at_the_same_time(tmp_path):
    waits_for_the_other = f"""
        open(f"{tmp_path}/{{me}}-{{turn}}", "w")
        while not os.path.exists(f"{tmp_path}/{{1 - me}}-{{turn}}"): time.sleep(0.01)
    """
    bot = kit_bot(tmp_path, waits_for_the_other)
    assert [seat.failure for seat in play(bot, bot)[0].seats] == [None, None]


def test_the_example_in_c_plays_and_delivers(private_builds):
    program("cc")
    result, replay = play(str(ROOT / "examples/c_bot"), profile="halite3", turns=100)
    assert (result.seats[0].bot, result.seats[0].failure) == ("drifter", None)
    assert sum(played.figures["delivered"][0] for played in replay.rounds) > 0


def bot_with_children(folder, then="pass"):
    """It writes the ids of itself, a child, a child in a new session, and a daemon that has kept nothing of it."""
    body = f"""
        if turn == 1:
            pids = [subprocess.Popen(["sleep", "999"], start_new_session=own).pid for own in (False, True)]
            daemon = "sleep 999 </dev/null >/dev/null 2>&1 & echo $!"
            pids.append(int(subprocess.check_output(daemon, shell=True, env={{}}, start_new_session=True)))
            open("{folder}/pids", "w").write(json.dumps([os.getpid(), *pids]) + "\\n")
            {then}
    """
    return kit_bot(folder, body)


@needs_proc
@pytest.mark.parametrize("then", ["pass", "os._exit(1)"])
def test_no_process_outlives_a_match(tmp_path, then):
    play(bot_with_children(tmp_path, then), "idle", clock=Clock(3 if "exit" in then else 60, 60))
    wait_until(lambda: not any(map(is_running, json.loads((tmp_path / "pids").read_text()))))


@needs_proc
@pytest.mark.parametrize(("stop", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 130), (signal.SIGKILL, -9)])
def test_no_process_outlives_a_referee_that_is_stopped(tmp_path, stop, status):
    bot, pids = bot_with_children(tmp_path, "time.sleep(999)"), tmp_path / "pids"
    command = [*SPIELLEITER, "play", bot, "--time-limit", "0"]
    # A test run in the background inherits an ignored SIGINT.
    restore = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
    with subprocess.Popen(command, stderr=subprocess.PIPE, preexec_fn=restore) as referee:
        wait_until(lambda: pids.exists() and pids.read_text().endswith("\n"))
        referee.send_signal(stop)
        assert b"Traceback" not in referee.communicate()[1]
    assert referee.returncode == status
    wait_until(lambda: not any(map(is_running, json.loads(pids.read_text()))))


def test_each_form_of_a_bot_is_found(tmp_path):
    (tmp_path / "bot.toml").write_text('command = "./run"')
    kit = kit_bot(tmp_path)
    assert isinstance(find_bot(GAME, "miner"), BuiltInBot)
    assert find_bot(GAME, f"v2={kit}") == PythonBot("v2", kit, uses_api=False)
    assert find_bot(GAME, str(ROOT / "examples/first_bot.py")).uses_api
    assert find_bot(GAME, str(tmp_path)) == CommandBot(tmp_path.name, "./run", str(tmp_path))
    assert find_bot(GAME, "LEVEL=3 sh run").command == "LEVEL=3 sh run"


@pytest.mark.parametrize("argument", ["minor", "missing.py", "./missing --fast", "", "a=missing", "x" * 5000])
def test_a_missing_bot_is_refused_with_the_valid_forms(argument):
    with pytest.raises(Refused, match=r"no such bot.*valid: idle"):
        find_bot(GAME, argument)
