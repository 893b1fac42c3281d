import contextlib
import re
import shlex
import signal
import subprocess
import threading

import httpx
import pytest
from fastapi.testclient import TestClient

from spielleiter.cli.main import run
from spielleiter.core.referee.verify import verify
from spielleiter.core.replay import load_replay
from spielleiter.core.support.folders import data_folder
from spielleiter.web.viewer import serving
from tests.match.tiny_bots import SOURCES, zipped
from tests.support import SPIELLEITER
from tests.web.window.support import data_in


@pytest.fixture
def opened(monkeypatch):
    """What the window starts with for a command line."""
    pages = []
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    monkeypatch.setattr(
        serving, "show", lambda app, *_, **__: pages.append(TestClient(app, "http://localhost").get("/").text)
    )

    def open_window(line):
        assert run(shlex.split(line)) == 0
        data = data_in(pages[-1])["film"]
        return data | {rule["name"]: rule["value"] for rule in data["rules"]}

    return open_window


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("gui idle", {"profile": "kobaltmeer", "size": 32, "inspiration": False, "length": 300}),
        ("gui --profile classic --size 64", {"profile": "classic", "size": 64, "inspiration": True, "length": 500}),
        ("gui --size 64 --inspiration", {"profile": "kobaltmeer", "size": 64, "inspiration": True}),
        ("gui idle --profile Classic --no-inspiration --turns 7", {"inspiration": False, "length": 7, "hold": 1000}),
        ("gui me=random human --seed 5 --initial-ships 0", {"players": ["me", "human"], "seed": 5, "initial_ships": 0}),
        ("gui idle random miner --players 2", {"players": ["idle", "random"]}),
    ],
)
def test_the_command_line_presets_the_window(opened, line, expected):
    data = opened(line)
    assert {name: data[name] for name in expected} == expected


def test_a_profile_file_is_offered_under_its_name(opened, tmp_path):
    (tmp_path / "own.toml").write_text('base = "classic"\nhold = 123')
    data = opened(f"gui idle --profile {tmp_path / 'own.toml'} --bloom")
    assert (data["profile"], data["hold"], data["bloom"]) == ("own.toml", 123, True)


@pytest.mark.parametrize(
    ("line", "status", "cause"),
    [
        ("gui --size 33", 2, "size must be"),
        ("gui idle idle idle", 2, "1, 2 or 4"),
        ("gui --game diplomacy", 2, "only lumen"),
        ("gui no-such-bot", 1, "no such bot"),
    ],
)
def test_a_wrong_command_line_opens_nothing(capsys, line, status, cause):
    assert run(shlex.split(line)) == status
    out, err = capsys.readouterr()
    assert not out
    assert cause in err


def test_a_bot_that_does_not_build_opens_nothing(capsys, tmp_path):
    (tmp_path / "bot.toml").write_text('command = "true"\nbuild = "sleep 0.6; echo no semicolon; false"')
    assert run(["gui", "--no-browser", str(tmp_path)]) == 1
    out, err = capsys.readouterr()
    assert (out, "no semicolon" in err) == ("", True)


@contextlib.contextmanager
def stopped_by(signal_number, *arguments):
    """Gives a function that plays the round after a given one."""
    command = [*SPIELLEITER, "gui", "--no-browser", "--size", "16", *arguments]

    def hear_signals():  # Tests that run in the background or under nohup ignore them.
        signal.signal(signal_number, signal.SIG_DFL)

    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, preexec_fn=hear_signals
    ) as process:
        try:
            address = process.stdout.readline().strip()
            assert re.fullmatch(r"http://127\.0\.0\.1:\d+/", address)
            with httpx.Client(base_url=address, timeout=120, trust_env=False) as client:
                game = data_in(client.get("/").text)["film"]["id"]
                yield lambda seen: client.post("/api/play", json={"game": game, "seen": seen})
                process.send_signal(signal_number)
                _, err = process.communicate(timeout=120)
        finally:
            process.kill()
    assert process.returncode == 0
    assert "Saved: " in err
    assert "Traceback" not in err and "ERROR" not in err


def the_saved_game():
    [path] = (data_folder() / "games").iterdir()
    replay = load_replay(path)
    verify(replay)
    return replay


@pytest.mark.parametrize("signal_number", [signal.SIGINT, signal.SIGHUP])
def test_ctrl_c_and_closing_the_terminal_save_the_running_game(signal_number):
    with stopped_by(signal_number, "miner", "miner") as play:
        play(0)
        play(1)
    assert len(the_saved_game().rounds) == 2


def test_ctrl_c_saves_and_ends_a_bot_that_hangs_without_a_clock(held):
    answers = []
    held.answer(1)
    with stopped_by(signal.SIGINT, held.argument, "idle", "--time-limit", "0") as play:
        play(0)
        asking = threading.Thread(target=lambda: answers.append(play(1).text))
        asking.start()
        held.is_asked(2)
    asking.join()
    held.has_ended()
    assert answers == ["Spielleiter is closing."]
    assert len(the_saved_game().rounds) == 1


def test_a_built_bot_a_zip_and_a_kit_play(tmp_path):
    for name in ("built", "kit"):
        (tmp_path / name).mkdir()
    (tmp_path / "kit/MyBot.py").write_text(SOURCES["py"])
    files = {"source": SOURCES["py"], "bot.toml": 'build = "cp source a.py"\ncommand = "$SPIELLEITER_PYTHON a.py"'}
    for name, text in files.items():
        (tmp_path / "built" / name).write_text(text)
    bots = [tmp_path / "built", zipped(tmp_path / "packed.zip", files), tmp_path / "kit"]
    with stopped_by(signal.SIGINT, *map(str, bots), "idle", "--time-limit", "0", "--initial-ships", "0") as play:
        play(0)
    replay = the_saved_game()
    assert list(replay.players.values()) == ["built", "packed", "kit", "idle"]
    assert [replay.rounds[0].orders[seat].get("build") for seat in "012"] == [True] * 3
