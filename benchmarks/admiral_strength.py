"""How often `admiral` wins, and how long it thinks.

Usage: python benchmarks/admiral_strength.py OPPONENT [--profile P...] [--size N...] [--players N...] [--games N]
OPPONENT is any BOT, such as `miner` or the command that starts a peer; it takes all other seats. Every game has a map
of its own, and admiral's seat moves on from game to game. Nobody has a clock, and a game in which the opponent fails
is not counted. With --timed, built-in bots too go round by round, so that their time shows.
"""

import argparse
import itertools
import statistics
import sys

from scipy.stats import binomtest

from spielleiter.league.benchmark import mean_interval
from spielleiter.league.execution.job import MatchJob, SeriesConfig
from spielleiter.league.execution.runner import Runner, open_runner
from spielleiter.league.series.maps import Series
from spielleiter.lumen.game import GAME
from spielleiter.match.bots import Bot, find_bot
from spielleiter.match.game_loop import NO_CLOCK

COLUMNS = ["profile", "size", "fleets", "games", "first", "95% interval", "mean rank", "lead", "median ms a round"]


def measure(runner: Runner, series: Series, bot: Bot, opponent: Bot, games: int, timed: bool) -> list[str]:
    players = series.map_type(0).players
    seatings = [tuple(bot if seat == own else opponent for seat in range(players)) for own in range(players)]
    jobs = (MatchJob(series.config, series.setup(n), seatings[n % players], timed=timed) for n in range(games))
    ranks, leads, own_seconds, rival_seconds = [], [], [], []
    for number, (_, outcome) in enumerate(runner.play(jobs)):
        seat, rivals = number % players, list(outcome.result.seats)
        own = rivals.pop(seat)
        if failed := [rival.failure for rival in rivals if rival.failure]:
            print(f"Not counted: seed {outcome.result.seed}, the opponent is {failed[0]}", file=sys.stderr)
            continue
        # A shared place counts as the lowest of those shared.
        ranks.append(1 + sum(rival.rank <= own.rank for rival in rivals))
        others = statistics.mean(rival.score for rival in rivals)
        leads.append(200 * (own.score - others) / (own.score + others or 1))
        if outcome.timings:
            print(f"{len(ranks)} games, {ranks.count(1)} won", file=sys.stderr, flush=True)
            own_seconds.append(outcome.timings[seat].median)
            rival_seconds.append(outcome.timings[seat - 1].median)
    if len(ranks) < 2:
        sys.exit("Too few games were counted.")
    wins = binomtest(ranks.count(1), len(ranks))
    interval, rank, lead = wins.proportion_ci(method="wilson"), mean_interval(ranks), mean_interval(leads)
    return [
        str(len(ranks)),
        f"{wins.statistic:.1%}",
        f"{interval.low:.1%} to {interval.high:.1%}",
        f"{rank.mean:.2f} ± {rank.high - rank.mean:.2f}",
        f"{lead.mean:+.0f}% ± {lead.high - lead.mean:.0f}",
        " against ".join(f"{1000 * statistics.mean(times):.2f}" for times in (own_seconds, rival_seconds) if times),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("opponent")
    parser.add_argument("--bot", default="admiral", help="in place of admiral, such as a file that train wrote")
    parser.add_argument("--profile", nargs="+", default=["halite3"], choices=list(GAME.profiles.named))
    parser.add_argument("--size", nargs="+", type=int, default=[32], choices=GAME.sizes)
    parser.add_argument("--players", nargs="+", type=int, default=[2], choices=[2, 4])
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=2718)
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--timed", action="store_true")
    options = parser.parse_args()
    bot, opponent = find_bot(GAME, options.bot), find_bot(GAME, options.opponent)
    print("| " + " | ".join(COLUMNS) + " |\n" + "|---" * len(COLUMNS) + "|")
    with open_runner(options.jobs) as runner:
        for profile, size, players in itertools.product(options.profile, options.size, options.players):
            config = SeriesConfig(GAME.name, profile, GAME.profiles.by_name(profile), NO_CLOCK)
            series = Series.of(config, options.seed, [players], [size])
            row = [
                profile,
                str(size),
                str(players),
                *measure(runner, series, bot, opponent, options.games, options.timed),
            ]
            print("| " + " | ".join(row) + " |", flush=True)


if __name__ == "__main__":
    main()
