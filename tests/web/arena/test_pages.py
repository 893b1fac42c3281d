"""The arena's pages and a tournament's report, in Chromium."""

import json
import re
import subprocess
import urllib.request

import pytest
from playwright.sync_api import expect

from spielleiter.web.arena.app import arena_app
from tests.league.support import QUICK, answer, plain_bot
from tests.support import SPIELLEITER

MARKUP = "<img src=x onerror=alert(1)>"
PATIENCE_MS = 120_000


def marked_up_bot(folder):
    """Its name and its last words are HTML."""
    return plain_bot(folder / f"{MARKUP}.py", each_round=f"assert number < 5, {MARKUP!r}")


@pytest.fixture(scope="module")
def arena(tmp_path_factory):
    folder = tmp_path_factory.mktemp("arena")
    answer("arena", "add", "miner", marked_up_bot(folder), "--dir", folder, "--size", "16", "--turns", "60")
    answer("arena", "run", "--games", "3", "--dir", folder)
    answer("arena", "retire", folder / f"{MARKUP}.py", "--dir", folder)
    answer("arena", "add", "random", "--dir", folder)
    answer("arena", "run", "--games", "30", "--dir", folder)
    return folder


@pytest.fixture
def address(arena, served, page):
    page.set_default_timeout(PATIENCE_MS)
    address = served(arena_app(arena))
    page.goto(address)
    return address


def test_the_standings_are_those_of_the_command_with_a_history_for_each_version(arena, address, page):
    standings = answer("arena", "standings", "--dir", arena)["standings"]
    rows = [row.split("\t") for row in page.locator("#standings tbody tr").all_inner_texts()]
    assert [(int(row[2]), int(row[5])) for row in rows] == [
        (pytest.approx(one["rating"], abs=0.6), one["games"]) for one in standings
    ]
    assert [row[1].strip() for row in rows[:2]] == ["miner", "random"]
    assert rows[2][1].endswith("retired")
    assert page.locator("#history polyline").count() == 3
    assert page.locator("#history polyline").first.bounding_box()["width"] > 500


def test_a_bots_page_leads_through_all_its_games(address, page):
    page.locator("#standings").get_by_role("link", name="miner").click()
    expect(page.locator("h1")).to_have_text("miner")
    numbers = page.locator("#games tbody td:first-child")
    newest = numbers.all_inner_texts()
    page.get_by_role("link", name="Older").click()
    expect(page.locator("#games")).to_contain_text("Page 2 of 2")
    assert newest + numbers.all_inner_texts() == [str(number) for number in range(33, 0, -1)]
    page.get_by_role("link", name="Failures only").click()
    expect(numbers).to_have_count(0)


def test_a_failure_shows_its_cause_and_last_words_as_text(address, page):
    page.locator("#standings td.alarm a").click()
    expect(page.locator("h1")).to_contain_text(MARKUP)
    expect(page.locator("#failure")).to_contain_text("Out in round 5: crashed (it exited with status 1)")
    expect(page.locator("#games tbody tr")).to_have_count(3)
    page.locator("#failure a").click()
    expect(page.locator("#result pre")).to_contain_text(f"AssertionError: {MARKUP}")
    expect(page.locator("pre.command")).to_contain_text("spielleiter play")
    assert page.locator("img").count() == 0


@pytest.mark.parametrize("game", [1, 33], ids=["kept", "played again"])
def test_a_replay_opens_in_the_viewer(address, page, game):
    page.goto(f"{address}games/{game}")
    page.get_by_role("link", name="Watch").click()
    page.locator("canvas").first.wait_for()
    assert "miner" in page.title()
    assert page.request.get(f"{address}games/{game}/replay?download=1").json()["finished"]


def test_the_page_follows_the_games_by_itself(tmp_path, served, page):
    answer("arena", "add", "miner", "idle", "--dir", tmp_path, *QUICK)
    page.goto(served(arena_app(tmp_path)))
    expect(page.locator("main")).to_contain_text("No game has been played yet")
    answer("arena", "run", "--games", "2", "--dir", tmp_path)
    expect(page.locator("#games tbody tr")).to_have_count(2, timeout=PATIENCE_MS)


def test_a_phone_needs_no_sideways_scrolling(address, page):
    page.set_viewport_size({"width": 375, "height": 700})
    for path in ("", "bots/2", "games/1"):
        page.goto(address + path)
        assert page.evaluate("document.documentElement.scrollWidth") == 375


@pytest.mark.parametrize("path", ["bots/9", "bots/x", "games/0", f"games/{10**30}", "games/99/replay", "arena.sqlite3"])
def test_what_is_not_there_is_a_page_that_says_so(address, page, path):
    response = page.request.get(address + path)
    assert (response.status, "← Arena" in response.text()) == (404, True)


def test_serve_prints_its_address_and_ends_when_told(arena):
    command = [*SPIELLEITER, "arena", "serve", "--dir", arena, "--port", "0", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            address = json.loads(process.stdout.readline())["address"]
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(address) as response:
                assert b"Standings" in response.read()
        finally:
            process.terminate()
    assert process.returncode == 0


def test_a_tournaments_report_needs_no_server(tmp_path, page):
    field = ["miner", "idle", "random", marked_up_bot(tmp_path), "--players", "4", "--games", "4", "--turns", "60"]
    found = answer("tournament", *field, "--dir", tmp_path / "t")
    page.set_default_timeout(PATIENCE_MS)
    page.goto((tmp_path / "t/report.html").as_uri())
    names = page.locator("#standings tbody th").all_inner_texts()
    assert names == [one["bot"] for one in found["standings"]]
    dots = [dot.bounding_box()["x"] for dot in page.locator("#standings .dot").all()]
    assert dots == sorted(dots, reverse=True)
    assert page.locator("#cross tbody tr").last.locator("td").all_inner_texts() == ["0", "0", "0", "·"]
    expect(page.locator("#failures")).to_contain_text(f"AssertionError: {MARKUP}")
    assert page.locator("img").count() == 0
    for link in re.findall(r'<a href="([^"]+)"', page.content()):
        assert (tmp_path / "t" / link).is_file()
    page.get_by_role("link", name="Watch").first.click()
    page.locator("canvas").first.wait_for()
