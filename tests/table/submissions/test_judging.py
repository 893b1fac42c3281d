"""Which mail counts, and what its sender is told."""

import json

import pytest

from spielleiter.core.support.times import HOUR
from spielleiter.table.admin import forms
from spielleiter.table.admin.opening import TableSpec, open_table
from spielleiter.table.model.account import Site
from spielleiter.table.model.store import open_store
from spielleiter.table.model.table import postal_game
from spielleiter.table.outgoing import receipts
from spielleiter.table.schedule import intake
from tests.support import shared
from tests.table.support import DEADLINE, GERMAN_ORDERS, OTHER_ORDERS, OTHER_TEXT, START, TableDriver, make_mail

TYPO = "Deutschland\nA Mun - Rhur\nA Ber - Kie\nF Kie - Den"


def test_every_sample_mail_gives_its_expected_orders(tmp_path):
    folder = shared("mail")
    expected = json.loads((folder / "expected.json").read_text())
    assert set(expected) == {path.name for path in folder.glob("*.eml")} - {"base.eml"}
    players = (folder / "players.csv").read_bytes()
    plan = TableSpec(name="ST1111", game=postal_game("diplomacy"), players=players, deadline="8.1.2021 20:00")
    for name, wanted in expected.items():
        with open_store(tmp_path / name) as store:
            driver = TableDriver(store, open_table(store, plan, START).name)
            for file in ("base.eml", name):
                driver.receive((folder / file).read_bytes())
            assert (driver.orders(), driver.seat("GERMANY")["snw"]) == (sorted(wanted["orders"]), wanted["snw"]), name


def test_the_last_complete_mail_counts_and_mails_are_never_merged(driver):
    driver.write("GERMANY")
    complete = driver.write("GERMANY", OTHER_TEXT)
    driver.write("GERMANY", "Deutschland\nA Mun - Tyr")
    assert (driver.orders(), driver.seat("GERMANY")["counting"]) == (OTHER_ORDERS, complete.message_id)
    receipt = driver.last_to("GERMANY").text
    assert "A Mun - Tyr" in receipt and "unvollständig" in receipt and complete.message_id in receipt


def test_if_no_mail_is_complete_the_first_counts(driver):
    driver.write("GERMANY", "Hallo, meine Züge kommen morgen.")
    driver.write("GERMANY", "A Mun - Tyr")
    driver.write("GERMANY", "A Mun - Bur\nA Ber - Sil")
    assert driver.orders() == ["A MUN - TYR"]


def test_an_invalid_order_still_names_its_unit_and_is_not_corrected(driver):
    driver.write("GERMANY", OTHER_TEXT)
    driver.write("GERMANY", TYPO)
    assert driver.orders() == ["A BER - KIE", "F KIE - DEN"]
    receipt = driver.last_to("GERMANY").text
    assert (
        "  A Mun - Rhur\n" in receipt.partition("Nicht verwendet")[2]
        and "A Mun - Ruh" not in receipt
        and "Meinst" not in receipt
    )


def test_in_the_bee_race_the_last_mail_counts(empty_driver):
    driver = empty_driver.open("SPQR", "bee-race")
    driver.write("Anna", "Start: Summsi\nSummsi: 4\nUmtausch: Punkte")
    last = driver.write("Anna", "Summsi: 2")
    assert driver.seat("Anna")["counting"] == last.message_id


def test_the_deadline_itself_is_in_time(driver):
    driver.all_write()
    assert driver.tick(DEADLINE).resolved == []
    assert driver.write("GERMANY", OTHER_TEXT, at=DEADLINE).status == "submission"
    late = driver.write("GERMANY", at=DEADLINE + 1)
    assert (late.status, driver.orders()) == ("late", OTHER_ORDERS)
    assert "nach Abgabeschluss" in driver.last_to("GERMANY").text
    driver.act_on(late, forms.Admit())
    assert driver.orders() == GERMAN_ORDERS


def test_the_same_mail_is_taken_once_whatever_its_line_ends(driver):
    raw = driver.make_mail("GERMANY", OTHER_TEXT)
    driver.receive(raw)
    driver.write("GERMANY")
    assert driver.receive(raw) is driver.receive(raw.replace(b"\n", b"\r\n")) is None
    assert driver.orders() == GERMAN_ORDERS


@pytest.mark.parametrize(
    "subject",
    [
        "ST1111 – Deutschland – F1901",
        "Re: AW: ST1111 — Deutschland — F1901 (neu)",
        "ST1111/Germany/Spring 1901",
        "st 1111-deutschland-f01",
        "ST1111 F1901",
        "[SPAM] WG: ST1111_Deutschland_Frühjahr 1901",
    ],
)
def test_usual_subjects_need_no_note(driver, subject):
    assert driver.write("GERMANY", subject=subject).status == "submission"
    assert "Hinweis" not in driver.last_to("GERMANY").text


@pytest.mark.parametrize("subject", [None, "", "Meine Züge", "ST1111", "Deutschland F1901"])
def test_a_missing_or_odd_subject_is_accepted_with_a_note(driver, subject):
    assert driver.write("GERMANY", subject=subject).status == "submission"
    assert "Bitte schreibe: ST1111 – Deutschland – F1901" in driver.last_to("GERMANY").text
    driver.change(odd_subject="ask")
    assert driver.write("GERMANY", subject=subject).cause == "odd_subject"


def test_a_subject_that_names_another_season_is_never_taken_and_its_sender_is_told(driver):
    assert driver.write("GERMANY", "A Mun H", subject="ST1111 – Deutschland – H1901").status == "other_round"
    assert "andere Runde" in driver.last_to("GERMANY").text
    driver.play_round()
    assert driver.seat("GERMANY")["counting"] is None


def test_mail_that_names_no_season_is_held_for_72_hours_after_a_report(driver):
    driver.play_round()
    reported, text = driver.now, driver.template("GERMANY")
    assert driver.write("GERMANY", text, subject="ST1111", at=reported + 72 * HOUR).cause == "no_round"
    assert driver.write("GERMANY", text, subject="ST1111", at=reported + 72 * HOUR + 1).status == "submission"


def test_a_plain_reply_to_a_report_counts_for_the_next_season(driver):
    driver.play_round()
    subject = f"Re: {driver.last_to('GERMANY').subject}"
    assert driver.write("GERMANY", driver.template("GERMANY"), subject=subject).status == "submission"


def test_a_missing_heading_gets_a_note_and_another_powers_has_the_mail_held(driver):
    driver.write("GERMANY", OTHER_TEXT.removeprefix("Deutschland\n"))
    assert driver.orders() == OTHER_ORDERS and "Großmacht" in driver.last_to("GERMANY").text
    assert driver.write("FRANCE", OTHER_TEXT).cause == "other_seat"
    assert driver.write("FRANCE", subject="ST1111 – Italien – F1901").cause == "other_seat"
    assert driver.seat("FRANCE")["counting"] is None


def test_beginners_are_told_of_faults_up_to_a_day_before_the_deadline(empty_driver):
    driver = empty_driver.open(beginners=True)
    driver.write("GERMANY", "Deutschland\nA Mun - Rhur\nA Ber - Kie", at=DEADLINE - 24 * HOUR)
    receipt = driver.last_to("GERMANY").text
    assert "A Mun - Rhur →" in receipt and "F Kie hat keinen Befehl" in receipt
    assert driver.orders() == ["A BER - KIE"]
    driver.write("GERMANY", TYPO, at=DEADLINE - 23 * HOUR)
    assert "Rhur →" not in driver.last_to("GERMANY").text
    driver.change(warning_hours=0)
    driver.write("GERMANY", TYPO)
    assert "Rhur →" in driver.last_to("GERMANY").text


@pytest.mark.parametrize(
    ("phase", "settings", "told"),
    [("F1904M", {}, True), ("S1905M", {}, False), ("S1905M", {"point_out_faults": True}, True)],
)
def test_help_for_beginners_ends_with_autumn_1904_unless_the_table_goes_on(driver, phase, settings, told):
    driver.open("Later", state=driver.status["state"] | {"phase": phase}, beginners=True, **settings)
    driver.write("GERMANY", TYPO)
    assert ("Rhur →" in driver.last_to("GERMANY").text) is told


def test_many_tables_share_one_mailbox(driver):
    driver.open("Liga").open("Liga 2")
    tables = {
        driver.write("GERMANY", subject=f"{name} – Deutschland – F1901").table_id
        for name in ("ST1111", "Liga", "Liga 2")
    }
    assert len(tables) == 3 and driver.seat("GERMANY")["counting"]
    unclear = driver.write("GERMANY", OTHER_TEXT, subject="Deutschland – F1901")
    assert unclear.cause == "table_unclear"
    driver.act_on(unclear, forms.Admit(table="Liga 2"))
    assert driver.orders() == OTHER_ORDERS


def test_a_stranger_is_held_and_not_answered_but_can_be_admitted(driver):
    written = len(driver.outbox())
    mail = driver.write("GERMANY", sender='"germany@example.org" <other@example.org>')
    assert (mail.cause, len(driver.outbox()), driver.status["held"]) == ("stranger", written, [mail.id])
    driver.act_on(mail, forms.Admit(seat="Deutschland"))
    assert driver.orders() == GERMAN_ORDERS and driver.outbox()[-1].recipient == "germany@example.org"


@pytest.mark.parametrize(
    ("results", "held"),
    [
        (["mx.example.org; spf=pass; dmarc=fail header.from=example.org"], True),
        (["MX.example.org 1; dmarc = FAIL (p=none)", "mx.example.org; dmarc=pass"], True),
        (["filter.example.org; dmarc=pass", "mx.example.org; dmarc=fail"], True),
        (["mx.example.org; dmarc=pass", "mx.example.org; dmarc=fail"], False),
        (["mx.example.org; dmarc=pass (once; dmarc=fail)"], False),
        (["mx.example.org.other.example; dmarc=fail"], False),
        ([], False),
    ],
)
def test_only_the_topmost_verdict_of_our_own_server_is_believed(driver, results, held):
    driver.store.configure("site", Site(auth_server="mx.example.org"))
    head = "".join(f"Authentication-Results: {result}\n" for result in results).encode()
    mail = driver.receive(head + driver.make_mail("GERMANY", OTHER_TEXT))
    assert (mail.cause == "forged", len(driver.outbox("GERMANY")) == 1) == (held, held)


@pytest.mark.parametrize(
    "headers",
    [
        {"Auto_Submitted": "auto-replied"},
        {"Precedence": "auto_reply"},
        {"X_Autoreply": "yes"},
        {"Return_Path": "<>"},
        {"subject": "Automatische Antwort: ST1111 – Deutschland – F1901"},
        {"sender": "MAILER-DAEMON@example.org"},
    ],
)
def test_auto_replies_and_bounces_never_count_and_are_never_answered(driver, headers):
    assert driver.write("GERMANY", **headers).status == "automatic"
    assert len(driver.outbox()) == 7 and driver.orders() == []


def test_an_unmarked_auto_responder_is_not_answered_for_ever_but_orders_still_are(driver):
    for _ in range(receipts.MAX_NOTICES_A_DAY + 5):
        driver.write("GERMANY", "Ich bin im Urlaub.")
    driver.write("GERMANY")
    assert len(driver.outbox("GERMANY", "Nicht gewertet")) == receipts.MAX_NOTICES_A_DAY
    assert len(driver.outbox("GERMANY", "Bestätigung")) == 1


def test_past_the_limit_of_receipts_orders_still_count(driver, monkeypatch):
    monkeypatch.setattr(receipts, "MAX_RECEIPTS_A_DAY", 1)
    driver.write("GERMANY")
    driver.write("GERMANY", OTHER_TEXT)
    assert len(driver.outbox("GERMANY", "Bestätigung")) == 1 and driver.orders() == OTHER_ORDERS


def test_with_passwords_only_mail_that_holds_the_seats_own_counts(empty_driver):
    driver = empty_driver.open(passwords=True)
    own, other = (driver.table.seats[seat].password for seat in ("GERMANY", "ITALY"))
    assert f"Passwort: {own}" in driver.last_to("GERMANY").text
    for line in ("", f"Passwort: {other}", f"> Passwort: {own}"):
        assert driver.write("GERMANY", f"{OTHER_TEXT}\n{line}").cause == "password"
    assert driver.write("GERMANY", f"{OTHER_TEXT}\nPS: Passwort: {own.upper()}").status == "submission"


def test_a_mail_that_breaks_the_reader_is_held_and_suspends_the_nmr(driver, monkeypatch):
    driver.all_write(but=["GERMANY"])
    with monkeypatch.context() as patch:
        patch.setattr(intake, "judge_mail", lambda *arguments, **options: 1 / 0)
        mail = driver.write("GERMANY")
    driver.pass_deadline()
    assert (mail.cause, driver.status["waiting"], driver.seat("GERMANY")["nmr"]) == ("unreadable", "held_mail", 0)
    assert driver.status["held"] == [mail.id]
    driver.act_on(mail, forms.Admit(table="ST1111"))
    assert driver.tick().resolved == ["ST1111"]


def test_nothing_goes_to_an_address_that_was_not_configured(driver):
    driver.receive(
        make_mail("germany@example.org", "ST1111", OTHER_TEXT, Cc="copy@example.org", Reply_To="r@example.org")
    )
    driver.play_round()
    assert {outgoing.recipient for outgoing in driver.outbox()} == {s["email"] for s in driver.status["seats"].values()}


@pytest.mark.parametrize(
    ("game", "cause"), [("ST2222", "table_unclear"), ("Re: st 111", "table_unclear"), ("Partie 1", None)]
)
def test_orders_for_a_game_that_is_run_elsewhere_replace_nothing(driver, game, cause):
    driver.write("GERMANY")
    assert driver.write("GERMANY", OTHER_TEXT, subject=f"{game} - Deutschland - F1901").cause == cause
    assert driver.orders() == (GERMAN_ORDERS if cause else OTHER_ORDERS)


@pytest.mark.parametrize(
    ("subject", "snw"), [("{} (SNW)", True), ("{} - kein snw", False), ("AW: {} snw", False), ("Re[2]: {} snw", False)]
)
def test_snw_counts_in_the_subject_unless_that_is_a_replys(driver, subject, snw):
    driver.write("GERMANY", subject=subject.format("ST1111 - Deutschland - F1901"))
    assert (driver.orders(), driver.seat("GERMANY")["snw"]) == (GERMAN_ORDERS, snw)


@pytest.mark.parametrize(
    ("text", "held_for"),
    [
        ("Hallo Uwe,\nhier meine Züge:\n{}\nsnw\n\nViele Grüße\nKarl\n\nVon meinem iPhone gesendet", None),
        ("{}\n-- \nKarl Muster, Kieler Straße 5", None),
        ("{}\nLG Karl", None),
        ("{} (Käse!)", "(Käse!)"),
        ("{}\nGruß Karl\nPS: Schönes Wetter heute.", "PS: Schönes Wetter heute."),
        ("{}\nGruß an den Zaren", "Gruß an den Zaren"),
        ("{}\nPustekuchen", "Pustekuchen"),
    ],
)
def test_a_table_can_hold_every_mail_with_more_than_orders_and_greetings(driver, text, held_for):
    driver.write("GERMANY")
    driver.change(unread_words="ask")
    mail = driver.write("GERMANY", text.format(OTHER_TEXT))
    assert (mail.status, driver.orders()) == (("held", GERMAN_ORDERS) if held_for else ("submission", OTHER_ORDERS))
    assert not held_for or f"Grüßen: „{held_for}“" in " ".join(driver.last_to("GERMANY").text.split())


def test_a_slip_of_the_pen_is_not_held_as_unread_words(driver):
    driver.change(unread_words="ask")
    assert driver.write("GERMANY", TYPO).status == "submission"
