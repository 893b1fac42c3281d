"""A seat has orders, and a later mail of its player's is held."""

import pytest

from spielleiter.core.errors import Refused
from spielleiter.core.support.times import HOUR
from spielleiter.table.admin import forms
from spielleiter.table.model.account import Site
from tests.table.support import DEADLINE, OTHER_ORDERS, OTHER_TEXT


def held_correction(driver):
    return driver.write("GERMANY", OTHER_TEXT, subject="ST1111 - Russland - F1901")


@pytest.mark.parametrize(("decision", "resolved"), [(forms.Dismiss(), ["ST1111"]), (forms.Admit(), [])])
def test_snw_waits_for_the_decision_without_closing_the_round(driver, decision, resolved):
    driver.all_write(adding="snw")
    held = held_correction(driver)
    assert (driver.tick().resolved, driver.status["stage"]) == ([], "open")
    driver.act_on(held, decision)
    assert driver.tick().resolved == resolved


def test_snw_does_not_wait_for_a_held_mail_that_a_later_one_has_replaced(driver):
    held_correction(driver)
    driver.all_write(adding="snw")
    assert driver.tick().resolved == ["ST1111"]


def test_snw_does_not_wait_for_a_forged_mail(driver):
    driver.store.configure("site", Site(auth_server="mx"))
    driver.all_write(adding="snw")
    assert driver.write("GERMANY", OTHER_TEXT, Authentication_Results="mx; dmarc=fail").cause == "forged"
    assert driver.tick().resolved == ["ST1111"]


def test_the_game_master_alone_is_told_with_the_reminder_and_with_the_report(driver):
    driver.store.configure("site", Site(notify="master@example.org"))
    driver.all_write()
    held_correction(driver)
    for moment, words in [(DEADLINE - 24 * HOUR, "is still held"), (DEADLINE + 1, "was still held")]:
        (news,) = driver.tick(moment).news
        assert words in news.en and words in driver.record() and "noch zurückgehalten" in driver.last_to("master").text
    assert driver.round == 2 and "held" not in driver.record(public_only=True)


def test_it_can_be_admitted_afterwards_only_for_its_own_round(driver):
    driver.all_write()
    held = held_correction(driver)
    driver.pass_deadline()
    with pytest.raises(Refused, match="take that back first"):
        driver.act_on(held, forms.Admit())
    driver.act(forms.TakeBack())
    driver.act_on(held, forms.Admit())
    assert driver.orders() == OTHER_ORDERS
