"""An external bot for lumen_speed.py: it reads each round like any other, and answers from a recorded game.

Usage: playback_bot.py FILE, which holds for each round and seat {"ships": {"x y": letter}, "build": bool}.
Ships are known by their place, because engines number those of one round differently.
"""

import json
import sys
from pathlib import Path

rounds = json.loads(Path(sys.argv[1]).read_text())
input()
players, seat = map(int, input().split())
for _ in range(players):
    input()
for _ in range(int(input().split()[1])):
    input()
print("playback", flush=True)

while turn := sys.stdin.readline():
    orders = rounds[int(turn) - 1][seat]
    commands = ["g"] if orders["build"] else []
    for _ in range(players):
        player, ships, relays, _bank = map(int, input().split())
        for _ in range(ships):
            ship, x, y, _cargo = input().split()
            if player == seat:
                commands.append(f"m {ship} {orders['ships'].get(f'{x} {y}', 'o')}")
        for _ in range(relays):
            input()
    for _ in range(int(input())):
        input()
    print(*commands, flush=True)
