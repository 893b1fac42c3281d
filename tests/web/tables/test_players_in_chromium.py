import pytest
from playwright.sync_api import expect
from starlette.applications import Starlette
from starlette.responses import HTMLResponse
from starlette.routing import Route

from spielleiter.table.admin import forms
from spielleiter.table.model.records import Mail
from spielleiter.web.tables import score_chart
from spielleiter.web.tables.home import export_pages
from tests.table.support import GERMAN_ORDERS, OTHER_ORDERS, OTHER_TEXT, SPRING
from tests.web.tables.pages import MARKUP, PHONE, do, fits_the_screen, pictures_are_drawn, play, press


def submit(page):
    press(page, page.locator("button[value=submit]"))


def test_on_a_phone_a_player_sees_orders_understood_and_drawn_and_submits_them(driver, site, new_page):
    page = new_page(**PHONE)
    page.goto(site + play(driver))
    board = page.locator("#board svg.map")
    holding = board.inner_html()
    page.get_by_label("Deine Züge").fill("A Mun - Ruh")
    expect(page.locator("#reading .orders li")).to_have_text(["A Ber hält", "F Kie hält", "A Mun - Ruh"])
    expect(page.locator("#reading")).to_contain_text("unvollständig")
    expect(page.locator(".map-panel")).to_contain_text("A Mun - Ruh")
    assert board.inner_html() != holding
    page.get_by_label("Deine Züge").fill(SPRING["GERMANY"])
    expect(page.locator("#reading")).to_contain_text("Wenn du das abgibst, zählt es.")
    expect(page.locator("#unsent")).to_be_visible()
    assert driver.orders() == []
    submit(page)
    expect(page.get_by_role("status")).to_contain_text("Diese Mail zählt")
    expect(page.locator("#unsent")).to_be_hidden()
    assert driver.orders() == GERMAN_ORDERS and fits_the_screen(page)


def test_a_beekeeper_orders_in_english(empty_driver, site, page):
    driver = empty_driver.open(game="bee-race", language="en")
    page.goto(site + play(driver, "Anna"))
    page.get_by_label("Your orders").fill("Summsi: 9")
    expect(page.locator("#reading .faults")).to_contain_text("Summsi: 9")
    page.get_by_label("Your orders").fill("Summsi: 4")
    expect(page.locator("#reading .orders")).to_contain_text("4")
    submit(page)
    assert "Summsi: 4" in driver.orders("Anna")


def test_a_draft_survives_a_reload_and_an_outage_and_is_shown_beside_a_later_mail(driver, site, page):
    page.goto(site + play(driver))
    page.route("**/check", lambda route: route.abort())
    page.locator("#text").fill(OTHER_TEXT)
    expect(page.locator("#offline")).to_be_visible()
    page.unroute("**/check")
    page.reload()
    page.provoked.append("net::ERR_FAILED")
    expect(page.locator("#reading")).to_contain_text("A Mun - Bur")
    driver.write("GERMANY")
    page.reload()
    assert page.locator("#text").input_value().strip() == SPRING["GERMANY"]
    expect(page.locator("#drafts")).to_contain_text("A Mun - Bur")


def test_a_draft_survives_a_closed_tab_and_a_new_link_and_is_gone_once_submitted(driver, site, page):
    first = page.context.new_page()
    first.goto(site + play(driver))
    first.locator("#text").fill(OTHER_TEXT)
    first.close()
    driver.act(forms.RenewLink("Germany"))
    page.goto(site + play(driver))
    expect(page.locator("#text")).to_have_value(OTHER_TEXT)
    submit(page)
    expect(page.locator("#check")).to_be_hidden()
    assert driver.orders() == OTHER_ORDERS and page.evaluate("localStorage.length") == 0


@pytest.mark.parametrize(("cause", "status"), [("resolved", 409), ("finished", 422), ("revoked", 404)])
def test_a_text_that_comes_too_late_is_given_back_and_filed_for_no_round(driver, site, new_page, cause, status):
    page = new_page(**PHONE)
    page.goto(site + play(driver))
    page.locator("#text").fill(OTHER_TEXT)
    expect(page.locator("#reading")).to_contain_text("A Mun - Bur")
    acts = {
        "resolved": forms.Resolve(without_orders=True),
        "finished": forms.Draw(),
        "revoked": forms.RenewLink("Germany"),
    }
    driver.act(acts[cause])
    submit(page)
    page.provoked += [str(status), "409"]
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("Für Frühjahr 1901 wurde nichts abgegeben.")
    expect(page.locator("#text")).to_have_value(OTHER_TEXT)
    assert page.locator("form").count() == 0 and driver.store.select(Mail, "1") == [] and fits_the_screen(page)
    if cause != "revoked":
        page.goto(site + play(driver))
        expect(page.locator("#drafts")).to_contain_text("Frühjahr 1901")
        assert cause == "finished" or "A Mun - Bur" not in page.locator("#text").input_value()
        page.get_by_role("button", name="Verwerfen").click()
        assert page.evaluate("localStorage.length") == 0


def test_the_green_notice_does_not_outlast_its_round(driver, site, page):
    page.clock.install()
    page.goto(site + play(driver))
    submit(page)
    expect(page.locator("#sent .good")).to_contain_text("Diese Mail zählt")
    driver.act(forms.Resolve())
    for look_again in (lambda: page.clock.run_for(61_000), page.reload):
        look_again()
        expect(page.locator("#sent")).to_contain_text("Diese Mail zählte für Frühjahr 1901. Für Herbst 1901 zählen")
        expect(page.locator("#sent .good")).to_have_count(0)


def test_a_page_left_open_notices_the_next_round(driver, site, page):
    page.clock.install()
    page.goto(site + play(driver))
    driver.play_round()
    page.clock.run_for(61_000)
    expect(page.locator("#reading")).to_contain_text("Die Partie ist weiter")
    expect(page.locator("#deadline")).to_contain_text("Herbst 1901")


def test_ordering_works_without_scripts(driver, site, new_page):
    page = new_page(java_script_enabled=False)
    page.goto(site + play(driver))
    page.locator("#text").fill(OTHER_TEXT)
    press(page, page.get_by_role("button", name="Prüfen"))
    assert "A Mun - Bur" in page.locator("#reading").inner_text() and driver.orders() == []
    submit(page)
    assert driver.orders() == OTHER_ORDERS


@pytest.mark.parametrize("exported", [False, True])
def test_a_visitor_reads_every_report_on_a_phone(driver, site, new_page, tmp_path, exported):
    driver.play_round()
    driver.play_round()
    export_pages(driver.table, tmp_path)
    page, asked = new_page(**PHONE), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto((tmp_path / "index.html").as_uri() if exported else f"{site}/tables/ST1111")
    expect(page.locator(".deadline")).to_contain_text("Freitag, 22.1.2021, 20:00 Uhr")
    expect(page.locator(".chart polyline")).to_have_count(7)
    for link in ("Herbst 1901", "← Frühjahr 1901"):
        assert fits_the_screen(page) and pictures_are_drawn(page)
        press(page, page.get_by_role("link", name=link))
    expect(page.locator(".report")).to_contain_text("A Mun - Ruh")
    assert all(url.startswith(tmp_path.as_uri() if exported else site) for url in asked)


@pytest.mark.parametrize("exported", [False, True])
def test_a_picture_is_enlarged_where_it_is_tapped_or_else_in_its_middle(driver, site, new_page, tmp_path, exported):
    driver.play_round()
    export_pages(driver.table, tmp_path)
    page = new_page(**PHONE)
    page.goto((tmp_path / "round-1.html").as_uri() if exported else f"{site}/tables/ST1111/round-1.html")
    frame = page.locator(".picture .frame").first
    middle = """(f) => [(f.scrollLeft + f.clientWidth / 2) / f.scrollWidth,
                        (f.scrollTop + f.clientHeight / 2) / f.scrollHeight]"""
    page.get_by_label("Vergrößern").first.check()
    assert frame.evaluate("(f) => f.scrollWidth / f.clientWidth") > 2
    assert frame.evaluate(middle) == pytest.approx([0.5, 0.5], abs=0.02)
    frame.tap()
    box = frame.bounding_box()
    frame.tap(position={"x": 0.75 * box["width"], "y": 0.65 * box["height"]})
    assert frame.evaluate(middle) == pytest.approx([0.75, 0.65], abs=0.02)


@pytest.mark.parametrize(("game", "rounds"), [("diplomacy", 4), ("bee-race", 12)])
def test_the_charts_labels_neither_touch_nor_leave_it(empty_driver, site, page, game, rounds):
    driver = empty_driver.open(game=game, language="en")
    for _ in range(rounds):
        driver.act(forms.Resolve(without_orders=True))
    page.goto(f"{site}/tables/ST1111/")
    measure = "texts => texts.map(text => text.getBBox()).map(box => [box.y, box.x, box.x + box.width])"
    boxes = page.locator(".chart text").evaluate_all(measure)
    edges = [edge for top, *sides in sorted(boxes) if top == max(boxes)[0] for edge in sides]
    assert len(edges) >= 4 and [0, *edges, score_chart.WIDTH] == sorted([0, *edges, score_chart.WIDTH])


def test_players_text_stays_text_and_in_bounds_on_every_page(empty_driver, site, gm, new_page):
    driver, text = empty_driver.open(point_out_faults=True), MARKUP + "W" * 25
    driver.act(forms.Replace("Germany", text, "germany@example.org"))
    driver.all_write(adding=f"A Mun - {text}\nPresse: {text}")
    driver.pass_deadline()
    driver.write("GERMANY", f"{driver.template('GERMANY')}\nPresse: {text}")
    held = driver.write("ITALY", text, sender="stranger@example.org", subject=f"ST1111 {text}")
    page = new_page(**PHONE)
    own = ["tables/ST1111", "mails", f"mails/{held.id}", "outbox"]
    for path in ["/tables/ST1111/", "/tables/ST1111/round-1.html", play(driver), *(gm + path for path in own)]:
        page.goto(site + path)
        page.evaluate("document.querySelectorAll('details').forEach((details) => details.open = true)")
        assert MARKUP in page.locator("main").inner_text() and page.locator("#own").count() == 0, path
        assert fits_the_screen(page), path
    page.goto(site + play(driver))
    page.locator("#text").fill(f"Presse: live {MARKUP}")
    expect(page.locator("#reading")).to_contain_text(f"live {MARKUP}")


def test_every_page_works_under_a_proxys_prefix(driver, app, gm, served, page):
    async def proxy(scope, receive, send):
        if scope["type"] == "http":
            assert scope["path"].startswith("/games/")
            scope |= {"path": scope["path"][6:], "raw_path": scope["raw_path"][6:]}
        await app(scope, receive, send)

    site = served(proxy) + "games"
    page.goto(site + play(driver))
    page.locator("#text").fill(OTHER_TEXT)
    expect(page.locator("#reading")).to_contain_text("A Mun - Bur")
    submit(page)
    press(page, page.get_by_role("link", name="Homepage"))
    assert pictures_are_drawn(page) and driver.orders() == OTHER_ORDERS
    page.goto(site + gm.rstrip("/"))
    press(page, page.get_by_role("link", name="ST1111"))
    do(page, "pause")
    assert driver.status["stage"] == "paused" and page.url.startswith(site + gm)


def test_another_site_that_knows_the_link_can_neither_drive_nor_frame_the_page(driver, site, gm, served, page):
    target = f"{site}{gm}tables/ST1111"
    form = f'<form method="post" action="{target}"><button name="act" value="pause">Win</button></form>'
    other = Starlette(routes=[Route("/", lambda request: HTMLResponse(f'{form}<iframe src="{target}"></iframe>'))])
    page.goto(served(other))
    assert "ST1111" not in page.frames[1].content().replace(target, "")
    press(page, page.get_by_role("button"))
    assert "other sites are refused" in page.content() and driver.status["stage"] == "open"
    page.provoked += ["403", "404", "frame-ancestors", "X-Frame-Options"]  # The 404 is the other site's icon.
