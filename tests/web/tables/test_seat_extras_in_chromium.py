"""The parts of a player's page that work through the seat API."""

from playwright.sync_api import expect

from spielleiter.table.admin import forms
from tests.web.tables.pages import MARKUP, PHONE, confirm, do, fits_the_screen, play, press


def test_two_players_talk_on_their_phones(empty_driver, site, new_page):
    driver = empty_driver.open(messages=True, anonymous=True)
    page, other = new_page(**PHONE), new_page(**PHONE)
    page.provoked += ["422", "404", "net::ERR_FAILED"]
    page.goto(site + play(driver))
    field, send = page.get_by_label("Deine Nachricht"), page.get_by_role("button", name="Nachricht senden")
    field.fill(MARKUP)
    send.tap()
    expect(page.locator("#write .notice")).to_have_text("Nicht gesendet. Die Nachricht hat keinen Empfänger.")
    page.reload()
    expect(field).to_have_value(MARKUP)
    page.locator("#write").get_by_label("Frankreich").check()
    # The server takes the message, but its answer is lost.
    page.route("**/api/messages", lambda route: (route.fetch(), route.abort()))
    send.tap()
    expect(page.locator("#write .notice")).to_contain_text("nicht geantwortet")
    page.unroute("**/api/messages")
    send.tap()
    expect(field).to_have_value("")
    expect(page.locator(".thread p")).to_have_text([MARKUP])
    assert len(driver.outbox(about="Nachricht von")) == 1 and driver.orders() == [] and fits_the_screen(page)

    other.goto(site + play(driver, "FRANCE"))
    other.get_by_role("button", name="Antworten").tap()
    other.get_by_label("Deine Nachricht").fill("Gern.")
    other.get_by_role("button", name="Nachricht senden").tap()
    expect(other.locator(".thread strong")).to_have_text(["Deutschland → Frankreich", "Frankreich → Deutschland"])

    driver.act(forms.RenewLink("Germany"))
    field.fill("Noch da?")
    send.tap()
    expect(page.locator("#write .notice")).to_contain_text("gilt nicht mehr")
    expect(field).to_have_value("Noch da?")


def test_a_player_goes_on_holiday_and_the_game_master_seats_a_bot(driver, site, gm, new_page):
    page, master = new_page(**PHONE), new_page(**PHONE)
    page.provoked.append("409")
    page.goto(site + play(driver))
    page.get_by_text("Um einen späteren ZAT bitten").tap()
    page.get_by_label("Bis wann?").fill("2021-01-11T20:00")
    page.get_by_label("Warum?").fill(MARKUP)
    page.get_by_role("button", name="Spielleitung fragen").tap()
    expect(page.locator("#extension .notice")).to_contain_text("Montag, 11.1.2021")
    page.get_by_text("Züge im Voraus hinterlegen").tap()
    field, store = page.get_by_label("Für die Runde nach"), page.get_by_role("button", name="Hinterlegen")
    field.fill("A Ruh - Bel")
    store.tap()
    expect(page.locator("#advance .notice")).to_contain_text("sind hinterlegt")
    assert fits_the_screen(page)

    master.goto(f"{site}{gm}tables/ST1111")
    expect(master.locator("#tasks")).to_contain_text(MARKUP)
    press(master, master.get_by_role("button", name="Grant"))
    confirm(master)
    assert driver.status["deadline"] == "2021-01-11T20:00:00+01:00"

    driver.play_round()
    field.fill("A Ruh - Hol")
    store.tap()
    expect(page.locator("#advance .notice")).to_contain_text("Nicht gesendet")
    assert driver.orders() == ["A RUH - BEL"] and driver.table.seats["GERMANY"].advance is None

    master.reload()
    do(master, "bot", seat="ITALY", bot="greedy")
    assert driver.seat("ITALY")["bot"] and fits_the_screen(master)
