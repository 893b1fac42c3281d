"""Whole games through Dovecot and SMTP. Players answer the mails that they get."""

import pytest

from spielleiter.core.referee.verify import verify
from spielleiter.table.admin.export import as_replay
from spielleiter.table.model.times import HOUR
from tests.support import load_cases, resolve
from tests.table.support import SWARMS, address

pytestmark = pytest.mark.usefixtures("blank_pictures")
SEASONS = 6


def play_by_mail(desk, mailbox, post, orders):
    for seat, text in orders.items():
        subject = f"Re: {post.mails(address(seat))[-1]['Subject']}"
        mailbox.deliver(desk.letter(seat, text, subject=subject), desk.table.row.deadline - HOUR)
    post.taken.clear()
    done = desk.pass_deadline()
    assert (done.taken, done.resolved, done.problems) == (len(orders), [desk.name], [])
    for seat in desk.table.seats:
        assert len(post.mails(address(seat), "Auswertung")) == 1
        assert len(post.mails(address(seat), "Bestätigung")) == (seat in orders)


def board(state):
    return state["phase"], *({p: sorted(own) for p, own in state[part].items() if own} for part in ("units", "centres"))


def test_real_seasons_come_out_as_they_were_played(mailbox, post, empty_desk):
    cases = load_cases("diplomacy-mails.jsonl.gz")
    run = []
    for case in cases:
        follows = run and board(run[-1]["expect"][-1]) == board(case["request"]["state"])
        run = [*run, case] if follows else [case]
        if len(run) == SEASONS:
            break
    assert len(run) == SEASONS
    desk = empty_desk.open(state=run[0]["request"]["state"])
    desk.tick()
    for case in run:
        play_by_mail(desk, mailbox, post, case["request"]["rounds"][0])
        assert board(desk.status["state"]) == board(case["expect"][-1]), case["id"]
    verify(as_replay(desk.table))


def test_a_whole_bee_race_comes_out_as_the_rules_say(mailbox, post, empty_desk):
    desk = empty_desk.open("SPQR", "bee-race")
    desk.tick()
    start, played = desk.status["state"], []
    while not played or desk.status["state"]["race_round"]:
        votes = {"Anna": "ja", "Bodo": "ja", "Cem": "nein"}
        orders = {
            player: f"{swarm}: {6 - index}"
            + "".join(f"\nStimme {each}: {votes[player]}" for each in SWARMS.values() if played)
            for index, (player, swarm) in enumerate(SWARMS.items())
        }
        play_by_mail(desk, mailbox, post, orders)
        played.append(orders)
    # Summsi is on field 25 after four votes. Cem's lone no earned twice the flights of the others' swarms.
    assert len(played) == 4 + 1
    assert desk.status["state"]["players"]["Cem"]["honey"] == 4 * 2 * (6 + 5)
    played.append({"Cem": "Umtausch: Kujambel"})
    play_by_mail(desk, mailbox, post, played[-1])
    assert desk.status["state"]["players"]["Cem"]["kujambel"] == 1800
    assert desk.status["state"] == resolve(game="bee-race", state=start, rounds=played)["states"][-1]
    verify(as_replay(desk.table))
