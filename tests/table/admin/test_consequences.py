"""An act shows its consequences first, and then does exactly that."""

import pytest

from spielleiter.core.errors import Refused
from spielleiter.core.support.times import DAY, HOUR, MINUTE
from spielleiter.table.admin import amendments, forms, table_acts
from spielleiter.table.admin.consequences import DRY_RUN, TableChanged
from spielleiter.table.model.table import find_table
from spielleiter.table.schedule.sending import set_delivery_status
from tests.table.support import DEADLINE, GERMAN_ORDERS, OTHER_ORDERS, OTHER_TEXT, POWERS, SPRING, address, snapshot
from tests.web.tables.pages import UNCLEAR


def said(consequences):
    return "\n".join(change.en for change in consequences.changes)


def test_a_dry_run_changes_nothing_and_its_code_does_just_that_once(driver):
    driver.write("ITALY", at=DEADLINE - HOUR)
    form, before = forms.Replace("Italy", "Nora", "nora@example.org"), snapshot(driver)
    shown = driver.act(form, dry_run=True)
    assert snapshot(driver) == before
    assert "Deadline: Friday, 8 January 2021, 20:00 → Monday, 11 January 2021, 19:00" in said(shown)
    assert "Italy, player: Player 5 → Nora" in said(shown) and "A Rom - Apu" in said(shown)
    driver.now += 10 * MINUTE
    driver.act(form, confirm=shown.code)
    written = driver.outbox()[len(before[3]) :]
    assert [(mail.recipient, mail.subject) for mail in written] == [(m.recipient, m.subject) for m in shown.mails]
    assert driver.status["deadline"] == "2021-01-11T19:00:00+01:00"
    with pytest.raises(TableChanged):
        driver.act(form, confirm=shown.code)


def test_a_code_confirms_no_other_act(driver):
    shown = driver.act(forms.MoveDeadline("9.1.2021 20:00"), dry_run=True)
    with pytest.raises(TableChanged):
        driver.act(forms.MoveDeadline("10.1.2021 20:00"), confirm=shown.code)


@pytest.mark.usefixtures("blank_pictures")
def test_resolving_under_a_preview_is_refused_if_a_mail_came_in_between(mailbox, driver):
    driver.all_write()
    form, shown = table_acts.preview(driver.table)
    mailbox.deliver(driver.make_mail("GERMANY", OTHER_TEXT), driver.now)
    with pytest.raises(TableChanged):
        driver.act(form, confirm=shown.code)
    form, shown = table_acts.preview(driver.table)
    driver.act(form, confirm=shown.code)
    assert driver.table.resolved(1).text == shown.report.text and "A Mun - Bur" in shown.report.text


@pytest.mark.parametrize("arrival", ["subject", "held", "stranger", "dismissed"])
def test_a_mail_for_a_resolved_round_counts_only_for_that_round_after_a_take_back(driver, arrival):
    subject = driver.table.subject("GERMANY")
    driver.play_round()
    sender = "office@example.org" if arrival == "stranger" else address("GERMANY")
    text = OTHER_TEXT.replace("Deutschland", "Italien") if arrival == "held" else OTHER_TEXT
    late = driver.write("GERMANY", text, subject=subject, sender=sender)
    if arrival == "dismissed":
        driver.act_on(late, forms.Dismiss())
    with pytest.raises(Refused, match="take that back first"):
        driver.act_on(late, forms.Admit(seat="Germany"))
    assert driver.orders() == []
    driver.act(forms.TakeBack())
    assert "orders that count for Spring 1901" in said(driver.act_on(late, forms.Admit(seat="Germany")))
    assert driver.orders() == OTHER_ORDERS


def test_a_late_mail_in_the_bee_race_is_told_apart_from_the_next_round(empty_driver):
    driver = empty_driver.open("SPQR", "bee-race")
    driver.all_write(but=["Anna"])
    driver.pass_deadline()
    late = driver.write("Anna", "Summsi: 3", subject="SPQR – Anna – Runde 1")
    assert (late.status, late.round) == ("late", 1) and "für Runde 1 bestimmt" in driver.last_to("Anna").text
    assert "came late for Round 1" in driver.tasks("late")[0]
    with pytest.raises(Refused, match="take that back first"):
        driver.act_on(late, forms.Admit())
    driver.act(forms.MoveDeadline("20.1.2021 20:00"))
    assert driver.orders("Anna") == []


def test_a_mail_for_a_later_round_is_admitted_only_once_that_has_come(driver):
    early = driver.write("GERMANY", "A Ruh H\nA Kie H\nF Den H", subject="ST1111 – Deutschland – H1901")
    with pytest.raises(Refused, match="another round than Spring 1901"):
        driver.act_on(early, forms.Admit())
    driver.play_round()
    driver.act_on(early, forms.Admit())
    driver.act(forms.TakeBack())
    with pytest.raises(Refused, match="another round than Spring 1901"):
        driver.act_on(early, forms.Admit())


@pytest.mark.parametrize(
    ("form", "why"),
    [
        (forms.Enter("Germany", "A Mun - Bur"), "it is incomplete"),
        (forms.Enter("Germany", OTHER_TEXT, "1.1.2021 19:00"), "a later one replaces it"),
        (forms.Enter("Germany", SPRING["ITALY"]), "names Italy, not Germany"),
        (forms.Enter("Turkey", "A Rom - Apu\nF Nap - Ion"), "none of the orders is valid for Turkey"),
        (forms.Draw("Germany"), "at least two seats"),
        (forms.Draw("Germany, Deutschland"), "at least two seats"),
    ],
)
def test_an_act_that_would_not_do_what_it_says_is_refused(driver, form, why):
    driver.write("GERMANY")
    before = snapshot(driver)
    with pytest.raises(Refused, match=why):
        driver.act(form)
    assert snapshot(driver) == before


def test_orders_that_came_before_the_last_report_cannot_be_entered_for_this_round(driver):
    driver.play_round()
    with pytest.raises(Refused, match="before the last report"):
        driver.act(forms.Enter("Germany", driver.template("GERMANY"), "8.1.2021 19:00"))


def test_setting_an_address_leaves_the_deadline(empty_driver):
    driver = empty_driver.open("SPQR", "bee-race")
    driver.now = DEADLINE - HOUR
    driver.amend("add_player", player="Dora", swarms="Wabe")
    driver.act(forms.SetAddress("Dora", "dora@example.org"))
    driver.act(forms.SetAddress("Anna", "ann@example.org"))
    assert driver.table.row.deadline == DEADLINE


def test_moving_the_deadline_leaves_a_pause(driver):
    driver.act(forms.Pause())
    driver.act(forms.MoveDeadline("20.1.2021 20:00"))
    assert driver.status["stage"] == "paused" and "bleibt unterbrochen" in driver.last_to("ITALY").text
    driver.act(forms.Resume())
    assert driver.status["deadline"].startswith("2021-01-20T20:00")


@pytest.mark.parametrize("closed_by", ["take-back", "approval"])
def test_replacing_a_player_once_orders_are_closed_leaves_them_closed_and_standing(empty_driver, closed_by):
    driver = empty_driver.open(release="gm" if closed_by == "approval" else "auto")
    driver.all_write()
    driver.pass_deadline()
    if closed_by == "take-back":
        driver.act(forms.TakeBack())
    driver.act(forms.Replace("Germany", "Nora", "nora@example.org"))
    assert (driver.table.row.deadline, driver.orders()) == (DEADLINE, GERMAN_ORDERS)
    assert driver.write("ITALY", at=driver.now + 1).status == "late"


@pytest.mark.parametrize("begun_by", ["mail from a player", "mail to a player", None])
def test_a_first_round_game_is_deleted_only_before_it_has_begun(driver, begun_by):
    if begun_by == "mail from a player":
        driver.write("GERMANY")
    elif begun_by:
        set_delivery_status(driver.store, [driver.outbox()[0].id], "sent", driver.now)
    if begun_by:
        with pytest.raises(Refused, match="end it first"):
            amendments.remove_table(driver.store, "ST1111", driver.now)
    else:
        shown, kept = amendments.remove_table(driver.store, "ST1111", driver.now, DRY_RUN)
        assert "Unsent mails that are deleted: 7" in said(shown) and kept is None
    assert find_table(driver.store, "ST1111", driver.now)


def test_a_table_is_not_deleted_before_its_players_are_told_of_its_end(mailbox, driver):
    driver.write("GERMANY")
    driver.act(forms.Draw())
    with pytest.raises(Refused, match="still waiting for mail"):
        amendments.remove_table(driver.store, "ST1111", driver.now)


@pytest.fixture
def unclear(driver):
    driver.play_round()
    driver.change(release="gm")
    driver.all_write()
    driver.write("GERMANY", UNCLEAR)
    return driver


def test_a_ruling_is_asked_when_orders_close_even_if_one_was_given_before(unclear):
    driver = unclear
    assert driver.status["questions"] == [] and driver.tasks("question") == []
    driver.act(forms.Rule("1", "yes"))
    driver.pass_deadline()
    assert driver.status["waiting"] == "ruling" and "Zar" in driver.tasks("question")[0]


def test_a_ruling_can_be_changed_and_is_asked_again_when_the_orders_change(unclear):
    driver = unclear
    driver.pass_deadline()
    driver.act(forms.Rule("1", "yes"))
    assert "true → false" in said(driver.act(forms.Rule("1", "no")))
    assert [ruling["answer"] for ruling in driver.status["rulings"]] == [False]
    driver.act(forms.Enter("Italy", "A Apu - Rom\nA Ven H\nF Ion H"))
    assert driver.status["rulings"] == [] and len(driver.status["questions"]) == 1
    driver.act(forms.Rule("1", "no"))
    driver.act(forms.Resolve())
    assert "F BER" in driver.status["state"]["units"]["GERMANY"]


@pytest.mark.parametrize(("text", "status"), [(OTHER_TEXT, "late"), ("Noch immer nichts", "no_orders")])
def test_a_corrected_late_mail_stays_late_when_the_settings_are_saved(driver, text, status):
    late = driver.write("GERMANY", "Siehe Foto", at=DEADLINE + DAY)
    driver.act_on(late, forms.Correct(text))
    driver.change(reminder_hours=12)
    assert (driver.reload(late).status, driver.orders()) == (status, [])


def test_resolving_names_those_who_are_left_out(driver):
    driver.all_write(but=["ITALY"])
    held = driver.write("ITALY", sender="office@example.org")
    shown = driver.act(forms.Resolve(), dry_run=True)
    assert "without orders from: Italy" in said(shown) and f"do not count: {held.id}" in said(shown)
    assert [mail.recipient for mail in shown.mails] == [address(power) for power in POWERS]


@pytest.mark.parametrize("decision", ["admit", "dismiss"])
def test_what_an_act_sets_off_at_the_next_tick_is_announced_with_it(driver, decision):
    driver.all_write(but=["ITALY"])
    held = driver.write("ITALY", SPRING["ITALY"].replace("Italien", "Türkei"))
    driver.pass_deadline()
    announced = said(driver.act_on(held, forms.MAIL_ACTS[decision].form()))
    assert ("the round is resolved" in announced) == bool(driver.tick().resolved) == (decision == "admit")
    assert ("an NMR is recorded for Italy" in announced) == bool(driver.seat("ITALY")["nmr"]) == (decision == "dismiss")
