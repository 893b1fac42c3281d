"""The arena's pages and a tournament's report, in Chromium."""

import json
import re
import subprocess
import urllib.request

import pytest
from fastapi.responses import HTMLResponse
from fastapi.staticfiles import StaticFiles
from playwright.sync_api import expect

from spielleiter.web.arena.app import arena_app
from spielleiter.web.arena.rendering import STATIC
from spielleiter.web.server import new_app
from tests.league.support import QUICK, answer, plain_bot
from tests.support import SPIELLEITER, wait_until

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


def test_a_german_browser_gets_german_pages(address, new_page):
    page = new_page(locale="de-DE")
    page.provoked.append("404")
    expected = {"": "Rangliste", "bots/2": "Ausgeschieden in Runde 5: abgestürzt", "games/33": "Schiffe gebaut"}
    for path, words in (expected | {"games/99": "Es gibt keine Partie 99."}).items():
        page.goto(address + path)
        expect(page.locator("html[lang=de] main")).to_contain_text(words)
        assert not re.search(r"\b(Games?|Wins|Rating|Failures|Watch|Seat)\b", page.inner_text("main"))


@pytest.fixture
def live_page(served, page):
    """A page with live.js, and a function that changes its <main> on the server and waits until that shows."""
    app, content = new_app(), {"main": "", "status": 200}
    app.mount("/static", StaticFiles(directory=STATIC))

    @app.get("/")
    def whole():
        head = "<link rel=icon href=data:,><script type=module src=/static/live.js></script>"
        return HTMLResponse(f"{head}<p id=offline hidden>away</p><main>{content['main']}</main>", content["status"])

    page.clock.install()
    page.provoked.append("503")
    address = served(app)

    def serve(until, **changes):
        content.update(changes)
        if page.url != address:
            page.goto(address)
        wait_until(lambda: page.clock.run_for(3000) or page.locator(until).count())

    return serve


def test_a_refresh_keeps_scrolling_focus_details_and_typed_text(live_page, page):
    def content(rows, extra=""):
        links = "".join(f"<p id={row}><a href=/{row}>{row}</a></p>" for row in rows)
        box = f"<div id=box style='overflow: auto; width: 99px'><div style='width: 900px'>{links}</div></div>"
        return f"{extra}{box}<details><summary>log</summary>{rows}</details><input>"

    live_page("#a", main=content("abc"))
    page.click("summary")
    page.fill("input", "half a wor")
    page.focus("#c a")
    page.evaluate("box.scrollLeft = 300")
    live_page("#d", main=content("dcb", "<h1>new</h1>"))
    assert page.locator("#box a").all_inner_texts() == ["d", "c", "b"]
    state = "[box.scrollLeft, document.activeElement.text, document.querySelector('details').open]"
    assert (page.evaluate(state), page.input_value("input")) == ([300, "c", True], "half a wor")


def test_a_refresh_waits_for_a_selection_and_says_when_the_server_is_away(live_page, page):
    live_page("#a", main="<p id=a>copy me</p>")
    page.locator("#a").select_text()
    live_page("#a", main="<p id=b>newer</p>")
    page.clock.run_for(10_000)
    assert page.evaluate("getSelection().toString()") == "copy me"
    page.evaluate("getSelection().removeAllRanges()")
    live_page("#b")
    live_page("#offline:visible", status=503)
    expect(page.locator("main")).to_have_text("newer")
    live_page("#offline[hidden]", status=200)


def test_the_standings_stay_scrolled_on_a_phone_while_games_come_in(tmp_path, served, page):
    answer("arena", "add", f"{'a-long-name-' * 5}=miner", "idle", "--dir", tmp_path, *QUICK)
    page.set_viewport_size({"width": 280, "height": 600})
    page.goto(served(arena_app(tmp_path)))
    table = page.locator("#standings .scroll")
    assert table.evaluate("table => (table.scrollLeft = 20, table.scrollLeft)") == 20
    answer("arena", "run", "--games", "2", "--dir", tmp_path)
    expect(page.locator("#games tbody tr")).to_have_count(2, timeout=PATIENCE_MS)
    assert table.evaluate("table => table.scrollLeft") == 20
