import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spielleiter.core.postal import MAX_ORDER_CHARACTERS
from spielleiter.core.support.times import HOUR
from spielleiter.table.admin import forms
from spielleiter.table.admin.amendments import amend
from spielleiter.table.model.account import Site
from spielleiter.table.model.messages import verdicts
from spielleiter.table.model.table import edit_table
from spielleiter.table.submissions import player_pages
from tests.table.support import DEADLINE, GERMAN_ORDERS, OTHER_ORDERS, OTHER_TEXT, SPRING
from tests.web.tables.pages import embedded_picture, play, typed, words

GERMAN = SPRING["GERMANY"]


def submit(client, driver, text, seat="GERMANY", **fields):
    return client.post(play(driver, seat), data={"act": "submit", "text": text, "round": driver.round, **fields})


def check(client, driver, text, seat="GERMANY", **fields):
    return client.post(f"{play(driver, seat)}/check", data={"text": text, "round": driver.round, **fields}).json()


def test_a_submission_counts_and_gets_a_receipt_like_a_mail(driver, client):
    page = submit(client, driver, GERMAN.replace("\n", "\r\n") + "\r\nsnw")
    assert "Diese Mail zählt" in words(page) and typed(page) == f"{GERMAN}\nsnw"
    assert driver.orders() == GERMAN_ORDERS and driver.seat("GERMANY")["snw"]
    assert "Bestätigung" in driver.last_to("GERMANY").subject


def test_page_and_mail_replace_each_other(driver, client):
    submit(client, driver, GERMAN)
    driver.write("GERMANY", OTHER_TEXT)
    assert typed(client.get(play(driver))).strip() == OTHER_TEXT and driver.orders() == OTHER_ORDERS
    submit(client, driver, GERMAN)
    assert driver.orders() == GERMAN_ORDERS


@pytest.mark.parametrize("has_ordered", [False, True])
@pytest.mark.parametrize(
    ("text", "at", "outlooks"),
    [
        (OTHER_TEXT, DEADLINE, ["COMPLETE", "COMPLETE"]),
        (OTHER_TEXT, DEADLINE + 1, ["LATE", "LATE"]),
        ("A Mun - Bur", DEADLINE, ["FIRST", "INCOMPLETE"]),
        ("> A Mun - Bur\nsnw", DEADLINE, ["NO_ORDER", "NO_ORDER"]),
        ("Presse: Guten Tag", DEADLINE, ["ONLY_PRESS", "ONLY_PRESS"]),
        (SPRING["ITALY"], DEADLINE, ["OTHER_SEAT", "OTHER_SEAT"]),
    ],
)
def test_the_check_foretells_what_submitting_does(driver, client, has_ordered, text, at, outlooks):
    if has_ordered:
        driver.write("GERMANY")
    driver.now, before, outlook = at, driver.seat("GERMANY")["mail"], outlooks[has_ordered]
    assert getattr(verdicts, f"DRAFT_{outlook}").de in words(check(client, driver, text)["reading"])
    page = submit(client, driver, text)
    assert (driver.seat("GERMANY")["mail"] != before) == (outlook in ("COMPLETE", "FIRST"))
    assert typed(page).strip() == text or text.startswith(">")


@pytest.mark.parametrize(("text", "outlook"), [(GERMAN, "SUBMITTED"), ("A Mun - Bur", "SUBMITTED_INCOMPLETE")])
def test_the_check_knows_the_text_that_counts_already(driver, client, text, outlook):
    assert getattr(verdicts, f"DRAFT_{outlook}").de in words(submit(client, driver, text))
    assert verdicts.DRAFT_SUBMITTED.de not in check(client, driver, f"{text}\nRemis: ja")["reading"]


def test_a_page_from_the_last_round_cannot_order_for_this_one(driver, client):
    driver.play_round()
    assert "Die Partie ist weiter" in check(client, driver, GERMAN, round=1)["reading"]
    assert (
        "Für Frühjahr 1901 wurde nichts abgegeben" in words(submit(client, driver, GERMAN, round=1))
        and driver.orders() == []
    )


def test_checking_stores_nothing_and_draws_only_ones_own_draft(driver, client):
    alone = check(client, driver, GERMAN), client.get(play(driver)).text
    driver.all_write(but=["GERMANY"], adding="snw")
    written = len(driver.outbox())
    assert (check(client, driver, GERMAN), client.get(play(driver)).text) == alone
    assert driver.seat("GERMANY")["mail"] is None and len(driver.outbox()) == written
    table = driver.table
    drawn = table.game.picture(table.position.rules, table.position.state, "de", {"GERMANY": GERMAN})
    assert embedded_picture(alone[0]["draft"]) == drawn.svg != embedded_picture(check(client, driver, "")["draft"])


@pytest.mark.parametrize("beginners", [False, True])
def test_faults_are_pointed_out_only_where_receipts_would(empty_driver, client, beginners):
    driver = empty_driver.open(beginners=beginners)
    reading = words(check(client, driver, GERMAN.replace("Ruh", "Rom"))["reading"])
    assert ("Bitte prüfen" in reading, "nicht erklärt" in reading) == (beginners, not beginners)


def test_the_link_stands_in_for_the_password(empty_driver, client):
    driver = empty_driver.open(passwords=True)
    submit(client, driver, GERMAN)
    assert driver.orders() == GERMAN_ORDERS


def test_a_wrong_revoked_or_replaced_link_looks_like_no_page_at_all(driver, client, gm):
    links = [play(driver, seat) for seat in ("GERMANY", "ITALY", "TURKEY")]
    driver.act(forms.RenewLink("Germany", revoke=True))
    driver.act(forms.RenewLink("Italy"))
    driver.act(forms.Replace("Turkey", "Nora", "nora@example.org"))
    nothing, master = client.get("/no/page"), gm.split("/")[2]
    sent = {"act": "submit", "text": GERMAN, "round": 1}
    for link in [*links, "/play/None", "/play/%C3%A4", play(driver, "ITALY")[:-1], f"/play/{master}"]:
        answer, posted = client.get(link), client.post(link, data=sent)
        assert (answer.status_code, answer.text, answer.headers) == (404, nothing.text, nothing.headers)
        assert (posted.status_code, posted.text, typed(posted)) == (404, client.post("/play/0", data=sent).text, GERMAN)
        assert client.post(f"{link}/check", data={"text": GERMAN}).status_code == 404
    assert driver.orders() == [] and client.get(play(driver, "ITALY")).status_code == 200


def test_a_player_who_left_the_game_has_no_page(empty_driver, client):
    driver = empty_driver.open(game="bee-race")
    link = play(driver, "Cem")
    with edit_table(driver.store, driver.name, driver.now) as table:
        amend(table, "remove_player", table.game.acts["remove_player"].form("Cem"))
    assert client.get(link).status_code == 404


def test_a_replacement_sees_nothing_that_the_predecessor_wrote(driver, client):
    driver.all_write(adding="Gruß an Oma")
    driver.pass_deadline()
    driver.act(forms.Replace("Germany", "Nora", "nora@example.org"))
    driver.act(forms.TakeBack())
    page = client.get(play(driver))
    assert "Abgabe deines Vorgängers" in page.text and "Oma" not in page.text


def test_forged_mail_is_not_shown_as_the_players_own(driver, client):
    driver.store.configure("site", Site(auth_server="mx.example.org"))
    driver.write("GERMANY", f"{GERMAN}\nGefälscht", Authentication_Results="mx.example.org; dmarc=fail")
    assert driver.status["held"] and "Gefälscht" not in client.get(play(driver)).text


def test_private_pages_are_neither_cached_nor_indexed(driver, client, gm):
    for path in (play(driver), gm):
        headers = client.get(path).headers
        assert headers["cache-control"] == "no-store" and "noindex" in headers["x-robots-tag"]


def test_too_long_a_text_is_refused_but_stays_in_the_field(driver, client):
    text = GERMAN + " " * MAX_ORDER_CHARACTERS
    page = submit(client, driver, text)
    assert page.status_code == 422 and "länger als 50000 Zeichen" in words(page) and typed(page) == text
    assert "länger als" in check(client, driver, text)["reading"]
    assert submit(client, driver, "x" * 2**20).status_code == 413 and driver.orders() == []


def test_submissions_are_limited_by_the_hour_for_each_seat(driver, client, monkeypatch):
    monkeypatch.setattr(player_pages, "MAX_SUBMISSIONS_AN_HOUR", 2)
    assert [submit(client, driver, GERMAN).status_code for _ in range(2)] == [200, 200]
    refused = submit(client, driver, OTHER_TEXT)
    assert "2 Abgaben pro Stunde" in words(refused) and typed(refused) == OTHER_TEXT
    assert submit(client, driver, SPRING["ITALY"], "ITALY").status_code == 200 and driver.orders() == GERMAN_ORDERS
    driver.now += HOUR
    assert submit(client, driver, OTHER_TEXT).status_code == 200 and driver.orders() == OTHER_ORDERS


def test_a_finished_game_takes_no_orders(driver, client):
    driver.act(forms.Draw())
    page = client.get(play(driver))
    assert "endet remis" in words(page) and "<textarea" not in page.text
    assert "Die Partie ist beendet" in words(submit(client, driver, GERMAN))


def test_a_played_out_game_still_has_all_its_pages(empty_driver, client, gm):
    driver = empty_driver.open(rules={"last_year": 1901})
    driver.play_round()
    driver.play_round()
    assert driver.table.row.finished
    for path in ("/", "/tables/ST1111/", play(driver), gm, f"{gm}tables/ST1111"):
        assert "Beendet" in words(client.get(path, headers={"accept-language": "de"}))
    assert client.get("/tables/ST1111/position.svg").status_code == 200


@pytest.mark.parametrize(("game", "seat"), [("diplomacy", "GERMANY"), ("bee-race", "Anna")])
def test_no_text_breaks_the_page(empty_driver, client, game, seat):
    driver = empty_driver.open(game=game, point_out_faults=True)
    pieces = st.sampled_from(["A Mun - Bur", "Summsi: 3", "\n", "Presse:", "<script>", "{0}", "{{7*7}}", "\0", "\r"])

    @settings(max_examples=20)
    @given(st.lists(pieces | st.text(max_size=5), max_size=8).map("".join), st.sampled_from(["1", "", "²", "9" * 30]))
    def submitting(text, round_number):
        driver.now += HOUR
        page = submit(client, driver, text, seat, round=round_number)
        assert page.status_code == (200 if round_number == "1" else 409) and "<script>" not in page.text
        assert round_number != "1" or "<script>" not in embedded_picture(page.text)

    submitting()
