"""Bots in seats: from the start, as replacements and as stand-ins."""

import json

import pytest

from spielleiter.core.errors import Refused
from spielleiter.core.referee.verify import verify
from spielleiter.core.support.times import HOUR
from spielleiter.table.admin import forms, seating
from spielleiter.table.admin.consequences import on_table
from spielleiter.table.admin.export import as_replay
from spielleiter.table.admin.opening import TableSpec, open_table
from spielleiter.table.bots.choosing import any_bot, built_in_bot, stand_in
from spielleiter.table.model.account import PASSWORD_VARIABLE, MailAccount, set_account
from spielleiter.table.model.table import postal_game
from spielleiter.table.schedule import bot_orders, deadlines
from tests.support import wait_until
from tests.table.support import DEADLINE, POWERS, SPRING, as_csv
from tests.table.test_secrecy import SECRETS, seen_by_others

# Writes what it is told into its folder, and holds once the file `go` is there.
WAITING_BOT = f"""
import json, os, sys, time
os.chdir(os.path.dirname(__file__))
for line in sys.stdin:
    with open("told", "a") as log:
        log.write(line + os.environ.get("{PASSWORD_VARIABLE}", ""))
    while not os.path.exists("go"):
        time.sleep(0.02)
    holds = [unit + " H" for unit in json.loads(line).get("options", {{}}).get("moves", [])]
    print(json.dumps({{"orders": holds}}), flush=True)
"""


def run(driver, at=None):
    driver.now = at or driver.now
    return bot_orders.tick_with_bots(driver.store, lambda: driver.now)


def give(driver, seat, bot):
    return on_table(driver.table, lambda table: seating.give_to_bot(table, seat, any_bot(table.game, str(bot))))


def open_with(driver, game, rows, bot=None, **settings):
    game = postal_game(game)
    chosen = built_in_bot(game, bot) if bot else None
    plan = TableSpec(
        name="Solo", game=game, players=as_csv(rows), deadline="2021-01-08 20:00", bot=chosen, settings=settings
    )
    driver.name = open_table(driver.store, plan, driver.now).name
    return driver


@pytest.fixture
def waiting_bot(tmp_path):
    (tmp_path / "bot.py").write_text(WAITING_BOT)
    return tmp_path / "bot.py"


def test_one_person_plays_six_bots_at_their_own_pace(empty_driver):
    rows = [["name", "email", "wishes"], ["Gerd", "germany@example.org", "Germany"]]
    driver = open_with(empty_driver, "diplomacy", rows, "greedy", anonymous=True)
    assert "Von Bots gespielt: Österreich, England, Frankreich, Italien" in driver.last_to("GERMANY").text
    assert run(driver).resolved == [] and driver.tasks() == []
    with pytest.raises(Refused, match="nobody has ordered"):
        driver.act(forms.Resolve())
    for _ in range(2):
        driver.write("GERMANY", driver.template("GERMANY") + "\nsnw")
        assert run(driver).resolved == ["Solo"]
    assert [sorted(past.counted) for past in driver.table.history()] == [POWERS] * 2
    assert {mail.recipient for mail in driver.outbox()} == {"germany@example.org"} and not driver.seat("ITALY")["link"]
    verify(as_replay(driver.table))


def test_the_players_file_names_built_in_bots_only_and_bots_alone_keep_to_the_deadline(empty_driver):
    rows = [["name", "email", "bot", "swarms"], ["Maja", "", "Beekeeper", "Summsi"], ["Willi", "", "random", "Brumm"]]
    with pytest.raises(Refused, match=r"line 4 .* no built-in bot"):
        open_with(empty_driver, "bee-race", [*rows, ["Flip", "", "/bin/sh", "Hops"]])
    driver = open_with(empty_driver, "bee-race", rows)
    assert run(driver).resolved == [] and run(driver, DEADLINE + 1).resolved == ["Solo"]
    assert sorted(driver.table.resolved(1).counted) == ["Maja", "Willi"]


def test_a_bot_replaces_a_drop_out_gets_no_nmr_and_can_be_replaced(driver):
    driver.all_write(but=["ITALY"])
    driver.pass_deadline()
    driver.pass_deadline()
    announced = "\n".join(line.en for line in driver.act(forms.SeatBot("Italy", "greedy")).changes)
    assert "the bot “greedy”" in announced and "resolve" in announced and "Bot" in driver.last_to("GERMANY").text
    assert run(driver).resolved == ["ST1111"] and driver.seat("ITALY")["nmr"] == 0
    for form in (forms.SetAddress("Italy", "a@example.org"), forms.RenewLink("Italy"), forms.SeatBot("Italy", "true")):
        with pytest.raises(Refused, match="bot"):
            driver.act(form)
    run(driver)
    assert driver.orders("ITALY")
    driver.act(forms.Replace("Italy", "Nora", "nora@example.org"))
    assert driver.orders("ITALY") == [] and not driver.seat("ITALY")["bot"]


def test_a_bot_is_sent_no_mail_so_none_holds_up_the_deadline(driver):
    give(driver, "ITALY", "greedy")
    set_account(driver.store, MailAccount(address="gm@example.org", imap_host="a.invalid", smtp_host="a.invalid"), 0)
    assert "ITALY" not in [seat.name for seat in deadlines.unsent_seats(driver.table)] != []


def test_a_stand_in_orders_for_one_round_and_the_nmr_is_recorded(empty_driver):
    driver = empty_driver.open(nmr="stand_in", stand_in="greedy")
    driver.all_write(but=["GERMANY"])
    assert run(driver, DEADLINE).resolved == [] and driver.orders() == []
    assert run(driver, DEADLINE + 1).resolved == ["ST1111"] and "GERMANY" in driver.table.resolved(1).counted
    assert (driver.seat("GERMANY")["nmr"], driver.seat("GERMANY")["bot"], driver.orders()) == (1, False, [])
    assert "ein Bot dich vertreten" in driver.outbox("GERMANY", "NMR")[-1].text
    assert "Deutschland" not in driver.outbox("ITALY", "NMR")[-1].text and run(driver).resolved == []
    driver.all_write(but=["GERMANY"])
    assert run(driver, driver.table.row.deadline + 1).resolved and "last 2 rounds" in driver.tasks("absent")[0]
    driver.write("GERMANY", driver.template("GERMANY"))
    assert driver.tasks() == []


def test_the_players_own_orders_go_before_a_stand_ins(empty_driver):
    driver = empty_driver.open(nmr="stand_in", stand_in="greedy", release="gm")
    driver.all_write(but=["GERMANY", "ITALY"])
    run(driver, DEADLINE + 1)
    assert len(driver.orders()) == 3 and driver.status["waiting"] == "approval"
    driver.act_on(driver.write("GERMANY", "A Mun - Bur"), forms.Admit())
    assert driver.orders() == ["A MUN - BUR"]
    driver.act(forms.MoveDeadline("2021-01-09 20:00"))
    run(driver)
    assert driver.orders("ITALY") == []


def test_the_stand_in_is_diplomat_unless_a_built_in_bot_is_set(driver):
    assert [stand_in(postal_game(game), None).name for game in ("diplomacy", "bee-race")] == ["diplomat", "beekeeper"]
    with pytest.raises(Refused, match="no built-in bot"):
        driver.change(stand_in="/bin/sh")
    driver.change(nmr="stand_in")
    driver.all_write(but=["GERMANY"])
    assert run(driver, DEADLINE + 1).resolved and len(driver.table.resolved(1).record.orders["GERMANY"]) >= 3


def test_a_bot_sees_only_what_its_seat_may_and_nobody_sees_its_orders(driver, waiting_bot, monkeypatch):
    monkeypatch.setenv(PASSWORD_VARIABLE, "mail-secret")
    driver.change(messages=True)
    give(driver, "ITALY", waiting_bot)
    (waiting_bot.parent / "go").touch()
    driver.write("GERMANY", SECRETS)
    driver.write("GERMANY", "Gegen Italien!", subject="ST1111 – an Frankreich")
    before = seen_by_others(driver, "ITALY")
    run(driver)
    start, asked = map(json.loads, (waiting_bot.parent / "told").read_text().splitlines())
    game, position = driver.table.game, driver.table.position
    options = game.options(position.rules, position.state, "ITALY")
    assert asked == {"type": "round", "round": 1, "state": driver.status["state"], "options": options}
    assert set(start) == {"type", "protocol", "game", "seat", "seats", "seed", "rules"}
    assert start["seed"] != driver.status["seed"] and len(driver.orders("ITALY")) == 3
    assert seen_by_others(driver, "ITALY") == before and "bot.py" not in before


def test_a_thinking_bot_holds_up_nothing_and_its_orders_never_count_for_another_round(driver, waiting_bot):
    give(driver, "ITALY", waiting_bot)
    (thinking,) = bot_orders.start_bots(driver.store, lambda: driver.now)
    wait_until((waiting_bot.parent / "told").exists)
    driver.open("ST2222")
    give(driver, "ITALY", "random")
    driver.all_write(but=["ITALY"], adding="snw")
    assert run(driver).resolved == ["ST2222"]
    driver.name = "ST1111"
    driver.write("GERMANY")
    driver.act(forms.Resolve())
    (waiting_bot.parent / "go").touch()
    thinking.join()
    assert driver.round == 2 and driver.orders("ITALY") == [] and "ITALY" not in driver.table.resolved(1).counted


@pytest.mark.parametrize(
    ("command", "cause"), [("echo oops >&2; exit 3", "status 3: oops"), ("sleep 99", "no answer"), ("yes no", "")]
)
def test_a_failing_bot_is_the_game_masters_task_and_nobodys_nmr(driver, monkeypatch, command, cause):
    monkeypatch.setattr(bot_orders, "BOT_SECONDS", 0.2 if "sleep" in command else 60)
    give(driver, "ITALY", command)
    driver.all_write(but=["ITALY"])
    result = run(driver, DEADLINE + 1)
    assert result.resolved == [] and cause in driver.tasks("bot")[0] and len(result.news) == 1
    assert bot_orders.start_bots(driver.store, lambda: driver.now) == []
    assert run(driver, DEADLINE + HOUR).news == [] and driver.seat("ITALY")["nmr"] == 0
    driver.act(forms.Enter("Italy", SPRING["ITALY"]))
    assert driver.tick().resolved == ["ST1111"] and driver.tasks() == []
