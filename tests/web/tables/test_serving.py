import re
import subprocess
from contextlib import contextmanager

import httpx
from starlette.testclient import TestClient

from spielleiter.core.errors import Refused
from spielleiter.table.admin import forms
from spielleiter.table.schedule.tick import TickResult
from spielleiter.web.tables import app as application
from spielleiter.web.tables import ticker
from tests.support import SPIELLEITER, wait_until
from tests.table.support import SPRING
from tests.web.tables.pages import play


@contextmanager
def serving(*options):
    """Gives a client and the path of the game master's page."""
    command = [*SPIELLEITER, "table", "serve", "--port", "0", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            home, own = (re.search(r"http://127\.0\.0\.1:\d+(.*)", process.stdout.readline()) for _ in range(2))
            with httpx.Client(base_url=home[0], timeout=120, trust_env=False) as client:
                yield client, own[1]
        finally:
            process.terminate()
        printed, noted = process.communicate(timeout=120)
    assert (process.returncode, printed) == (0, "") and noted.startswith("Links in mails") and noted.count("\n") == 1


def test_the_command_serves_ticks_and_keeps_its_link_until_told_otherwise(driver, gm):
    driver.all_write()
    with serving("--now", "2021-01-08T19:59:59", "--interval", "1") as (client, own):
        assert own == gm and client.get(own).status_code == 200
        assert wait_until(lambda: driver.round == 2) and client.get("/tables/ST1111/round-1.html").status_code == 200
    with serving("--new-token", "--interval", "0") as (client, own):
        assert (client.get(gm).status_code, client.get(own).status_code) == (404, 200)
    assert driver.status["stage"] == "open"


def test_the_last_snw_does_not_wait_for_the_timer(driver, monkeypatch):
    monkeypatch.setattr(ticker, "REST_SECONDS", 0.01)
    driver.all_write(but=["ITALY"], adding="snw")
    with TestClient(application.create_app(lambda: driver.now, interval=3600), "http://127.0.0.1") as client:
        assert wait_until(lambda: driver.table.row.due)
        client.post(play(driver, "ITALY"), data={"act": "submit", "round": 1, "text": SPRING["ITALY"] + "\nsnw"})
        assert wait_until(lambda: driver.round == 2)


def test_the_timer_outlives_failures_and_logs_a_lasting_one_once(monkeypatch, caplog):
    failures = [Refused("disk full"), Refused("disk full"), ZeroDivisionError()]
    worked = []

    def failing(store, clock):
        if failures:
            raise failures.pop(0)
        worked.append(True)
        return TickResult()

    monkeypatch.setattr(ticker, "tick", failing)
    timer = ticker.Ticker(lambda: 0, 0.01)
    timer.start()
    assert wait_until(lambda: worked)
    timer.stop()
    assert caplog.messages == ["tick: disk full", "the tick failed, and will be tried again"]


def test_a_flood_behind_a_proxy_stops_only_its_sender(driver, served, monkeypatch):
    monkeypatch.setattr(application, "REQUESTS_A_MINUTE", 2)
    monkeypatch.setattr("spielleiter.web.rate_limit._WINDOW_SECONDS", 3600)
    with httpx.Client(
        base_url=served(application.create_app(lambda: driver.now)), timeout=120, trust_env=False
    ) as client:
        answers = [client.get("/", headers={"x-forwarded-for": f"192.0.2.{n}"}).status_code for n in (1, 1, 1, 2)]
    assert answers == [200, 200, 429, 200]


def test_the_server_lets_bots_order_in_another_process(driver):
    driver.act(forms.SeatBot("Italy", "greedy"))
    driver.all_write(but=["ITALY"], adding="snw")
    with serving("--now", "2021-01-02T12:00", "--interval", "1") as (client, _):
        assert wait_until(lambda: driver.round == 2) and 'class="badge">Bot' in client.get("/tables/ST1111/").text


def test_a_page_can_name_no_command_as_a_bot(driver, client, gm, tmp_path):
    command = f"touch {tmp_path}/run"
    opening = {"name": "Neu", "players": "name;email\nA;a@example.org", "deadline": "2021-02-01T20:00", "act": "open"}
    for path, fields in [
        ("tables/ST1111", {"act": "bot", "seat": "ITALY", "bot": command, "round": 1}),
        ("tables/ST1111/settings", {"act": "settings", "nmr": "stand_in", "stand_in": command}),
        ("new/diplomacy", opening | {"bots": command}),
        ("new/diplomacy", opening | {"bots": "greedy", "stand_in": command}),
    ]:
        assert "is no built-in bot" in client.post(gm + path, data=fields).text
    assert client.post(f"{gm}new/diplomacy", data=opening | {"bots": "greedy"}).url.path.endswith("/tables/Neu")
