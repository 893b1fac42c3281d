"""Nobody learns more than the rules let them, and players' text stays text."""

import csv
import io
import sqlite3
from contextlib import closing
from email import message_from_bytes, policy

import msgspec
import pytest

from spielleiter.core.referee.verify import verify
from spielleiter.core.support.times import DAY
from spielleiter.table.admin import forms
from spielleiter.table.admin.amendments import amend, game_act
from spielleiter.table.admin.export import as_replay, scores_csv
from spielleiter.table.model.records import StoredPicture
from spielleiter.table.model.table import edit_table
from spielleiter.table.outgoing.delivery import as_file
from spielleiter.table.submissions.parts import MAX_PRESS_CHARACTERS, split_text
from tests.table.support import DEADLINE, OTHER_TEXT, POWERS, SPRING, address

AUTUMN = "Deutschland\nA Ruh H\nA Kie - Hol\nF Den H\nAufbau: A Mun, A Ber"
SECRETS = """Deutschland
A Ruh H, R: Bur, Bel
A Kie - Hol
F Den H, R: Hel, Ska
Aufbau: wenn A Kie - Hol gelingt dann A Mun, A Ber, F Kie, sonst F Ber
Abbau: F Den
Remis: ja
Unter uns: Ich traue Frankreich nicht."""


def seen_by_others(driver, besides):
    """All that leaves a table, but for one seat's own mail."""
    table = driver.table
    mails = [(o.recipient, o.subject, o.text, o.html) for o in driver.outbox() if o.recipient != address(besides)]
    pictures = [driver.store.get(StoredPicture, n).svg for past in table.history() for n in past.pictures]
    public = [mails, pictures, as_replay(table), scores_csv(table).decode(), driver.record(public_only=True)]
    return msgspec.json.encode(public).decode()


def both_ways(driver, plain, secretive, besides):
    """What others see of two courses that begin alike."""
    seen, now = [], driver.now
    with closing(sqlite3.connect(":memory:")) as beginning:
        driver.store.connection.backup(beginning)
        for course in (plain, secretive):
            beginning.backup(driver.store.connection)
            driver.now = now
            course()
            seen.append(seen_by_others(driver, besides))
    return seen


def test_before_the_report_nobody_learns_who_has_ordered_or_what(driver):
    def remind():
        driver.tick(DEADLINE - DAY)

    def order_and_remind():
        driver.write("GERMANY", f"{OTHER_TEXT}\nsnw\nPresse: Noch geheim")
        remind()

    without, with_orders = both_ways(driver, remind, order_and_remind, "GERMANY")
    assert without == with_orders and "Erinnerung" in without


def test_unused_retreats_builds_conditions_votes_and_superseded_mails_leave_no_trace(driver):
    driver.play_round()
    driver.all_write(but=["GERMANY"])

    def play(*texts):
        for text in texts:
            driver.write("GERMANY", text)
        assert driver.pass_deadline().resolved and "A MUN" in driver.status["state"]["units"]["GERMANY"]
        verify(as_replay(driver.table))

    superseded = "Deutschland\nA Ruh - Bur\nA Kie - Ber\nF Den - Nth\nPresse: Krieg!"
    plain, secretive = both_ways(driver, lambda: play(AUTUMN), lambda: play(superseded, SECRETS), "GERMANY")
    assert plain == secretive


def test_a_condition_in_the_bee_race_leaves_no_trace_but_its_result(empty_driver):
    driver = empty_driver.open("SPQR", "bee-race")
    driver.play_round()

    def play(text):
        driver.write("Anna", text)
        assert driver.pass_deadline().resolved

    conditional = "Summsi: wenn Brummer fliegt dann 5, sonst 2"
    plain, secretive = both_ways(driver, lambda: play("Summsi: 5"), lambda: play(conditional), "Anna")
    assert plain == secretive


def test_a_private_link_and_password_reach_their_owner_alone(empty_driver):
    driver = empty_driver.open(passwords=True)
    seat = driver.table.seats["GERMANY"]
    driver.write("GERMANY", f"{OTHER_TEXT}\nPresse: Hallo\nPasswort: {seat.password}\nEnde Presse")
    driver.act(forms.Resolve())
    seen = seen_by_others(driver, "GERMANY")
    assert "Hallo" in driver.table.resolved(1).text and seat.token not in seen and seat.password not in seen


def test_an_anonymous_table_tells_no_name_and_no_address(empty_driver):
    driver = empty_driver.open(anonymous=True)
    driver.play_round()
    driver.act(forms.Replace("Italy", "Nora", "nora@example.org"))
    driver.act(forms.SetAddress("Turkey", "new@example.org"))
    told = "".join(f"{outgoing.text}{outgoing.html}" for outgoing in driver.outbox("GERMANY")).replace("Player 4", "")
    told += repr(as_replay(driver.table)) + driver.record(public_only=True)
    assert not any(word in told for word in ("Player ", "Nora", "nora@", "new@", *map(address, POWERS)))


@pytest.mark.parametrize(
    ("text", "press"),
    [
        ("Presse: Frieden!\nA Mun - Bur", "Frieden!"),
        ("Presse: Frieden!\nsnw", "Frieden!"),
        ("Presse: Eins\nZwei\nsnw", "Eins\nZwei"),
        ("Presse:\nFrieden!\nA Mun - Bur", "Frieden!"),
        ("Presse:\n\nEins\nZwei\n\nGruß, Gerd", "Eins\nZwei"),
        ("Press:\nOne\n\nA Mun - Tyr, they say\nEnd press\nA Mun - Bur", "One\n\nA Mun - Tyr, they say"),
        ("Presse: Eins\n\nA Mun - Bur\n\nPresse: Zwei\nEnde Presse", "Eins\n\nZwei"),
        ("Presse: Eins\n-- \nGerd Gärtner", "Eins"),
    ],
)
def test_press_takes_no_order_along_unless_its_end_is_marked(driver, text, press):
    content = driver.write("GERMANY", f"Deutschland\nA Ber H\n{text}").content
    assert content.press == press
    assert ("A MUN - BUR" in content.reading.summary, content.reading.no_wait) == ("Bur" in text, "snw" in text)


def test_press_is_cut_at_its_limit():
    assert len(split_text("Presse: " + "a" * 9000, lambda line: False).press) == MAX_PRESS_CHARACTERS


@pytest.mark.parametrize(
    ("setting", "printed"),
    [("signed", "Italien:\n  Zulu\n\nTürkei:\n  Alpha"), ("unsigned", "* Alpha\n\n* Zulu"), ("off", None)],
)
def test_press_is_printed_as_the_table_says(empty_driver, setting, printed):
    driver = empty_driver.open(press=setting)
    driver.all_write()
    driver.write("ITALY", "Presse: Zulu")
    driver.write("TURKEY", f"{SPRING['TURKEY']}\nPresse: Alpha")
    driver.pass_deadline()
    report = driver.table.resolved(1).text
    assert report.endswith(printed) if printed else "Zulu" not in report and "Alpha" not in report


def test_players_text_stays_text_in_html_and_headers(driver, blank_pictures):
    driver.act(forms.Replace("Italy", "<b>Nora</b>\r\nBcc: spy@example.org", address("nora")))
    raw = driver.make_mail("GERMANY", f"{OTHER_TEXT}\nPresse: <script>alert(1)</script>")
    driver.receive(b"Message-ID: <=?utf-8?q?a=0D=0ABcc:spy?=@example.org>\n" + raw)
    driver.act(forms.Resolve())
    for outgoing in driver.outbox():
        mail = message_from_bytes(as_file(driver.store, outgoing), policy=policy.default)
        assert (mail["Subject"], mail["To"], mail["Bcc"]) == (outgoing.subject, outgoing.recipient, None)
        assert "<script" not in (outgoing.html or "") and "<b>Nora" not in (outgoing.html or "")
    assert "&lt;script&gt;" in driver.last_to("TURKEY").html


def test_a_players_name_is_no_formula_in_an_export(empty_driver):
    state = {"players": {"Anna": {"swarms": ["Summsi"]}, "Bodo": {}, "Cem": {}}}
    driver = empty_driver.open("SPQR", "bee-race", state=state)
    with edit_table(driver.store, "SPQR", driver.now) as table:
        amend(table, "add_player", game_act(table, "add_player")("@Dora"))
    driver.play_round()
    assert "'@Dora" in next(csv.reader(io.StringIO(scores_csv(driver.table).decode("utf-8-sig"))))


def test_the_scores_are_exported_round_by_round(driver):
    driver.play_round()
    driver.play_round()
    header, *rows = csv.reader(io.StringIO(scores_csv(driver.table).decode("utf-8-sig")))
    assert len(header) == 1 + len(POWERS)
    assert [(row[0], row[header.index("Deutschland")]) for row in rows] == [
        ("Start", "3"),
        ("F1901", "3"),
        ("H1901", "4"),
    ]


@pytest.mark.parametrize("heading", ["Presse: Frieden!", "Presse:\nFrieden!", "Presse:"])
@pytest.mark.parametrize(
    "secret",
    [
        "Falls Frankreich nach Bur zieht, dann\nA Mun R Tyr",
        "Wenn Frankreich nach Bur zieht:\n\nA Mun R Tyr",
        "Rückzüge:\nMun: Tyr, Ruh",
    ],
)
def test_press_without_an_end_leaves_the_lines_that_lead_to_an_order_to_the_game(driver, heading, secret):
    content = driver.write("GERMANY", f"{OTHER_TEXT}\n{heading}\n{secret}").content
    assert content.press == ("Frieden!" if "Frieden" in heading else "")
    assert content.orders.endswith(secret)


def test_press_never_holds_the_seats_password(driver):
    password = driver.table.seats["GERMANY"].password
    driver.write("GERMANY", f"{OTHER_TEXT}\nPresse: Frieden!\nMein Passwort ist {password.upper()}")
    driver.act(forms.Resolve())
    assert "Frieden!" in (report := driver.last_to("ITALY").text) and password not in report.lower()


def test_the_game_is_asked_about_few_lines_however_much_press_has_no_end():
    asked = []
    split_text("".join(f"Presse: {n}\n" + "Wort\n" * 50 for n in range(100)), asked.append)
    assert 0 < len(asked) <= 200
