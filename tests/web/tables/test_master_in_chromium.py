import pytest
from playwright.sync_api import expect

from spielleiter.table.model.table import all_tables
from tests.table.servers import HOST, PASSWORD, Mailbox
from tests.table.support import GERMAN_ORDERS, MASTER, OTHER_ORDERS, OTHER_TEXT, POWERS, SPRING, address
from tests.web.tables.pages import PHONE, UNCLEAR, do, fits_the_screen, pictures_are_drawn, press


def follow(page, name):
    press(page, page.get_by_role("link", name=name).first)


def push(page, name):
    press(page, page.get_by_role("button", name=name).first)


def assert_refused(page, why):
    expect(page.get_by_role("alert")).to_contain_text(why)
    expect(page.get_by_role("alert")).to_be_in_viewport()
    page.provoked.append("422")


@pytest.fixture
def table_page(desk, site, gm, page):
    page.goto(f"{site}{gm}tables/ST1111")
    return page


def test_a_german_game_master_opens_a_table_from_a_spreadsheet_on_a_phone(empty_desk, site, gm, new_page):
    rows = ["Anmeldungen", "", "Name;E-Mail;Wünsche", *(f"Jürgen {p};{address(p)};{p}" for p in POWERS)]
    page = new_page(locale="de-DE", **PHONE)
    page.goto(site + gm)
    follow(page, "Neue Partie")
    follow(page, "Diplomacy")
    file = {"name": "Spieler.csv", "buffer": "\r\n".join(rows).encode("cp1252")}
    do(page, "open", name="ST 7", players_file=file, deadline="2020-01-08T20:00", beginners=True, grace_hours=48)
    assert_refused(page, "Der erste ZAT liegt in der Vergangenheit.")
    assert fits_the_screen(page)
    do(page, "open", deadline="2021-01-08T20:00")
    expect(page.locator(".deadline")).to_contain_text("Freitag, 8.1.2021, 20:00 Uhr")
    empty_desk.name = "ST 7"
    status = empty_desk.status
    assert status["seats"]["ITALY"]["player"] == "Jürgen ITALY" and len(empty_desk.outbox()) == 7
    assert (status["rules"]["beginners"], status["settings"]["grace_hours"]) == (True, 48)
    for name in ("Einstellungen", "Eingang", "Ausgang", "Konto", "English", "Tables"):
        assert fits_the_screen(page)
        follow(page, name)
    expect(page.locator("#tasks")).to_contain_text("Mails for you to send: 7")


def test_the_account_is_set_up_tested_and_used(desk, site, gm, page, dovecot, post, blank_pictures, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", dovecot.ca_file)
    mailbox = Mailbox(dovecot)
    page.goto(site + gm)
    follow(page, "Set up the mail account")
    page.get_by_label("Address that players write to").fill("somebody@gmx.de")
    page.keyboard.press("Tab")
    expect(page.get_by_label("Server for incoming mail")).to_have_value("imap.gmx.net")
    servers = {"imap_host": HOST, "smtp_host": HOST, "imap_port": dovecot.tls_port, "smtp_port": post.port}
    do(page, "account", address=MASTER, password="wrong", user=mailbox.user, **servers)
    push(page, "Test the account")
    expect(page.locator("#test .bad").first).to_contain_text("refuses the user name or password")
    do(page, "account", password=PASSWORD)
    push(page, "Test the account")
    expect(page.locator("#test")).to_contain_text("Mail can be sent as gm@example.org")
    expect(page.locator("#test .bad")).to_have_count(0)
    mailbox.deliver(desk.letter("GERMANY", SPRING["GERMANY"]), desk.now + 1)
    mailbox.client.logout()
    desk.now += 2
    follow(page, "Tables")
    push(page, "Do what is due now")
    assert desk.orders() == GERMAN_ORDERS and len(post.mails(address("GERMANY"))) == 2


def test_held_mail_is_admitted_corrected_shown_and_dismissed(desk, site, gm, page):
    desk.write("GERMANY", sender="office@example.org")
    page.goto(site + gm)
    follow(page, "Held mail: 1")
    follow(page, "Look and decide")
    do(page, "admit")
    assert_refused(page, "Say which seat")
    do(page, "admit", seat="GERMANY")
    expect(page.locator("#verdict")).to_contain_text("This mail counts")
    assert desk.orders() == GERMAN_ORDERS
    do(page, "correct", text=OTHER_TEXT)
    assert desk.orders() == OTHER_ORDERS
    do(page, "show")
    assert "A Mun - Ruh" in desk.last_to("GERMANY").text and "Zu deiner Mail" in desk.last_to("GERMANY").subject
    do(page, "dismiss")
    assert desk.orders() == []


def test_a_condition_is_ruled_on_and_the_round_previewed_resolved_and_taken_back(desk, table_page):
    page = table_page
    desk.play_round()
    desk.all_write()
    desk.write("GERMANY", UNCLEAR)
    desk.pass_deadline()
    push(page, "Preview")
    assert_refused(page, "A ruling is needed first")
    expect(page.locator(".question")).to_contain_text("Zar")
    push(page, "It is false")
    expect(page.get_by_text("That is settled")).to_be_visible()
    written = len(desk.outbox())
    push(page, "Preview")
    expect(page.locator(".report")).to_contain_text("F Ber")
    assert pictures_are_drawn(page) and (desk.round, len(desk.outbox())) == (2, written)
    do(page, "resolve")
    assert "F BER" in desk.status["state"]["units"]["GERMANY"]
    do(page, "take-back", reason="Misread")
    expect(page.locator("#tasks")).to_contain_text("The round is taken back")
    assert desk.round == 2 and "Misread" in desk.last_to("ITALY").text


def test_the_clock_and_the_seats_are_managed(desk, table_page):
    page = table_page
    do(page, "deadline", deadline="2021-01-09T18:30")
    assert desk.status["deadline"] == "2021-01-09T18:30:00+01:00"
    do(page, "pause")
    assert desk.status["stage"] == "paused"
    do(page, "resume")
    do(page, "enter", seat="GERMANY", text=OTHER_TEXT)
    assert desk.status["stage"] == "open" and desk.orders() == OTHER_ORDERS
    do(page, "replace", seat="ITALY", player="Nora", email="nora")
    assert_refused(page, "not an e-mail address")
    do(page, "replace", email="nora@example.org")
    do(page, "address", seat="ITALY", email="nora@example.org, work@example.org")
    do(page, "link", seat="ITALY", revoke=True)
    italy = desk.seat("ITALY")
    assert (italy["player"], italy["addresses"][1], italy["link"]) == ("Nora", "work@example.org", None)
    desk.pass_deadline()
    desk.write("ITALY", sender="nora@example.org")
    page.reload()
    do(page, "excuse", seat="ITALY")
    assert (desk.seat("ITALY")["nmr"], desk.seat("TURKEY")["nmr"]) == (0, 1)


def test_settings_are_changed_and_the_game_ended_and_deleted(desk, table_page):
    page, before = table_page, desk.status
    follow(page, "Settings")
    do(page, "settings", draw_votes=False, release="gm", **{"rule.two_orders": "last"})
    assert desk.status["settings"] == before["settings"] | {"draw_votes": False, "release": "gm"}
    assert desk.status["rules"] == before["rules"] | {"two_orders": "last"}
    page.locator("#draw summary").click()
    page.locator("#draw button").click()
    assert desk.status["stage"] == "open"
    do(page, "draw", seats=["ENGLAND", "TURKEY"])
    expect(page.locator(".deadline")).to_contain_text("a draw between England, Turkey")
    do(page, "take-back")
    do(page, "concede", seat="RUSSIA")
    expect(page.locator(".deadline")).to_contain_text("conceded to Russia")
    do(page, "remove")
    assert all_tables(desk.store, desk.now) == []


def test_the_demo_of_the_bee_race_takes_its_own_acts_once_for_a_double_click(empty_desk, site, gm, page):
    page.goto(site + gm)
    push(page, "Create examples")
    follow(page, "Demo-bee-race")
    do(page, "game.add_player", player="Nora", swarms="Hummel")
    expect(page.locator("#tasks")).to_contain_text("Nora has no address yet")
    do(page, "address", seat="Nora", email="nora@example.org")
    form = page.locator('[id="game.book"]')
    form.locator("summary").click()
    for name, value in {"player": "Nora", "reason": "Rule 17", "kujambel": "200"}.items():
        form.locator(f"[name={name}]").fill(value)
    with page.expect_navigation():
        form.locator("button").evaluate("button => { button.click(); setTimeout(() => button.click(), 5); }")
    empty_desk.name = "Demo-bee-race"
    assert empty_desk.status["state"]["players"]["Nora"]["kujambel"] == 200
    assert empty_desk.seat("Nora")["email"] == "nora@example.org"
