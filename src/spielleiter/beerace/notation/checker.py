"""Builds the line-by-line `Reading` of a player's text, for receipts and previews."""

from collections import defaultdict
from collections.abc import Iterator

from spielleiter.beerace.model import messages
from spielleiter.beerace.model.names import normalize
from spielleiter.beerace.model.rules import Rules
from spielleiter.beerace.model.state import State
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
from spielleiter.core.text import Text, joined

_FEW_WORDS = 4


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


def _left_over(lines: list[str], used: list[Located]) -> list[list[str]]:
    """Return the parts of each line that no instruction was read from, unless they hold no letter or digit."""
    spans: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)
    for located in {id(each.spans) if each.spans else each.line: each for each in used}.values():
        whole = [(located.line, 0, len(lines[located.line - 1]))]
        for number, start, end in whole if located.spans is None else located.spans:
            spans[number].append((start, end))
    left_over = []
    for number, line in enumerate(lines, 1):
        parts, position = [], 0
        for start, end in [*sorted(spans.get(number, ())), (len(line), len(line))]:
            parts.append(
                line[position:start].strip(" \t,;|" if number in spans else None).lstrip(".! " * (position > 0))
            )
            position = max(position, end)
        parts[0] = "" if number in spans and is_list_mark(parts[0]) else parts[0]
        left_over.append([part for part in parts if any(character.isalnum() for character in part)])
    return left_over


def _naming_what_is_missing(state: State, player: str, orders: PlayerOrders, left_over: list[list[str]]) -> list[int]:
    """Return the lines of a submission in which a few unused words name a swarm for which something is due."""
    due = set(state.pending()).difference(orders.votes)
    due |= {*state.enterable(player), *state.racing_swarms(player)}.difference(orders.moves)
    swarms = state.names().swarms
    return [
        number
        for number, parts in enumerate(left_over if due and orders.is_submission else (), 1)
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
        if vote := orders.votes.get(swarm):
            yield _meaning(rules, state, orders, VoteOrder(swarm, vote))
        else:
            yield messages.NOT_VOTED.format(swarm=swarm, distance=messages.fields(distance))
    for swarm in orders.entries or state.racing_swarms(player):
        if (move := orders.moves.get(swarm)) is None:
            yield messages.STAYS_WITHOUT_ORDER.format(swarm=swarm)
        else:
            yield _meaning(rules, state, orders, MoveOrder(swarm, move))


def _move(rules: Rules, state: State, order: int | ConditionalOrder) -> int | Text:
    if isinstance(order, int):
        return order
    smallest = order.smallest(rules)
    return smallest if smallest is not None and unclear_parts(state, order) else conditional_text(order)


def _meaning(rules: Rules, state: State, orders: PlayerOrders, instruction: Instruction) -> Text:
    if isinstance(instruction, MoveOrder):
        move = _move(rules, state, instruction.distance)
        distance = messages.fields(move) if isinstance(move, int) else move
        order = instruction.distance
        if not isinstance(move, int) and not isinstance(order, int) and order.branches[-1].condition is not None:
            otherwise = order.smallest(rules) if rules.no_branch == "smallest" else "–"
            distance = joined("; ", [distance, messages.ELSE.format(distance=otherwise)])
        return messages.MOVE_READ.format(swarm=instruction.swarm, distance=distance)
    if isinstance(instruction, VoteOrder):
        distance = messages.fields(state.pending()[instruction.swarm])
        vote = messages.VOTES[instruction.vote]
        return messages.VOTE_READ.format(swarm=instruction.swarm, distance=distance, vote=vote)
    if isinstance(instruction, ConversionOrder):
        return messages.CONVERSION_READ[instruction.into]
    fees = sum(entry_fee(rules, entered) for entered in range(len(orders.entries)))
    return messages.ENTRY_READ.format(swarms=", ".join(orders.entries), fees=fees)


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
