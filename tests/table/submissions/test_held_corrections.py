"""A seat has orders, and a later mail of its player's is held."""

import pytest

from spielleiter.core.errors import Refused
from spielleiter.table.admin import forms
from spielleiter.table.model.account import Site
from spielleiter.table.model.times import HOUR
from tests.table.support import DEADLINE, OTHER_ORDERS, OTHER_TEXT


def held_correction(desk):
    return desk.write("GERMANY", OTHER_TEXT, subject="ST1111 - Russland - F1901")


@pytest.mark.parametrize(("decision", "resolved"), [(forms.Dismiss(), ["ST1111"]), (forms.Admit(), [])])
def test_snw_waits_for_the_decision_without_closing_the_round(desk, decision, resolved):
    desk.all_write(adding="snw")
    held = held_correction(desk)
    assert (desk.tick().resolved, desk.status["stage"]) == ([], "open")
    desk.act_on(held, decision)
    assert desk.tick().resolved == resolved


def test_snw_does_not_wait_for_a_held_mail_that_a_later_one_has_replaced(desk):
    held_correction(desk)
    desk.all_write(adding="snw")
    assert desk.tick().resolved == ["ST1111"]


def test_snw_does_not_wait_for_a_forged_mail(desk):
    desk.store.configure("site", Site(auth_server="mx"))
    desk.all_write(adding="snw")
    assert desk.write("GERMANY", OTHER_TEXT, Authentication_Results="mx; dmarc=fail").cause == "forged"
    assert desk.tick().resolved == ["ST1111"]


def test_the_game_master_alone_is_told_with_the_reminder_and_with_the_report(desk):
    desk.store.configure("site", Site(notify="master@example.org"))
    desk.all_write()
    held_correction(desk)
    for moment, words in [(DEADLINE - 24 * HOUR, "is still held"), (DEADLINE + 1, "was still held")]:
        (news,) = desk.tick(moment).news
        assert words in news.en and words in desk.record() and "noch zurückgehalten" in desk.last_to("master").text
    assert desk.round == 2 and "held" not in desk.record(public_only=True)


def test_it_can_be_admitted_afterwards_only_for_its_own_round(desk):
    desk.all_write()
    held = held_correction(desk)
    desk.pass_deadline()
    with pytest.raises(Refused, match="take that back first"):
        desk.act_on(held, forms.Admit())
    desk.act(forms.TakeBack())
    desk.act_on(held, forms.Admit())
    assert desk.orders() == OTHER_ORDERS
