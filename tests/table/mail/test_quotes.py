"""Model-written replies in many languages and mail programs, and mails that only look like them."""

import json

import pytest

from spielleiter.table.admin import forms
from spielleiter.table.admin.opening import TableSpec, open_table
from spielleiter.table.model.account import Site
from spielleiter.table.model.store import open_store
from spielleiter.table.model.table import postal_game
from spielleiter.table.submissions.judging import submit
from tests.support import shared
from tests.table.mail.test_body import HEAD, NEW, NEW_HTML, OLD, OLD_HTML, QUOTED, attachment, html, multipart, part
from tests.table.support import GERMAN_ORDERS, OTHER_ORDERS, START, TableDriver

GERD = "Gerd <germany@example.org>"
SUBJECT = "ST1111 - Deutschland - F1901"
ATTRIBUTIONS = [
    f">>> {GERD} 03.01.2021 11:30 >>>",
    "am Sonntag, 3. Januar 2021 um 11:30 schrieben Sie:",
    "------ 原始邮件 ------\n发件人: Gerd\n发送时间: 2021年1月3日(星期天) 中午11:30\n主题: x",
    f"{GERD} schrieb am 11:30 Sonntag, 3.Januar 2021:",
    f"{GERD} hat am 03.01.2021 11:30 CET geschrieben:",
    f"Zitat von {GERD}:",
    "3. Jan. 2021, 11:30 von germany@example.org:",
    "Am Sonntag, dem 03.01.2021 um 11:30 +0100 schrieb Gerd:",
    "On Sun, Jan 3, 2021 at 11:30 AM Gerd Gärtner von der Deutschen Botschaft\n<germany@example.org>\nwrote:",
    "On Sun, Jan 3, 2021 at 11:30 AM Gerd <\ngermany@example.org> wrote:",
    f"Le dim. 3 janv. 2021 à 11:30, {GERD} a\nécrit :",
    "El dom, 3 ene 2021 a las 11:30, Gerd (<germany@example.org>) escribió:",
    "Il 03/01/21 11:30, Gerd ha scritto:",
    "W dniu 3.01.2021 o 11:30, Gerd pisze:",
    "su 3. tammik. 2021 klo 11.30 Gerd (germany@example.org) kirjoitti:",
    f"{GERD} ezt írta (időpont: 2021. jan. 3., V, 11:30):",
    f"Воскресенье, 3 января 2021, 11:30 +03:00 от {GERD}:",
    f"2021年1月3日(日) 11:30 {GERD}:",
    f"{GERD} 于2021年1月3日周日 上午11:30写道：",
    f"Ar Sul, 3 Ion 2021 am 11:30 ysgrifennodd {GERD}:",
    f"---- On Sun, 03 Jan 2021 11:30:00 +0100 {GERD} wrote ----",
    "---- Gerd Gärtner schrieb ----",
    f"Lähettäjä: {GERD}\nLähetetty: sunnuntai 3. tammikuuta 2021 11.30\nVastaanottaja: gm\nAihe: {SUBJECT}",
    f"发件人: {GERD}\n发送时间: 2021年1月3日 11:30\n收件人: gm@example.org\n主题: Hallo",
    f"-----Eredeti üzenet-----\nFeladó: [mailto:germany@example.org]\nKüldve: 2021. január 3. 11:30\nTárgy: {SUBJECT}",
    f"*Da:* Gerd\n*Inviato:* domenica 3 gennaio 2021 11:30\n*A:* gm\n*Oggetto:* {SUBJECT}",
    f"-------- Původní zpráva --------Od: {GERD} Datum: 03.01.21 11:30 (GMT+01:00) Komu: gm@example.org",
    f"________________________________\nΑπό: {GERD}\nΣτάλθηκε: Κυριακή, 3 Ιανουαρίου 2021 11:30 πμ\nΘέμα: {SUBJECT}",
]
INDENT = '<blockquote style="margin:0 0 0 40px;border:none;padding:0px">'


def marked(mark):
    return "\n".join(mark + line for line in OLD.splitlines())


def outcome(driver, content):
    driver.write("GERMANY")
    mail = driver.receive(HEAD + content)
    return mail.cause or mail.status, driver.orders(), driver.seat("GERMANY")["snw"]


@pytest.mark.parametrize("attribution", ATTRIBUTIONS)
def test_what_an_attribution_introduces_never_counts(driver, attribution):
    for mark in ("", "> ", "| ", "    ", "\t"):
        reply = f"{attribution}\n\n{marked(mark)}"
        assert outcome(driver, part(f"Ist das angekommen?\n\n{reply}")) == ("no_orders", GERMAN_ORDERS, False), mark
        for text in (f"{NEW}\n{reply}", *([f"{reply}\n\n{NEW}"] if mark else [])):
            assert outcome(driver, part(text)) == ("submission", OTHER_ORDERS, False), text


@pytest.mark.parametrize(
    "content",
    [
        part(f"Hallo,\n\nmeine Züge für den ZAT am 08.01.2021 20:00:\n\n{NEW}"),
        part(f"Partie: ST1111\nSpieler: {GERD}\nZAT: 08.01.2021 20:00\n\n{NEW}"),
        part(f"Hallo,\n\n{NEW}\n\nGruß\n{GERD}\n3.1.2021"),
        part(f"Wie Italien mir am 3.1. schrieb, bleibt Tirol frei. Daher:\n{NEW}"),
        part(f"England schrieb am 3.1. um 11:30, dass es nach Norden geht.\n{NEW}"),
        part(f"Bitte die Bestätigung auch an gerd@example.org:\n{NEW}"),
        html(f"Am 03.01.21 um 11:30 schrieb Gerd:<div style='border-left:2px solid blue'>{OLD_HTML}</div>{NEW_HTML}"),
        html(f"<blockquote type=cite>Züge?</blockquote>{NEW_HTML}<blockquote type=cite>snw</blockquote>"),
        part(f"Gestern schrieb ich:\n{QUOTED}\n\n{NEW}"),
        part(f"{NEW}, denn England hat ja nie geschrieben:\n{QUOTED}"),
        part(f"Hallo,\n\n--- Züge ---\n{NEW}"),
        part(f"{NEW}\n\nFrankreich schrieb:\nIch bleibe friedlich."),
        part("Hallo,\n\n" + "\n".join(f"    {line}" for line in NEW.splitlines())),
        part("Hallo,\n\n" + "\n".join(f"| {line} |" for line in NEW.splitlines())),
        part(f"{NEW}Am 03.01.21, 11:30 schrieb {GERD}: {OLD}"),
        part(f"{NEW}-------- Message d'origine --------De : {GERD} Date : 03/01/2021 11:30 {OLD}"),
        part(f"{NEW}\n\nGerd schrieb:\n{OLD}"),
        part(f"{NEW} {GERD} schrieb am 03.01.2021 11:30:\n{QUOTED}"),
        part(f"{NEW} 2021-01-03 11:30 GMT+01:00 {GERD}:\n{QUOTED}"),
        part(f"{NEW}Von: {GERD}\nGesendet: 3.1.2021 11:30\nAn: gm\nBetreff: x\n\n{OLD}"),
        part(f"Presse:\nAm 3.1.1901 um 11:30 schrieb der Zar <zar@example.org>:\n> Nein\nEnde Presse\n{NEW}"),
        part(f"Presse:\nAm 3.1.1901 um 11:30 schrieb der Zar:\nNiemals!\n\n{NEW}"),
        part(f"{NEW}\nPresse: Frieden!\nAm 03.01.21 um 11:30 schrieb Gerd:\n{QUOTED}"),
        html(f"{NEW_HTML}{INDENT}Viel Glück allen!</blockquote>"),
        html(f"{NEW_HTML}<blockquote type=cite>Am 03.01.2021 um 11:30 schrieb Gerd:<br>{OLD_HTML}</blockquote>"),
        html(f"<style>.gone {{text-decoration: line-through}}</style><p class=gone>{OLD_HTML}</p>{NEW_HTML}"),
        multipart("alternative", part(f"{OLD}\n{NEW}"), html(f"<del>{OLD_HTML}</del>{NEW_HTML}")),
        multipart(
            "mixed", part("Anbei.\n-- \nGerd"), attachment("text/plain", NEW.replace("Mun", "München").encode("cp1252"))
        ),
        multipart("mixed", part(""), attachment("application/octet-stream; name=z.txt", NEW.encode())).replace(
            b"=file", b"=Zuege.TXT"
        ),
        multipart("mixed", part(NEW), attachment("text/plain", NEW.encode())),
        part(NEW.replace("Mun -", "München –") + "\nGr") + b"\xfc\xdfe",
    ],
    ids=lambda content: "",
)
def test_ordinary_mails_are_not_held(driver, content):
    assert outcome(driver, content) == ("submission", OTHER_ORDERS, False)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (html(f"Hallo,{INDENT}{NEW_HTML}</blockquote>Gruß"), "quote"),
        (multipart("alternative", part(f"Hallo,\n{NEW}"), html(f"Hallo,<blockquote>{NEW_HTML}</blockquote>")), "quote"),
        (html("Deutschland<br>A Mun - Bur<blockquote>A Ber - Sil<br>F Kie - Hol</blockquote>"), "quote"),
        (part(f"Am 04.01.21 um 10:00 schrieb Gerd:\n\n{NEW}"), "quote"),
        (part(f"Hallo,\n\nVon: Deutschland\nAn: Spielleitung\nBetreff: Züge\n\n{NEW}"), "quote"),
        (part(f"Meine Änderungen stehen unten.\n\nVon: Gerd\nGesendet: Montag\n\n{NEW}"), "quote"),
        (part(f"Na?\n\nGerd, 03.01.2021 11:30:\n{NEW}"), "quote"),
        (part(f"Na?\n\nGestern schrieb ich:\n{NEW}"), "quote"),
        (part(f"Na?\n\n-----Ursprungligt meddelande-----\n{NEW}"), "quote"),
        (part(f"Na?\n\nKimden: Gerd\nTarih: 3 Ocak 2021\nKonu: {SUBJECT}\n\n{NEW}"), "quote"),
        (part(f"Na?\n\n{GERD}\n03.01.2021 11:30\n\nAn\ngm\nThema\n{SUBJECT}\n\n{NEW}"), "quote"),
        (part(f"Partie: ST1111\nVon: Gerd\nDatum: 5.1.2021\n\n{NEW}"), "quote"),
        (html(f"Gerd schrieb:<blockquote type=cite>Na?</blockquote>Hier:<blockquote>{NEW_HTML}</blockquote>"), "quote"),
        (part(f"Na?\n\nGerd wrote:\n{NEW}"), "quote"),
        (part("Na?\n\n" + "\n".join(f"| {line}" for line in NEW.splitlines())), "quote"),
        (multipart("mixed", part(NEW), attachment("text/plain", OLD.encode())), "two_texts"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_mail_with_two_readings_is_held_and_admitted_as_it_was_shown(driver, content, cause):
    driver.store.configure("site", Site(notify="master@example.org"))
    driver.write("GERMANY")
    mail = driver.receive(HEAD + content)
    assert (mail.cause, driver.orders(), sorted(mail.content.reading.summary)) == (cause, GERMAN_ORDERS, OTHER_ORDERS)
    assert "vorgelegt" in (receipt := driver.last_to("GERMANY").text) and "A Mun - Bur" in receipt
    assert f"Mail {mail.id} von" in driver.last_to("master").text
    driver.act_on(mail, forms.Admit())
    assert driver.orders() == OTHER_ORDERS


def test_a_grid_in_html_keeps_its_empty_cells(empty_driver):
    driver = empty_driver.open("SPQR", "bee-race")
    rows = "<tr><th>Schwarm<th>Stimme<th>Zug<tr><td><p>Summsi</p><td><br><td><p>4</p>"
    mail = driver.receive(b"From: anna@example.org\nSubject: SPQR - Anna - Runde 1\n" + html(f"<table>{rows}</table>"))
    assert mail.body.count("|") == 8 and "Summsi: 4" in driver.orders("Anna")


def test_typed_text_has_no_quotes(driver):
    text = f"Hallo!\nMein Plan\nVon: Gerd\nDatum: 3.1.2021\n{NEW}"
    with driver.store.transaction():
        table = driver.table
        assert submit(table, table.seats["GERMANY"], text, 1).body == text
    assert driver.orders() == OTHER_ORDERS


@pytest.mark.parametrize(
    ("text", "draw", "snw"),
    [
        ("snw, Draw: yes", True, True),
        ("Remis: nein; snw", False, True),
        ("Remis: ja, aber nur wenn England zustimmt", None, False),
        ("Presse:\nRemis: ja\nsnw\nA Mun - Tyr\nEnde Presse", None, False),
        ("Presse: Frieden!\nRemis: ja\nViele Grüße\nGerd", True, False),
    ],
)
def test_a_vote_counts_only_as_a_statement_of_its_own_outside_press(empty_driver, text, draw, snw):
    driver = empty_driver.open(draw_votes=True)
    content = driver.write("GERMANY", f"{NEW}\n\n{text}").content
    assert (content.draw, content.reading.no_wait, driver.orders()) == (draw, snw, OTHER_ORDERS)
    assert draw is None or "Remis" not in content.press


def test_an_end_of_press_that_may_be_quoted_has_the_mail_held(driver):
    quote = f"Am 03.01.21 um 11:30 schrieb {GERD}:\nAlles wird gut.\nEnde Presse\nsnw"
    assert driver.receive(HEAD + part(f"{NEW}\nPresse: Frieden!\n\n{quote}")).cause == "quote"


def test_an_order_amid_unended_press_has_the_mail_held(driver):
    mail = driver.write("GERMANY", f"{NEW}\n\nPresse: Gerüchte\nA Mun - Tyr\nsoll geplant gewesen sein.")
    assert mail.cause == "two_readings" and "Ende Presse" in driver.last_to("GERMANY").text


def test_every_shared_mail_is_read_right_or_rightly_held(tmp_path):
    folder = shared("mail")
    players = (folder / "players.csv").read_bytes()
    plan = TableSpec(name="ST1111", game=postal_game("diplomacy"), players=players, deadline="8.1.2021 20:00")
    wrong = []
    for case in map(json.loads, (folder / "reading.jsonl").read_text().splitlines()):
        with open_store(tmp_path / case["id"]) as store:
            driver = TableDriver(store, open_table(store, plan, START).name)
            driver.receive((folder / "base.eml").read_bytes())
            is_held = driver.receive(case["eml"].encode()).status == "held"
            is_right = (driver.orders(), driver.seat("GERMANY")["snw"]) == (sorted(case["orders"]), case["snw"])
            wrong += [] if (case.get("may_hold") if is_held else is_right) else [case["id"]]
    assert wrong == []
