import json
import signal
import subprocess
from pathlib import Path

import pytest

from spielleiter.cli.main import run
from tests.league.execution.test_cluster import dask
from tests.support import ROOT, SPIELLEITER, wait_until

QUICK = ["--size", "16", "--turns", "30", "--jobs", "1"]
# It waits for ever, and builds a ship in each of the first rounds: the fewer, the more is left in the bank.
SPENDER = """
read constants; read fleets seat
for _ in $(seq $fleets); do read yard; done
read width height
for _ in $(seq $height); do read row; done
echo spender
while read round; do
  for _ in $(seq $fleets); do
    read fleet ships relays bank
    for _ in $(seq $((ships + relays))); do read thing; done
  done
  read changes
  for _ in $(seq $changes); do read change; done
  [ $round -gt "$2" ] && { echo "too long a game" >&2; exit 3; }
  [ $round -le "$1" ] && echo g || echo
done
"""


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def answer(capsys):
    def json_of(*arguments):
        assert run([*map(str, arguments), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return json_of


def spender(stamina):
    Path("spender").mkdir()
    Path("spender/bot.sh").write_text(SPENDER)
    Path("spender/bot.toml").write_text(
        'command = "sh bot.sh {ships} {stamina}"\n[parameters]\n'
        "ships = { default = 3, low = 0, high = 4, whole = true }\n"
        f"stamina = {{ default = {stamina}, low = {stamina}, high = {stamina} }}\n"
    )
    return ["spender", "--size", "16", "--turns", "4", "--jobs", "1", "--spawn-collisions", "--initial-ships", "0"]


def test_train_shows_progress_and_a_verdict_and_writes_a_bot_and_a_curve(capsys, answer):
    assert run(["train", "miner", "--out", "bots/new.json", "--games", "60", "--against", "random", *QUICK]) == 0
    printed = capsys.readouterr()
    assert "generation 1 of" in printed.err and "against random" in printed.err
    assert "leave_below" in printed.out and "not shown to be better" in printed.out
    assert "against start" in Path("bots/new.json.svg").read_text()
    assert answer("play", "bots/new.json", "miner", "--turns", "5")["seats"][0]["bot"] == "bots/new.json"


def test_the_switches_sizes_and_players_hold_for_the_training(answer):
    options = ["--profile", "classic", "--no-inspiration", "--bloom", "--initial-ships", "1", "--turns", "20"]
    answer("train", "miner", "--out", "a", "--games", 60, "--size", "16,24", "--players", "1,4", "--jobs", 1, *options)
    training = json.loads(Path("a").read_text())["training"]
    assert [training["rules"][name] for name in ("inspiration", "bloom", "initial_ships", "hold")] == [0, 1, 1, 1000]
    assert len(training["boards"]) == 4


def test_the_result_does_not_depend_on_the_number_of_jobs(answer):
    one, two = (answer("train", "miner", "--out", "a", "--games", 80, *QUICK, "--jobs", jobs) for jobs in (1, 2))
    assert one == two and one["parameters"] != one["start"]


def test_a_bot_in_any_language_learns_through_its_command(answer):
    report = answer("train", *spender(9), "--out", "a.json", "--games", 100, "--step", 0.5)
    assert report["better"] and report["parameters"]["ships"] < 2.5 and report["parameters"]["stamina"] == 9


def test_a_cluster_gives_the_same_result(answer, tmp_path):
    arguments = ["train", *spender(9), "--out", "a.json", "--games", 20, "--time-limit", 0]
    with dask(tmp_path, "scheduler", "--port", "0", "--scheduler-file", "s.json"):
        wait_until(lambda: Path("s.json").exists() and Path("s.json").read_text().endswith("}"))
        address = json.loads(Path("s.json").read_text())["address"]
        with dask(tmp_path, "worker", address, "--nthreads", "1", "--no-nanny", "--local-directory", tmp_path):
            assert answer(*arguments, "--cluster", address) == answer(*arguments)


def test_admiral_is_trained_against_a_named_opponent(answer):
    report = answer("train", "admiral", "--out", "a", "--games", 12, "--against", "miner", "--no-self-play", *QUICK)
    assert report["parameters"] != report["start"] and "against miner" in Path("a.svg").read_text()


def test_a_python_bot_is_trained_and_its_result_can_be_trained_again(answer):
    options = ["--out", "a.json", "--games", 7, *QUICK, "--turns", 3, "--time-limit", 0]
    first = answer("train", ROOT / "examples/first_bot.py", *options)
    assert first["start"] == {"full": 0.8, "poor": 50} != first["parameters"] and not first["failures"]
    assert answer("train", "a.json", *options)["start"] == first["parameters"]


def test_a_bot_of_another_game_is_trained(answer):
    report = answer(
        "train", "beekeeper", "--game", "bee-race", "--players", 3, "--out", "a", "--games", 12, "--jobs", 1
    )
    assert report["parameters"]["ambition"] != report["start"]["ambition"]


def test_minutes_end_the_search_and_resume_goes_on(answer):
    arguments = ["train", "miner", "--out", "a", *QUICK]
    assert answer(*arguments, "--games", 100, "--minutes", 1e-9)["generations"] == 1
    assert answer(*arguments, "--resume") == answer(*arguments, "--games", 100, "--fresh")


def test_an_interrupted_training_says_so_and_the_same_command_resumes_it(capsys):
    arguments = ["train", "miner", "--out", "a", *QUICK, "--games", "1000000", "--maps", "30"]
    with subprocess.Popen([*SPIELLEITER, *arguments], stderr=subprocess.PIPE, text=True) as process:
        wait_until(lambda: process.poll() is not None or Path("a.checkpoint").exists())
        process.send_signal(signal.SIGTERM)
        assert "the same command goes on" in process.communicate()[1]
    assert process.returncode == 130 and not Path("a").exists()
    assert run([*arguments, "--minutes", "1e-9"]) == 0
    assert "Resuming after generation" in capsys.readouterr().err


def test_a_bot_that_fails_in_every_game_ends_the_training_with_its_values_and_last_words(capsys):
    assert run(["train", *spender(1), "--out", "a", "--games", "20"]) == 1
    message = capsys.readouterr().err.splitlines()[-1]
    assert "every game of generation 1" in message and "stamina=1" in message and "too long a game" in message


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["idle", "--out", "a"], 1, "idle declares no parameters, so there is nothing to train; built-in bots that"),
        (["plain.py", "--out", "a"], 1, "PARAMETERS = {"),
        (["cat -u", "--out", "a"], 1, "bot.toml"),
        (["miner", "--out", "plain.py"], 1, "was not written by train"),
        (["miner", "--out", "."], 1, "it is a folder"),
        (["miner", "--out", "a", "--resume"], 1, "nothing to resume"),
        (["miner", "--out", "cut"], 1, "damaged checkpoint"),
        (["miner", "--out", "a", "--against", "false"], 1, "false cannot start"),
        (["miner", "--out", "a.svg", "--curve", "a.svg"], 1, "cannot hold both"),
        (["miner", "--out", "a", "--curve", "a.gif"], 2, ".svg or .png"),
        (["miner", "--out", "a", "--minutes", "0"], 2, "minutes must be above 0"),
        (["miner", "--out", "a", "--games", "2"], 2, "at least 7"),
        (["miner"], 2, "--out"),
    ],
)
def test_what_cannot_be_trained_is_refused_in_one_line_and_nothing_is_written(capsys, arguments, status, cause):
    files = {"plain.py": "import spielleiter.lumen.api\ndef play(turn): pass\n", "cut.checkpoint": '{"format": "sp'}
    for name, text in files.items():
        Path(name).write_text(text)
    assert run(["train", *arguments, *QUICK]) == status
    [line] = [line for line in capsys.readouterr().err.splitlines() if "compiling" not in line]
    assert cause in line
    assert {path.name: path.read_text() for path in Path().iterdir() if path.is_file()} == files


def test_a_bot_is_trained_on_a_diplomacy_board_and_resumes_only_with_the_same_negotiation(capsys):
    Path("bot").mkdir()
    Path("bot/bot.sh").write_text("""while read line; do echo '{"orders": []}'; done\n""")
    Path("bot/bot.toml").write_text(
        'command = "sh bot.sh {greed}"\n[parameters]\ngreed = { default = 1, low = 0, high = 2 }\n'
    )
    train = ["train", "bot", "--out", "out.json", "--game", "diplomacy", "--board", "france-austria", "--turns", "1"]
    train += ["--games", "100", "--jobs", "1"]
    assert run([*train, "--negotiation", "1"]) == 0
    assert run([*train, "--resume"]) != 0
    assert "--negotiation" in capsys.readouterr().err


@pytest.mark.parametrize(("games", "warned"), [(60, True), (72, False)])
def test_a_check_too_short_for_a_verdict_is_announced(capsys, games, warned):
    assert run(["train", "miner", "--out", "tuned.json", "--games", str(games), *QUICK]) == 0
    assert ("needs 24 to show a gain" in capsys.readouterr().err) == warned
