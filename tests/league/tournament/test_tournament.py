import csv
import json
import os
import shlex
import shutil
import signal
import sqlite3
import subprocess
from contextlib import closing, suppress

import pytest

from spielleiter.league.series.database import run_lock
from tests.league.support import QUICK, answer, command, folder_bot, plain_bot, refusal
from tests.support import SPIELLEITER, wait_until


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def tournament(*more, folder="t"):
    return ["tournament", *more, "--dir", folder, "--replays", "0"]


def rows(path):
    with open(path, encoding="utf-8-sig", newline="") as file:  # noqa: PTH123
        return list(csv.DictReader(file))


def stored(folder):
    with suppress(sqlite3.Error), closing(sqlite3.connect(f"file:{folder}/tournament.sqlite3?mode=ro", uri=True)) as db:
        return db.execute("SELECT count(*) FROM games").fetchone()[0]
    return 0


def test_a_round_robin_gives_standings_a_cross_table_and_files_that_agree(tmp_path):
    found = answer(*tournament("idle", "miner", "random", "--games", "31", "--size", "16", "--turns", "80"))
    assert (found["games"], found["standings"][0]["bot"]) == (30, "miner")
    assert [one["games"] for one in found["standings"]] == [20, 20, 20]
    assert all(one["low"] < one["rating"] < one["high"] for one in found["standings"])
    cross = found["cross_table"]
    assert (
        cross["miner"]["idle"]["points"] + cross["idle"]["miner"]["points"] == cross["idle"]["miner"]["pairings"] == 10
    )
    assert json.loads((tmp_path / "t/results.json").read_text()) == found
    assert [float(row["rating"]) for row in rows("t/standings.csv")] == [one["rating"] for one in found["standings"]]
    game = rows("t/games.csv")[17]
    again = answer(*shlex.split(game["command"])[1:])
    assert [seat["score"] for seat in again["seats"]] == [int(game["score_1"]), int(game["score_2"])]


@pytest.mark.parametrize("players", ["1", "4", "1,2,4"])
def test_any_number_of_seats_finds_the_best_bot(players):
    found = answer(*tournament("random", "idle", "miner", "--players", players, "--size", "16", "--turns", "80"))
    assert found["standings"][0]["bot"] == "miner"


def test_a_gauntlet_lets_only_the_first_bot_meet_the_others():
    found = answer(*tournament("miner", "idle", "random", "--gauntlet", "--games", "8", *QUICK))
    assert {one["bot"]: one["games"] for one in found["standings"]} == {"miner": 8, "idle": 4, "random": 4}


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGINT])
def test_after_a_kill_or_ctrl_c_the_same_command_goes_on_with_no_game_lost_or_doubled(tmp_path, ending):
    # While the file `hold` is there, the fifth start and all later ones wait: the run cannot finish by itself.
    start = (
        "open('starts', 'a').write('x')\n"
        "while os.path.exists('hold') and os.path.getsize('starts') > 4: time.sleep(0.05)"
    )
    plain_bot(tmp_path / "slow.py", start)
    (tmp_path / "hold").touch()
    field = ["slow.py", "miner", "random", "--games", "12", "--start-time-limit", "0", "--time-limit", "0", *QUICK]
    with subprocess.Popen([*SPIELLEITER, *tournament(*field), "--jobs", "2"], stdout=subprocess.DEVNULL) as process:
        try:
            wait_until(lambda: stored("t") >= 3)
            process.send_signal(ending)
            assert process.wait(120) in (130, -signal.SIGKILL)
        finally:
            process.kill()
    before = stored("t")
    (tmp_path / "hold").unlink()
    resumed = command(*tournament(*field), "--json")
    assert 3 <= before < 12
    assert f"Going on after {before} of 12 games" in resumed.err
    assert json.loads(resumed.out) == answer(*tournament(*field, folder="whole"))
    assert rows("t/games.csv") == rows("whole/games.csv")


def test_a_finished_tournament_plays_nothing_more_even_after_a_move(tmp_path):
    field = [plain_bot(tmp_path / "bot.py", "open('starts', 'a').write('x')"), "idle", "--games", "2", *QUICK]
    first, starts = answer(*tournament(*field)), (tmp_path / "starts").read_text()
    shutil.move("t", "moved")
    assert answer(*tournament(*field, folder="moved")) == first
    assert (tmp_path / "starts").read_text() == starts


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (["--seed", "2"], "seed was 1, not 2"),
        (["--size", "24"], "size was [16], not [24]"),
        (["--players", "4"], "players was"),
        (["--inspiration"], "inspiration was False"),
        (["--time-limit", "5"], "time-limit was 2.0"),
        (["--gauntlet"], "gauntlet was"),
        (["random"], "the field was"),
        (["--games", "2"], "of 4 games, not 2"),
        (["--games", "6"], "--extend"),
    ],
)
def test_other_settings_on_an_existing_folder_are_refused_and_spoil_nothing(change, cause):
    same = tournament("miner", "idle", "--games", "4", *QUICK)
    first = answer(*same)
    assert cause in refusal(*same, *change)
    assert answer(*same) == first


def test_an_extended_tournament_equals_one_that_was_long_from_the_start():
    field = ["miner", "idle", "random", *QUICK]
    answer(*tournament(*field, "--games", "5"))
    assert answer(*tournament(*field, "--games", "12", "--extend")) == answer(
        *tournament(*field, "--games", "12", folder="u")
    )


def test_a_bot_that_was_edited_is_refused_but_its_own_notes_do_not_count(tmp_path):
    bot = folder_bot(tmp_path / "anna", start="open('notes.txt', 'a').write('x')")
    (bot / "notes.txt").touch()
    same = tournament(bot, "idle", "--games", "2", *QUICK)
    assert answer(*same) == answer(*same)
    plain_bot(bot / "main.py", each_round="reply = 'g'")
    assert "anna has changed" in refusal(*same)


def test_a_class_with_a_bot_that_hangs_and_one_that_floods_gets_its_results(tmp_path):
    plain_bot(tmp_path / "class/hangs.py", each_round="time.sleep(600)")
    plain_bot(tmp_path / "class/floods.py", each_round="while True: sys.stdout.write('x' * 100_000)")
    (tmp_path / "class/__pycache__").mkdir()
    field = sorted((tmp_path / "class").iterdir())
    found = answer(*tournament(*field, "miner", "idle", "--players", "4", "--games", "1", "--time-limit", "3", *QUICK))
    assert {one["bot"] for one in found["standings"][:2]} == {"miner", "idle"}
    assert [one["causes"] for one in found["failures"]] == [{"flood": 1}, {"timeout": 1}]
    assert "it gave no answer within 3 s" in (tmp_path / "t/report.html").read_text()


def test_a_bot_that_cannot_start_stops_the_run_and_may_be_mended_or_left_to_lose(tmp_path):
    field = [plain_bot(tmp_path / "bot.py", "sys.exit('no such level')"), "idle", "--games", "2", *QUICK]
    assert "no such level. With --keep-going" in refusal(*tournament(*field))
    assert answer(*tournament(*field, "--keep-going", folder="u"))["standings"][1]["failures"] == 2
    plain_bot(tmp_path / "bot.py")
    assert answer(*tournament(*field))["failures"] == []


def test_all_bots_that_cannot_be_found_are_named_at_once():
    message = refusal(*tournament("anna.py", "miner", "ben.py"))
    assert "anna.py" in message and "ben.py" in message


def test_replays_are_kept_of_every_bot_or_of_every_game(tmp_path):
    field = ["miner", "idle", "random", "other=miner", "--games", "12", *QUICK]
    answer("tournament", *field, "--dir", "t", "--replays", "1")
    kept = [row for row in rows("t/games.csv") if row["replay"]]
    assert sorted(row[seat] for row in kept for seat in ("bot_1", "bot_2")) == ["idle", "miner", "other", "random"]
    assert command("verify", *(f"t/{row['replay']}" for row in kept)).status == 0
    answer("tournament", *field, "--dir", "u", "--all-replays", "--games", "2")
    assert all(row["replay"] for row in rows("u/games.csv"))


def test_a_name_is_no_formula_in_a_spreadsheet():
    answer(*tournament("+1+1=miner", "idle", "--games", "2", *QUICK))
    assert {row["bot"] for row in rows("t/standings.csv")} == {"'+1+1", "idle"}


def test_a_file_whose_name_is_not_utf_8_may_play(tmp_path):
    bot = plain_bot(tmp_path / os.fsdecode(b"m\xfcller.py"))
    same = tournament(bot.name, "idle", "--games", "2", *QUICK)
    assert answer(*same) == answer(*same)
    assert "m\ufffdller.py" in (tmp_path / "t/report.html").read_text()
    assert "rename the file" in refusal("arena", "add", bot)


def test_a_folder_that_is_in_use_or_holds_other_things_is_refused(tmp_path):
    same = tournament("miner", "idle", "--games", "2", *QUICK)
    (tmp_path / "t").mkdir()
    with run_lock(tmp_path / "t"):
        assert "another process" in refusal(*same)
    (tmp_path / "t/tournament.sqlite3").write_text("no database, but long enough to be taken for one")
    assert "not a database" in refusal(*same)
    (tmp_path / "report.html").write_text("mine")
    assert "overwrite its report.html" in refusal(*same, "--dir", ".")
    assert "cannot create the folder" in refusal(*same, "--dir", "report.html")
    assert "from 2 to" in refusal(*tournament("miner"), status=2)
