"""Writes this release's sample database: python -m tests.table.write_fixture

Run it once for each release, and never change the file of an earlier one: later releases must still open it.
"""

import gzip
import tempfile
from importlib.metadata import version
from pathlib import Path

from spielleiter.table.admin import amendments, forms
from spielleiter.table.admin.backup import back_up
from spielleiter.table.model.account import MailAccount, Site, set_account
from spielleiter.table.model.store import open_store
from spielleiter.table.model.table import edit_table
from tests.support import ROOT
from tests.table.support import MASTER, OTHER_TEXT, START, TableDriver


def play_diplomacy(driver):
    """An NMR, a round taken back, a replacement, a held mail, and orders for the open round."""
    driver.open(beginners=True).all_write(but=["ITALY"], adding="Presse: Frieden!")
    driver.pass_deadline()
    driver.write("ITALY")
    driver.pass_deadline()
    driver.act(forms.TakeBack("Lesefehler"))
    driver.act(forms.Enter("Germany", OTHER_TEXT))
    driver.act(forms.Resolve())
    driver.act(forms.Replace("Turkey", "Nora", "nora@example.org"))
    driver.write("GERMANY", "Deutschland\nA Bur - Bel\nA Sil - Mnu\nF Hol H\nsnw")
    driver.write("FRANCE", sender="stranger@example.org")


def play_bee_race(driver):
    """A booking, a changed rule and an end."""
    driver.open("SPQR", "bee-race", deadline="15.1.2021 20:00", language="en").play_round()
    with edit_table(driver.store, "SPQR", driver.now) as table:
        amendments.amend(table, "book", amendments.game_act(table, "book")("Anna", "Rule 17", kujambel=200))
    driver.change({"max_distance": 8})
    driver.all_write()
    driver.act(forms.Resolve())
    driver.act(forms.Concede("Anna"))


def main():
    with tempfile.TemporaryDirectory() as folder, open_store(Path(folder)) as store:
        driver = TableDriver(store)
        play_bee_race(driver)
        driver.now = START
        play_diplomacy(driver)
        store.configure("site", Site("https://games.example.org"))
        set_account(store, MailAccount(MASTER, "127.0.0.1", "127.0.0.1"), START)
        back_up(store, Path(folder) / "backup")
        packed = gzip.compress((Path(folder) / "backup").read_bytes(), mtime=0)
    (ROOT / "tests" / "fixtures" / f"tables-{version('spielleiter')}.sqlite3.gz").write_bytes(packed)


if __name__ == "__main__":
    main()
