import json
import subprocess
import sys

import pytest

from spielleiter.league.contest import acts
from spielleiter.league.contest.store import open_contest
from spielleiter.league.tournament.store import read_tournament
from tests.league.contest.support import (
    CRASHING,
    DEADLINE,
    enter,
    play_final,
    play_ladder,
    rows_of,
    serving,
    small_contest,
    upload,
    working,
)
from tests.league.support import QUICK, command
from tests.match.tiny_bots import zipped
from tests.support import SPIELLEITER, program, wait_until

LATER = "--now=2099-01-08T20:00"


def contest_command(*arguments):
    return command("contest", *arguments)


def test_a_new_contest_suits_the_official_kits_and_is_always_confined(tmp_path):
    program("bwrap")
    (people := tmp_path / "class.csv").write_text("Name\nAnna\nBen\n")
    new = ["new", "--dir", folder := tmp_path / "contest", "--deadline", "8.1.2099 20:00", *QUICK]
    for slip, status, cause in [
        (["--no-sandbox"], 2, "always run in the sandbox"),
        (["--time-limit", "0"], 2, "needs time limits"),
        (["--players", "1"], 2, "at least two players"),
        (["--house", "minor"], 2, "did you mean miner"),
        (["--timezone", "Mars"], 2, "unknown time zone"),
        (["--url", "school.example"], 2, "must look like"),
        (["--now", "2099-02-01T00:00"], 2, "has passed"),
        (["--entrants", tmp_path / "absent.csv"], 1, "cannot read"),
        (["--dir", tmp_path], 1, "is not empty"),
        (["--dir", f"{sys.prefix}/contest"], 1, "every bot could read"),
    ]:
        done = contest_command(*new, *slip)
        assert (done.status, cause in done.err, folder.exists()) == (status, True, False), done.err
    assert contest_command(*new, "--entrants", people, "--timezone", "America/New_York").status == 0
    assert "already holds a contest" in contest_command(*new).err
    with open_contest(folder) as contest:
        series = contest.arena.settings.series
        assert (series.profile, series.rules["turns"], bool(series.sandbox)) == ("halite3", 20, True)
        assert [house.name for house in contest.house_bots()] == ["random", "miner", "admiral"]
    assert folder.stat().st_mode & 0o077 == 0

    def answer(*arguments):
        return json.loads(contest_command(*arguments, "--dir", folder, "--json").out)

    assert answer("status")["deadline"] == "2099-01-08T20:00:00-05:00"
    assert answer("invite", people, "--name", "Eva")["added"] == ["Eva"]
    assert answer("set", "--url", "http://school.example", "--upload-size", "5")["upload_size"] == 5
    renewed = answer("revoke", "anna", "--renew")["link"]
    answer("revoke", "Ben")
    assert [one["link"] for one in answer("links")["entrants"][:2]] == [renewed, None]
    assert renewed.startswith("http://school.example/c/")
    answer("exclude", "Eva")
    assert [one["state"] for one in answer("status")["entrants"]] == ["no upload", "no upload", "excluded"]


@pytest.mark.parametrize("arguments", [["serve"], ["run", "--no-sandbox"], ["add", "miner"], ["standings"]])
def test_the_arenas_commands_refuse_a_contests_folder(tmp_path, arguments):
    with small_contest(tmp_path / "contest") as contest:
        done = command("arena", *arguments, "--dir", contest.folder)
    assert done.status == 1 and "holds a contest" in done.err


def folder_bot(folder, build, command="python3 MyBot.py"):
    folder.mkdir()
    (folder / "MyBot.py").write_text(working())
    (folder / "bot.toml").write_text(f"build = {build!r}\ncommand = {command!r}")
    return folder


def test_submitting_beside_a_hanging_build_and_through_a_kill(tmp_path):
    (crashing := tmp_path / "crashing.py").write_text(CRASHING)
    with small_contest(tmp_path / "contest", ["Anna", "Ben", "Cem"], ladder_games=2, build_seconds=3600) as contest:

        def submit(server, entrant, path, *options):
            return contest_command("submit", f"{server.address}c/{contest.entrant(entrant).token}", path, *options)

        with serving(contest.folder) as server:
            assert "already serving" in contest_command("serve", "--dir", contest.folder, "--port", "0").err
            assert submit(server, 1, folder_bot(tmp_path / "hanging", "sleep 3000"), "--no-wait").status == 0
            wait_until(lambda: contest.upload(1).state == "building")
            good = submit(server, 2, folder_bot(tmp_path / "good", "echo compiled it"))
            assert (good.status, good.out) == (0, "compiled it\nVersion 1 works and is active.\n")
            bad = submit(server, 2, crashing, "--language", "de")
            assert bad.status == 1 and "my secret plan" in bad.out and bad.out.endswith("Aktiv ist Version 1.\n")
            held = submit(server, 3, folder_bot(tmp_path / "held", "true", "no-such-runtime"))
            assert held.status == 1 and "stays in the queue" in held.out
            assert "no-such-runtime" in contest_command("status", "--dir", contest.folder).out
            wait_until(lambda: contest.arena.version("Ben v1").games >= 2)
            assert submit(server, 1, tmp_path / "good", "--no-wait").status == 0
            server.kill()
        later, hanging = contest.uploads(1)
        assert later.state != "failed" and hanging.state == "building"
        drafts = list(contest.folder.glob("bots/.*"))
        assert "cannot reach the contest" in submit(server, 2, crashing).err

        acts.change_settings(contest, {"build_seconds": 2})
        with serving(contest.folder):
            assert wait_until(lambda: contest.entry(1)).number == 2
            assert "longer than 2 s" in wait_until(lambda: contest.upload(1).reason).en
        assert contest.uploads(3)[0].is_pending
        assert drafts and not any(draft.exists() for draft in drafts)
        waiting = contest_command("final", "--dir", contest.folder, LATER)
        assert waiting.status == 1 and "the final waits. Version 1 of Cem" in waiting.err


def test_a_final_goes_on_after_a_kill_and_writes_its_files(tmp_path):
    slow = working().replace("    turn, reply =", "    __import__('time').sleep(0.01)\n    turn, reply =")
    with small_contest(tmp_path / "contest", final_games=10) as contest:
        enter(contest, "Anna", slow)
        assert "cannot begin before" in contest_command("final", "--dir", contest.folder).err
        acts.request_final(contest, DEADLINE)
        with serving(contest.folder, LATER) as server:
            begun = wait_until(lambda: (final := contest.final()) and final.played and final)
            server.kill()
        with read_tournament(contest.final_folder(begun)) as tournament:
            before = list(tournament.games())

        done = contest_command("final", "--dir", contest.folder, LATER, "--language", "de", "--json")
        assert json.loads(done.out)["final"]["played"] == 10
        with read_tournament(contest.final_folder(begun)) as tournament:
            assert list(tournament.games())[: len(before)] == before
        assert contest.final().plan == begun.plan
    grades = rows_of((contest.folder / "results/grades.csv").read_bytes(), ";")
    assert [(row["Status"], row["Partien"]) for row in grades] == [("gewertet", "10"), ("keine Abgabe", "")]
    assert "Mögliche Plätze" in (contest.folder / "results/report.html").read_text()
    moving = ["set", "--dir", contest.folder, "--deadline", "2099-02-01 12:00"]
    assert "add --discard-final" in contest_command(*moving).err
    assert "Uploads are open. The final is discarded" in contest_command(*moving, "--discard-final").out


def test_a_sandbox_that_breaks_fails_nobodys_version(tmp_path, monkeypatch):
    broken, wrapper = tmp_path / "broken", tmp_path / "bin/bwrap"
    wrapper.parent.mkdir()
    failing = f'test -e {broken} && echo "bwrap: No permissions to create new namespace" >&2 && exit 1'
    wrapper.write_text(f'#!/bin/sh\n{failing}\nexec {program("bwrap")} "$@"\n')
    wrapper.chmod(0o755)
    with small_contest(tmp_path / "contest", ladder_games=0) as contest, monkeypatch.context() as patch:
        enter(contest, "Anna", working())
        patch.setenv("PATH", str(wrapper.parent), prepend=":")
        with serving(contest.folder):
            broken.touch()
            upload(contest, "Anna", working("needs no build"))
            files = {path.name: path.read_text() for path in folder_bot(tmp_path / "bot", "true").iterdir()}
            upload(contest, "Ben", zipped(tmp_path / "bot.zip", files), "bot.zip")
            acts.change_settings(contest, {"ladder_games": 1})
            wait_until(lambda: contest.problems() and all(one.reason for one in contest.queue()))
            problems = json.loads(contest_command("status", "--dir", contest.folder, "--json").out)["problems"]
        assert sum("No permissions" in problem for problem in problems) == 3
        assert (len(contest.queue()), contest.arena.games) == (2, 0)


def test_limits_change_until_the_final_and_rules_until_a_bot_is_handed_in(tmp_path):
    with small_contest(tmp_path / "contest", house=["idle", "miner"]) as contest:

        def change(*options):
            return contest_command("set", "--dir", contest.folder, *options)

        play_ladder(contest, 2)
        assert change("--size", "24", "--turns", "10").status == 0
        assert len({version.rating for version in contest.arena.versions()}) == 1
        trial = contest.logs(enter(contest, "Anna", working())).trial
        assert (trial.size, trial.rounds) == (24, 10)
        before = change("--json").out
        for slip, cause in [
            (["--turns", "30"], "rules and maps are fixed: turns was 10, not 30"),
            (["--game", "diplomacy"], "is for --game lumen"),
            (["--time-limit", "0"], "needs time limits"),
            (["--no-sandbox"], "always run in the sandbox"),
        ]:
            assert cause in change("--title", "Other", "--deadline", "2099-03-01 12:00", *slip).err
            assert change("--json").out == before
        assert "tell the entrants" in change("--time-limit", "5").out
        assert play_final(contest).plan.series.clock.round == 5
        contest_command("export", results := tmp_path / "results", "--dir", contest.folder)
        (results / "grades.csv").write_text("my marks")
        assert "add --discard-final" in change("--time-limit", "4").err
        assert "is discarded" in change("--time-limit", "4", "--discard-final").out
        assert (contest.final(), contest.deadline, contest.arena.settings.series.clock.round) == (None, DEADLINE, 4)
        for _ in range(2):
            contest_command("export", results, "--dir", contest.folder)
    assert {path.name for path in results.iterdir()} == {
        "grades.csv",
        "code.zip",
        "grades-old-1.csv",
        "report-old-1.html",
    }
    assert (results / "grades-old-1.csv").read_text() == "my marks"


def test_entrants_are_renamed_merged_and_removed(tmp_path):
    with small_contest(tmp_path / "contest", ["Ana", "Ben", "Benn", "Test"]) as contest:
        upload(contest, "Test", working())
        assert "add --with-uploads" in contest_command("remove", "test", "--dir", contest.folder).err
        for act in ["rename", "Ana", "Anna"], ["merge", "Benn", "Ben"], ["remove", "test", "--with-uploads"]:
            assert contest_command(*act, "--dir", contest.folder).status == 0
        assert ([entrant.name for entrant in contest.entrants()], contest.queue()) == (["Anna", "Ben"], [])


def test_a_final_that_is_held_up_says_why_and_goes_on_once_that_is_mended(tmp_path):
    with small_contest(tmp_path / "contest") as contest:
        (file := contest.built_path(enter(contest, "Anna", working())) / "MyBot.py").unlink()
        final = [*SPIELLEITER, "contest", "final", "--dir", contest.folder, LATER, "--jobs", "1"]
        alone = subprocess.run(final, capture_output=True, text=True, check=False)
        assert alone.returncode == 1 and "Anna cannot start" in alone.stderr
        assert "held up after 0 of 2 games" in contest_command("status", "--dir", contest.folder).out
        with serving(contest.folder, LATER), subprocess.Popen(final, stderr=subprocess.PIPE, text=True) as waiting:
            assert any("tries again by itself" in line for line in waiting.stderr)
            file.write_text(working())
            assert waiting.wait() == 0
        assert [one.failures for one in contest.final().standings] == [0, 0]


def test_a_resting_ladder_shows_whom_a_lower_time_limit_hits(tmp_path):
    slow = working().replace("    turn, reply =", "    __import__('time').sleep(0.02)\n    turn, reply =")
    with small_contest(tmp_path / "contest", ladder_games=1) as contest:
        enter(contest, "Anna", slow)
        play_ladder(contest, 1)
        assert contest_command("set", "--dir", contest.folder, "--time-limit", "0.005").status == 0
        with serving(contest.folder):
            wait_until(lambda: contest.arena.version("Anna v1").failures)
