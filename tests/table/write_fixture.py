"""Writes this release's sample database: python -m tests.table.write_fixture

Run it once for each release, and never change the file of an earlier one: later releases must still open it.
"""

import gzip
import tempfile
from importlib.metadata import version
from pathlib import Path

from spielleiter.table.admin import amendments, forms
from spielleiter.table.admin.backup import back_up
from spielleiter.table.model.account import Account, Site, set_account
from spielleiter.table.model.store import open_store
from spielleiter.table.model.table import editing
from tests.support import ROOT
from tests.table.support import MASTER, OTHER_TEXT, START, Desk


def play_diplomacy(desk):
    """An NMR, a round taken back, a replacement, a held mail, and orders for the open round."""
    desk.open(beginners=True).all_write(but=["ITALY"], adding="Presse: Frieden!")
    desk.pass_deadline()
    desk.write("ITALY")
    desk.pass_deadline()
    desk.act(forms.TakeBack("Lesefehler"))
    desk.act(forms.Enter("Germany", OTHER_TEXT))
    desk.act(forms.Resolve())
    desk.act(forms.Replace("Turkey", "Nora", "nora@example.org"))
    desk.write("GERMANY", "Deutschland\nA Bur - Bel\nA Sil - Mnu\nF Hol H\nsnw")
    desk.write("FRANCE", sender="stranger@example.org")


def play_bee_race(desk):
    """A booking, a changed rule and an end."""
    desk.open("SPQR", "bee-race", deadline="15.1.2021 20:00", language="en").play_round()
    with editing(desk.store, "SPQR", desk.now) as table:
        amendments.amend(table, "book", amendments.game_act(table, "book")("Anna", "Rule 17", kujambel=200))
    desk.change({"max_distance": 8})
    desk.all_write()
    desk.act(forms.Resolve())
    desk.act(forms.Concede("Anna"))


def main():
    with tempfile.TemporaryDirectory() as folder, open_store(Path(folder)) as store:
        desk = Desk(store)
        play_bee_race(desk)
        desk.now = START
        play_diplomacy(desk)
        store.configure("site", Site("https://games.example.org"))
        set_account(store, Account(MASTER, "127.0.0.1", "127.0.0.1"), START)
        back_up(store, Path(folder) / "backup")
        packed = gzip.compress((Path(folder) / "backup").read_bytes(), mtime=0)
    (ROOT / "tests" / "fixtures" / f"tables-{version('spielleiter')}.sqlite3.gz").write_bytes(packed)


if __name__ == "__main__":
    main()
