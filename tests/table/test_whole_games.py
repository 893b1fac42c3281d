"""Whole games through Dovecot and SMTP. Players answer the mails that they get."""

import pytest

from spielleiter.core.referee.verify import verify
from spielleiter.core.support.times import HOUR
from spielleiter.table.admin.export import as_replay
from tests.support import load_cases, resolve
from tests.table.support import SWARMS, address

pytestmark = pytest.mark.usefixtures("blank_pictures")
SEASONS = 6


def play_by_mail(driver, mailbox, smtp, orders):
    for seat, text in orders.items():
        subject = f"Re: {smtp.mails(address(seat))[-1]['Subject']}"
        mailbox.deliver(driver.make_mail(seat, text, subject=subject), driver.table.row.deadline - HOUR)
    smtp.taken.clear()
    done = driver.pass_deadline()
    assert (done.taken, done.resolved, done.problems) == (len(orders), [driver.name], [])
    for seat in driver.table.seats:
        assert len(smtp.mails(address(seat), "Auswertung")) == 1
        assert len(smtp.mails(address(seat), "Bestätigung")) == (seat in orders)


def board(state):
    return state["phase"], *({p: sorted(own) for p, own in state[part].items() if own} for part in ("units", "centres"))


def test_real_seasons_come_out_as_they_were_played(mailbox, smtp, empty_driver):
    cases = load_cases("diplomacy-mails.jsonl.gz")
    run = []
    for case in cases:
        follows = run and board(run[-1]["expect"][-1]) == board(case["request"]["state"])
        run = [*run, case] if follows else [case]
        if len(run) == SEASONS:
            break
    assert len(run) == SEASONS
    driver = empty_driver.open(state=run[0]["request"]["state"])
    driver.tick()
    for case in run:
        play_by_mail(driver, mailbox, smtp, case["request"]["rounds"][0])
        assert board(driver.status["state"]) == board(case["expect"][-1]), case["id"]
    verify(as_replay(driver.table))


def test_a_whole_bee_race_comes_out_as_the_rules_say(mailbox, smtp, empty_driver):
    driver = empty_driver.open("SPQR", "bee-race")
    driver.tick()
    start, played = driver.status["state"], []
    while not played or driver.status["state"]["race_round"]:
        votes = {"Anna": "ja", "Bodo": "ja", "Cem": "nein"}
        orders = {
            player: f"{swarm}: {6 - index}"
            + "".join(f"\nStimme {each}: {votes[player]}" for each in SWARMS.values() if played)
            for index, (player, swarm) in enumerate(SWARMS.items())
        }
        play_by_mail(driver, mailbox, smtp, orders)
        played.append(orders)
    # Summsi is on field 25 after four votes. Cem's lone no earned twice the flights of the others' swarms.
    assert len(played) == 4 + 1
    assert driver.status["state"]["players"]["Cem"]["honey"] == 4 * 2 * (6 + 5)
    played.append({"Cem": "Umtausch: Kujambel"})
    play_by_mail(driver, mailbox, smtp, played[-1])
    assert driver.status["state"]["players"]["Cem"]["kujambel"] == 1800
    assert driver.status["state"] == resolve(game="bee-race", state=start, rounds=played)["states"][-1]
    verify(as_replay(driver.table))
