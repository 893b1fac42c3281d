"""Which mail counts, and what its sender is told."""

import json

import pytest

from spielleiter.table.admin import forms
from spielleiter.table.admin.opening import Plan, open_table
from spielleiter.table.model.account import Site
from spielleiter.table.model.store import open_store
from spielleiter.table.model.table import postal_game
from spielleiter.table.model.times import HOUR
from spielleiter.table.outgoing import receipts
from spielleiter.table.schedule import intake
from tests.support import shared
from tests.table.support import DEADLINE, GERMAN_ORDERS, OTHER_ORDERS, OTHER_TEXT, START, Desk, letter

TYPO = "Deutschland\nA Mun - Rhur\nA Ber - Kie\nF Kie - Den"


def test_every_sample_mail_gives_its_expected_orders(tmp_path):
    folder = shared("mail")
    expected = json.loads((folder / "expected.json").read_text())
    assert set(expected) == {path.name for path in folder.glob("*.eml")} - {"base.eml"}
    players = (folder / "players.csv").read_bytes()
    plan = Plan(name="ST1111", game=postal_game("diplomacy"), players=players, deadline="8.1.2021 20:00")
    for name, wanted in expected.items():
        with open_store(tmp_path / name) as store:
            desk = Desk(store, open_table(store, plan, START).name)
            for file in ("base.eml", name):
                desk.receive((folder / file).read_bytes())
            assert (desk.orders(), desk.seat("GERMANY")["snw"]) == (sorted(wanted["orders"]), wanted["snw"]), name


def test_the_last_complete_mail_counts_and_mails_are_never_merged(desk):
    desk.write("GERMANY")
    complete = desk.write("GERMANY", OTHER_TEXT)
    desk.write("GERMANY", "Deutschland\nA Mun - Tyr")
    assert (desk.orders(), desk.seat("GERMANY")["counting"]) == (OTHER_ORDERS, complete.message_id)
    receipt = desk.last_to("GERMANY").text
    assert "A Mun - Tyr" in receipt and "unvollständig" in receipt and complete.message_id in receipt


def test_if_no_mail_is_complete_the_first_counts(desk):
    desk.write("GERMANY", "Hallo, meine Züge kommen morgen.")
    desk.write("GERMANY", "A Mun - Tyr")
    desk.write("GERMANY", "A Mun - Bur\nA Ber - Sil")
    assert desk.orders() == ["A MUN - TYR"]


def test_an_invalid_order_still_names_its_unit_and_is_not_corrected(desk):
    desk.write("GERMANY", OTHER_TEXT)
    desk.write("GERMANY", TYPO)
    assert desk.orders() == ["A BER - KIE", "F KIE - DEN"]
    assert "Rhur" not in desk.last_to("GERMANY").text


def test_in_the_bee_race_the_last_mail_counts(empty_desk):
    desk = empty_desk.open("SPQR", "bee-race")
    desk.write("Anna", "Start: Summsi\nSummsi: 4\nUmtausch: Punkte")
    last = desk.write("Anna", "Summsi: 2")
    assert desk.seat("Anna")["counting"] == last.message_id


def test_the_deadline_itself_is_in_time(desk):
    desk.all_write()
    assert desk.tick(DEADLINE).resolved == []
    assert desk.write("GERMANY", OTHER_TEXT, at=DEADLINE).status == "submission"
    late = desk.write("GERMANY", at=DEADLINE + 1)
    assert (late.status, desk.orders()) == ("late", OTHER_ORDERS)
    assert "nach Abgabeschluss" in desk.last_to("GERMANY").text
    desk.act_on(late, forms.Admit())
    assert desk.orders() == GERMAN_ORDERS


def test_the_same_mail_is_taken_once_whatever_its_line_ends(desk):
    raw = desk.letter("GERMANY", OTHER_TEXT)
    desk.receive(raw)
    desk.write("GERMANY")
    assert desk.receive(raw) is desk.receive(raw.replace(b"\n", b"\r\n")) is None
    assert desk.orders() == GERMAN_ORDERS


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
def test_usual_subjects_need_no_note(desk, subject):
    assert desk.write("GERMANY", subject=subject).status == "submission"
    assert "Hinweis" not in desk.last_to("GERMANY").text


@pytest.mark.parametrize("subject", [None, "", "Meine Züge", "ST1111", "Deutschland F1901"])
def test_a_missing_or_odd_subject_is_accepted_with_a_note(desk, subject):
    assert desk.write("GERMANY", subject=subject).status == "submission"
    assert "Bitte schreibe: ST1111 – Deutschland – F1901" in desk.last_to("GERMANY").text
    desk.change(odd_subject="ask")
    assert desk.write("GERMANY", subject=subject).cause == "odd_subject"


def test_a_subject_that_names_another_season_is_never_taken_and_its_sender_is_told(desk):
    assert desk.write("GERMANY", "A Mun H", subject="ST1111 – Deutschland – H1901").status == "other_round"
    assert "andere Runde" in desk.last_to("GERMANY").text
    desk.play_round()
    assert desk.seat("GERMANY")["counting"] is None


def test_mail_that_names_no_season_is_held_for_72_hours_after_a_report(desk):
    desk.play_round()
    reported, text = desk.now, desk.template("GERMANY")
    assert desk.write("GERMANY", text, subject="ST1111", at=reported + 72 * HOUR).cause == "no_round"
    assert desk.write("GERMANY", text, subject="ST1111", at=reported + 72 * HOUR + 1).status == "submission"


def test_a_plain_reply_to_a_report_counts_for_the_next_season(desk):
    desk.play_round()
    subject = f"Re: {desk.last_to('GERMANY').subject}"
    assert desk.write("GERMANY", desk.template("GERMANY"), subject=subject).status == "submission"


def test_a_missing_heading_gets_a_note_and_another_powers_has_the_mail_held(desk):
    desk.write("GERMANY", OTHER_TEXT.removeprefix("Deutschland\n"))
    assert desk.orders() == OTHER_ORDERS and "Großmacht" in desk.last_to("GERMANY").text
    assert desk.write("FRANCE", OTHER_TEXT).cause == "other_seat"
    assert desk.write("FRANCE", subject="ST1111 – Italien – F1901").cause == "other_seat"
    assert desk.seat("FRANCE")["counting"] is None


def test_beginners_are_told_of_faults_up_to_a_day_before_the_deadline(empty_desk):
    desk = empty_desk.open(beginners=True)
    desk.write("GERMANY", "Deutschland\nA Mun - Rhur\nA Ber - Kie", at=DEADLINE - 24 * HOUR)
    receipt = desk.last_to("GERMANY").text
    assert "A Mun - Rhur →" in receipt and "F Kie hat keinen Befehl" in receipt
    assert desk.orders() == ["A BER - KIE"]
    desk.write("GERMANY", TYPO, at=DEADLINE - 23 * HOUR)
    assert "Rhur" not in desk.last_to("GERMANY").text
    desk.change(warning_hours=0)
    desk.write("GERMANY", TYPO)
    assert "Rhur" in desk.last_to("GERMANY").text


@pytest.mark.parametrize(
    ("phase", "settings", "told"),
    [("F1904M", {}, True), ("S1905M", {}, False), ("S1905M", {"point_out_faults": True}, True)],
)
def test_help_for_beginners_ends_with_autumn_1904_unless_the_table_goes_on(desk, phase, settings, told):
    desk.open("Later", state=desk.status["state"] | {"phase": phase}, beginners=True, **settings)
    desk.write("GERMANY", TYPO)
    assert ("Rhur" in desk.last_to("GERMANY").text) is told


def test_many_tables_share_one_mailbox(desk):
    desk.open("Liga").open("Liga 2")
    tables = {
        desk.write("GERMANY", subject=f"{name} – Deutschland – F1901").table_id for name in ("ST1111", "Liga", "Liga 2")
    }
    assert len(tables) == 3 and desk.seat("GERMANY")["counting"]
    unclear = desk.write("GERMANY", OTHER_TEXT, subject="Deutschland – F1901")
    assert unclear.cause == "table_unclear"
    desk.act_on(unclear, forms.Admit(table="Liga 2"))
    assert desk.orders() == OTHER_ORDERS


def test_a_stranger_is_held_and_not_answered_but_can_be_admitted(desk):
    written = len(desk.outbox())
    mail = desk.write("GERMANY", sender='"germany@example.org" <other@example.org>')
    assert (mail.cause, len(desk.outbox()), desk.status["held"]) == ("stranger", written, [mail.id])
    desk.act_on(mail, forms.Admit(seat="Deutschland"))
    assert desk.orders() == GERMAN_ORDERS and desk.outbox()[-1].recipient == "germany@example.org"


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
def test_only_the_topmost_verdict_of_our_own_server_is_believed(desk, results, held):
    desk.store.configure("site", Site(auth_server="mx.example.org"))
    head = "".join(f"Authentication-Results: {result}\n" for result in results).encode()
    mail = desk.receive(head + desk.letter("GERMANY", OTHER_TEXT))
    assert (mail.cause == "forged", len(desk.outbox("GERMANY")) == 1) == (held, held)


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
def test_auto_replies_and_bounces_never_count_and_are_never_answered(desk, headers):
    assert desk.write("GERMANY", **headers).status == "automatic"
    assert len(desk.outbox()) == 7 and desk.orders() == []


def test_an_unmarked_auto_responder_is_not_answered_for_ever_but_orders_still_are(desk):
    for _ in range(receipts.MAX_NOTICES_A_DAY + 5):
        desk.write("GERMANY", "Ich bin im Urlaub.")
    desk.write("GERMANY")
    assert len(desk.outbox("GERMANY", "Nicht gewertet")) == receipts.MAX_NOTICES_A_DAY
    assert len(desk.outbox("GERMANY", "Bestätigung")) == 1


def test_past_the_limit_of_receipts_orders_still_count(desk, monkeypatch):
    monkeypatch.setattr(receipts, "MAX_RECEIPTS_A_DAY", 1)
    desk.write("GERMANY")
    desk.write("GERMANY", OTHER_TEXT)
    assert len(desk.outbox("GERMANY", "Bestätigung")) == 1 and desk.orders() == OTHER_ORDERS


def test_with_passwords_only_mail_that_holds_the_seats_own_counts(empty_desk):
    desk = empty_desk.open(passwords=True)
    own, other = (desk.table.seats[seat].password for seat in ("GERMANY", "ITALY"))
    assert f"Passwort: {own}" in desk.last_to("GERMANY").text
    for line in ("", f"Passwort: {other}", f"> Passwort: {own}"):
        assert desk.write("GERMANY", f"{OTHER_TEXT}\n{line}").cause == "password"
    assert desk.write("GERMANY", f"{OTHER_TEXT}\nPS: Passwort: {own.upper()}").status == "submission"


def test_a_mail_that_breaks_the_reader_is_held_and_suspends_the_nmr(desk, monkeypatch):
    desk.all_write(but=["GERMANY"])
    with monkeypatch.context() as patch:
        patch.setattr(intake, "judge", lambda *arguments, **options: 1 / 0)
        mail = desk.write("GERMANY")
    desk.pass_deadline()
    assert (mail.cause, desk.status["waiting"], desk.seat("GERMANY")["nmr"]) == ("unreadable", "held_mail", 0)
    assert desk.status["held"] == [mail.id]
    desk.act_on(mail, forms.Admit(table="ST1111"))
    assert desk.tick().resolved == ["ST1111"]


def test_nothing_goes_to_an_address_that_was_not_configured(desk):
    desk.receive(letter("germany@example.org", "ST1111", OTHER_TEXT, Cc="copy@example.org", Reply_To="r@example.org"))
    desk.play_round()
    assert {outgoing.recipient for outgoing in desk.outbox()} == {s["email"] for s in desk.status["seats"].values()}


@pytest.mark.parametrize(
    ("game", "cause"), [("ST2222", "table_unclear"), ("Re: st 111", "table_unclear"), ("Partie 1", None)]
)
def test_orders_for_a_game_that_is_run_elsewhere_replace_nothing(desk, game, cause):
    desk.write("GERMANY")
    assert desk.write("GERMANY", OTHER_TEXT, subject=f"{game} - Deutschland - F1901").cause == cause
    assert desk.orders() == (GERMAN_ORDERS if cause else OTHER_ORDERS)


@pytest.mark.parametrize(
    ("subject", "snw"), [("{} (SNW)", True), ("{} - kein snw", False), ("AW: {} snw", False), ("Re[2]: {} snw", False)]
)
def test_snw_counts_in_the_subject_unless_that_is_a_replys(desk, subject, snw):
    desk.write("GERMANY", subject=subject.format("ST1111 - Deutschland - F1901"))
    assert (desk.orders(), desk.seat("GERMANY")["snw"]) == (GERMAN_ORDERS, snw)
