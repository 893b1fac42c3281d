import json

import pytest
from playwright.sync_api import expect

from tests.web.tables.pages import PHONE, fits_the_screen, play, press

PLAYERS = {
    "Anna": {"swarms": ["Summsi", "Maja"], "honey": 53},
    "Bodo": {"swarms": ["Brummer"]},
    "Cem": {"swarms": ["Stachel"]},
}


def tap(page, group, label):
    button = page.get_by_role("group", name=group).get_by_role("button", name=label)
    button.tap()
    expect(button).to_have_attribute("aria-pressed", "true")


@pytest.mark.parametrize(
    ("language", "convert", "enter", "fields", "vote", "no"),
    [
        ("de", "umtauschen", "Schwärme am Start", "Felder für", "Stimme zu", "nein"),
        ("en", "Convert", "Swarms to enter", "Fields for", "Vote on", "no"),
    ],
)
def test_two_rounds_are_ordered_by_taps(empty_driver, site, new_page, language, convert, enter, fields, vote, no):
    driver = empty_driver.open(game="bee-race", language=language, state={"players": PLAYERS})
    page = new_page(**PHONE)
    page.goto(site + play(driver, "Anna"))
    tap(page, convert, "Kujambel")
    tap(page, enter, "Maja")
    tap(page, f"{fields} Summsi", "4")
    tap(page, f"{fields} Maja", "6")
    assert fits_the_screen(page)
    press(page, page.locator("button[value=submit]").first)
    assert driver.orders("Anna") == ["Convert: kujambel", "Enter: Summsi, Maja", "Maja: 6", "Summsi: 4"]

    driver.all_write(but=["Anna"])
    driver.pass_deadline()
    page.goto(site + play(driver, "Anna"))
    typed = "Hallo!\nSummsi: wenn Brummer fliegt dann 5, sonst 2\nMaja: 3"
    page.locator("#text").fill(typed)
    expect(page.get_by_role("group", name=f"{fields} Maja").locator("[aria-pressed=true]")).to_have_text("3")
    tap(page, f"{vote} Brummer", no)
    page.get_by_role("group", name=f"{vote} Brummer").locator("summary").tap()
    assert fits_the_screen(page)
    assert page.locator("#text").input_value().startswith(typed)
    press(page, page.locator("button[value=submit]").first)
    driver.pass_deadline()
    assert driver.status["state"]["last_votes"]["Brummer"]["Anna"] == "no"
    assert [driver.status["state"]["racing"][swarm]["order"] for swarm in ("Summsi", "Maja")] == [5, 3]


def test_the_buttons_know_nothing_of_other_submissions(empty_driver, client):
    driver = empty_driver.open(game="bee-race")
    driver.play_round()
    request = json.dumps({"round": 2, "setup": True, "texts": {"Anna": "Summsi: 2", "Bodo": ""}})

    def answer():
        return client.post(f"{play(driver, 'Anna')}/api/editor", data={"request": request}).json()

    before = answer()
    driver.write("Bodo", "Stimme Summsi: nein\nBrummer: 6")
    assert answer() == before
    assert list(before["view"]) == ["Anna"]
