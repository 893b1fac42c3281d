"""The `resolve` command's protocol: each JSON request gives a state and orders, and the reply gives the results."""

import io
import json
from collections.abc import Iterator
from itertools import starmap
from typing import Any, BinaryIO, cast

import msgspec
from msgspec import Struct

from spielleiter.core.codec import Json, decode
from spielleiter.core.errors import Refused
from spielleiter.core.events import Event, Ruling
from spielleiter.core.game import Resolution
from spielleiter.core.position import Position
from spielleiter.core.postal import RulingNeeded
from spielleiter.core.registry import load_game
from spielleiter.core.settings import with_files
from spielleiter.core.support.files import MEBIBYTE, decode_text

MAX_REQUEST_BYTES = 16 * MEBIBYTE
MAX_REQUEST_ROUNDS = 2000
MAX_KEPT_REPLY_BYTES = 32 * MEBIBYTE


class Request(Struct, forbid_unknown_fields=True):
    game: str
    state: dict[str, Json]
    rounds: list[dict[str, Json]] = []
    profile: str | None = None
    rules: dict[str, Json] | None = None
    # The referee's events, a list for each round.
    events: list[list[Event]] = []


def request_lines(source: BinaryIO) -> Iterator[bytes]:
    """Yield each line as soon as it arrives. An overlong line is truncated, but stays over the limit."""
    # UTF-16 cannot be split into lines before it is decoded. Bytes that are not UTF-8 pass through to `answer`.
    start = cast(io.BufferedReader, source).peek(4)[:4]
    text = io.TextIOWrapper(source, json.detect_encoding(start), "surrogateescape", newline="\n")
    try:
        while line := text.readline(MAX_REQUEST_BYTES + 1):
            yield line.encode(errors="surrogateescape")
            while line and not line.endswith("\n"):
                line = text.readline(MEBIBYTE)
    except UnicodeDecodeError as error:
        raise Refused(f"the requests are damaged {error.encoding} text: {error.reason}") from None


def answer(line: bytes) -> dict[str, Json]:
    """Return the reply to one request: the states and outcomes of its rounds, or an error."""
    reply = io.BytesIO()
    write_answer(line, reply)
    return msgspec.json.decode(reply.getvalue(), type=dict[str, Json])


def write_answer(line: bytes, output: BinaryIO) -> bool:
    """Write the reply to one request as one line. Returns False if it is an error.

    Nothing is written before all rounds have been played, since the last may fail. A reply that is too long to keep
    is written while the rounds are played again, once for the states and once for the outcomes.
    """
    states: list[bytes] = []
    outcomes: list[bytes] = []
    size = 0
    try:
        if len(line) > MAX_REQUEST_BYTES:
            raise Refused(f"the request is larger than the limit of {MAX_REQUEST_BYTES // MEBIBYTE} MiB")
        request = decode(decode_text(line), Request, "the request")
        start = _first_position(request)
        for played in _rounds(request, start):
            if size <= MAX_KEPT_REPLY_BYTES:
                states.append(_state(*played))
                outcomes.append(_outcomes(*played))
                size += len(states[-1]) + len(outcomes[-1])
    except Refused as error:
        output.write(msgspec.json.encode({"error": str(error)}) + b"\n")
        return False
    for opening, kept, encode in ((b'{"states":[', states, _state), (b'],"outcomes":[', outcomes, _outcomes)):
        output.write(opening)
        parts = kept if len(kept) == len(request.rounds) else starmap(encode, _rounds(request, start))
        for index, part in enumerate(parts):
            output.write(b"," + part if index else part)
    output.write(b"]}\n")
    return True


def _state(position: Position, resolution: Resolution[Any]) -> bytes:
    return msgspec.json.encode(position.game.write_state(position.state))


def _outcomes(position: Position, resolution: Resolution[Any]) -> bytes:
    return msgspec.json.encode(resolution.outcomes())


def _first_position(request: Request) -> Position:
    if len(request.rounds) > MAX_REQUEST_ROUNDS:
        raise Refused(f"the request has more than the limit of {MAX_REQUEST_ROUNDS} rounds")
    if len(request.events) > len(request.rounds):
        raise Refused("the request has events for more rounds than it has")
    game = load_game(request.game)
    rules = game.profiles.by_name(request.profile, with_files(game.profiles.declaration, request.rules or {}))
    state = game.read_state(rules, request.state)
    return Position(game, game.fitted(rules, state), state)


def _rounds(request: Request, position: Position) -> Iterator[tuple[Position, Resolution[Any]]]:
    for index, orders in enumerate(request.rounds):
        events = request.events[index] if index < len(request.events) else []
        try:
            position, resolution = position.advance(position.read_orders(orders), events)
        except RulingNeeded as needed:
            raise Refused(f"round {index + 1}: {needed} {_ruling_hint(request, index, needed)}") from None
        except Refused as error:
            raise Refused(f"round {index + 1}: {error}") from None
        yield position, resolution


def _ruling_hint(request: Request, index: int, needed: RulingNeeded) -> str:
    events = [list(given) for given in request.events] + [[] for _ in range(index + 1 - len(request.events))]
    events[index] += [Ruling(question.key, True) for question in needed.questions]
    return f'Send the request again with "events": {msgspec.json.encode(events).decode()} (answer true or false)'
