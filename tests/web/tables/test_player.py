import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spielleiter.core.postal import MAX_ORDER_CHARACTERS
from spielleiter.table.admin import forms
from spielleiter.table.admin.amendments import amend
from spielleiter.table.model.account import Site
from spielleiter.table.model.table import editing
from spielleiter.table.model.times import HOUR
from spielleiter.table.submissions import private_pages
from tests.table.support import DEADLINE, GERMAN_ORDERS, OTHER_ORDERS, OTHER_TEXT, SPRING
from tests.web.tables.pages import embedded_picture, play, typed, words

GERMAN = SPRING["GERMANY"]


def submit(client, desk, text, seat="GERMANY", **fields):
    return client.post(play(desk, seat), data={"act": "submit", "text": text, "round": desk.round, **fields})


def check(client, desk, text, seat="GERMANY", **fields):
    return client.post(f"{play(desk, seat)}/check", data={"text": text, "round": desk.round, **fields}).json()


def test_a_submission_counts_and_gets_a_receipt_like_a_mail(desk, client):
    page = submit(client, desk, GERMAN.replace("\n", "\r\n") + "\r\nsnw")
    assert "Diese Mail zählt" in words(page) and typed(page) == f"{GERMAN}\nsnw"
    assert desk.orders() == GERMAN_ORDERS and desk.seat("GERMANY")["snw"]
    assert "Bestätigung" in desk.last_to("GERMANY").subject


def test_page_and_mail_replace_each_other(desk, client):
    submit(client, desk, GERMAN)
    desk.write("GERMANY", OTHER_TEXT)
    assert typed(client.get(play(desk))).strip() == OTHER_TEXT and desk.orders() == OTHER_ORDERS
    submit(client, desk, GERMAN)
    assert desk.orders() == GERMAN_ORDERS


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
def test_the_check_foretells_what_submitting_does(desk, client, has_ordered, text, at, outlooks):
    if has_ordered:
        desk.write("GERMANY")
    desk.now, before, outlook = at, desk.seat("GERMANY")["mail"], outlooks[has_ordered]
    assert getattr(private_pages, outlook).de in words(check(client, desk, text)["reading"])
    page = submit(client, desk, text)
    assert (desk.seat("GERMANY")["mail"] != before) == (outlook in ("COMPLETE", "FIRST"))
    assert typed(page).strip() == text or text.startswith(">")


@pytest.mark.parametrize(("text", "outlook"), [(GERMAN, "STANDS"), ("A Mun - Bur", "STANDS_INCOMPLETE")])
def test_the_check_knows_the_text_that_counts_already(desk, client, text, outlook):
    assert getattr(private_pages, outlook).de in words(submit(client, desk, text))
    assert private_pages.STANDS.de not in check(client, desk, f"{text}\nRemis: ja")["reading"]


def test_a_page_from_the_last_round_cannot_order_for_this_one(desk, client):
    desk.play_round()
    assert "Die Partie ist weiter" in check(client, desk, GERMAN, round=1)["reading"]
    assert "andere Runde" in words(submit(client, desk, GERMAN, round=1)) and desk.orders() == []


def test_checking_stores_nothing_and_draws_only_ones_own_draft(desk, client):
    alone = check(client, desk, GERMAN), client.get(play(desk)).text
    desk.all_write(but=["GERMANY"], adding="snw")
    written = len(desk.outbox())
    assert (check(client, desk, GERMAN), client.get(play(desk)).text) == alone
    assert desk.seat("GERMANY")["mail"] is None and len(desk.outbox()) == written
    table = desk.table
    drawn = table.game.picture(table.position.rules, table.position.state, "de", {"GERMANY": GERMAN})
    assert embedded_picture(alone[0]["draft"]) == drawn.svg != embedded_picture(check(client, desk, "")["draft"])


@pytest.mark.parametrize("beginners", [False, True])
def test_faults_are_pointed_out_only_where_receipts_would(empty_desk, client, beginners):
    desk = empty_desk.open(beginners=beginners)
    reading = words(check(client, desk, GERMAN.replace("Ruh", "Rom"))["reading"])
    assert ("Bitte prüfen" in reading, "nicht hingewiesen" in reading) == (beginners, not beginners)


def test_the_link_stands_in_for_the_password(empty_desk, client):
    desk = empty_desk.open(passwords=True)
    submit(client, desk, GERMAN)
    assert desk.orders() == GERMAN_ORDERS


def test_a_wrong_revoked_or_replaced_link_looks_like_no_page_at_all(desk, client, gm):
    links = [play(desk, seat) for seat in ("GERMANY", "ITALY", "TURKEY")]
    desk.act(forms.RenewLink("Germany", revoke=True))
    desk.act(forms.RenewLink("Italy"))
    desk.act(forms.Replace("Turkey", "Nora", "nora@example.org"))
    nothing, master = client.get("/no/page"), gm.split("/")[2]
    for link in [*links, "/play/None", "/play/%C3%A4", play(desk, "ITALY")[:-1], f"/play/{master}"]:
        for answer in (client.get(link), client.post(link, data={"act": "submit", "text": GERMAN, "round": 1})):
            assert (answer.status_code, answer.text, answer.headers) == (404, nothing.text, nothing.headers)
        assert client.post(f"{link}/check", data={"text": GERMAN}).status_code == 404
    assert desk.orders() == [] and client.get(play(desk, "ITALY")).status_code == 200


def test_a_player_who_left_the_game_has_no_page(empty_desk, client):
    desk = empty_desk.open(game="bee-race")
    link = play(desk, "Cem")
    with editing(desk.store, desk.name, desk.now) as table:
        amend(table, "remove_player", table.game.acts["remove_player"].form("Cem"))
    assert client.get(link).status_code == 404


def test_a_replacement_sees_nothing_that_the_predecessor_wrote(desk, client):
    desk.all_write(adding="Gruß an Oma")
    desk.pass_deadline()
    desk.act(forms.Replace("Germany", "Nora", "nora@example.org"))
    desk.act(forms.TakeBack())
    page = client.get(play(desk))
    assert "Abgabe deines Vorgängers" in page.text and "Oma" not in page.text


def test_forged_mail_is_not_shown_as_the_players_own(desk, client):
    desk.store.configure("site", Site(auth_server="mx.example.org"))
    desk.write("GERMANY", f"{GERMAN}\nGefälscht", Authentication_Results="mx.example.org; dmarc=fail")
    assert desk.status["held"] and "Gefälscht" not in client.get(play(desk)).text


def test_private_pages_are_neither_cached_nor_indexed(desk, client, gm):
    for path in (play(desk), gm):
        headers = client.get(path).headers
        assert headers["cache-control"] == "no-store" and "noindex" in headers["x-robots-tag"]


def test_too_long_a_text_is_refused_but_stays_in_the_field(desk, client):
    text = GERMAN + " " * MAX_ORDER_CHARACTERS
    page = submit(client, desk, text)
    assert page.status_code == 422 and "länger als 50000 Zeichen" in words(page) and typed(page) == text
    assert "länger als" in check(client, desk, text)["reading"]
    assert submit(client, desk, "x" * 2**20).status_code == 413 and desk.orders() == []


def test_submissions_are_limited_by_the_hour_for_each_seat(desk, client, monkeypatch):
    monkeypatch.setattr(private_pages, "MAX_SUBMISSIONS_AN_HOUR", 2)
    assert [submit(client, desk, GERMAN).status_code for _ in range(2)] == [200, 200]
    refused = submit(client, desk, OTHER_TEXT)
    assert "2 Abgaben pro Stunde" in words(refused) and typed(refused) == OTHER_TEXT
    assert submit(client, desk, SPRING["ITALY"], "ITALY").status_code == 200 and desk.orders() == GERMAN_ORDERS
    desk.now += HOUR
    assert submit(client, desk, OTHER_TEXT).status_code == 200 and desk.orders() == OTHER_ORDERS


def test_a_finished_game_takes_no_orders(desk, client):
    desk.act(forms.Draw())
    page = client.get(play(desk))
    assert "endet remis" in words(page) and "<textarea" not in page.text
    assert "ST1111 ist beendet" in words(submit(client, desk, GERMAN))


def test_a_played_out_game_still_has_all_its_pages(empty_desk, client, gm):
    desk = empty_desk.open(rules={"last_year": 1901})
    desk.play_round()
    desk.play_round()
    assert desk.table.row.finished
    for path in ("/", "/tables/ST1111/", play(desk), gm, f"{gm}tables/ST1111"):
        assert "Beendet" in words(client.get(path, headers={"accept-language": "de"}))
    assert client.get("/tables/ST1111/position.svg").status_code == 200


@pytest.mark.parametrize(("game", "seat"), [("diplomacy", "GERMANY"), ("bee-race", "Anna")])
def test_no_text_breaks_the_page(empty_desk, client, game, seat):
    desk = empty_desk.open(game=game, point_out_faults=True)
    pieces = st.sampled_from(["A Mun - Bur", "Summsi: 3", "\n", "Presse:", "<script>", "{0}", "{{7*7}}", "\0", "\r"])

    @settings(max_examples=20)
    @given(st.lists(pieces | st.text(max_size=5), max_size=8).map("".join), st.sampled_from(["1", "", "²", "9" * 30]))
    def submitting(text, round_number):
        desk.now += HOUR
        page = submit(client, desk, text, seat, round=round_number)
        assert page.status_code == 200 and "<script>" not in page.text + embedded_picture(page.text)

    submitting()
