"""A real Dask scheduler with two worker processes."""

import json
import os
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
from msgspec.structs import replace

from spielleiter.core.errors import Refused
from spielleiter.league.execution.job import MatchJob, play
from spielleiter.league.execution.runner import open_runner
from spielleiter.match.bots import find_bot
from spielleiter.match.sandbox import Sandbox
from tests.diplomacy.positions import SMALL_FILE
from tests.league.support import QUICK, answer, folder_bot, plain_bot, refusal, series
from tests.match.tiny_bots import zipped
from tests.support import program, wait_until

pytest.importorskip("distributed")
LOCAL = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@contextmanager
def dask(folder, *arguments):
    # As Dask's nanny does for its workers.
    environment = {**os.environ, "PYTHONHASHSEED": "6640", "OMP_NUM_THREADS": "3"}
    command = [sys.executable, "-m", "dask", *map(str, arguments), *LOCAL]
    with subprocess.Popen(command, cwd=folder, env=environment, stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dask")
    with ExitStack() as processes:
        scheduler = processes.enter_context(dask(folder, "scheduler", "--port", "0", "--scheduler-file", "s.json"))
        wait_until(lambda: (folder / "s.json").exists() and (folder / "s.json").read_text().endswith("}"))
        address = json.loads((folder / "s.json").read_text())["address"]
        options = ["--nthreads", "1", "--no-nanny", "--local-directory", folder]
        workers = [processes.enter_context(dask(folder, "worker", address, *options)) for _ in range(2)]
        yield address, folder, scheduler, workers


def test_a_bot_is_built_and_meets_the_same_python_wherever_it_plays(cluster, tmp_path, monkeypatch):
    program("bwrap")
    monkeypatch.setenv("PYTHONHASHSEED", "random")
    source = 'import os, sys; sys.exit(f\'{list(set("abcdefghij"))} {os.environ["OMP_NUM_THREADS"]}\')'
    manifest = "command = '$SPIELLEITER_PYTHON built.py'\nbuild = 'cp source.txt built.py'"
    bot = find_bot(series().config.game, str(zipped(tmp_path / "a.zip", {"bot.toml": manifest, "source.txt": source})))
    configs = [replace(series().config, sandbox=sandbox) for sandbox in (None, Sandbox())]
    jobs, said = [MatchJob(config, series(players=[1]).setup(0), (bot,)) for config in configs], set()
    for where in ({"jobs": 1}, {"jobs": 2}, {"cluster": cluster[0]}):
        with open_runner(**where) as runner:
            said |= {outcome.result.seats[0].failure.stderr[-1] for _, outcome in runner.play(jobs)}
    assert [line[-4:] for line in said] == ["'] 1"]


def test_a_build_that_fails_on_a_worker_is_refused_or_loses(cluster, tmp_path):
    bot = zipped(tmp_path / "anna.zip", {"bot.toml": "command = './bot'\nbuild = 'exit 3'"})
    arguments = ["tournament", bot, "idle", "--dir", tmp_path / "results", "--games", "2", "--cluster", cluster[0]]
    assert "the build of anna failed: it exited with status 3" in refusal(*arguments, *QUICK)
    assert [row["bot"] for row in answer(*arguments, *QUICK, "--keep-going")["standings"]] == ["idle", "anna"]


def test_the_loss_of_a_worker_in_mid_game_changes_no_result(cluster, tmp_path):
    address, folder, _, workers = cluster
    note, config = tmp_path / "note", series().config
    # In the sixth game, the bot says once where it runs, and waits there until its worker has been killed.
    wait = (
        f"if seed == {series().setup(5).seed} and not os.path.exists({str(note)!r}): "
        f"open({str(note)!r}, 'w').write(f'{{os.getppid()}} {{__file__}}'); time.sleep(600)"
    )
    bot = plain_bot(tmp_path / "bot/bot.py", "from helper import REPLY", f"reply = REPLY * (number == 1)\n    {wait}")
    (tmp_path / "bot/helper.py").write_text("REPLY = 'g'")
    unhurried = replace(config, clock=replace(config.clock, round=None, start=None))
    bots = find_bot(config.game, str(bot)), find_bot(config.game, "random")
    jobs = [MatchJob(unhurried, series().setup(number), bots) for number in range(10)]

    def kill_that_worker():
        warm_process, path = wait_until(lambda: note.exists() and note.read_text()).split()
        parent = int(Path(f"/proc/{warm_process}/stat").read_text().rpartition(")")[2].split()[1])
        [doomed] = [worker for worker in workers if worker.pid == parent]
        doomed.kill()
        doomed.wait()
        return path

    with ThreadPoolExecutor() as threads, open_runner(cluster=address) as runner:
        killing = threads.submit(kill_that_worker)
        remote = [outcome.result for _, outcome in runner.play(jobs)]
    assert killing.result().startswith(str(folder)), "the bot must run from the copy that was sent"
    assert sorted(worker.poll() is None for worker in workers) == [False, True]
    assert remote == [play(job).result for job in jobs]
    assert not any(result.seats[0].failure for result in remote)


def test_the_commands_give_the_results_of_a_local_run(cluster, tmp_path):
    remotely = ["--cluster", cluster[0]]
    comparison = ["compare", "random", "idle", "--players", "2,4", *QUICK]
    assert answer(*comparison, *remotely) == answer(*comparison)
    field = ["tournament", folder_bot(tmp_path / "anna"), "random", "--games", "4", "--replays", "1", *QUICK]
    assert answer(*field, "--dir", tmp_path / "a", *remotely) == answer(*field, "--dir", tmp_path / "b")
    assert (tmp_path / "a/replays/1.json.gz").read_bytes() == (tmp_path / "b/replays/1.json.gz").read_bytes()


def test_a_board_file_reaches_the_workers(cluster):
    games = ["benchmark", "greedy", "--game", "diplomacy", "--board", SMALL_FILE, "--games", "3", "--turns", "4"]
    assert answer(*games, "--cluster", cluster[0])["score"] == answer(*games)["score"]


def test_the_workers_confine_bots_too(cluster, tmp_path):
    program("bwrap")
    bot = plain_bot(tmp_path / "bot.py", f"assert not os.path.exists({str(tmp_path)!r})")
    assert answer("benchmark", bot, "--games", "1", "--cluster", cluster[0], "--sandbox", *QUICK)["failures"] == []


def test_what_cannot_be_sent_or_started_is_refused(cluster, tmp_path):
    assert "bare command" in refusal("benchmark", "cat -u", "--cluster", cluster[0])
    assert "cannot start" in refusal("benchmark", plain_bot(tmp_path / "b.py", "1 / 0"), "--cluster", cluster[0])


def test_the_loss_of_the_scheduler_ends_the_run(tmp_path, monkeypatch):
    monkeypatch.setattr("spielleiter.league.execution.cluster._CONNECT_SECONDS", 2)
    with dask(tmp_path, "scheduler", "--port", "0", "--scheduler-file", "s.json") as scheduler:
        wait_until(lambda: (tmp_path / "s.json").exists() and (tmp_path / "s.json").read_text().endswith("}"))
        idle = find_bot(series().config.game, "idle")

        def with_a_loss():
            yield MatchJob(series().config, series().setup(0), (idle, idle))
            scheduler.kill()

        address = json.loads((tmp_path / "s.json").read_text())["address"]
        with open_runner(2, address) as runner, pytest.raises(Refused, match="is gone"):
            list(runner.play(with_a_loss()))


def test_an_address_where_no_scheduler_listens_is_refused(monkeypatch):
    monkeypatch.setattr("spielleiter.league.execution.cluster._CONNECT_SECONDS", 0.2)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        assert "cannot reach" in refusal("benchmark", "miner", "--cluster", f"127.0.0.1:{closed.getsockname()[1]}")
    assert "cannot reach" in refusal("benchmark", "miner", "--cluster", "nonsense://127.0.0.1:1")
    assert "cannot reach" in refusal("benchmark", "miner", "--cluster", "")
