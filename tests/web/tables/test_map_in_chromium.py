import json
import re

import pytest
from playwright.sync_api import expect

from spielleiter.table.model.counting import counting_mails
from tests.diplomacy.positions import SMALL_FILE
from tests.web.tables.pages import MARKUP, PHONE, fits_the_screen, play, press
from tests.web.tables.tapping import Player

NORTH = {
    "phase": "S1902M",
    "units": {"GERMANY": ["A KIE", "F HEL", "F NTH", "A MUN", "A RUH"], "FRANCE": ["A BUR", "A TYR"]},
    "centres": {"GERMANY": ["BER", "KIE", "MUN", "HOL", "DEN"], "FRANCE": ["PAR", "MAR"]},
}


def submit(player):
    press(player.page, player.page.locator("button[value=submit]"))
    expect(player.page.get_by_role("status").first).to_contain_text(re.compile("zählt|counts"))


def stored(driver, seat="GERMANY"):
    return counting_mails(driver.table)[seat].body.split("\n")


def test_a_year_is_ordered_by_taps_alone_on_a_phone(empty_driver, site, new_page):
    driver = empty_driver.open(state=NORTH)
    player = Player(new_page(**PHONE), site + play(driver))
    assert player.page.locator("svg.map").bounding_box()["y"] < player.page.locator("#text").bounding_box()["y"]
    player.tap("KIE", "YOR")
    expect(player.panel).to_contain_text("Armee Kiel fährt per Konvoi nach Yorkshire.")
    player.tap("HEL").press("Konvoi").tap("KIE", "YOR")
    player.tap("NTH").press("Konvoi").tap("KIE", "YOR")
    player.tap("RUH").press("Unterstützen").tap("MUN", "BUR")
    player.tap("MUN").press("Rückzug").tap("BER")
    player.press("Bedingung hinzufügen", "ein Zug gelingt").tap("TYR", "MUN").tap("SIL", "BOH").press("Fertig")
    submit(player)
    assert stored(driver) == [
        "Deutschland",
        "F HEL C A Kie - Yor",
        "A Kie - Yor VIA",
        "A Mun xxx",
        "F NTH C A Kie - Yor",
        "A Ruh S A Mun - Bur",
        "Rückzug A Mun: wenn A Tyr - Mun gelingt dann Sil, Boh; sonst Ber",
        "Rückzüge alphabetisch, VZ zuerst",
    ]
    driver.write("FRANCE", "Frankreich\nA Tyr - Mun\nA Bur S A Tyr - Mun")
    driver.pass_deadline()
    assert driver.status["state"]["units"]["GERMANY"] == ["A RUH", "A SIL", "A YOR", "F HEL", "F NTH"]

    player = Player(player.page, site + play(driver))
    player.tap("YOR", "LON").tap("SIL", "MUN").tap("RUH").press("Unterstützen").tap("SIL", "MUN")
    player.press("Aufbauten", "Leeren").tap("BER").press("Armee Berlin")
    player.press("Bedingung hinzufügen", "ich ein Zentrum bekomme").tap("LON", "KIE").press("Flotte Kiel", "Fertig")
    assert fits_the_screen(player.page)
    submit(player)
    assert stored(driver)[-1] == "Aufbau: wenn ich Lon bekomme dann F Kie; sonst A Ber"
    driver.write("FRANCE", "Frankreich\nA Mun H\nA Bur H")
    driver.pass_deadline()
    state = driver.status["state"]
    assert (state["phase"], state["units"]["GERMANY"]) == (
        "S1903M",
        ["A LON", "A MUN", "A RUH", "F HEL", "F KIE", "F NTH"],
    )


def test_taps_and_typing_change_one_text_and_a_slip_of_the_pen_stays(driver, site, page):
    player = Player(page, site + play(driver))
    typed = "Hallo!\nA Mun - Bux\nF Kie - Hol (wie besprochen)\n\nPresse: A Ber - Pru ist ein Gerücht.\nEnde Presse"
    page.locator("#text").fill(typed)
    expect(player.panel).to_contain_text("A Mun - Bux")
    player.press("A Ber hat keinen Befehl").tap("SIL").tap("KIE", "DEN")
    assert player.text == typed.replace("Hol (wie besprochen)", "Den (wie besprochen)\nA Ber - Sil")
    player.press("Rückgängig").press("Rückgängig")
    assert player.text == typed
    player.tap("KIE", "DEN")
    page.locator("#text").press_sequentially("\nsnw")
    expect(page.get_by_role("button", name="Rückgängig")).to_be_hidden()


def test_what_is_typed_while_the_server_answers_is_kept(driver, site, page):
    player = Player(page, site + play(driver))
    typed = player.text + "\nBis bald"
    page.route("**/api/editor", lambda route: (page.locator("#text").fill(typed), route.continue_()), times=1)
    player.tap("MUN", "BUR")
    assert player.text == typed.replace("A Mun xxx", "A Mun - Bur")


def test_the_keyboard_alone_gives_an_order_and_moves_the_map(empty_driver, site, page):
    player = Player(page, site + play(empty_driver.open(language="en")))
    page.locator("svg.map").focus()
    for key in ("+", "ArrowLeft"):
        before = page.locator("svg.map").get_attribute("viewBox")
        page.keyboard.press(key)
        assert page.locator("svg.map").get_attribute("viewBox") != before
    for name in ("Army Munich", "Support", "Army Berlin", "Silesia"):
        for _ in range(20):
            page.keyboard.press("Tab")
            if page.evaluate("document.activeElement.textContent").startswith(name):
                break
        page.keyboard.press("Enter")
    assert "A Mun S A Ber - Sil" in player.wait().text


def test_a_drag_or_a_pinch_moves_the_map_and_orders_nothing(driver, site, new_page):
    player = Player(new_page(**PHONE), site + play(driver))
    touches, (x, y) = player.page.context.new_cdp_session(player.page), player.sees("MUN")

    def gesture(*steps):
        for index, points in enumerate([*steps, []]):
            kind = "touchEnd" if not points else "touchMove" if index else "touchStart"
            touches.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": a, "y": b} for a, b in points]}
            )

    gesture([(x, y)], [(x + 30, y)], [(x + 60, y)])
    assert player.sees("MUN") == pytest.approx([x + 60, y], abs=1)
    expect(player.page.locator(".names")).to_be_hidden()
    gesture(*([(x - gap, y), (x + gap, y)] for gap in (20, 40, 70)))
    expect(player.page.locator(".names")).to_be_visible()
    expect(player.panel).to_contain_text("Tippe eine Einheit an")


def test_a_coast_is_tapped_or_asked_for(empty_driver, site, page):
    state = {"phase": "S1902M", "units": {"FRANCE": ["F MAO"]}, "centres": {"FRANCE": ["BRE"]}}
    player = Player(page, site + play(empty_driver.open(state=state, language="en"), "FRANCE"))
    assert "F MAO - Spa/nc" in player.tap("MAO", "SPA/NC").text
    assert "F MAO - Spa/sc" in player.tap("MAO", "SPA").press("Spain (south coast)").text


def test_retreats_and_disbands_are_tapped_in_phases_of_their_own(empty_driver, site, page):
    state = {
        "phase": "F1902R",
        "units": {"GERMANY": ["F KIE"], "FRANCE": ["A MUN"]},
        "centres": {"GERMANY": ["KIE", "MUN"], "FRANCE": ["PAR"]},
        "dislodged": {"GERMANY": ["A MUN"]},
        "retreats": {"A MUN": ["BOH", "SIL"]},
    }
    driver = empty_driver.open(state=state, rules={"round": "phase"}, language="en", nmr="hold")
    submit(Player(page, site + play(driver)).tap("MUN", "SIL"))
    driver.pass_deadline()
    assert driver.status["state"]["units"]["GERMANY"] == ["A SIL", "F KIE"]
    submit(Player(page, site + play(driver)).press("Disbands (1 due)", "Clear").tap("KIE"))
    driver.pass_deadline()
    assert driver.status["state"]["units"]["GERMANY"] == ["A SIL"]


def test_a_player_tries_orders_in_the_sandbox_and_takes_them_over(driver, site, new_page):
    page = new_page(**PHONE)
    player = Player(page, site + play(driver))
    page.locator("#text").fill(player.text + "\nsnw")
    press(page, page.get_by_role("link", name="Sandkasten"))
    player.wait().tap("MUN", "BUR").press("Ganze Karte").tap("PAR", "BUR").press("Auswerten")
    expect(page.locator("h1")).to_contain_text("Herbst 1901")
    expect(page.locator("#result")).to_contain_text("A Par - Bur")
    expect(page.locator('.map [data-unit="GERMANY army MUN"]')).to_be_visible()
    player.press("Zurück").tap("PAR", "PIC").press("Auswerten")
    expect(page.locator('.map [data-unit="GERMANY army BUR"]')).to_be_visible()
    assert fits_the_screen(page)
    press(page, page.locator("#take-over"))
    assert player.wait().text == driver.template("GERMANY").replace("A Mun xxx", "A Mun - Bur") + "\nsnw"
    assert driver.orders() == []
    assert player.press("Rückgängig").text == driver.template("GERMANY") + "\nsnw"


def test_a_submission_that_gets_no_answer_says_so_and_can_be_sent_again(driver, site, page):
    player = Player(page, site + play(driver)).tap("MUN", "BUR")
    page.provoked.append("net::ERR_FAILED")
    page.route("**/api/orders", lambda route: route.abort(), times=1)
    page.locator("button[value=submit]").click()
    expect(page.locator("#unreachable")).to_be_visible()
    submit(player)
    assert "A MUN - BUR" in driver.orders()


def test_a_schematic_map_takes_taps_and_its_names_stay_text(empty_driver, client, gm, site, new_page):
    content = json.loads(SMALL_FILE.read_bytes())
    content["provinces"]["KELP"]["german"] = MARKUP[-10:]
    players = "name;email\n" + "".join(f"P{n};p{n}@example.org\n" for n in range(3))
    form = {"act": "open", "name": "Neu", "players": players, "deadline": "2021-02-05T20:00"}
    client.post(f"{gm}new/diplomacy", data=form, files={"board_file": json.dumps(content).encode()})
    empty_driver.name = "Neu"
    player = Player(new_page(**PHONE), site + play(empty_driver, "AVALON"), empty_driver.table.position.state.board)
    expect(player.tap("KELP", "HORN").panel).to_contain_text("Armee <b id=own> zieht nach Horn.")
    submit(player)
    assert "A KELP - HORN" in empty_driver.orders("AVALON") and player.page.locator("#own").count() == 0
