import io
import re
import sqlite3
import zipfile
from contextlib import closing
from functools import partial

import pytest

from spielleiter.core.errors import Refused
from spielleiter.core.referee.verify import verify
from spielleiter.core.replay import load_replay
from spielleiter.core.settings import settings_of
from spielleiter.diplomacy import Game
from spielleiter.table.admin import forms
from spielleiter.table.model.account import LOCAL_FIELDS, MailAccount, account_of, set_account
from spielleiter.table.model.settings import TableSettings
from spielleiter.table.model.table import all_tables
from spielleiter.web.tables import master, messages
from spielleiter.web.tables.master.mail import PAGE_LENGTH
from tests.table.support import DIPLOMACY_PLAYERS, GERMAN_ORDERS, SPRING
from tests.web.tables.pages import play, typed, words

NEW = {"act": "open", "name": "Neu", "players": DIPLOMACY_PLAYERS.decode(), "deadline": "8.1.2021 20:00"}
ACCOUNT = {"act": "account", "address": "gm@example.org", "imap_host": "127.0.0.1", "smtp_host": "127.0.0.1"}
GERMAN = {"accept-language": "de"}


def paths(token):
    parts = {"token": token, "name": "ST1111", "game": "diplomacy", "number": 1, "file": "position.json"}
    return [(route.path.format(**parts), route.methods) for route in master.ROUTES]


def test_every_page_needs_the_token_and_reveals_nothing_without(driver, client, gm):
    driver.write("GERMANY")
    token, record = gm.split("/")[2], driver.record()
    assert {client.get(path).status_code for path, _ in paths(token)} == {200}
    for wrong in (token[:-1], token.swapcase(), "%C3%A4", play(driver).split("/")[2]):
        for path, methods in paths(wrong):
            nothing = client.get(path.replace("/gm/", "/no/"))
            for method in methods - {"HEAD"}:
                answer = client.request(method, path, data={"act": "pause"})
                assert (answer.status_code, answer.text, answer.headers) == (404, nothing.text, nothing.headers)
    assert driver.record() == record


def test_before_there_is_a_token_nothing_opens_the_page(driver, client):
    assert {client.get(path).status_code for path in ("/gm/", "/gm//", "/gm/None/", "/gm/null/")} == {404}


@pytest.mark.parametrize("headers", [{"origin": "https://other.example"}, {"sec-fetch-site": "cross-site"}])
def test_another_site_cannot_act_even_with_the_token(driver, client, gm, headers):
    assert client.post(f"{gm}tables/ST1111", data={"act": "pause"}, headers=headers).status_code == 403
    client.get(f"{gm}tables/ST1111?act=pause")
    assert driver.status["stage"] == "open"


def test_the_link_can_be_renewed(client, gm):
    page = client.post(f"{gm}account", data={"act": "renew"})
    assert page.status_code == 200 and not page.url.path.startswith(gm) and client.get(gm).status_code == 404


def test_the_page_can_never_name_a_command_or_a_file(empty_driver, client, gm, tmp_path):
    local = dict.fromkeys(LOCAL_FIELDS, "from-the-page")
    assert not [name for name in LOCAL_FIELDS if name in client.get(f"{gm}account").text]
    assert client.post(f"{gm}account", data=ACCOUNT | local | {"password": "secret-1"}).status_code == 200
    assert "from-the-page" not in repr(account_of(empty_driver.store))
    (tmp_path / "own.toml").write_text("")
    assert client.post(f"{gm}new/diplomacy", params={"profile": tmp_path / "own.toml"}, data=NEW).status_code == 404


def test_a_stored_password_is_never_sent_to_a_server_that_the_page_names(empty_driver, client, gm):
    assert "enter the password" in words(client.post(f"{gm}account", data=ACCOUNT))
    old = MailAccount("gm@example.org", "127.0.0.1", "127.0.0.1", password_command="echo kept")
    set_account(empty_driver.store, old, 0)
    for change in ({"imap_host": "localhost"}, {"smtp_port": "2525"}, {"smtp_security": "none"}):
        assert client.post(f"{gm}account", data=ACCOUNT | change).status_code == 422
    assert account_of(empty_driver.store) == old
    client.post(f"{gm}account", data=ACCOUNT | {"junk_folder": "Spam"})
    now = account_of(empty_driver.store)
    assert (now.junk_folder, now.password_command) == ("Spam", "echo kept")


def test_the_password_is_kept_exactly_and_never_shown(empty_driver, client, gm):
    refused = client.post(f"{gm}account", data=ACCOUNT | {"address": "nobody", "password": "secret-1"})
    saved = client.post(f"{gm}account", data=ACCOUNT | {"password": " secret-1ä "})
    assert refused.status_code == 422 and 'value="nobody"' in refused.text
    assert "secret-1" not in refused.text + saved.text + client.get(f"{gm}backup").text
    assert account_of(empty_driver.store).password() == " secret-1ä "
    client.post(f"{gm}account", data={"act": "remove"})
    assert account_of(empty_driver.store) is None


def test_the_public_address_is_answered_as_soon_as_it_is_set(driver, client, gm):
    proxied = {"host": "späle.example".encode("idna")}
    assert client.get("/", headers=proxied).status_code == 403
    client.post(f"{gm}account", data={"act": "site", "public_url": "https://Späle.example/post"})
    assert client.get("/", headers=proxied).status_code == 200
    assert "https://Späle.example/post/play/" in client.get(f"{gm}tables/ST1111").text
    slip = client.post(f"{gm}account", data={"act": "site", "public_url": "https://slip.example"}, headers=proxied)
    assert "on the server itself" in words(slip) and client.get(gm, headers=proxied).status_code == 200


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"deadline": "1.1.2020 20:00"}, "Der erste ZAT liegt in der Vergangenheit"),
        ({"deadline": "morgen"}, "kein Datum mit Uhrzeit"),
        ({"name": "st 1111"}, "Es gibt schon eine Partie ST1111"),
        ({"name": "../x"}, "taugt nicht als Name"),
        ({"players": "Name; E-Mail\nAnna; anna"}, "Zeile 2 der Spielerliste"),
        ({"period_days": "0"}, "passt nicht in das Feld „Tage von ZAT zu ZAT“ (1 … 365)"),
        ({"rule.missing_coast": "west"}, "'west' passt nicht"),
        ({"time_zone": "Mars"}, "Unbekannte Zeitzone"),
        ({"seed": "-1"}, "kein Startwert"),
        ({"state": "{"}, "position"),
    ],
)
def test_a_table_that_cannot_be_opened_says_why_and_keeps_the_form(driver, client, gm, change, said):
    page = client.post(f"{gm}new/diplomacy", data=NEW | change, headers=GERMAN)
    assert page.status_code == 422 and said.lower() in words(page).lower() and typed(page) == (NEW | change)["players"]
    assert len(all_tables(driver.store, driver.now)) == 1


def test_a_table_starts_from_a_downloaded_position_with_its_own_rules(driver, client, gm):
    driver.play_round()
    state, position = driver.status["state"], client.get(f"{gm}tables/ST1111/position.json").content
    fields = NEW | {"deadline": "2021-02-05T20:00", "rule.two_orders": "last", "seed": "0", "anonymous": "yes"}
    client.post(f"{gm}new/diplomacy", data=fields, files={"state_file": position})
    driver.name = "Neu"
    now = driver.status
    assert (now["state"], now["rules"]["two_orders"], now["seed"], now["settings"]["anonymous"]) == (
        state,
        "last",
        0,
        True,
    )


@pytest.mark.parametrize("game", ["diplomacy", "bee-race"])
def test_the_example_of_a_players_list_is_read(empty_driver, client, gm, game):
    for language in ("de", "en"):
        page = client.get(f"{gm}new/{game}?language={language}")
        others = "".join(f"\nP{n}; p{n}@example.org" for n in range(5))
        players = re.search(r"<pre>(.*?)</pre>", page.text, re.DOTALL)[1] + others * (game == "diplomacy")
        players = players.replace("…; …; …", "Summsi; 500; 0", 1).replace("…; …; …", "Brummer")
        opened = client.post(f"{gm}new/{game}", data=NEW | {"name": language, "players": players})
        assert opened.url.path == f"{gm}tables/{language}"


def test_an_act_from_a_stale_page_does_nothing(driver, client, gm):
    driver.all_write()
    answers = [client.post(f"{gm}tables/ST1111", data={"act": "resolve", "round": 1}) for _ in range(2)]
    assert driver.round == 2 and "moved on meanwhile" in words(answers[1])


@pytest.mark.parametrize("value", ["", "²", "9" * 30, "\0{x}"])
def test_no_form_fails_on_nonsense(empty_driver, client, gm, value):
    driver = empty_driver.open(game="bee-race")
    driver.write("Anna", "Summsi: 3", sender="stranger@example.org")
    for path in (
        "",
        "tables/ST1111",
        "tables/ST1111/settings",
        "new/bee-race",
        "mails",
        "mails/1",
        "outbox",
        "account",
    ):
        page = client.get(gm + path, params=dict.fromkeys(["page", "seat", "table", "done", "language"], value))
        assert page.status_code == 200
        for form in ['name="act" value="unknown"', *re.findall(r"<form.*?</form>", page.text, re.DOTALL)]:
            act = re.search(r'name="act" value="([^"]*)"', form)[1]
            if act not in ("remove", "renew", "draw"):
                fields = dict.fromkeys(re.findall(r'name="([^"]*)"', form), value) | {"act": act}
                assert client.post(gm + path, data=fields, follow_redirects=False).status_code in (200, 303, 422)


def test_every_act_is_explained():
    assert set(messages.ACT_HELP) == {*forms.TABLE_ACTS, *forms.MAIL_ACTS} - {"rule"}


def test_mail_is_taken_from_files_once_and_listed_page_by_page(driver, client, gm):
    spam = [("files", driver.make_mail("ITALY", f"Buy {n}", sender="spam@example.org")) for n in range(PAGE_LENGTH)]
    own = {"files": driver.make_mail("GERMANY", SPRING["GERMANY"])}
    assert "future" in words(
        client.post(f"{gm}mails", data={"act": "receive", "arrived": "2021-01-05T10:00"}, files=own)
    )
    client.post(f"{gm}mails", data={"act": "receive", "arrived": "2021-01-01T10:00"}, files=own)
    assert "taken before" in words(client.post(f"{gm}mails", data={"act": "receive"}, files=own))
    first = client.post(f"{gm}mails", data={"act": "receive"}, files=spam)
    assert driver.orders() == GERMAN_ORDERS and "germany@" not in first.text and "?page=1" in first.text
    for query in ("page=1", f"seat={driver.table.seats['GERMANY'].id}"):
        page = words(client.get(f"{gm}mails?{query}"))
        assert "germany@example.org · 2021-01-01 10:00:00" in page and "spam@" not in page
    assert client.get(f"{gm}mails/1/raw").content == own["files"]
    client.post(f"{gm}mails", data={"act": "dismiss", "number": 2})
    assert len(driver.status["held"]) == PAGE_LENGTH - 1


def test_an_upload_past_the_limit_is_refused(driver, client, gm):
    assert "10 MiB" in words(client.post(f"{gm}mails", files={"files": b"x" * (10 * 2**20 + 1)}))
    assert client.post(f"{gm}mails", files={"files": b"x" * master.MAX_BODY}).status_code == 413


def test_the_outbox_hands_mail_over_and_shows_refusals(driver, client, gm):
    refused = driver.outbox("ITALY")[0]
    refused.status, refused.problem = "refused", "550 no such user"
    driver.store.save(refused)
    assert "was refused" in words(client.get(gm)) and "550 no such user" in client.get(f"{gm}outbox").text
    client.post(f"{gm}outbox", data={"act": "retry", "number": refused.id})
    client.post(f"{gm}outbox", data={"act": "sent", "number": [1, 2]})
    assert [mail.status for mail in driver.outbox()] == ["sent"] * 2 + ["waiting"] * 5
    assert b"To: italy@example.org" in client.get(f"{gm}outbox/{refused.id}").content


def test_the_downloads_are_a_replay_the_pages_and_a_backup(driver, client, gm, tmp_path):
    driver.play_round()
    (tmp_path / "replay.json.gz").write_bytes(client.get(f"{gm}tables/ST1111/replay.json.gz").content)
    replay = load_replay(tmp_path / "replay.json.gz")
    verify(replay)
    assert len(replay.rounds) == 1
    assert "saved-game.json" in client.get(f"{gm}tables/ST1111").text
    assert Game.from_saved_game(client.get(f"{gm}tables/ST1111/saved-game.json").content).phase == "F1901M"
    pages = zipfile.ZipFile(io.BytesIO(client.get(f"{gm}tables/ST1111/pages.zip").content))
    assert {"index.html", "round-1.html", "tables.css"} <= set(pages.namelist())
    (tmp_path / "backup").write_bytes(client.get(f"{gm}backup").content)
    with closing(sqlite3.connect(tmp_path / "backup")) as backup:
        assert backup.execute("SELECT count(*) FROM raw_mails").fetchone() == (7,)


def test_a_damaged_database_is_told_to_the_log_and_not_to_visitors(client, tmp_path, monkeypatch, caplog):
    (tmp_path / "tables").mkdir()
    (tmp_path / "tables" / "tables.sqlite3").write_text("damaged" * 100)
    monkeypatch.setenv("SPIELLEITER_HOME", str(tmp_path))
    page = client.get("/")
    assert page.status_code == 503 and "sqlite" not in page.text and "tables.sqlite3" in caplog.text


def test_a_race_neither_shows_nor_takes_a_setting_that_only_diplomacy_has(empty_driver, client, gm):
    driver, meaning = empty_driver, settings_of(TableSettings)["draw_at_limit"].help
    for name, game, is_shown in [("ST1111", "diplomacy", True), ("SPQR", "bee-race", False)]:
        assert (meaning in dict(driver.open(name, game).table.rules_in_force())) == is_shown
        for page in (f"{gm}tables/{name}/settings", f"{gm}new/{game}"):
            answer = client.get(page)
            assert (answer.status_code, "draw_at_limit" in answer.text) == (200, is_shown)
    for attempt in (driver.change, partial(driver.open, "Other", "bee-race")):
        with pytest.raises(Refused, match="draw_at_limit means nothing"):
            attempt(draw_at_limit=True)
