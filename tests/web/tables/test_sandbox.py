"""The routes of the sandbox and of a seat's editor."""

import html
import json
import logging
import re

import pytest

from spielleiter.web.tables.home import exported_files
from tests.table.support import OTHER_TEXT, SPRING
from tests.web.tables.pages import MARKUP, UNCLEAR, play

pytestmark = pytest.mark.usefixtures("blank_pictures")
SANDBOX = "/tables/ST1111/sandbox"
API = f"{SANDBOX}/api"


def ask(client, path, **request):
    return client.post(path, data={"request": json.dumps({"round": 1, "texts": {}, **request})})


def start(response):
    return json.loads(html.unescape(re.search(r'data-start="([^"]*)"', response.text)[1]))


def test_nothing_depends_on_what_seats_have_submitted(driver, client):
    state = driver.status["state"]

    def answers():
        return [
            client.get(SANDBOX).text,
            client.get(f"{play(driver)}/sandbox").text,
            ask(client, API, state=state, texts={"FRANCE": ""}, setup=True).text,
            ask(client, API, state=state, resolve=True).text,
            ask(client, f"{play(driver)}/api/editor", setup=True).text,
        ]

    before = answers()
    driver.all_write()
    assert answers() == before


def test_a_past_round_begins_with_the_published_orders_alone(driver, client):
    driver.all_write(but=["GERMANY"])
    driver.write("GERMANY", OTHER_TEXT)
    driver.write("GERMANY", SPRING["GERMANY"] + "\nRückzug A Mun: Boh\nGeheimwort")
    driver.pass_deadline()
    step = start(client.get(f"{SANDBOX}?round=1"))["step"]
    assert not re.search("boh|geheim|bur", step["texts"]["GERMANY"], re.IGNORECASE)
    resolved = ask(client, API, state=step["state"], texts=step["texts"], resolve=True).json()
    assert resolved["state"] == driver.status["state"] == start(client.get(SANDBOX))["step"]["state"]
    assert client.get(f"{SANDBOX}?round=3").status_code == 404


def test_what_is_tried_is_neither_stored_nor_logged_and_stays_text(driver, client, caplog):
    state, changes = driver.status["state"], driver.store.value("PRAGMA data_version")
    with caplog.at_level(logging.DEBUG, "spielleiter"):
        tried = ask(client, API, state=state, texts={"GERMANY": f"A Mun - {MARKUP}\nA Ber - Sil"}, resolve=True)
        refused = [
            ask(client, API, state={"phase": "never"}),
            ask(client, API, state=state, texts={"NARNIA": ""}),
            ask(client, API, state=state, seat="FRANCE", change={}),
            ask(client, API, state=state, texts=[]),
            ask(client, API, state={"phase": "COMPLETED"}, resolve=True),
            client.post(API),
        ]
    assert "A SIL" in tried.json()["state"]["units"]["GERMANY"] and "<img" not in tried.json()["report"]
    assert {each.status_code for each in refused} == {422} and all(each.json()["error"] for each in refused)
    assert driver.store.value("PRAGMA data_version") == changes
    assert not [record for record in caplog.records if record.name.startswith("spielleiter")]


def test_an_unclear_condition_is_named_and_a_finished_game_is_drawn(driver, client):
    driver.play_round()
    answer = ask(client, API, state=driver.status["state"], texts={"GERMANY": UNCLEAR}, resolve=True)
    assert answer.status_code == 422 and "Zar schlecht gelaunt" in answer.json()["error"]
    assert ask(client, API, state={"phase": "COMPLETED"}, setup=True).json()["setup"]["seats"] == {}


def test_a_seats_editor_serves_that_seat_and_round_alone(driver, client):
    path, change = f"{play(driver)}/api/editor", {"order": "A PAR - BUR"}
    assert list(ask(client, path, texts={"FRANCE": ""}, setup=True).json()["setup"]["seats"]) == ["GERMANY"]
    assert ask(client, path, texts={"FRANCE": ""}, seat="FRANCE", change=change).status_code == 422
    assert ask(client, path, round=2).status_code == 409
    assert ask(client, "/play/wrong/api/editor").status_code == client.get("/play/wrong/sandbox").status_code == 404


def test_an_order_is_never_written_into_press(driver, client):
    text = "Passwort: geheim\nPresse: Wir kommen in Frieden.\n"
    change = {"order": "A MUN - BUR"}
    answer = ask(client, f"{play(driver)}/api/editor", texts={"GERMANY": text}, seat="GERMANY", change=change).json()
    assert answer["text"].replace("A Mun - Bur\n", "") == text
    assert list(answer["view"]["seats"]["GERMANY"]["orders"]) == ["MUN"]


def test_only_an_editors_own_files_are_served_and_an_export_has_no_sandbox(driver, client):
    assert client.get("/editors/diplomacy/editor.js").headers["content-type"].startswith("text/javascript")
    for path in ("diplomacy/..%2Fmessages.py", "diplomacy/none.js", "lumen/editor.js", "none/editor.js"):
        assert client.get(f"/editors/{path}").status_code == 404
    assert 'href="sandbox"' in client.get("/tables/ST1111/").text
    assert b"sandbox" not in dict(exported_files(driver.table))["index.html"]
