"""The seat API, and the agent that plays through it."""

import json
import sys

import pytest

from spielleiter.cli.main import run
from spielleiter.table.admin import forms
from spielleiter.table.admin.export import as_saved_game
from spielleiter.table.admin.opening import TableSpec, open_table
from spielleiter.table.bots import agent
from spielleiter.table.model.table import postal_game
from spielleiter.table.submissions import player_pages
from spielleiter.web.tables.home import exported_files
from tests.match.tiny_bots import zipped
from tests.table.support import DEADLINE, GERMAN_ORDERS, OTHER_TEXT, SPRING, as_csv, snapshot
from tests.web.tables.pages import play

BOARD = "1898"
# Holds everywhere, and writes what it is told into the file that its argument names.
RECORDING_BOT = """
import json, sys
for line in sys.stdin:
    with open(sys.argv[1], "a") as log:
        log.write(line)
    told = json.loads(line)
    holds = [f"{unit} H" for unit in told.get("options", {}).get("moves", [])]
    print("recorder" if told["type"] == "start" else json.dumps({"orders": holds}), flush=True)
"""


def api(driver, route, seat="GERMANY"):
    return f"{play(driver, seat)}/api/{route}"


def test_a_seat_reads_its_state_and_orders(driver, client):
    state = client.get(api(driver, "state")).json()
    assert (state["table"], state["seat"], state["round"], state["messages"]) == ("ST1111", "GERMANY", 1, [])
    assert (state["deadline"], state["state"]) == (driver.status["deadline"], driver.status["state"])
    assert "A MUN - BUR" in state["options"]["moves"]["A MUN"] and state["orders_wanted"] and not state["submitted"]
    receipt = client.post(api(driver, "orders"), json={"round": 1, "orders": GERMAN_ORDERS, "snw": True}).json()
    assert receipt["counts"] and sorted(receipt["understood"]) == driver.orders() == GERMAN_ORDERS
    assert driver.seat("GERMANY")["snw"] and client.get(api(driver, "state")).json()["submitted"]["complete"]
    incomplete = client.post(api(driver, "orders"), json={"round": 1, "orders": "A Mun - Bur\nA Ber - Par"}).json()
    assert not incomplete["counts"] and incomplete["faults"] == [] and driver.orders() == GERMAN_ORDERS


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ({"round": 2, "orders": OTHER_TEXT}, 409, "moved on"),
        ({"round": 0, "orders": OTHER_TEXT}, 409, "moved on"),
        ({"orders": OTHER_TEXT}, 400, "round"),
        ({"round": 1, "orders": [1]}, 400, "orders"),
        ({"round": 1, "orders": OTHER_TEXT, "seat": "ITALY"}, 400, "seat"),
        ({"round": 1, "orders": "x" * 50_001}, 422, "50000"),
        ({"round": 1, "orders": "x" * 2**20}, 413, "1048576"),
        (b"A Mun - Bur", 400, "request"),
        (b'{"round": 1, "orders": "\\ud800"}', 400, "request"),
        (b'{"round": 1, "orders": "\xff"}', 400, "request"),
    ],
    ids=range(10),
)
def test_a_bad_request_names_its_cause_and_changes_nothing(driver, client, body, status, cause):
    before = snapshot(driver)
    answer = client.post(api(driver, "orders"), content=body if isinstance(body, bytes) else json.dumps(body))
    assert answer.status_code == status and cause in answer.json()["error"] and snapshot(driver) == before


def test_late_orders_a_flood_a_finished_game_and_a_revoked_link(driver, client, monkeypatch):
    monkeypatch.setattr(player_pages, "MAX_SUBMISSIONS_AN_HOUR", 1)
    address, sent = api(driver, "orders"), {"round": 1, "orders": OTHER_TEXT}
    driver.now = DEADLINE + 1
    assert not client.post(address, json=sent).json()["counts"] and driver.orders() == []
    flood = client.post(address, json=sent)
    assert flood.status_code == 429 and flood.headers["retry-after"]
    driver.act(forms.Concede("Turkey"))
    assert client.post(address, json=sent).status_code == 409 and client.get(api(driver, "state")).json()["finished"]
    driver.act(forms.RenewLink("Germany"))
    revoked, unknown = client.post(address, json=sent), client.get(api(driver, "nothing"))
    assert revoked.status_code == unknown.status_code == 404 and revoked.json() == unknown.json()


def test_the_api_tells_nothing_of_other_seats(empty_driver, client):
    driver = empty_driver.open(anonymous=True)

    def seen():
        return "".join(client.get(api(driver, route)).text for route in ("state", "rules"))

    before = seen()
    driver.all_write(but=["GERMANY"], adding="snw\nRemis: ja")
    assert seen() == before and not any(word in before for word in ("Player", "@example", '"seed"'))


def test_a_replacement_does_not_see_the_predecessors_orders(driver, client):
    driver.play_round()
    driver.act(forms.TakeBack())
    driver.act(forms.Replace("Germany", "Nora", "nora@example.org"))
    assert driver.orders() == GERMAN_ORDERS and client.get(api(driver, "state")).json()["submitted"] is None


def test_the_agent_plays_on_another_board_and_in_the_bee_race(empty_driver, site, capsys):
    driver = empty_driver.open("SPQR", "bee-race")
    assert run(["table", "agent", site + play(driver, "Anna") + "/?sent=1", "beekeeper", "--once", "--no-snw"]) == 0
    assert driver.seat("Anna")["counting"] and not driver.seat("Anna")["snw"]
    game = postal_game("diplomacy")
    powers = game.for_rules(game.profiles.load(None, {"board": BOARD})).fixed_seats
    players = as_csv([["name", "email"], *([power, f"{n}@example.org"] for n, power in enumerate(powers))])
    plan = TableSpec(name="Other", game=game, players=players, deadline="2021-01-08 20:00", rules={"board": BOARD})
    driver.name = open_table(driver.store, plan, driver.now).name
    assert run(["table", "agent", site + play(driver, powers[0]), "greedy", "--once"]) == 0
    assert driver.seat(powers[0])["complete"] and "counts" in capsys.readouterr().out


def test_the_agent_keeps_an_external_bot_running_until_the_game_is_over(driver, site, tmp_path, monkeypatch):
    (tmp_path / "bot.py").write_text(RECORDING_BOT)
    driver.write("ITALY", SPRING["ITALY"])
    steps = iter([None, forms.Resolve(), None, forms.Concede("Turkey")])
    monkeypatch.setattr(agent, "sleep", lambda seconds: (form := next(steps)) and driver.act(form))
    assert run(["table", "agent", site + play(driver), f"{sys.executable} {tmp_path}/bot.py {tmp_path}/log"]) == 0
    told = [json.loads(line) for line in (tmp_path / "log").read_text().splitlines()]
    assert [(line["type"], line.get("round")) for line in told] == [("start", None), ("round", 1), ("round", 2)]
    assert "GERMANY" in driver.table.resolved(1).counted and len(driver.outbox("GERMANY", "Bestätigung")) == 2


def test_the_agent_builds_and_unpacks_its_bot(driver, site, tmp_path, capsys):
    script = RECORDING_BOT.replace("sys.argv[1]", repr(str(tmp_path / "log")))
    built = {"source": script, "bot.toml": 'build = "cp source a.py"\ncommand = "$SPIELLEITER_PYTHON a.py"'}
    for seat, files in [("GERMANY", built), ("ITALY", {"mine/MyBot.py": script})]:
        bot = zipped(tmp_path / f"{seat}.zip", files)
        assert run(["table", "agent", site + play(driver, seat), str(bot), "--once"]) == 0
        assert driver.seat(seat)["complete"]
    broken = zipped(tmp_path / "broken.zip", {"bot.toml": built["bot.toml"]})
    assert run(["table", "agent", site + play(driver, "FRANCE"), str(broken), "--once"]) == 1
    assert "the build of broken failed" in capsys.readouterr().err and driver.orders("FRANCE") == []


def test_the_agent_names_what_is_wrong(driver, site, capsys):
    for link, bot, cause in [
        (site + play(driver), "exit 3", "status 3"),
        (site + play(driver), "nobody-of-that-name", "no such bot"),
        (site + "/play/0a1b", "greedy", "does not know this link"),
        ("http://127.0.0.1:1/play/0a1b", "greedy", "cannot be reached"),
        ("file:///play/0a1b", "greedy", "private link"),
    ]:
        assert run(["table", "agent", link, bot, "--once"]) and cause in " ".join(capsys.readouterr().err.split())
    assert driver.orders() == []


def test_a_message_is_seen_by_sender_addressees_and_game_master_alone(empty_driver, client, gm):
    driver = empty_driver.open(messages=True)
    others = [api(driver, "state", "ITALY"), api(driver, "messages", "ITALY"), play(driver, "ITALY"), "/tables/ST1111/"]
    before = [client.get(address).text for address in others]
    message = {"to": ["FRANCE", "Türkei"], "text": "A Mun - Bur <b>", "key": "1"}
    assert [client.post(api(driver, "messages"), json=message).status_code for _ in range(2)] == [200, 200]
    expected = {"from": "GERMANY", "to": ["FRANCE", "TURKEY"], "text": message["text"], "round": 1}
    for seat in ("GERMANY", "FRANCE", "TURKEY"):
        (seen,) = client.get(api(driver, "state", seat)).json()["messages"]
        assert seen == expected | {"time": "2021-01-01T20:00:00+01:00"}
    assert [client.get(address).text for address in others] == before and driver.orders() == []
    assert "A Mun - Bur &lt;b&gt;" in client.get(f"{gm}tables/ST1111").text
    driver.play_round()
    exported = [*(content for _, content in exported_files(driver.table)), as_saved_game(driver.table)]
    assert "Bur <b" not in repr(exported) and "Bur &lt;" not in repr(exported)
    driver.act(forms.Replace("France", "Nora", "nora@example.org"))
    assert client.get(api(driver, "messages", "FRANCE")).json() == {"messages": []}


def test_a_message_is_refused_with_its_cause(driver, client):
    def cause(**fields):
        answer = client.post(api(driver, "messages"), json={"to": ["FRANCE"], "text": "Hallo"} | fields)
        assert answer.status_code in (400, 422)
        return answer.json()["error"]

    assert "no private messages" in cause()
    driver.change(messages=True)
    assert "no seat" in cause(to=["SPAIN"]) and "itself" in cause(to="GERMANY") and "addressee" in cause(to=[])
    assert "no text" in cause(text=" \n") and "5000" in cause(text="x" * 5001) and "from" in cause(**{"from": "ITALY"})
    assert not driver.outbox(about="Nachricht von")
