import io
import zipfile
from collections import Counter
from statistics import fmean
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from spielleiter.core.errors import Refused
from spielleiter.core.support.times import parse_time
from spielleiter.league.contest import acts, final, roster, status
from spielleiter.league.contest.export import code_zip, grades_csv
from spielleiter.league.contest.games import final_games
from spielleiter.league.contest.records import Visitor
from spielleiter.league.contest.standings import clear_gaps, final_places
from spielleiter.league.execution.runner import InProcessRunner
from spielleiter.league.series.record import SeriesRecord
from spielleiter.league.stats.pairings import winner
from spielleiter.league.tournament.schedule import even_size
from spielleiter.league.tournament.store import TournamentPlan
from spielleiter.match.result import Failure
from tests.league.contest.support import (
    CRASHING,
    DEADLINE,
    NOW,
    check_queue,
    enter,
    play_final,
    play_ladder,
    rows_of,
    small_contest,
    upload,
    working,
)
from tests.league.support import series


def seeds_of(contest, played):
    return {game.result.seed for game in final_games(contest, Visitor(), played)}


def test_the_final_waits_for_the_deadline_and_for_uploads_that_came_in_time(contest):
    enter(contest, "Anna", working())
    last = upload(contest, "Anna", working("last"), now=DEADLINE - 1)
    with pytest.raises(Refused, match="cannot begin before the deadline"):
        acts.request_final(contest, DEADLINE - 1)
    assert "Still waiting: 1" in acts.request_final(contest, DEADLINE).en
    final.begin_if_due(contest, DEADLINE)
    assert contest.final() is None
    check_queue(contest)
    final.begin_if_due(contest, DEADLINE)
    assert contest.final().entries == {"Anna": last.id}
    assert acts.request_final(contest, DEADLINE).en == "The final had begun already."
    with pytest.raises(Refused, match="nobody can join"):
        roster.invite(contest, roster.named_people(["Eva"]))


def test_the_final_starts_by_itself_only_if_that_is_set(contest):
    enter(contest, "Anna", working())
    final.begin_if_due(contest, DEADLINE + 3600)
    acts.change_settings(contest, {"auto_final": True})
    final.begin_if_due(contest, DEADLINE - 1)
    assert contest.final() is None
    final.begin_if_due(contest, DEADLINE + 60)
    assert contest.stage(DEADLINE + 60) == "final"


def test_a_final_without_a_working_bot_is_refused(contest):
    with pytest.raises(Refused, match="needs an entrant with a working bot"):
        acts.request_final(contest, DEADLINE)


def test_a_seed_whose_maps_have_been_seen_is_drawn_again(contest, monkeypatch):
    enter(contest, "Anna", working())
    play_ladder(contest, 1)
    draws = iter([contest.arena.settings.series.seed, 77, 77, 78])
    monkeypatch.setattr(final.secrets, "randbelow", lambda limit: next(draws))
    first = play_final(contest)
    seen = seeds_of(contest, first)
    assert first.plan.series.seed == 77

    with pytest.raises(acts.FinalInTheWay):
        acts.move_deadline(contest, DEADLINE - 60, DEADLINE)
    assert contest.stage(DEADLINE) == "finished"
    assert "The final is discarded" in acts.move_deadline(contest, DEADLINE - 60, DEADLINE, discard=first.id).en
    assert contest.stage(DEADLINE) == "closed" and not contest.final_requested
    second = play_final(contest)
    assert second.plan.series.seed == 78 and seen and seen.isdisjoint(seeds_of(contest, second))


def test_a_final_that_is_discarded_while_it_runs_stops_without_results(contest):
    enter(contest, "Anna", working())
    acts.request_final(contest, DEADLINE)
    final.begin_if_due(contest, DEADLINE)
    running = contest.final()
    acts.move_deadline(contest, DEADLINE + 60, DEADLINE, discard=running.id)
    final.play_final(contest, running, InProcessRunner())
    assert contest.stage(DEADLINE) == "open"
    assert not (contest.final_folder(running) / "results.json").exists()


def test_an_old_page_does_not_move_the_deadline(contest):
    acts.move_deadline(contest, DEADLINE + 60, NOW, seen=DEADLINE)
    assert "stays" in acts.move_deadline(contest, DEADLINE + 60, NOW, seen=DEADLINE).en
    with pytest.raises(Refused, match="after this page was loaded"):
        acts.move_deadline(contest, NOW, NOW, seen=DEADLINE)
    assert contest.deadline == DEADLINE + 60


def test_the_grades_list_everybody_and_say_which_ranks_are_open(tmp_path):
    names = ["Anna", "Ben", "Cem", "Dora", "Eva", "Finn"]
    with small_contest(tmp_path / "contest", names, final_games=1) as contest:
        for name in names[:4]:
            enter(contest, name, working(name))
        enter(contest, "Eva", CRASHING)
        assert rows_of(grades_csv(contest, "en"))[0]["Status"] == "final not played yet"
        played = play_final(contest)
        assert all(rating.games for rating in played.standings)
        ratings = {"idle": 2000, "Dora": 1900, "Anna": 1800, "Cem": 1500, "Ben": 1450}
        standings = [
            replace(played.standings[0], bot=name, rating=mean, low=mean - 60, high=mean + 60, won=mean / 2000)
            for name, mean in ratings.items()
        ]
        contest.save_progress(played, played.played, standings)
        acts.set_excluded(contest, acts.entrant_named(contest, "Dora"), True)

        columns = ["Entrant", "Status", "Rank", "Best possible rank", "Worst possible rank"]
        assert [[row[column] for column in columns] for row in rows_of(grades_csv(contest, "en"))] == [
            ["Anna", "ranked", "1", "1", "1"],
            ["Ben", "ranked", "3", "2", "3"],
            ["Cem", "ranked", "2", "2", "3"],
            ["Dora", "excluded", "", "", ""],
            ["Eva", "no working bot", "", "", ""],
            ["Finn", "no upload", "", "", ""],
        ]
        assert clear_gaps(final_places(contest, contest.final())) == [1]
        equal = replace(played, standings=[replace(one, won=0.5) for one in standings])
        assert [place.rank for place in final_places(contest, equal)] == [None, 1, 1, 1]
        assert zipfile.ZipFile(io.BytesIO(code_zip(contest))).read("005_Eva_v1/MyBot.py").decode() == CRASHING


@pytest.mark.parametrize("wanted", [None, 1, 9])
@pytest.mark.parametrize(("bots", "players"), [(2, [2]), (8, [2]), (33, [2]), (3, [4]), (10, [4]), (6, [2, 4])])
def test_all_bots_play_the_same_maps_equally_often_in_each_seat(bots, players, wanted):
    games = series(players=players, sizes=[16, 32])
    size = even_size(tuple(kind.players for kind in games.map_types), bots, wanted)
    plan = TournamentPlan(SeriesRecord.of(games), dict.fromkeys(map(str, range(bots))), False, size.games, even=True)
    played = [(number, seating) for number, seatings in plan.maps() for seating in seatings]
    own = [
        Counter((number, seat) for number, seating in played for seat, seated in enumerate(seating) if seated == bot)
        for bot in range(bots)
    ]
    assert len(played) == size.games and all(one == own[0] for one in own)
    assert {games.map_type(number) for number, _ in played} == set(games.map_types)
    assert {sum(bot in seating for _, seating in played) for bot in range(bots)} == {size.games_of_each}
    assert size.games_of_each >= (wanted or 40)
    if wanted is None and 2 in players:
        duels = Counter(seating for _, seating in played if len(seating) == 2)
        assert size.all_meet and len(duels) == bots * (bots - 1) and len(set(duels.values())) == 1


def test_the_same_files_get_the_same_rank_and_the_grades_hold_the_games(tmp_path):
    with small_contest(tmp_path / "contest", ["Anna", "Ben", "Cem"], final_games=1) as contest:
        for name, code in [("Anna", working()), ("Ben", working("own")), ("Cem", working())]:
            enter(contest, name, code)
        played = play_final(contest)
        results = [game.result for game in final_games(contest, Visitor(), played)]
        ben = rows_of(grades_csv(contest, "en"))[1]
        scores = [seat.score for result in results for seat in result.seats if seat.bot == "Ben"]
        assert (int(ben["Games"]), float(ben["Mean score"])) == (len(scores), round(fmean(scores), 1))
        assert int(ben["Wins"]) == [winner(result) for result in results].count("Ben")

        shares = {"Anna": 0.75, "Ben": 0.5, "Cem": 0.5, "idle": 0.25}
        contest.save_progress(played, played.played, [replace(one, won=shares[one.bot]) for one in played.standings])
        assert b";62,5;" in grades_csv(contest, "de")
        columns = ["Platz", "Punkte in %", "Gleiche Dateien wie"]
        assert [[row[column] for column in columns] for row in rows_of(grades_csv(contest, "de"), ";")] == [
            ["1", "62,5", "Cem"],
            ["3", "50,0", ""],
            ["1", "62,5", "Anna"],
        ]


class Breaking(InProcessRunner):
    """Calls `damage` once the bots have been checked, just before the final's first game."""

    def __init__(self, damage):
        self.damage = [damage]

    def play_as_finished(self, jobs):
        while self.damage:
            self.damage.pop()()
        return super().play_as_finished(jobs)


def test_a_bot_that_our_machine_cannot_start_stops_the_final_and_loses_nothing(contest):
    program = contest.built_path(enter(contest, "Anna", working())) / "MyBot.py"
    enter(contest, "Ben", working("Ben"))
    acts.request_final(contest, DEADLINE)
    final.begin_if_due(contest, DEADLINE)
    for runner in Breaking(program.unlink), InProcessRunner():
        with pytest.raises(Refused, match=r"no longer starts on this machine.* Anna cannot start"):
            final.play_final(contest, contest.final(), runner)
        assert contest.final().played == 2
    program.parent.rename(away := program.parent.with_name("away"))
    with pytest.raises(Refused, match="the built bot of Anna is missing"):
        final.play_final(contest, contest.final(), InProcessRunner())
    away.rename(program.parent)
    program.write_text(working())
    final.play_final(contest, contest.final(), InProcessRunner())
    assert [(one.games, one.failures) for one in contest.final().standings] == [(4, 0)] * 3


def test_a_bot_that_starts_on_the_trials_map_alone_loses_and_an_excluded_one_stops_nothing(contest):
    seed = contest.arena.settings.series.series().setup(0).seed
    enter(contest, "Anna", working().replace("input()\n", f"assert '{seed}' in input()\n", 1))
    (contest.built_path(enter(contest, "Ben", working())) / "MyBot.py").unlink()
    acts.request_final(contest, DEADLINE)
    final.begin_if_due(contest, DEADLINE)
    acts.set_excluded(contest, contest.entrant(2), True)
    final.play_final(contest, contest.final(), InProcessRunner())
    assert {one.bot: one.failures for one in contest.final().standings} == {"Anna": 4, "Ben": 4, "idle": 0}


def test_the_organiser_is_told_the_finals_size_and_duration(contest, monkeypatch):
    assert status.forecast(contest, DEADLINE) is None
    enter(contest, "Anna", working())
    acts.change_settings(contest, {"final_games": None})
    assert "entries: 2. The final then has 60 games" in status.forecast(contest, NOW).en
    assert "has 40 games, 40 for each bot. How long it takes shows once" in status.forecast(contest, DEADLINE).en
    with monkeypatch.context() as patch:
        patch.setattr(final, "time", SimpleNamespace(monotonic=iter([1000, 1020, 1060]).__next__))
        time_game = final.game_timer(contest)
        for _ in range(3):
            time_game()
    assert status.forecast(contest, DEADLINE).en.endswith("it takes about 20 minutes.")
    acts.request_final(contest, DEADLINE)
    final.begin_if_due(contest, DEADLINE)
    contest.save_progress(contest.final(), 30)
    assert status.forecast(contest, DEADLINE).de == "Restzeit: etwa 5 Minuten."


def test_a_final_is_discarded_without_moving_the_deadline_but_not_from_an_old_page(contest):
    enter(contest, "Anna", working())
    first = play_final(contest)
    assert "is discarded" in acts.move_deadline(contest, DEADLINE, DEADLINE + 9, discard=first.id).en
    assert contest.stage(DEADLINE) == "closed" and not contest.final_requested
    second = play_final(contest)
    assert "discarded" not in acts.move_deadline(contest, DEADLINE, DEADLINE + 9, discard=first.id).en
    assert contest.final() == second


@pytest.mark.parametrize("written", ["31.3.2030 2:30", "2030-10-27T02:30"])
def test_a_deadline_that_a_change_of_the_clocks_makes_unclear_is_refused(written):
    with pytest.raises(Refused, match="comes twice or not at all"):
        acts.read_deadline(written, "Europe/Berlin", NOW)
    for clear in "2030-10-27T02:30+02:00", "2030-10-27 00:30Z":
        assert acts.read_deadline(clear, "Europe/Berlin", NOW) == parse_time("2030-10-27 00:30", "UTC")
    assert acts.read_deadline("31.3.2030 3:00", "Europe/Berlin", NOW) == parse_time("2030-03-31 01:00", "UTC")


@pytest.mark.parametrize(("cause", "failures"), [("timeout", 0), ("garbage", 1)])
def test_a_game_that_a_busy_machine_may_have_spoilt_is_played_once_more(contest, cause, failures):
    class SpoilingOnce(InProcessRunner):
        failure = Failure(7, cause, "")

        def play_as_finished(self, jobs):
            for job, outcome in super().play_as_finished(jobs):
                seats = [
                    replace(one, failure=self.failure if one.bot == "Anna" else None) for one in outcome.result.seats
                ]
                self.failure = None
                yield job, replace(outcome, result=replace(outcome.result, seats=seats))

    enter(contest, "Anna", working())
    acts.request_final(contest, DEADLINE)
    final.begin_if_due(contest, DEADLINE)
    final.play_final(contest, contest.final(), SpoilingOnce())
    assert [(place.games, place.failures) for place in final_places(contest, contest.final()) if place.entrant] == [
        (2, failures)
    ]
