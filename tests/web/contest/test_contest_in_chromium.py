import pytest
from playwright.sync_api import expect

from spielleiter.league.contest.store import open_contest
from tests.league.contest.support import rows_of, serving
from tests.match.tiny_bots import HOG, SOURCES, zipped
from tests.support import program, spielleiter, wait_until

CLASS = "Kurs 11b;;\r\n\r\nName;Vorname;Matrikelnummer\r\n" + "".join(
    f"Müller;{name};0{number}\r\n" for number, name in enumerate(["Pia", "Cem", "Jana", "Hugo", "Fritz", "Nele"])
)
PHONE = {"locale": "de-DE", "viewport": {"width": 360, "height": 740}}
LONG = {"timeout": 240_000}


def upload(page, path):
    page.set_input_files("#upload input", path)
    page.click("#upload button")
    expect(page.locator("#notice")).to_be_visible()


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.fixture
def bots(tmp_path):
    for name in ("bwrap", "c++", "javac", "java"):
        program(name)
    files = {"pia.py": SOURCES["py"], "Main.java": SOURCES["java"], "hog.py": HOG, "fritz.cpp": "int main() { oops }"}
    for name, source in files.items():
        (tmp_path / name).write_text(source)
    zipped(tmp_path / "cem.zip", {"my bot/MyBot.cpp": SOURCES["cpp"]})
    (tmp_path / "class.csv").write_bytes(CLASS.encode("cp1252"))
    return tmp_path


def test_a_contest_from_invitation_to_final(new_page, bots):
    folder, games = bots / "contest", ["--size", "16", "--turns", "30", "--ladder-games", "2", "--final-games", "8"]
    made = spielleiter("contest", "new", "--dir", folder, "--deadline", "2099-01-08 20:00", "--house", "idle", *games)
    assert made.returncode == 0, made.stderr
    with serving(folder) as server, open_contest(folder) as contest:
        organiser = new_page()
        organiser.on("dialog", lambda dialog: dialog.accept())
        organiser.goto(server.organiser)
        organiser.set_input_files("#invite input[type=file]", bots / "class.csv")
        organiser.click("#invite button")
        expect(organiser.locator("#notice")).to_contain_text("Invited (6): Pia Müller")
        organiser.get_by_role("link", name="Links").click()
        expect(organiser.locator(".slip")).to_have_count(6)
        links = organiser.locator(".slip code").all_inner_texts()

        pia, cem, jana, hugo, fritz = pages = [new_page(**PHONE), *(new_page() for _ in range(4))]
        for page, link, name in zip(
            pages, links, ["pia.py", "cem.zip", "Main.java", "hog.py", "fritz.cpp"], strict=False
        ):
            page.goto(link)
            upload(page, bots / name)
        # The pages bring the verdicts by themselves.
        expect(pia.locator("#verdict")).to_have_text("Version 1 läuft und ist aktiv.", **LONG)
        assert pia.locator("#verdict").bounding_box()["y"] < pia.locator("#upload").bounding_box()["y"]
        for page in cem, jana, hugo:
            expect(page.locator("#verdict")).to_have_text("Version 1 works and is active.", **LONG)
        expect(fritz.locator("#verdict")).to_contain_text("Version 1 failed: the build of fritz.cpp", **LONG)
        expect(fritz.locator(".build-log pre")).to_be_visible()
        expect(fritz.locator(".build-log pre")).to_contain_text("oops")

        upload(cem, bots / "fritz.cpp")
        expect(cem.locator("#verdict")).to_contain_text("Version 1 is the active one.", **LONG)
        expect(pia.locator("#games li").first).to_be_visible(**LONG)
        assert fits(pia)
        jana.click("#trial a")
        expect(jana.locator("canvas").first).to_be_visible(**LONG)
        expect(jana.get_by_text("Jana Müller v1").first).to_be_visible()
        for page in jana, hugo, fritz:
            page.close()

        organiser.get_by_role("link", name="Overview").click()
        expect(organiser.locator("#entrant-5")).to_contain_text("no working bot")
        organiser.get_by_role("button", name="Close uploads now").click()
        expect(organiser.locator("#notice")).to_contain_text("the entries are frozen")
        expect(cem.locator("#upload")).to_have_count(0, **LONG)
        organiser.get_by_role("button", name="Start the final").click()
        wait_until(lambda: (final := contest.final()) and final.standings)
        with organiser.expect_download(**LONG) as download:
            organiser.get_by_role("link", name="Grades as CSV").click(**LONG)
        grades = rows_of(download.value.path().read_bytes())

        pia.get_by_role("link", name="Finale", exact=True).click()
        expect(pia.locator("#standings tbody tr")).to_have_count(5)
        expect(pia.locator("#too-close")).to_contain_text("nicht sicher trennen")
        expect(pia.locator("#games li")).to_have_count(8)
        assert fits(pia)
        pia.get_by_role("link", name="Ausführlicher Bericht").click()
        expect(pia.locator("#cross tbody tr")).to_have_count(5)
        assert fits(pia)
        for page in organiser, cem:
            page.close()

    assert [row["Matrikelnummer"] for row in grades] == ["00", "01", "02", "03", "04", "05"]
    assert [row["Status"] for row in grades] == ["ranked"] * 4 + ["no working bot", "no upload"]
    # All four play the same moves, and the one that hogs the processor has cost no other a game.
    assert [(row["Games"], row["Version"]) for row in grades[:4]] == [("8", "1")] * 4
    assert [row["Failures"] for row in grades[:3]] == ["0"] * 3
