"""How often `diplomat` wins outright against one kind of opponent in all other seats.

Usage: python benchmarks/diplomat_strength.py OPPONENT [--games N] [--seed N] [--profile P] [--board B]
OPPONENT is any BOT, such as `greedy` or the command that starts a peer. Diplomat's power moves on from game to game.
A game ends after 20 years, which is 1920 on the standard board. Nobody has a clock, and a game in which a bot fails
ends the run.
"""

import argparse
import statistics
import sys
from collections import Counter

from scipy.stats import binomtest

from spielleiter.diplomacy.game import GAME
from spielleiter.league.execution.job import MatchJob, SeriesConfig
from spielleiter.league.execution.runner import open_runner
from spielleiter.league.series.maps import Series
from spielleiter.match.bots import find_bot
from spielleiter.match.game_loop import NO_CLOCK


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("opponent")
    parser.add_argument("--bot", default="diplomat", help="in place of diplomat, such as a file that train wrote")
    parser.add_argument("--profile", default="datc", choices=list(GAME.profiles.named))
    parser.add_argument("--board", default="standard")
    parser.add_argument("--games", type=int, default=140)
    parser.add_argument("--seed", type=int, default=2718)
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
    rules = GAME.profiles.by_name(options.profile, {"board": options.board})
    config, powers = SeriesConfig(GAME.name, options.profile, rules, NO_CLOCK), rules.board.powers
    bot, opponent = find_bot(GAME, options.bot), find_bot(GAME, options.opponent)
    seatings = [tuple(bot if seat == own else opponent for seat in powers) for own in powers]
    series = Series.of(config, options.seed)
    jobs = (MatchJob(config, series.setup(n), seatings[n % len(powers)]) for n in range(options.games))
    wins: Counter[str] = Counter()
    centres, lost = [], 0
    with open_runner(options.jobs) as runner:
        for number, (_, outcome) in enumerate(runner.play(jobs)):
            seats, own = outcome.result.seats, number % len(powers)
            if failed := [seat.failure for seat in seats if seat.failure]:
                sys.exit(f"With the seed {outcome.result.seed} a bot is {failed[0]}")
            centres.append(seats[own].score)
            if centres[-1] >= rules.centres_to_win:
                wins[powers[own]] += 1
            else:
                lost += any(seat.score >= rules.centres_to_win for seat in seats)
            print(f"{number + 1} games, {wins.total()} won", file=sys.stderr, flush=True)
    share = binomtest(wins.total(), options.games)
    interval = share.proportion_ci(method="wilson")
    print(f"won {wins.total()} of {options.games}: {share.statistic:.1%} ({interval.low:.1%} to {interval.high:.1%})")
    print(f"won by an opponent: {lost}; mean centres at the end: {statistics.mean(centres):.1f}")
    print(", ".join(f"{power} {wins[power]}" for power in powers))


if __name__ == "__main__":
    main()
