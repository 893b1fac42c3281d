"""Builds the line-by-line `Reading` of a player's text, for receipts and previews."""

from collections import defaultdict

from spielleiter.beerace.model import messages
from spielleiter.beerace.model.rules import Rules
from spielleiter.beerace.model.state import State
from spielleiter.beerace.notation.conditions import ConditionalOrder
from spielleiter.beerace.notation.instructions import ConversionOrder, EntryOrder, Instruction, MoveOrder, VoteOrder
from spielleiter.beerace.notation.orders import PlayerOrders, entry_fee, read_orders, unclear_parts
from spielleiter.beerace.notation.writing import conditional_text, order_lines
from spielleiter.core.postal import Fault, LineReading, Reading, says_no_wait
from spielleiter.core.text import Text


def check(rules: Rules, state: State, player: str, text: str) -> Reading:
    orders = read_orders(rules, state, state.names(), player, text)
    understood: defaultdict[int, list[Text]] = defaultdict(list)
    faults: defaultdict[int, list[Fault]] = defaultdict(list)
    for line, fault in orders.faults:
        faults[line].append(fault)
    counting = {instruction for _, _, instruction in orders.counting}
    for first, last, instruction in (*orders.counting, *orders.repeats):
        if instruction in counting:
            understood[first].append(_meaning(rules, state, orders, instruction))
            for line in range(first + 1, last + 1):
                understood[line] = [messages.CONTINUES.format(number=line, line=first)]
    lines = text.splitlines()
    moves = {swarm: _move(rules, state, order) for swarm, order in orders.moves.items()}
    written = {swarm: move if isinstance(move, int) else move.en for swarm, move in moves.items()}
    return Reading(
        lines=[LineReading(n, line, understood.get(n, ()), faults.get(n, ())) for n, line in enumerate(lines, 1)],
        has_orders=orders.is_submission,
        # The last mail counts, whatever it lacks.
        complete=True,
        summary=order_lines("en", orders.votes, written, orders.entries, orders.conversion),
        faults=_omissions(state, player, orders),
        notes=_defaults(rules, state, player, orders),
        no_wait=any(map(says_no_wait, lines)),
    )


def _move(rules: Rules, state: State, order: int | ConditionalOrder) -> int | Text:
    if isinstance(order, int):
        return order
    smallest = order.smallest(rules)
    return smallest if smallest is not None and unclear_parts(state, order) else conditional_text(order)


def _meaning(rules: Rules, state: State, orders: PlayerOrders, instruction: Instruction) -> Text:
    if isinstance(instruction, MoveOrder):
        move = _move(rules, state, instruction.distance)
        distance = messages.fields(move) if isinstance(move, int) else move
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
    if orders.entries and not any(isinstance(instruction, EntryOrder) for _, _, instruction in orders.counting):
        notes.append(messages.ENTERED_BY_DEFAULT.format(swarm=orders.entries[0]))
    return notes
