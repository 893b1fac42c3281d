"""Bots and messages on the command line."""

import os

from tests.cli.table.shell import new
from tests.support import spielleiter
from tests.table.support import make_mail


def test_bots_fill_the_open_seats_and_order_before_the_game_master_resolves(table):
    players = table.file("name,email,seat\nGerd,gerd@example.org,Germany")
    table(f"new Solo --game diplomacy --players {players} --deadline '8.1.2027 20:00' --bots random")
    table.mail("gerd", "Solo – Deutschland – F1901", "A Mun - Ruh")
    assert "without orders" not in table("resolve Solo")
    table("tick")
    assert sum(bool(seat["counting"] and seat["bot"]) for seat in table.json("status Solo")["seats"].values()) == 6


def test_replace_takes_a_person_or_a_bot(table):
    new(table)
    for arguments in ("", "Nora", "Nora nora@example.org --bot greedy"):
        assert "either" in table(f"replace ST1111 Italy {arguments}", 2)
    assert "no such bot" in table("replace ST1111 Italy --bot nobody-of-that-name", 1)
    assert "the bot “Otto”" in table("replace ST1111 Italy --bot Otto=greedy --dry-run")
    assert not table.json("status ST1111")["seats"]["ITALY"]["bot"]
    table("replace ST1111 Italy --bot 'cat secret'")
    assert table.json("status ST1111")["seats"]["ITALY"]["player"] == "Bot"


def test_the_game_master_reads_the_messages(table):
    new(table)
    table("set ST1111 --messages")
    sender = table.json("status ST1111")["seats"]["GERMANY"]["email"]
    table(f"receive {table.file(make_mail(sender, 'ST1111 – an Frankreich', 'Frieden?'))}")
    assert table("messages ST1111").endswith("GERMANY to FRANCE:\n  Frieden?\n")


def test_the_tables_own_process_loads_no_numba(table):
    new(table)
    table("replace ST1111 Italy --bot greedy")
    result = spielleiter("table", "tick", "--now", table.now, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    assert "spielleiter.table" in result.stderr and "numba" not in result.stderr
    assert table.json("status ST1111")["seats"]["ITALY"]["counting"]
