"""Builds the line-by-line `Reading` of a player's text, for receipts and previews."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from spielleiter.beerace.model import messages
from spielleiter.beerace.model.names import Names, normalize
from spielleiter.beerace.model.rules import Rules
from spielleiter.beerace.model.state import State, Vote
from spielleiter.beerace.notation.conditions import ConditionalOrder
from spielleiter.beerace.notation.instructions import (
    ConversionOrder,
    EntryOrder,
    Instruction,
    Located,
    MoveOrder,
    VoteOrder,
)
from spielleiter.beerace.notation.orders import PlayerOrders, entry_fee, read_orders, unclear_parts
from spielleiter.beerace.notation.tokens import is_list_mark
from spielleiter.beerace.notation.writing import conditional_text, order_lines
from spielleiter.core.postal import Fault, LineReading, Reading
from spielleiter.core.prose.features import ORDERED, OWN, RIVAL, UNIT, Mask
from spielleiter.core.prose.framing import doubtful_line
from spielleiter.core.text import Text, joined

_FEW_WORDS = 4
_PROSE_WORDS = 8
_LETTER_OR_DIGIT = re.compile(r"[^\W_]")
_SWARM = re.compile(r"\b(?:schw[aä]rme?|bienen?|swarms?|bees?)\b", re.IGNORECASE)


def check(rules: Rules, state: State, player: str, text: str) -> Reading:
    orders = read_orders(rules, state, state.names(), player, text)
    understood: defaultdict[int, list[Text]] = defaultdict(list)
    faults: defaultdict[int, list[Fault]] = defaultdict(list)
    for line, fault in dict.fromkeys(orders.faults):
        faults[line].append(fault)
    counting = {located.instruction for located in orders.counting}
    used = [located for located in (*orders.counting, *orders.repeats) if located.instruction in counting]
    for located in used:
        understood[located.line].append(_meaning(rules, state, orders, located.instruction))
    left_over = _left_over(orders.text.lines, used)
    for number in _naming_what_is_missing(state, player, orders, left_over):
        faults[number] = faults[number] or [messages.NOT_UNDERSTOOD]
    if any(left_over):
        _doubt_standings(state, player, orders, left_over)
        _doubt_framing(state, player, orders, used, left_over)
    moves = {swarm: _move(rules, state, order) for swarm, order in orders.moves.items()}
    written = {swarm: move if isinstance(move, int) else move.en for swarm, move in moves.items()}
    return Reading(
        lines=[
            LineReading(number, line, understood.get(number, ()), faults.get(number, ()), left_over[number - 1])
            for number, line in enumerate(text.splitlines(), 1)
        ],
        has_orders=orders.is_submission,
        # The last mail counts, whatever it lacks.
        complete=True,
        summary=order_lines("en", orders.votes, written, orders.entries, orders.conversion),
        faults=_omissions(state, player, orders),
        notes=_defaults(rules, state, player, orders),
        no_wait=orders.text.no_wait,
        plan=list(_plan(rules, state, player, orders)),
        doubts=orders.doubts,
        disclaimed=orders.text.disclaimed,
    )


def _doubt_standings(state: State, player: str, orders: PlayerOrders, left_over: list[list[str]]) -> None:
    """`Summsi 3, Maja 4` may be the standings or a score, if other words or another player's swarm suggest it."""
    moves = [
        (each, order.swarm, (racer := state.racing.get(order.swarm)) is not None and racer.field == order.distance)
        for each in orders.text.found
        if isinstance(order := each.instruction, MoveOrder) and each.aside is None
    ]
    foreign = {each.line: is_true for each, swarm, is_true in moves if swarm not in state.players[player].swarms}
    has_true_foreign = any(foreign.values())
    for each, swarm, is_true in moves:
        is_loose = each.is_bare and (each.line in foreign or (is_true and left_over[each.line - 1]))
        if swarm in orders.moves and (is_loose or (is_true and has_true_foreign)):
            line = orders.text.lines[each.line - 1].strip()
            orders.doubt(messages.MAY_BE_STANDINGS.format(text=messages.excerpt(line)))


def _doubt_framing(
    state: State, player: str, orders: PlayerOrders, used: list[Located], left_over: list[list[str]]
) -> None:
    """Add the doubts that the prose around the orders raises."""
    if orders.doubts:
        return
    lines, mask = orders.text.lines, mask_for(state.names(), player)
    ordering = {span[0] for each in used for span in each.spans or [(each.line,)]}
    # What is left of a faulty order is told as that order's fault. Prose that was taken for one is longer.
    faulty = {line for line, _ in orders.faults if line in ordering or len(lines[line - 1].split()) < _PROSE_WORDS}
    unread = {number: parts for number, parts in enumerate(left_over, 1) if parts and number not in faulty}
    if found := doubtful_line(lines, unread, ordering, mask):
        number, doubt = found
        why = messages.MAY_CHANGE if doubt == "changed" else messages.MAY_NOT_BE_GIVEN
        orders.doubt(why.format(text=messages.excerpt(lines[number - 1].strip())))


def mask_for(names: Names, player: str) -> Mask:
    """Return the mask for a mail of `player`. Every swarm is one that the mail orders or votes on, or should."""

    def mask(sentence: str) -> str:
        text = _SWARM.sub(UNIT, names.swarms.pattern.sub(ORDERED, normalize(sentence)))
        return names.players.pattern.sub(lambda name: OWN if names.players.find(name[0]) == player else RIVAL, text)

    return mask


def _left_over(lines: list[str], used: list[Located]) -> list[list[str]]:
    """Return the parts of each line that no instruction was read from, unless they hold no letter or digit."""
    whole = {located.line for located in used if located.spans is None}
    spans: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)
    for located in {id(each.spans): each for each in used}.values():
        for number, start, end in located.spans or ():
            spans[number].append((start, end))
    return [[] if number in whole else _unused_parts(line, spans.get(number)) for number, line in enumerate(lines, 1)]


def _unused_parts(line: str, spans: list[tuple[int, int]] | None) -> list[str]:
    if not spans:
        return [line.strip()] if _LETTER_OR_DIGIT.search(line) else []
    parts, position = [], 0
    for start, end in [*sorted(spans), (len(line), len(line))]:
        if start > position and _LETTER_OR_DIGIT.search(line, position, start):
            part = line[position:start].lstrip(" \t,;|.!" if position else None).rstrip(" \t,;|")
            parts += [] if position == 0 and is_list_mark(part) else [part]
        position = max(position, end)
    return parts


def _naming_what_is_missing(state: State, player: str, orders: PlayerOrders, left_over: list[list[str]]) -> list[int]:
    """Return the lines of a submission in which a few unused words name a swarm for which something is due."""
    if not orders.is_submission or not any(left_over):
        return []
    due = set(state.pending()).difference(orders.votes)
    due |= {*state.enterable(player), *state.racing_swarms(player)}.difference(orders.moves)
    swarms = state.names().swarms
    return [
        number
        for number, parts in enumerate(left_over if due else (), 1)
        for part in parts
        if len(part.replace("|", " ").split()) <= _FEW_WORDS and part[0] != ">" and part[-1] != ":"
        if not due.isdisjoint(swarms.mentioned(normalize(part)))
    ]


def _plan(rules: Rules, state: State, player: str, orders: PlayerOrders) -> Iterator[Text]:
    """Yield what the text comes to on each matter that is due, also where it gives nothing."""
    if orders.conversion:
        yield messages.CONVERSION_READ[orders.conversion]
    if orders.entries:
        yield _meaning(rules, state, orders, EntryOrder(tuple(orders.entries)))
    for swarm, distance in state.pending().items():
        yield _vote_text(swarm, distance, orders.votes.get(swarm))
    for swarm in orders.entries or state.racing_swarms(player):
        move = orders.moves.get(swarm)
        yield _move_text(swarm, None) if move is None else _meaning(rules, state, orders, MoveOrder(swarm, move))


def _move(rules: Rules, state: State, order: int | ConditionalOrder) -> int | Text:
    if isinstance(order, int):
        return order
    smallest = order.smallest(rules)
    return smallest if smallest is not None and unclear_parts(state, order) else conditional_text(order)


def _meaning(rules: Rules, state: State, orders: PlayerOrders, instruction: Instruction) -> Text:
    if isinstance(instruction, MoveOrder):
        order = instruction.distance
        move = _move(rules, state, order)
        if not isinstance(move, int) and not isinstance(order, int) and order.branches[-1].condition is not None:
            otherwise = order.smallest(rules) if rules.no_branch == "smallest" else "–"
            move = joined("; ", [move, messages.ELSE.format(distance=otherwise)])
        return _move_text(instruction.swarm, move)
    if isinstance(instruction, VoteOrder):
        return _vote_text(instruction.swarm, state.racing[instruction.swarm].order or 0, instruction.vote)
    if isinstance(instruction, ConversionOrder):
        return messages.CONVERSION_READ[instruction.into]
    fees = sum(entry_fee(rules, entered) for entered in range(len(orders.entries)))
    return messages.ENTRY_READ.format(swarms=", ".join(orders.entries), fees=fees)


@lru_cache(maxsize=1024)
def _move_text(swarm: str, move: int | Text | None) -> Text:
    if move is None:
        return messages.STAYS_WITHOUT_ORDER.format(swarm=swarm)
    return messages.MOVE_READ.format(swarm=swarm, distance=messages.fields(move) if isinstance(move, int) else move)


@lru_cache(maxsize=1024)
def _vote_text(swarm: str, distance: int, vote: Vote | None) -> Text:
    word = messages.VOTES[vote] if vote else messages.NO_VOTE_GIVEN
    return messages.VOTE_READ.format(swarm=swarm, distance=messages.fields(distance), vote=word)


def _omissions(state: State, player: str, orders: PlayerOrders) -> list[Fault]:
    texts = []
    if unvoted := [swarm for swarm in state.pending() if swarm not in orders.votes]:
        texts.append(messages.NO_VOTE.format(swarms=", ".join(unvoted)))
    if idle := [swarm for swarm in orders.entries or state.racing_swarms(player) if swarm not in orders.moves]:
        texts.append(messages.NO_MOVE.format(swarms=", ".join(idle)))
    if state.enterable(player) and not orders.entries:
        texts.append(messages.NOT_ENTERED)
    return [messages.fault(text) for text in texts]


def _defaults(rules: Rules, state: State, player: str, orders: PlayerOrders) -> list[Text]:
    notes = []
    if state.opens_race and orders.conversion is None and state.players[player].honey >= rules.lot_jars:
        notes.append(messages.CONVERTED_BY_DEFAULT.format(result=messages.CONVERSION_READ[rules.default_conversion]))
    if orders.entries and not any(isinstance(located.instruction, EntryOrder) for located in orders.counting):
        notes.append(messages.ENTERED_BY_DEFAULT.format(swarm=orders.entries[0]))
    return notes
