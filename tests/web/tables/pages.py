"""Reading pages in tests."""

import html
import re
from base64 import b64decode

from playwright.sync_api import expect

expect.set_options(timeout=60_000)
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
MARKUP = "<img src=x onerror=alert(1)></textarea><b id=own>"
# An autumn's orders whose condition only a person can judge.
UNCLEAR = "Deutschland\nA Ruh H\nA Kie H\nF Den H\nAufbau: wenn der Zar schlecht gelaunt ist, dann A Ber, sonst F Ber"


def play(driver, seat="GERMANY"):
    return f"/play/{driver.table.seats[seat].token}"


def words(response):
    """What a reader sees."""
    markup = response if isinstance(response, str) else response.text
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


def typed(response):
    """What stands in the page's first text field."""
    return html.unescape(re.search(r"<textarea[^>]*>\n(.*?)</textarea>", response.text, re.DOTALL)[1])


def embedded_picture(markup):
    return b64decode(re.search(r"base64,([^\"]*)", markup)[1]).decode()


def fits_the_screen(page):
    return page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def pictures_are_drawn(page):
    return page.evaluate("document.images.length > 0 && [...document.images].every((image) => image.naturalWidth)")


def do(page, act, *, confirmed=True, **fields):
    """Opens one of the game master's forms, fills it in, sends it and confirms its consequences."""
    form = page.locator(f'form[data-act="{act}"]')
    if not form.is_visible():
        page.locator(f'details[id="{act}"] > summary').click()
    for name, value in fields.items():
        field = form.locator(f'[name="{name}"]:not([type=hidden])')
        if not field.first.is_visible():
            form.locator("details", has=page.locator(f'[name="{name}"]')).locator("summary").click()
        if isinstance(value, list):
            for each in value:
                form.locator(f'[name="{name}"][value="{each}"]').check()
        elif isinstance(value, bool):
            field.set_checked(value)
        elif isinstance(value, dict):
            field.set_input_files({"mimeType": "text/plain", **value})
        elif field.evaluate("field => field.tagName") == "SELECT":
            field.select_option(value)
        else:
            field.fill(str(value))
    for box in form.locator(".sure").all():
        box.check()
    press(page, form.get_by_role("button").last)
    if confirmed and page.locator("#confirm").count():
        confirm(page)


def confirm(page):
    press(page, page.locator("#confirm button"))


def press(page, button):
    with page.expect_navigation():
        button.click()
