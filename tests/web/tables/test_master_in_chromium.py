import re

import pytest
from playwright.sync_api import expect

from spielleiter.table.model.table import all_tables
from tests.table.servers import HOST, PASSWORD, Mailbox
from tests.table.support import GERMAN_ORDERS, MASTER, OTHER_ORDERS, OTHER_TEXT, POWERS, SPRING, address
from tests.web.tables.pages import PHONE, UNCLEAR, confirm, do, fits_the_screen, pictures_are_drawn, play, press


def follow(page, name):
    press(page, page.get_by_role("link", name=name).first)


def push(page, name):
    press(page, page.get_by_role("button", name=name).first)


def assert_refused(page, why):
    expect(page.get_by_role("alert")).to_contain_text(why)
    expect(page.get_by_role("alert")).to_be_in_viewport()
    page.provoked.append("422")


@pytest.fixture
def table_page(driver, site, gm, page):
    page.goto(f"{site}{gm}tables/ST1111")
    return page


def test_a_german_game_master_opens_a_table_from_a_spreadsheet_on_a_phone(empty_driver, site, gm, new_page):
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
    empty_driver.name = "ST 7"
    status = empty_driver.status
    assert status["seats"]["ITALY"]["player"] == "Jürgen ITALY" and len(empty_driver.outbox()) == 7
    assert (status["rules"]["beginners"], status["settings"]["grace_hours"]) == (True, 48)
    for name in ("Einstellungen", "Eingang", "Ausgang", "Konto", "English", "Tables"):
        assert fits_the_screen(page)
        follow(page, name)
    expect(page.locator("#tasks")).to_contain_text("Mails for you to send: 7")


def test_the_account_is_set_up_tested_and_used(driver, site, gm, page, dovecot, smtp, blank_pictures, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", dovecot.ca_file)
    mailbox = Mailbox(dovecot)
    page.goto(site + gm)
    follow(page, "Set up the mail account")
    page.get_by_label("Address that players write to").fill("somebody@gmx.de")
    page.keyboard.press("Tab")
    expect(page.get_by_label("Server for incoming mail")).to_have_value("imap.gmx.net")
    servers = {"imap_host": HOST, "smtp_host": HOST, "imap_port": dovecot.tls_port, "smtp_port": smtp.port}
    do(page, "account", address=MASTER, password="wrong", user=mailbox.user, **servers)
    push(page, "Test the account")
    expect(page.locator("#test .bad").first).to_contain_text("refuses the user name or password")
    do(page, "account", password=PASSWORD)
    push(page, "Test the account")
    expect(page.locator("#test")).to_contain_text("Mail can be sent as gm@example.org")
    expect(page.locator("#test .bad")).to_have_count(0)
    mailbox.deliver(driver.make_mail("GERMANY", SPRING["GERMANY"]), driver.now + 1)
    mailbox.client.logout()
    driver.now += 2
    follow(page, "Tables")
    push(page, "Do what is due now")
    assert driver.orders() == GERMAN_ORDERS and len(smtp.mails(address("GERMANY"))) == 2


def test_held_mail_is_admitted_corrected_shown_and_dismissed(driver, site, gm, page):
    driver.write("GERMANY", sender="office@example.org")
    page.goto(site + gm)
    follow(page, "Mail 1 from office@example.org is held")
    do(page, "admit")
    assert_refused(page, "Say which seat")
    do(page, "admit", seat="GERMANY")
    expect(page.locator("#verdict")).to_contain_text("This mail counts")
    assert driver.orders() == GERMAN_ORDERS
    do(page, "correct", text=OTHER_TEXT)
    assert driver.orders() == OTHER_ORDERS
    do(page, "show")
    assert "A Mun - Ruh" in driver.last_to("GERMANY").text and "Zu deiner Mail" in driver.last_to("GERMANY").subject
    do(page, "dismiss")
    assert driver.orders() == []


def test_a_condition_is_ruled_on_and_the_round_previewed_resolved_and_taken_back(driver, table_page):
    page = table_page
    driver.play_round()
    driver.all_write()
    driver.write("GERMANY", UNCLEAR)
    driver.pass_deadline()
    push(page, "Preview")
    assert_refused(page, "A ruling is needed first")
    expect(page.locator(".question")).to_contain_text("Zar")
    push(page, "It is true")
    confirm(page)
    push(page, "Change the ruling")
    confirm(page)
    expect(page.get_by_text("That is settled")).to_be_visible()
    written = len(driver.outbox())
    push(page, "Preview")
    expect(page.locator(".report")).to_contain_text("F Ber")
    assert pictures_are_drawn(page) and (driver.round, len(driver.outbox())) == (2, written)
    confirm(page)
    assert "F BER" in driver.status["state"]["units"]["GERMANY"]
    do(page, "take-back", reason="Misread")
    expect(page.locator("#tasks")).to_contain_text("The round is taken back")
    assert driver.round == 2 and "Misread" in driver.last_to("ITALY").text


def test_the_clock_and_the_seats_are_managed(driver, table_page):
    page = table_page
    do(page, "deadline", deadline="2021-01-09T18:30")
    assert driver.status["deadline"] == "2021-01-09T18:30:00+01:00"
    do(page, "pause")
    assert driver.status["stage"] == "paused"
    do(page, "resume")
    do(page, "enter", seat="GERMANY", text=OTHER_TEXT)
    assert driver.status["stage"] == "open" and driver.orders() == OTHER_ORDERS
    do(page, "replace", seat="ITALY", player="Nora", email="nora")
    assert_refused(page, "not an e-mail address")
    do(page, "replace", email="nora@example.org")
    do(page, "address", seat="ITALY", email="nora@example.org, work@example.org")
    do(page, "link", seat="ITALY", revoke=True)
    italy = driver.seat("ITALY")
    assert (italy["player"], italy["addresses"][1], italy["link"]) == ("Nora", "work@example.org", None)
    driver.pass_deadline()
    driver.write("ITALY", sender="nora@example.org")
    page.reload()
    do(page, "excuse", seat="ITALY")
    assert (driver.seat("ITALY")["nmr"], driver.seat("TURKEY")["nmr"]) == (0, 1)


def test_settings_are_changed_and_the_game_ended_and_deleted(driver, table_page):
    page, before = table_page, driver.status
    follow(page, "Settings")
    do(page, "settings", draw_votes=False, release="gm", **{"rule.two_orders": "last"})
    assert driver.status["settings"] == before["settings"] | {"draw_votes": False, "release": "gm"}
    assert driver.status["rules"] == before["rules"] | {"two_orders": "last"}
    do(page, "draw", confirmed=False)
    follow(page, "Cancel")
    assert driver.status["stage"] == "open"
    do(page, "draw", seats=["ENGLAND", "TURKEY"])
    expect(page.locator(".deadline")).to_contain_text("a draw between England, Turkey")
    do(page, "take-back")
    do(page, "concede", seat="RUSSIA")
    expect(page.locator(".deadline")).to_contain_text("conceded to Russia")
    do(page, "remove")
    assert all_tables(driver.store, driver.now) == []


def test_the_demo_of_the_bee_race_takes_its_own_acts_once_for_a_double_click(empty_driver, site, gm, page):
    page.goto(site + gm)
    push(page, "Create examples")
    follow(page, "Demo-bee-race")
    do(page, "game.add_player", player="Nora", email="nora@example.org", swarms="Hummel")
    do(page, "game.book", player="Nora", reason="Rule 17", kujambel=200, confirmed=False)
    expect(page.locator("#changes")).to_contain_text("Nora, Kujambel: 0 → 200")
    with page.expect_navigation():
        page.locator("#confirm button").evaluate("button => { button.click(); setTimeout(() => button.click(), 5); }")
    empty_driver.name = "Demo-bee-race"
    assert empty_driver.status["state"]["players"]["Nora"]["kujambel"] == 200
    assert empty_driver.seat("Nora")["email"] == "nora@example.org"


def test_a_preview_that_a_mail_has_overtaken_is_shown_anew_and_not_sent(driver, table_page):
    page = table_page
    driver.all_write()
    push(page, "Preview")
    driver.write("GERMANY", OTHER_TEXT)
    confirm(page)
    assert_refused(page, "The table has changed")
    expect(page.locator(".report")).to_contain_text("A Mun - Bur")
    assert driver.round == 1
    confirm(page)
    assert "A BUR" in driver.status["state"]["units"]["GERMANY"]


def test_settings_saved_from_an_older_tab_leave_newer_ones(driver, table_page):
    page = table_page
    follow(page, "Settings")
    driver.change({"two_orders": "last"}, draw_votes=False, grace_hours=24)
    do(page, "settings", release="gm", confirmed=False)
    expect(page.locator("#changes li")).to_have_count(1)
    confirm(page)
    settings = driver.status["settings"]
    assert (settings["release"], settings["draw_votes"], settings["grace_hours"]) == ("gm", False, 24)
    assert driver.status["rules"]["two_orders"] == "last"


def test_a_players_words_stand_on_both_pages_until_marked_as_read(driver, site, gm, page):
    driver.write("GERMANY", "Ich bin krank, kannst du den ZAT verschieben?")
    for path in ("tables/ST1111", ""):
        page.goto(site + gm + path)
        expect(page.locator("#tasks")).to_contain_text("Ich bin krank")
    push(page, "Mark as read")
    expect(page.locator("#tasks")).not_to_contain_text("Ich bin krank")
    assert driver.tasks("words") == []


@pytest.mark.parametrize("game", ["diplomacy", "bee-race"])
def test_german_pages_fit_a_phone_and_show_no_internal_name(empty_driver, site, gm, new_page, game):
    driver = empty_driver.open(game=game)
    driver.play_round()
    driver.play_round()
    seat = next(iter(driver.table.seats))
    page = new_page(locale="de-DE", **PHONE)

    def look():
        page.evaluate("document.querySelectorAll('details').forEach((details) => details.open = true)")
        text = page.locator("main").inner_text() + " ".join(page.locator("option").all_inner_texts())
        assert not re.findall(r"\b(?:AUSTRIA|TURKEY|house|nomic|swarms|kujambel|points|honey)\b", text), page.url
        wide = "[...document.querySelectorAll('table')].filter(t => t.offsetWidth > t.parentElement.clientWidth).length"
        assert fits_the_screen(page) and page.evaluate(wide) == 0, page.url

    own = ["", f"new/{game}", "tables/ST1111/settings", "mails", "mails/1", "tables/ST1111"]
    for path in ["/tables/ST1111/", "/tables/ST1111/round-2.html", play(driver, seat), *(gm + path for path in own)]:
        page.goto(site + path)
        look()
    push(page, "Vorschau")
    look()
