"""A German page gets German causes."""

import shutil

import pytest
from fastapi.testclient import TestClient
from playwright.sync_api import expect

from tests.web.window.support import click, game_id, step_to

REQUEST = {"profile": "kobaltmeer", "size": 16, "seed": 1, "seats": ["idle"]}


def german(app):
    return TestClient(app, "http://localhost", headers={"accept-language": "fr, de-AT;q=0.9, en;q=0.8"})


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"changes": {"hold": 0}}, "„Laderaum“ muss eine ganze Zahl von 1 bis 100000 sein."),
        ({"changes": {"bloom": "{ja}"}}, "muss an oder aus sein."),
        ({"changes": {"{blom}": True}}, "Die Regel '{blom}' gibt es nicht."),
        ({"size": 17}, "Möglich sind die Kartengrößen 16, 24"),
        ({"profile": "x"}, "Das Profil 'x' gibt es nicht."),
        ({"seats": ["x"]}, "Den Bot 'x' gibt es nicht."),
        ({"seed": "x"}, "Die Anfrage ist ungültig."),
    ],
)
def test_a_bad_setting(new_window, changes, cause):
    assert cause in german(new_window("idle")).post("/api/start", json=REQUEST | changes).text


def test_a_bot_that_cannot_start(new_window, tmp_path, monkeypatch):
    monkeypatch.setattr("spielleiter.web.window.live.START_SECONDS", 60)
    folder = tmp_path / "own"
    folder.mkdir()
    (folder / "bot.toml").write_text('command = "true"')
    client = german(new_window(str(folder)))
    shutil.rmtree(folder)
    reply = client.post("/api/start", json=REQUEST | {"seats": ["own"]})
    assert reply.text == f"Ein Bot lässt sich nicht starten. Eine Datei oder ein Ordner fehlt. ({folder})"


def test_a_build_that_fails_after_a_restart_shows_its_log(window, tmp_path, monkeypatch):
    monkeypatch.setattr("spielleiter.web.window.live.START_SECONDS", 0)
    folder = tmp_path / "own"
    folder.mkdir()
    (folder / "bot.toml").write_text('command = "true"\nbuild = "sh make.sh"')
    (folder / "make.sh").write_text("true")
    page = window(str(folder), locale="de-DE")
    page.provoked.append("400")
    (folder / "make.sh").write_text("echo Zeile 3; false")
    click(page, "Neustart")
    expect(page.locator(".toast.error")).to_contain_text("ist gescheitert: er endete mit Status 1 Zeile 3")


def test_the_page_words_numbers_saving_and_broken_files_in_german(window, games):
    page = window("idle", locale="de-DE", turns=2)
    page.provoked.append("400")
    game, toast = game_id(page), page.locator(".toast")
    page.get_by_role("tab", name="Regeln / Profil").click()
    for name, typed, cause in [("hold", "0", "von 1 bis 100000"), ("start_bank", "1.000", "von 0 bis 1000000000")]:
        page.fill(f"[name={name}]", typed)
        page.locator(f"[name={name}]").blur()
        expect(toast).to_contain_text(f"Gib eine ganze Zahl {cause} ein")
    games.write_text("a file where the folder should be")
    step_to(page, 1)
    click(page, "Neustart")
    expect(toast).to_contain_text("speichern. An der Stelle des Ordners liegt eine Datei.")
    toast.evaluate("(element) => element.remove()")
    step_to(page, 2)
    expect(toast).to_contain_text("speichern. An der Stelle des Ordners liegt eine Datei.")
    assert game_id(page) == game

    games.unlink()
    games.mkdir()
    (games / "kaputt.json").write_text("{")
    page.get_by_role("tab", name="Partien").click()
    expect(page.locator(".saved li")).to_contain_text("Die Datei ist beschädigt")
    assert "Die Datei ist beschädigt" in page.evaluate("fetch('saved/kaputt.json').then((reply) => reply.text())")
