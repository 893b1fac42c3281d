"""Playing a seat from afar, through the seat API and with nothing but the seat's private link."""

import re
import secrets
from collections.abc import Callable
from http import HTTPStatus
from http.client import HTTPException
from time import sleep
from typing import Any, TypeVar
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import msgspec
from msgspec import Struct

from spielleiter.core.codec import Json, decode
from spielleiter.core.errors import BadSetting, Refused, printable
from spielleiter.core.game import MAX_SEED
from spielleiter.core.position import Position
from spielleiter.core.settings import from_values
from spielleiter.core.support.files import MEBIBYTE
from spielleiter.match.bots import find_bot
from spielleiter.match.build import built
from spielleiter.table.bots.process import BotProcess
from spielleiter.table.model.table import postal_game

T = TypeVar("T")
_LINK = re.compile(r"(https?://[^\s?#]+/play/\w+)(?:[/?#]\S*)?", re.ASCII)
_TIMEOUT_SECONDS = 60
_MAX_ANSWER_BYTES = 64 * MEBIBYTE


class TryLater(Refused):
    """The server cannot be reached, is busy, or has gone on to another round."""


class _State(Struct):
    table: str
    seat: str
    round: int
    title: str
    state: Any
    finished: bool
    surviving: bool
    orders_wanted: bool
    submitted: Any = None


class _Rules(Struct):
    game: str
    rules: dict[str, Any]


class _Receipt(Struct):
    counts: bool
    verdict: str


class _Error(Struct):
    error: str


class SeatClient:
    """The requests behind one private link. No error message repeats the link."""

    def __init__(self, link: str) -> None:
        if not (found := _LINK.fullmatch(link.strip().strip("<>"))):
            raise BadSetting("LINK must be a seat's private link, like https://games.example.org/play/0a1b2c")
        self._base = f"{found[1]}/api/"

    def request(self, name: str, kind: type[T], body: Json = None) -> T:
        data = None if body is None else msgspec.json.encode(body)
        try:
            request = Request(self._base + name, data, {"content-type": "application/json"})
            with urlopen(request, timeout=_TIMEOUT_SECONDS) as response:
                return decode(response.read(_MAX_ANSWER_BYTES), kind, "the server's answer")
        except HTTPError as error:
            with error:
                raise _refusal(error) from None
        except (OSError, HTTPException, ValueError) as error:
            raise TryLater(f"the server cannot be reached: {getattr(error, 'reason', error)}") from None


def _refusal(error: HTTPError) -> Refused:
    if error.code == HTTPStatus.NOT_FOUND:
        return Refused("the server does not know this link; it may have been renewed, or the seat given away")
    try:
        why = printable(decode(error.read(MEBIBYTE), _Error, "the error").error)
    except (Refused, OSError):
        why = f"status {error.code}"
    passes = error.code in (HTTPStatus.CONFLICT, HTTPStatus.TOO_MANY_REQUESTS) or error.code >= 500
    return (TryLater if passes else Refused)(f"the server answers: {why}")


class AgentOptions(Struct, frozen=True, kw_only=True):
    # Seconds between two looks at the table; None looks once.
    interval: float | None
    no_wait: bool
    # The bot's time for a round.
    seconds: float | None
    seed: int | None = None


def play_seat(link: str, bot: str, options: AgentOptions, tell: Callable[[str], None]) -> None:
    """Orders in each round for which the seat has no orders yet, until the seat or the game is done."""
    client = SeatClient(link)
    seed = secrets.randbelow(MAX_SEED) if options.seed is None else options.seed
    found = built(find_bot(postal_game(client.request("rules", _Rules).game), bot), None)
    answered, told = None, ""
    with BotProcess(found, options.seconds) as process:
        while True:
            try:
                seen = client.request("state", _State)
                if seen.finished or not seen.surviving:
                    tell(f"{seen.table}: the game is over{'' if seen.finished else f' for {seen.seat}'}.")
                    return
                if seen.orders_wanted and not seen.submitted and answered != (seen.round, seen.state):
                    receipt = _order(client, process, seen, seed, options.no_wait)
                    # Orders that counted are wanted again if a take-back sets them aside.
                    answered = None if receipt.counts else (seen.round, seen.state)
                    news = f"{seen.table}, {seen.seat}, {seen.title}: {receipt.verdict}"
                    if options.interval is None and not receipt.counts:
                        raise Refused(printable(news))
                    tell(news)
                elif options.interval is None:
                    tell(f"{seen.table}, {seen.seat}, {seen.title}: no orders are wanted now.")
                told = ""
            except TryLater as error:
                if options.interval is None:
                    raise
                if str(error) != told:
                    tell(f"Trying again later: {error}.")
                told = str(error)
            if options.interval is None:
                return
            sleep(options.interval)


def _order(client: SeatClient, process: BotProcess, seen: _State, seed: int, no_wait: bool) -> _Receipt:
    given = client.request("rules", _Rules)
    game = postal_game(given.game)
    rules = from_values(game.profiles.declaration, given.rules)
    game = game.for_rules(rules)
    position = Position(game, rules, game.read_state(rules, seen.state), seen.round - 1)
    try:
        orders = process.orders(position, seen.seat, seed)
    except Refused as error:
        raise Refused(f"the bot failed in {printable(seen.title)}, and nothing was submitted: {error}") from None
    return client.request("orders", _Receipt, {"round": seen.round, "orders": orders, "snw": no_wait})
