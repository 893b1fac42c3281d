import io
import zipfile

import pytest
from msgspec.structs import replace

from spielleiter.core.errors import Refused
from spielleiter.league.contest import acts, final, roster
from spielleiter.league.contest.export import code_zip, grades_csv
from spielleiter.league.contest.games import final_games
from spielleiter.league.contest.records import FinalRating, Visitor
from spielleiter.league.contest.standings import clear_gaps, final_places
from spielleiter.league.execution.runner import InProcessRunner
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
        standings = [FinalRating(name, mean, mean - 60, mean + 60, 9, 0) for name, mean in ratings.items()]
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
        equal = replace(played, standings=[replace(one, rating=1500) for one in standings])
        assert [place.rank for place in final_places(contest, equal)] == [None, 1, 1, 1]
        assert zipfile.ZipFile(io.BytesIO(code_zip(contest))).read("005_Eva_v1/MyBot.py").decode() == CRASHING
