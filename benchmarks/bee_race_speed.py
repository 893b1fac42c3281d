"""How long matches of the bee swarm race take, and how clearly `beekeeper` beats `random`.

Usage: python benchmarks/bee_race_speed.py [--matches N]
Times are CPU seconds, and include the bots writing their orders as text and the referee reading them.
"""

import argparse
import statistics
import time

from spielleiter.beerace.game import GAME
from spielleiter.beerace.model.rules import Rules
from spielleiter.core.bots import Choice
from spielleiter.core.position import Position


def play(rules: Rules, bots: list[str], seed: int) -> Position:
    state = GAME.start(rules, GAME.setup(len(bots), seed))
    players = {
        seat: GAME.player(Choice(bot), rules, state, seat, seed) for seat, bot in zip(state.players, bots, strict=True)
    }
    position = Position(GAME, rules, state)
    while not position.is_over:
        position, _ = position.advance({seat: bot.orders(position.state) for seat, bot in players.items()})
    return position


def speed() -> None:
    print(f"{', '.join(GAME.default_bots)}\n{'races':>6} {'rounds':>7} {'seconds':>8} {'ms a race':>10}")
    for races in (250, 1000, 4000):
        began = time.process_time()
        rounds = play(Rules(races=races), list(GAME.default_bots), seed=1).rounds
        seconds = time.process_time() - began
        print(f"{races:6} {rounds:7} {seconds:8.2f} {1000 * seconds / races:10.2f}")


def strength(matches: int) -> None:
    print(f"\nOne beekeeper among random bots, {matches} matches of {Rules().races} races each")
    print(f"{'seats':>5} {'swarms':>6} {'first':>6} {'its gain':>9} {'their gain':>11}")
    for seats, swarms in [(2, 2), (4, 2), (7, 2), (20, 2), (2, 1), (4, 1), (7, 1), (20, 1)]:
        rules = Rules(bot_swarms=swarms)
        first, own, others = 0, [], []
        for seed in range(matches):
            standings = play(rules, ["beekeeper"] + ["random"] * (seats - 1), seed).standings()
            beekeeper, *rest = (standing.score - rules.bot_kujambel / 100 for standing in standings.values())
            first += beekeeper > max(rest)
            own.append(beekeeper)
            others += rest
        print(
            f"{seats:5} {swarms:6} {first / matches:6.0%} {statistics.mean(own):9.1f} {statistics.mean(others):11.1f}"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=100, help="for each row of the second table")
    arguments = parser.parse_args()
    speed()
    strength(arguments.matches)
