"""Feeds one bot a replay's history as one seat, and compares its orders for one round with the recorded ones."""

from collections.abc import Mapping
from contextlib import closing
from itertools import islice, zip_longest
from typing import Any

import msgspec
from msgspec import Struct

from spielleiter.core.codec import Json
from spielleiter.core.errors import BadSetting, Refused, unknown
from spielleiter.core.position import Position
from spielleiter.core.referee.verify import replayed
from spielleiter.core.replay import Replay
from spielleiter.match.bots import Bot
from spielleiter.match.debug.bots import DebugOptions, debugged_bot
from spielleiter.match.game_loop import check_negotiation
from spielleiter.match.history import History


class OrderPair(Struct, frozen=True):
    """The two orders for one thing, such as a ship; or one line of each side's orders, and then `item` is empty."""

    item: str
    recorded: str | None
    bot: str | None


class OrderComparison(Struct, frozen=True):
    game: str
    round: int
    seat: str
    bot: str
    # As in `resolve`. `recorded` is None where the seat gave no orders.
    orders: Json
    recorded: Json
    same: bool
    pairs: list[OrderPair]
    # The first round, up to this one, in which the bot's orders were not the recorded ones.
    first_difference: int | None
    log: list[str]


def find_seat(replay: Replay, given: str | None) -> str:
    """A seat by its own name or its player's. It may be left out where there is only one."""
    seats = list(replay.players)
    if given is None and len(seats) > 1:
        listed = ", ".join(f"{seat} ({player})" for seat, player in replay.players.items())
        raise BadSetting(f"say with --seat as whom the bot plays: {listed}")
    if given is None or given in seats:
        return given or seats[0]
    found = [seat for seat in seats if given.casefold() in (seat.casefold(), replay.players[seat].casefold())]
    if len(found) > 1:
        raise BadSetting(f"{given} played several seats; give one of them: {', '.join(found)}")
    if not found:
        raise BadSetting(unknown("seat", given, seats))
    return found[0]


def compare_orders(replay: Replay, bot: Bot, seat: str, last_round: int, options: DebugOptions) -> OrderComparison:
    """The bot is asked in every round up to `last_round`, counted from 1. The recorded orders are the ones played."""
    if not 1 <= last_round <= len(replay.rounds):
        raise BadSetting(f"--round must be from 1 to {len(replay.rounds)}, the replay's last, not {last_round}")
    history = History.of(replay, last_round - 1)
    check_negotiation(history.last.game, options.negotiation or 0)
    if seat in history.failures:
        raise Refused(f"seat {seat} is out since round {history.failures[seat].round}; give a --round up to that")
    if not _is_asked(history.last, seat):
        raise Refused(f"seat {seat} has nothing to order in round {last_round}")

    first_difference = None
    with closing(debugged_bot(bot, replay, history.first, seat, options)) as debugged:
        for position, _ in islice(replayed(replay), last_round):
            if _is_asked(position, seat):
                number = position.rounds + 1
                orders = debugged.orders(position, number == last_round)
                recorded = replay.rounds[position.rounds].orders.get(seat)
                pairs = _pairs(position, seat, recorded, orders)
                same = all(pair.recorded == pair.bot for pair in pairs)
                first_difference = first_difference or (None if same else number)
        written = position.game.write_orders(orders)
        return OrderComparison(
            replay.game, last_round, seat, bot.label, written, recorded, same, pairs, first_difference, debugged.log
        )


def _is_asked(position: Position, seat: str) -> bool:
    return seat in position.game.seats_to_order(position.rules, position.state)


def _pairs(position: Position, seat: str, recorded: Json, orders: Any) -> list[OrderPair]:
    game, state = position.game, position.state
    if (ours := game.itemized_orders(state, seat, orders)) is not None:
        theirs: Mapping[str, str] = {}
        if recorded is not None:
            theirs = game.itemized_orders(state, seat, game.read_orders(recorded)) or {}
        return [OrderPair(item, theirs.get(item), ours.get(item)) for item in {**theirs, **ours}]
    return [OrderPair("", *lines) for lines in zip_longest(_lines(recorded), _lines(game.write_orders(orders)))]


def _lines(orders: Json) -> list[str]:
    if isinstance(orders, str):
        return [line.strip() for line in orders.splitlines() if line.strip()]
    if isinstance(orders, list):
        return [line for part in orders for line in _lines(part)]
    return [] if orders is None else [msgspec.json.encode(orders, order="sorted").decode()]
