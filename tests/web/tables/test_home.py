import re
import subprocess
import sys

import pytest

from spielleiter.core.errors import Refused
from spielleiter.core.support.times import DAY, HOUR, MINUTE
from spielleiter.table.admin import forms
from spielleiter.web.tables.home import export_pages, exported_files
from spielleiter.web.tables.score_chart import score_axis
from tests.support import spielleiter
from tests.table.support import DEADLINE, OTHER_TEXT, POWERS, SPRING
from tests.web.tables.pages import UNCLEAR, play, words

HOME = "/tables/ST1111/"


def public(driver):
    return dict(exported_files(driver.table))


def test_the_home_page_has_the_deadline_the_players_and_the_rules(driver, client):
    page = words(client.get(HOME))
    assert "ZAT für Frühjahr 1901 Abgabe läuft Freitag, 8.1.2021, 20:00 Uhr Europe/Berlin · verbindlich" in page
    assert "Russland Player 6 4" in page and "Tage von ZAT zu ZAT 7" in page
    assert "example.org" not in page
    assert client.get(f"{HOME}position.svg").headers["content-type"] == "image/svg+xml"


def test_the_page_speaks_the_tables_language_and_the_list_the_browsers(empty_driver, client):
    empty_driver.open("Große Runde", "bee-race", language="en")
    listed = client.get("/", headers={"accept-language": "fr, de-AT;q=0.8, en;q=0.5"})
    assert "Partien Große Runde Abgabe läuft" in words(listed)
    home = client.get(re.search(r'href="\.(/tables/[^"]*)"', listed.text)[1].rstrip("/"))
    assert "Deadline for Round 1" in words(home) and home.url.path == "/tables/Große Runde/"


@pytest.mark.parametrize(
    ("left", "said"),
    [(3 * DAY - 1, "noch 2 Tage"), (47 * HOUR, "noch 47 Stunden"), (119 * MINUTE, "noch 119 Minuten"), (0, "weniger")],
)
def test_the_time_left_is_never_overstated(driver, client, left, said):
    driver.now = DEADLINE - left
    assert said in words(client.get(HOME))


def test_the_page_follows_grace_pause_and_the_end(driver, client):
    driver.all_write(but=["ITALY"])
    driver.pass_deadline()
    assert "Nachfrist Montag, 11.1.2021, 20:00 Uhr" in words(client.get(HOME))
    assert "Italien" not in words(client.get(HOME)).partition("Mitteilungen")[2]
    driver.act(forms.Pause())
    assert "Unterbrochen Ein neuer ZAT wird angekündigt." in words(client.get(HOME))
    driver.act(forms.Concede("Turkey"))
    assert "Ergebnis Beendet Die Partie endet durch Aufgabe zugunsten von Türkei." in words(client.get(HOME))


def test_nothing_public_changes_when_orders_come_in(driver, client):
    before = client.get(HOME).text, client.get("/").text, public(driver)
    driver.all_write(but=["ITALY"], adding="snw\nRemis: ja\nPresse: Hallo")
    driver.write("ITALY", sender="stranger@example.org")
    driver.tick()
    assert (client.get(HOME).text, client.get("/").text, public(driver)) == before


def test_secrets_stay_out_of_every_public_file_for_good(empty_driver):
    driver = empty_driver.open(anonymous=True, passwords=False)
    driver.write("GERMANY", OTHER_TEXT)
    driver.play_round()
    driver.all_write()
    driver.write("GERMANY", UNCLEAR)
    driver.pass_deadline()
    assert "Abgabe geschlossen" in public(driver)["index.html"].decode()
    driver.act(forms.Rule("1", "yes"))
    assert driver.tick().resolved
    everything = words(b"".join(public(driver).values()).decode()).lower()
    keys = [key for seat in driver.table.seats.values() for key in (seat.token, seat.password)]
    assert "mun - ruh" in everything
    assert not [
        secret for secret in ["mun - bur", "der zar", "f ber", "player ", "@example", *keys] if secret in everything
    ]


@pytest.mark.parametrize(
    "name", ["round-2.html", "round-0.html", "round-1-3.svg", "round-1-0.svg", f"round-{'9' * 30}.html", "x", "%00"]
)
def test_a_file_that_does_not_exist_is_not_found(driver, client, name):
    driver.play_round()
    assert client.get(HOME + name).status_code == 404


def test_the_export_is_whole_and_forgets_a_round_that_was_taken_back(driver, client, tmp_path):
    driver.play_round()
    driver.play_round()
    (tmp_path / "mine.txt").write_text("kept")
    export_pages(driver.table, tmp_path)
    for page in tmp_path.glob("*.html"):
        links = re.findall(r'(?:href|src)="(?!#|data:)([^"]*)"', page.read_text("utf-8"))
        assert links and all((tmp_path / link).is_file() for link in links)
    assert (tmp_path / "round-2-1.svg").read_bytes() == client.get(f"{HOME}round-2-1.svg").content
    assert "noch" not in re.search(r"verbindlich.*?<", (tmp_path / "index.html").read_text("utf-8"), re.DOTALL)[0]
    driver.act(forms.TakeBack())
    export_pages(driver.table, tmp_path)
    assert not list(tmp_path.glob("round-2*")) and (tmp_path / "round-1.html").exists()
    assert (tmp_path / "mine.txt").read_text() == "kept" and client.get(f"{HOME}round-2.html").status_code == 404


def test_the_export_does_not_overwrite_somebody_elses_page(driver, tmp_path):
    (tmp_path / "index.html").write_text("my blog")
    with pytest.raises(Refused, match="another page"):
        export_pages(driver.table, tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["my blog"]


def test_the_command_exports_without_loading_a_web_server(driver, tmp_path):
    program = (
        "import sys; from spielleiter.cli.main import run; status = run(['table', 'pages', 'st1111', sys.argv[1]]);"
        "sys.exit(status or ' '.join({'fastapi', 'starlette', 'numba'} & set(sys.modules)) or 0)"
    )
    subprocess.run([sys.executable, "-c", program, tmp_path / "new" / "folder"], check=True)
    assert "ST1111" in (tmp_path / "new/folder/index.html").read_text("utf-8")
    refused = spielleiter("table", "pages", "ST1111", tmp_path / "new/folder/index.html")
    assert refused.returncode == 1 and refused.stderr.count("\n") == 1 and "cannot create the folder" in refused.stderr


def test_the_chart_has_a_line_for_each_seat_and_a_point_for_each_round(driver, client):
    for seat in POWERS:
        driver.write(seat, SPRING[seat])
    driver.pass_deadline()
    driver.play_round()
    lines = dict(re.findall(r'<title>(\w+)</title>\s*<polyline points="([^"]*)"', client.get(HOME).text))
    heights = {name: [float(point.split(",")[1]) for point in points.split()] for name, points in lines.items()}
    assert len(heights) == 7 and heights["Italien"] == [heights["Italien"][0]] * 3
    assert heights["Deutschland"][2] < heights["Deutschland"][1] == heights["Deutschland"][0]


@pytest.mark.parametrize(("low", "high"), [(0, 0), (3, 18), (-12.5, 7), (-3, -1), (0.1, 0.2), (10, 10**12)])
def test_the_charts_levels_are_few_and_enclose_every_score(low, high):
    found = score_axis([low, high]).ticks
    assert 2 <= len(found) <= 8 and found[0] <= low and high <= found[-1] and 0 in found


def test_a_won_game_names_its_winner(empty_driver, client):
    driver = empty_driver.open(rules={"centres_to_win": 5})
    driver.play_round()
    driver.write("RUSSIA", driver.template("RUSSIA"))
    driver.act(forms.Resolve())
    assert "Russland hat gewonnen" in words(client.get("/tables/ST1111/"))


def test_the_pages_of_a_bee_race_show_honey_kujambel_and_points(empty_driver, client, gm):
    driver = empty_driver.open("SPQR", "bee-race")
    driver.amend("book", player="Anna", reason="Regel 17", honey=3, points=7)
    assert "Honig Kujambel Punkte Anna 3 1000 7" in words(client.get("/tables/SPQR/"))
    assert "Honig 3 Kujambel 1000 Punkte 7" in words(client.get(play(driver, "Anna")))
    assert "Honey 3 Kujambel 1000 Points 7" in words(client.get(f"{gm}tables/SPQR"))
