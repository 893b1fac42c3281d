"""Every figure of a tournament and of an arena, against a count of the stored games that shares no code with them."""

import csv
import json
import re
import sqlite3
from collections import Counter, defaultdict
from contextlib import closing
from statistics import fmean

import pytest
from bs4 import BeautifulSoup
from fastapi.testclient import TestClient

from spielleiter.league.tournament.results import results_of
from spielleiter.league.tournament.store import read_tournament
from spielleiter.web.arena.app import arena_app
from spielleiter.web.arena.tournament_report import report_page
from tests.league.support import answer, command, plain_bot

LONG = "a-long-beginning-that-they-share-{}-and-an-equally-long-end-that-they-share"
BOARDS = ["--players", "2,4", "--size", "16", "--turns", "60"]


def field(folder):
    quitter = plain_bot(folder / "private/bot.py", each_round="assert number < 5, 'my secret'")
    return [f"{LONG.format(1)}=miner", f"{LONG.format(2)}=random", "idle", "twin=idle", f"quitter={quitter}"]


def stored_games(path):
    with closing(sqlite3.connect(path)) as database:
        return [json.loads(row[0])["seats"] for row in database.execute("SELECT result FROM games ORDER BY 1")]


def count(games):
    totals = defaultdict(lambda: {"games": 0, "wins": 0, "failures": 0, "scores": [], "points": [], "ranks": Counter()})
    for seats in games:
        for bot in {seat["bot"] for seat in seats}:
            own, others = ([seat for seat in seats if (seat["bot"] == bot) == mine] for mine in (True, False))
            total = totals[bot]
            total["games"] += 1
            total["wins"] += min(seat["rank"] for seat in own) < min(seat["rank"] for seat in others)
            total["failures"] += any("failure" in seat for seat in own)
            for seat in own:
                total["scores"].append(seat["score"])
                total["ranks"][len(seats), seat["rank"]] += 1
                for other in others:
                    points = 0.5 if seat["rank"] == other["rank"] else float(seat["rank"] < other["rank"])
                    total["points"].append((other["bot"], points))
    return totals


def share(total, rival=None):
    return fmean(points for other, points in total["points"] if rival in (None, other))


def table(page, section):
    rows = page.select(f"#{section} tr")
    return [[" ".join(cell.get_text().split()) for cell in row.select("th, td")] for row in rows]


@pytest.fixture(scope="module")
def tournament(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tournament")
    done = command("tournament", *field(folder), *BOARDS, "--games", "42", "--replays", "0", "--dir", folder / "t")
    return folder / "t", done.out, count(stored_games(folder / "t/tournament.sqlite3"))


def test_the_report_tells_games_won_from_pairings_won(tournament):
    folder, _, totals = tournament
    headings, *rows = table(BeautifulSoup((folder / "report.html").read_text(), "html.parser"), "standings")
    assert headings[5:] == ["Games", "Wins", "Pairings won", "Mean score", "Failures"]
    assert {row[1]: row[5:] for row in rows} == {
        bot: [
            str(one["games"]),
            str(one["wins"]),
            f"{share(one):.0%}",
            f"{fmean(one['scores']):,.0f}",
            str(one["failures"]),
        ]
        for bot, one in totals.items()
    }
    assert any(abs(one["wins"] / one["games"] - share(one)) > 0.1 for one in totals.values())


def test_the_cross_table_and_the_ranks_of_each_number_of_seats(tournament):
    folder, _, totals = tournament
    page = BeautifulSoup((folder / "report.html").read_text(), "html.parser")
    rows = table(page, "cross")[1:]
    bots = [row[1] for row in rows]
    assert [row[2:] for row in rows] == [
        ["·" if rival == bot else f"{100 * share(totals[bot], rival):.0f}" for rival in bots] for bot in bots
    ]
    for seats in 2, 4:
        bars = {
            row.th.get_text(): [bar["title"] for bar in row.select("span")] for row in page.select(f"#ranks-{seats} tr")
        }
        for bot, total in totals.items():
            ranks = {rank: times for (of, rank), times in sorted(total["ranks"].items()) if of == seats}
            assert bars[bot] == [f"Rank {rank}: {times} of {sum(ranks.values())}" for rank, times in ranks.items()]


def test_the_terminal_the_csv_and_the_json_agree_with_the_games(tournament):
    folder, printed, totals = tournament
    lines = [line.replace(",", "").split() for line in printed.splitlines()[3:8]]
    assert {line[1]: [int(word) for word in line[4:]] for line in lines} == {
        bot: [one["games"], one["wins"], round(100 * share(one)), round(fmean(one["scores"])), one["failures"]]
        for bot, one in totals.items()
    }
    in_csv = list(csv.DictReader((folder / "standings.csv").read_text("utf-8-sig").splitlines()))
    for rows in in_csv, json.loads((folder / "results.json").read_text())["standings"]:
        assert len(rows) == len(totals)
        for row in rows:
            one = totals[row["bot"]]
            assert [float(row[key]) for key in ("games", "wins", "failures", "won", "mean_score")] == pytest.approx(
                [one["games"], one["wins"], one["failures"], share(one), fmean(one["scores"])], abs=1e-4
            )


def test_alone_the_best_score_on_a_map_wins_and_equal_ones_win_nothing(tmp_path):
    alone = ["--players", "1", "--size", "16", "--turns", "20", "--ship-cost", "100000", "--replays", "0"]
    found = answer("tournament", "miner", "idle", *alone, "--games", "6", "--dir", tmp_path / "a")
    assert [(one["bot"], one["wins"]) for one in found["standings"]] == [("miner", 3), ("idle", 0)]
    done = command("tournament", "idle", "twin=idle", *alone, "--games", "6", "--dir", tmp_path / "b")
    assert [(words[0], words[5]) for words in map(str.split, done.out.splitlines()[3:5])] == [("1", "0"), ("1", "0")]


def test_a_bot_that_has_not_played_has_no_place_and_no_rating(tmp_path):
    done = command(
        "tournament", "miner", "idle", "random", "--games", "2", "--replays", "0", "--dir", tmp_path, *BOARDS
    )
    last = table(BeautifulSoup((tmp_path / "report.html").read_text(), "html.parser"), "standings")[-1]
    assert [last[0], *last[2:]] == ["", "–", "", "", "0", "0", "–", "–", "0"]
    assert done.out.splitlines()[5].split() == ["-", last[1], "-", "-", "0", "0", "-", "-", "0"]


def test_a_german_report_has_german_words_and_numbers(tournament):
    folder, _, totals = tournament
    answer(
        "tournament",
        *field(folder.parent),
        *BOARDS,
        "--games",
        "42",
        "--dir",
        folder.with_name("de"),
        "--language",
        "de",
        "--replays",
        "0",
    )
    page = BeautifulSoup((folder.with_name("de") / "report.html").read_text(), "html.parser")
    headings, best, *_ = table(page, "standings")
    assert (page.html["lang"], headings[5:7]) == ("de", ["Partien", "Siege"])
    assert best[8] == f"{fmean(totals[best[1]]['scores']):,.0f}".replace(",", ".")
    assert re.fullmatch(r"\d\.\d{3}", best[8])
    assert "Ausgeschieden in Runde 5: abgestürzt (mit Status 1 beendet)" in page.get_text()


@pytest.mark.parametrize("language", ["de", "en"])
def test_a_public_report_has_no_log_path_command_or_seed(tournament, language):
    folder, _, totals = tournament
    with read_tournament(folder) as stored:
        results = results_of(stored)
    results.failures[0].examples[0].game.command = "spielleiter play"
    private, public = (report_page("Final", results, language, public=public) for public in (False, True))
    for secret in "my secret", "private/bot.py", "spielleiter play", "eed 1", "games.csv", "tatus 1":
        assert (secret in private, secret in public) == (True, False), secret
    assert f"{totals['quitter']['failures']} × " in public


@pytest.mark.parametrize("bots", [3, 5])
def test_the_arenas_pages_and_command_agree_with_the_games(tmp_path, bots):
    """Of three versions, one takes two of four seats."""
    answer("arena", "add", *["other=random", *field(tmp_path)][: bots - 1], "last=random", *BOARDS, "--dir", tmp_path)
    printed = command("arena", "run", "--games", "60", "--dir", tmp_path).out
    totals = count(stored_games(tmp_path / "arena.sqlite3"))
    expected = {bot: [str(one[key]) for key in ("games", "wins", "failures")] for bot, one in totals.items()}
    assert {words[1]: words[4:] for words in map(str.split, printed.splitlines()[3:])} == expected
    client = TestClient(arena_app(tmp_path), base_url="http://localhost")
    page = BeautifulSoup(client.get("/").text, "html.parser")
    assert {row[1]: row[5:] for row in table(page, "standings")[1:]} == expected
    assert {item.get_text() for item in page.select(".legend li")} == set(expected)
    for link in page.select("#standings th a"):
        own = BeautifulSoup(client.get(link["href"]).text, "html.parser")
        assert [figure.get_text() for figure in own.select(".figures dd")[1:]] == expected[link.get_text()]


def test_wide_letters_keep_the_terminals_columns_straight(tmp_path):
    answer("arena", "add", "李小龍=miner", "sixsix=idle", "--dir", tmp_path)
    wide, narrow = command("arena", "standings", "--dir", tmp_path).out.splitlines()[3:]
    assert wide[1:] == narrow[1:].replace("sixsix", "李小龍")


def test_the_settings_are_told_in_the_readers_language(tmp_path):
    answer("arena", "add", "miner", *BOARDS, "--no-bloom", "--dir", tmp_path)
    client = TestClient(arena_app(tmp_path), base_url="http://localhost", headers={"accept-language": "de"})
    facts = [item.get_text() for item in BeautifulSoup(client.get("/").text, "html.parser").select(".facts li")]
    assert {"Runden je Partie: 60", "2 oder 4 Spieler"} < set(facts)
    assert any(fact.startswith("Ressourcenblüte") and fact.endswith(": nein") for fact in facts)
