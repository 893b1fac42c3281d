from playwright.sync_api import expect

from tests.table.support import SPRING
from tests.web.tables.pages import PHONE, fits_the_screen, play, press


def test_a_named_draw_is_voted_on_the_page_and_scored_on_the_home_page(empty_driver, site, new_page, blank_pictures):
    driver = empty_driver.open(rules={"scoring": "sum_of_squares"})
    driver.all_write(but=["GERMANY"], adding="Draw G/E/R: yes")
    page = new_page(**PHONE)
    page.goto(site + play(driver))
    page.locator("#text").fill(f"{SPRING['GERMANY']}\nRemis D/E/X: ja")
    expect(page.locator("#reading")).to_contain_text("Dein Votum zum Remis „D/E/X“ zählt nicht")
    page.locator("#text").fill(f"{SPRING['GERMANY']}\nRemis D/E/R: ja")
    expect(page.locator("#reading")).to_contain_text("Remis zwischen England, Deutschland, Russland: ja")
    press(page, page.locator("button[value=submit]").first)
    driver.pass_deadline()
    page.goto(f"{site}/tables/{driver.name}/")
    expect(page.locator("#standings tr", has_text="Russland").first).to_contain_text("47,06")
    assert fits_the_screen(page)
