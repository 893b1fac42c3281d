import zipfile

import pytest
from msgspec.structs import replace

from spielleiter.core.errors import Refused
from spielleiter.core.registry import load_game
from spielleiter.core.text import Text
from spielleiter.league.arena import store as arena_store
from spielleiter.league.contest import acts, checking, status, uploads
from spielleiter.league.execution.job import SeriesConfig
from spielleiter.league.execution.runner import InProcessRunner
from spielleiter.league.series.maps import Series
from spielleiter.match.game_loop import Clock
from spielleiter.match.sources.errors import BadBot, MachineFault
from tests.league.contest.support import (
    CRASHING,
    DEADLINE,
    NOW,
    check_queue,
    enter,
    play_ladder,
    playing,
    serving,
    small_contest,
    upload,
    working,
)
from tests.league.support import series
from tests.match.tiny_bots import zipped
from tests.support import wait_until


def built_by(tmp_path, build, command="python3 MyBot.py"):
    manifest = f"build = {build!r}\ncommand = {command!r}"
    return zipped(tmp_path / "bot.zip", {"bot.toml": manifest, "MyBot.py": working()})


def test_a_broken_upload_leaves_the_last_good_one_and_says_so(contest, tmp_path):
    enter(contest, "Anna", working())
    dying = working().replace("    turn, reply =", "    assert int(line) < 5\n    turn, reply =")
    broken = [
        enter(contest, "Anna", built_by(tmp_path, "echo no way; false"), file_name="bot.zip"),
        enter(contest, "Anna", CRASHING),
        enter(contest, "Anna", dying),
    ]
    said = [status.upload_text(contest, one).en for one in broken]
    assert ["the build" in said[0], "did not start" in said[1], "out in round 5" in said[2]] == [True] * 3
    assert all(text.endswith("Version 1 is the active one.") for text in said)
    logs = [contest.logs(one) for one in broken]
    assert (logs[0].build.strip(), logs[1].stderr) == ("no way", "my secret plan")
    assert "AssertionError" in logs[2].stderr
    assert playing(contest) == ["Anna v1", "idle"]


def test_the_same_files_are_one_version_however_they_are_packed(contest, tmp_path):
    first = enter(contest, "Anna", working())
    enter(contest, "Anna", working("second"))
    again = upload(contest, "Anna", zipped(tmp_path / "a.zip", {"mine/MyBot.py": working()}), "a.zip")
    assert (again.id, len(contest.uploads(first.entrant))) == (first.id, 2)
    assert playing(contest) == ["Anna v1", "idle"]
    assert upload(contest, "Ben", working()).id != first.id


def test_the_later_of_two_uploads_ends_up_active_whichever_is_checked_last(contest):
    first, _ = upload(contest, "Anna", working("1")), upload(contest, "Anna", working("2"))
    checking.put_back(contest, first, Text.same("later"))
    check_queue(contest)
    contest.start_afresh()
    check_queue(contest)
    assert [one.state for one in contest.uploads(first.entrant)] == ["good", "good"]
    assert playing(contest) == ["Anna v2", "idle"]


def test_a_new_version_starts_at_its_forerunners_rating_with_more_doubt(contest):
    first = enter(contest, "Anna", working())
    play_ladder(contest, 6)
    old = contest.arena.version("Anna v1")
    enter(contest, "Anna", working("new"))
    new = contest.arena.version("Anna v2")
    assert (new.rating, new.games) == (old.rating, 0)
    assert old.rating != 1500 and new.deviation > old.deviation
    anna = contest.entrant(first.entrant)
    upload(contest, "Anna", working("still queued"))
    assert uploads.go_back(contest, anna, first, NOW).en == "Version 1 is now active."
    assert uploads.go_back(contest, anna, first, NOW).en == "Version 1 was active already."
    check_queue(contest)
    assert playing(contest) == ["Anna v1", "idle"]
    assert contest.arena.version("Anna v1").games == 6


def test_entrants_take_turns_and_only_their_latest_upload_passes_an_earlier_one(contest):
    annas = [upload(contest, "Anna", working(mark)) for mark in "abc"]
    bens = upload(contest, "Ben", working())
    assert [checking.claim_next(contest).id for _ in range(3)] == [annas[0].id, bens.id, annas[2].id]
    upload(contest, "Anna", working("d"))
    assert checking.claim_next(contest) is None
    contest.start_afresh()
    contest.save_state(annas[0], "good")
    assert checking.claim_next(contest).id == bens.id


def test_uploads_past_a_limit_are_refused_and_leave_nothing(tmp_path):
    limits = {"upload_size": 1, "upload_files": 3, "uploads_per_hour": 5}
    link = zipfile.ZipInfo("secret")
    link.external_attr = 0o120777 << 16
    refused = {
        "more than the limit of 1 MiB": {"big": bytes(2 << 20)},
        "limit of 3 files": dict.fromkeys("abc", ""),
        r"\.\./out": {"../out": ""},
        "secret": {link: "../../contest.sqlite3"},
    }
    with small_contest(tmp_path / "contest", **limits) as contest:
        for cause, files in refused.items():
            with pytest.raises(BadBot, match=cause):
                upload(contest, "Anna", zipped(tmp_path / "a.zip", {"MyBot.py": working(), **files}), "a.zip")
        assert (contest.uploads(1), list(contest.folder.glob("uploads/*"))) == ([], [])
        upload(contest, "Anna", working())
        with pytest.raises(uploads.TooManyUploads, match="5 uploads an hour; you can upload again in 50 min"):
            upload(contest, "Anna", working("more"), now=NOW + 600)
        assert upload(contest, "Ben", working(), now=NOW + 600).number == 1
        assert upload(contest, "Anna", working("more"), now=NOW + 3600).number == 2


def test_an_entrant_whose_storage_is_full_deletes_a_version_and_goes_on(tmp_path):
    first, second, third = (working(mark) + "#" * 200_000 for mark in "abc")
    with small_contest(tmp_path / "contest", storage=1) as contest:
        old, active, anna = enter(contest, "Anna", first), enter(contest, "Anna", second), contest.entrant(1)
        with pytest.raises(uploads.UploadTooLarge, match="more than the limit of 1 MiB; delete old ones"):
            upload(contest, "Anna", third + "#" * 100_000)
        # This one fits until it is built.
        overflowing = enter(contest, "Anna", third)
        assert overflowing.state == "failed" and "delete old ones" in overflowing.reason.en
        assert contest.stored_bytes(1) < 1 << 20 and not contest.built_path(overflowing).exists()
        with pytest.raises(Refused, match="is active"):
            uploads.delete(contest, anna, active, NOW)
        with pytest.raises(uploads.EntriesClosed):
            uploads.delete(contest, anna, old, DEADLINE)
        uploads.delete(contest, anna, old, NOW)
        paths = contest.built_path(old), contest.trial_path(old), contest.upload_path(1, old.digest)
        assert not any(path.exists() for path in paths)
        for act in uploads.delete, uploads.go_back:
            with pytest.raises(Refused, match="version 1 has been deleted"):
                act(contest, anna, old, NOW)
        assert enter(contest, "Anna", third).state == "good"
        uploads.delete(contest, anna, active, NOW)
        assert enter(contest, "Anna", first).number == 4
        assert playing(contest) == ["Anna v4", "idle"]
        assert [bot.name for bot in contest.house_bots()] == ["idle"]


def test_a_bot_has_a_trial_game_for_each_number_of_players(tmp_path):
    games = Series.of(series(initial_ships=0).config, 1, [2, 4], [16, 24])
    with small_contest(tmp_path / "contest", games=games) as contest:
        sent = enter(contest, "Anna", working().replace("for line in", "assert fleets == 2\nfor line in"))
        logs = contest.logs(sent)
        assert (sent.state, len(logs.trial.seats)) == ("failed", 4)
        assert 'File "MyBot.py"' in logs.stderr


@pytest.mark.parametrize(("late_games", "state"), [(1, "good"), (2, "failed")])
def test_a_bot_that_is_late_in_its_trial_game_gets_a_second_one(contest, late_games, state):
    class BusyRunner(InProcessRunner):
        late = late_games

        def play(self, jobs):
            self.late -= 1
            clock = Clock(1e-9, 1e-9) if self.late >= 0 else Clock(60, 60)
            return super().play([replace(job, config=replace(job.config, clock=clock)) for job in jobs])

    sent = upload(contest, "Anna", "import time; time.sleep(0.2)\n" + working())
    checking.conclude(contest, sent, checking.check(contest, checking.claim_next(contest), BusyRunner()))
    assert contest.upload(sent.id).state == state


def test_hanging_builds_hold_up_no_other_upload(tmp_path):
    names = [f"Slow {letter}" for letter in "ABCDE"]
    with small_contest(tmp_path / "contest", [*names, "Anna"], build_seconds=3600, ladder_games=0) as contest:
        hanging = [upload(contest, name, built_by(tmp_path, "sleep 3600"), "bot.zip") for name in names]
        upload(contest, "Anna", built_by(tmp_path, "true", "no-such-runtime"), "bot.zip")
        upload(contest, "Anna", working())
        drafts = [contest.folder / name / ".1234.part" for name in ("bots", "uploads")]
        drafts[0].mkdir(parents=True), drafts[1].touch()
        with serving(contest.folder):
            wait_until(lambda: contest.entry(6) and status.held_up(contest))
            assert [contest.upload(one.id).state for one in hanging] == ["building"] * 5
        assert not any(draft.exists() for draft in drafts)


@pytest.mark.parametrize(("build", "cause"), [("sleep 600", "longer than 1 s"), ("yes", "MiB of output")])
def test_a_build_that_hangs_or_floods_fails(tmp_path, build, cause):
    with small_contest(tmp_path / "contest", build_seconds=1 if "sleep" in build else 600) as contest:
        sent = enter(contest, "Anna", built_by(tmp_path, build), file_name="bot.zip")
        assert sent.state == "failed" and cause in sent.reason.en


def test_a_missing_program_is_not_the_entrants_failure(contest, tmp_path):
    sent = upload(contest, "Anna", built_by(tmp_path, "true", "no-such-runtime MyBot.py"), "bot.zip")
    with pytest.raises(MachineFault) as fault:
        check_queue(contest)
    checking.put_back(contest, sent, fault.value.text)
    [held] = status.held_up(contest)
    assert held.state == "queued" and "no-such-runtime" in status.upload_text(contest, held).de
    assert enter(contest, "Anna", working()).state == "good"
    acts.give_up(contest, held)
    assert contest.queue() == []


def test_neither_a_build_nor_a_bot_can_read_the_contests_folder(contest, tmp_path):
    bens = enter(contest, "Ben", working("bens code"))
    paths = [
        contest.built_path(bens) / "MyBot.py",
        contest.upload_path(bens.entrant, bens.digest),
        contest.database.path,
    ]
    reading = f"cat {' '.join(map(str, paths))} >&2"
    sent = enter(contest, "Anna", built_by(tmp_path, f"{reading}; true", f"true; {reading}"), file_name="bot.zip")
    logs = contest.logs(sent)
    assert [log.count("No such file") for log in (logs.build, logs.stderr)] == [3, 3]


def test_the_deadline_goes_by_the_time_of_arrival(contest):
    first = enter(contest, "Anna", working())
    upload(contest, "Anna", working("just in time"), now=DEADLINE - 1)
    with pytest.raises(uploads.EntriesClosed, match=r"8 January 2099, 20:00 \(Europe/Berlin, UTC\+01:00\)"):
        upload(contest, "Anna", working("late"), now=DEADLINE)
    with pytest.raises(uploads.EntriesClosed):
        uploads.go_back(contest, contest.entrant(1), first, DEADLINE)
    check_queue(contest)
    assert playing(contest) == ["Anna v2", "idle"]
    assert "no longer count: 1." in acts.move_deadline(contest, DEADLINE - 60, DEADLINE).en
    assert playing(contest) == ["Anna v1", "idle"]


def test_an_excluded_entrant_neither_plays_nor_uploads(contest):
    enter(contest, "Anna", working())
    acts.set_excluded(contest, contest.entrant(1), True)
    assert playing(contest) == ["idle"]
    with pytest.raises(Refused, match="excluded"):
        upload(contest, "Anna", working("more"))
    acts.set_excluded(contest, contest.entrant(1), False)
    assert playing(contest) == ["Anna v1", "idle"]


def test_another_game_takes_bots_that_speak_json_lines(tmp_path):
    bot = 'import sys\ninput()\nprint(\'{"name": "x"}\')\nfor line in sys.stdin:\n    print(\'{"orders": []}\')\n'
    profiles = load_game("bee-race").profiles
    config = SeriesConfig("bee-race", profiles.default, profiles.by_name(None, {}))
    games = Series.of(config, 1, [3])
    with small_contest(tmp_path / "contest", house=["random"], games=games) as contest:
        assert enter(contest, "Anna", bot).state == "good"
        play_ladder(contest, 1)
        assert contest.arena.version("Anna v1").games == 1


def test_a_contests_database_has_every_table_of_an_arena(contest, tmp_path):
    tables = "SELECT sql FROM sqlite_master WHERE sql IS NOT NULL"
    with arena_store.open_arena(tmp_path / "arena", create=True) as arena:
        assert set(arena.database.column(tables)) <= set(contest.database.column(tables))


@pytest.mark.parametrize(("typed", "meant"), [("gc++", "g++"), ("pyhton3", "python"), ("Javac", "javac")])
def test_a_misspelt_program_fails_the_upload_and_does_not_hold_up_the_final(contest, tmp_path, typed, meant):
    sent = enter(contest, "Anna", built_by(tmp_path, f"{typed} x"), file_name="bot.zip")
    assert sent.state == "failed" and f"no program {typed}; you probably meant {meant}," in sent.reason.en
    upload(contest, "Anna", built_by(tmp_path, "g++-99 x"), "bot.zip")
    with pytest.raises(MachineFault):
        check_queue(contest)
