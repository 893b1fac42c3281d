"""External bots for tests, and a look at the processes that they leave."""

import textwrap
from pathlib import Path

# As a Halite III starter kit reads the game; BODY runs once each round, with `turn`, `mine` (ship ids) and `bank` set.
_KIT = """
import json, os, subprocess, sys, time
constants = json.loads(input())
players, me = map(int, input().split())
yards = [input() for _ in range(players)]
rows = [input() for _ in range(int(input().split()[1]))]
print("scripted", flush=True)
while True:
    turn, reply = int(input()), ""
    for _ in range(players):
        player, ships, relays, their_bank = map(int, input().split())
        listed = [input().split()[0] for _ in range(ships + relays)]
        if player == me:
            mine, bank = listed[:ships], their_bank
    changes = [input() for _ in range(int(input()))]
BODY
    print(reply, flush=True)
"""


def kit_bot(folder, body="pass", name="MyBot.py"):
    path = folder / name
    path.write_text(_KIT.replace("BODY", textwrap.indent(textwrap.dedent(body), "    ")))
    return str(path)


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False
