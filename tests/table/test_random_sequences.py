"""Random sequences of mails, ticks and acts cause no error or deadlock, and the replay verifies."""

from contextlib import suppress
from random import Random

import pytest

from spielleiter.core.bots import Choice
from spielleiter.core.errors import Refused
from spielleiter.core.referee.verify import verify
from spielleiter.table.admin import forms
from spielleiter.table.admin.export import as_replay
from spielleiter.table.admin.status import mail_status
from spielleiter.table.model.records import Mail
from spielleiter.table.model.times import DAY, HOUR, wall_clock
from spielleiter.table.schedule.intake import table_of

STEPS = 100


def step(driver, lots):
    table = driver.table
    seat = lots.choice(list(table.seats.values()))
    mail = lots.choice(driver.store.select(Mail, "1 ORDER BY id DESC LIMIT 10") or [None])

    def orders(name=seat.name):
        position = table.position
        return table.game.player(Choice("random"), position.rules, position.state, name, 1).orders(position.state)

    def write(writer=seat, **headers):
        adding = lots.choice(["", "snw", "snw", "Presse: Hallo", "Remis: ja"])
        driver.write(writer.name, f"{orders(writer.name)}\n{adding}", **{"sender": writer.addresses[0]} | headers)

    def on_mail(form):
        return lambda: mail and driver.act_on(mail, form)

    newcomer = f"new{lots.randrange(10**9)}@example.org"
    acts = [
        forms.Resolve(),
        forms.TakeBack(),
        forms.Pause(),
        forms.Resume(),
        forms.Resume(),
        forms.MoveDeadline(wall_clock(driver.now + lots.randrange(1, 9) * DAY, "Europe/Berlin")),
        forms.Replace(seat.name, "Nora", newcomer),
        forms.Excuse(seat.name),
        forms.Enter(seat.name, orders()),
    ]
    lots.choice(
        [
            write,
            lambda: [write(each) for each in table.seats.values()],
            lambda: write(**lots.choice([{"subject": None}, {"sender": newcomer}])),
            lambda: driver.tick(driver.now + lots.choice([1, HOUR, 2 * DAY])),
            driver.pass_deadline,
            lambda: driver.act(lots.choice(acts)),
            lambda: driver.act(lots.choice(acts)),
            on_mail(lots.choice([forms.Admit(), forms.Admit(seat=seat.name), forms.Dismiss(), forms.Show()])),
            on_mail(forms.Correct(lots.choice([orders(), "Nichts"]))),
            lambda: driver.change(release=lots.choice(["auto", "gm"]), nmr=lots.choice(["grace", "hold"])),
        ]
    )()


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("game", ["diplomacy", "bee-race"])
def test_any_course_of_events_leaves_a_sound_table(empty_driver, caplog, game, seed):
    driver, lots = empty_driver.open(game=game, draw_votes=False), Random(seed)
    for _ in range(STEPS):
        with suppress(Refused):
            step(driver, lots)
        driver.tick()
        row = driver.table.row
        # Either a tick will look at it again, or the game master knows why not.
        assert row.due is not None or row.waiting or row.paused is not None or row.finished
    assert caplog.records == [] and driver.status["waiting"] != "failure"
    assert all(
        mail_status(table_of(driver.store, mail, driver.now), mail)["verdict"]
        for mail in driver.store.select(Mail, "1")
    )
    verify(as_replay(driver.table))
