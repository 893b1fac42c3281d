"""Validates a player's instructions for one round: which of them count, and what is wrong with the others."""

from collections.abc import Iterator

from msgspec import Struct

from spielleiter.beerace.model import messages
from spielleiter.beerace.model.names import Names
from spielleiter.beerace.model.rules import Conversion, Rules
from spielleiter.beerace.model.state import State, Vote
from spielleiter.beerace.notation.conditions import ConditionalOrder
from spielleiter.beerace.notation.instructions import (
    ConversionOrder,
    EntryOrder,
    Instruction,
    InvalidInstruction,
    MoveOrder,
    PossibleOrder,
    VoteOrder,
    unknown_swarm,
)
from spielleiter.beerace.notation.reader import LocatedInstruction, read_text
from spielleiter.core.conditions import Unclear
from spielleiter.core.postal import Fault

# The kind of instruction, and its swarm if it has one.
Topic = tuple[str, str]

_MAX_UNKNOWN_ENTRY_FAULTS = 10


class PlayerOrders(Struct):
    """One player's valid orders for a round, and the faults in their text."""

    votes: dict[str, Vote] = {}
    moves: dict[str, int | ConditionalOrder] = {}
    conversion: Conversion | None = None
    # The swarms that start, whether they were named or are entered by default.
    entries: list[str] = []
    # The instructions that count.
    counting: list[LocatedInstruction] = []
    # Instructions that a later line repeats.
    repeats: list[LocatedInstruction] = []
    # Each with its line's number.
    faults: list[tuple[int, Fault]] = []
    is_submission: bool = False

    def reject(self, line: int, fault: Fault) -> None:
        self.faults.append((line, fault))


def read_orders(rules: Rules, state: State, names: Names, player: str, text: str) -> PlayerOrders:
    """Parse and validate a text. Only public information is used, so a receipt agrees with the resolution."""
    orders = PlayerOrders()
    topics = _by_topic(rules, read_text(text, names), orders)
    racing = state.racing_swarms(player)
    for kind in ("conversion", "entry"):  # In this order, since converted jars can pay a fee.
        if located := topics.pop((kind, ""), None):
            _apply_opening_order(rules, state, names, player, located, orders)
    if state.opens_race:
        if not orders.entries and rules.default_entry == "first":
            orders.entries = list(state.enterable(player)[:1])
        racing = orders.entries
    for located in topics.values():
        line, _, instruction = located
        if isinstance(instruction, VoteOrder):
            racer = state.racing.get(instruction.swarm)
            if racer is None or racer.order is None:
                orders.reject(line, messages.fault(messages.NOTHING_TO_VOTE_ON.format(swarm=instruction.swarm)))
            else:
                orders.votes[instruction.swarm] = instruction.vote
                orders.counting.append(located)
        elif isinstance(instruction, MoveOrder):
            if fault := _move_fault(rules, state, player, racing, instruction):
                orders.reject(line, fault)
            else:
                orders.moves[instruction.swarm] = instruction.distance
                orders.counting.append(located)
                if isinstance(instruction.distance, ConditionalOrder):
                    orders.faults += [
                        (line, fault) for fault in _conditional_faults(rules, state, instruction.distance)
                    ]
    return orders


def _topic(instruction: Instruction) -> Topic | None:
    if isinstance(instruction, VoteOrder):
        return "vote", instruction.swarm
    if isinstance(instruction, MoveOrder):
        return "move", instruction.swarm
    if isinstance(instruction, InvalidInstruction):
        return (instruction.kind, instruction.swarm) if instruction.kind else None
    if isinstance(instruction, PossibleOrder):
        return None
    return "entry" if isinstance(instruction, EntryOrder) else "conversion", ""


def _by_topic(rules: Rules, found: list[LocatedInstruction], orders: PlayerOrders) -> dict[Topic, LocatedInstruction]:
    """Return the instruction that counts on each topic, and record repetitions and contradictions in `orders`."""
    topics: dict[Topic, LocatedInstruction] = {}
    repeated: dict[Topic, list[LocatedInstruction]] = {}
    for located in found:
        instruction = located[2]
        if isinstance(instruction, InvalidInstruction | PossibleOrder):
            orders.reject(located[0], instruction.fault)
        if not isinstance(instruction, PossibleOrder):
            orders.is_submission = True
        if topic := _topic(instruction):
            if topic in topics:
                repeated.setdefault(topic, [topics[topic]]).append(located)
            topics[topic] = located
    for topic, candidates in repeated.items():
        last = candidates[-1][2]
        if all(instruction == last for _, _, instruction in candidates):
            orders.repeats += candidates[:-1]
            continue
        if rules.contradictions == "last":
            rejected, fault = candidates[:-1], messages.SUPERSEDED
        else:
            del topics[topic]
            rejected, fault = candidates, messages.CONTRADICTION
        for line, _, _ in rejected:
            orders.reject(line, fault)
    return topics


def _move_fault(rules: Rules, state: State, player: str, racing: list[str], order: MoveOrder) -> Fault | None:
    if order.swarm not in racing:
        owner = state.owners()[order.swarm]
        text = messages.NOT_RACING if owner == player else messages.NOT_YOUR_SWARM
        return messages.fault(text.format(swarm=order.swarm, owner=owner))
    if isinstance(order.distance, ConditionalOrder):
        if order.distance.smallest(rules) is None:
            return _out_of_range(rules, order.distance.proposals[0])
        return None
    return None if rules.min_distance <= order.distance <= rules.max_distance else _out_of_range(rules, order.distance)


def unclear_parts(state: State, order: ConditionalOrder) -> list[Unclear]:
    """Return the parts that cannot be evaluated. In an opening round, any swarm may yet get a field."""
    absent = (
        [] if state.opens_race else [swarm for swarm in order.swarms_with_field_test() if swarm not in state.racing]
    )
    return [*order.unclear, *(Unclear(swarm, messages.HAS_NO_FIELD.format(swarm=swarm)) for swarm in absent)]


def _conditional_faults(rules: Rules, state: State, order: ConditionalOrder) -> Iterator[Fault]:
    """Yield the faults of a conditional order that counts despite them."""
    if unclear := unclear_parts(state, order):
        text, reason = messages.excerpt(unclear[0].text), unclear[0].reason
        message = messages.UNCLEAR.format(text=text, reason=reason, distance=order.smallest(rules))
        yield messages.fault(message, messages.TESTS_HINT)
    if wrong := [amount for amount in order.proposals if amount not in rules.distances]:
        yield _out_of_range(rules, wrong[0])


def _out_of_range(rules: Rules, distance: int) -> Fault:
    text = messages.OUT_OF_RANGE.format(distance=distance, low=rules.min_distance, high=rules.max_distance)
    return messages.fault(text)


def _apply_opening_order(
    rules: Rules, state: State, names: Names, player: str, located: LocatedInstruction, orders: PlayerOrders
) -> None:
    line, _, instruction = located
    if not isinstance(instruction, ConversionOrder | EntryOrder):
        return
    if not state.opens_race:
        orders.reject(line, messages.RACE_IS_RUNNING)
    elif isinstance(instruction, ConversionOrder):
        orders.conversion = instruction.into
        orders.counting.append(located)
    elif state.only_converts:
        orders.reject(line, messages.NO_FURTHER_RACE)
    else:
        for name in instruction.unknown[:_MAX_UNKNOWN_ENTRY_FAULTS]:
            orders.reject(line, unknown_swarm(name, names))
        _enter(rules, state, player, line, instruction.swarms, orders)
        if orders.entries:
            orders.counting.append(located)


def _enter(rules: Rules, state: State, player: str, line: int, swarms: tuple[str, ...], orders: PlayerOrders) -> None:
    account = state.players[player]
    money = account.kujambel
    if (orders.conversion or rules.default_conversion) == "kujambel":
        money += account.honey // rules.lot_jars * rules.lot_kujambel
    for swarm in swarms:
        fee = entry_fee(rules, len(orders.entries))
        if swarm not in account.swarms:
            orders.reject(
                line, messages.fault(messages.NOT_YOUR_SWARM.format(swarm=swarm, owner=state.owners()[swarm]))
            )
        elif fee and fee > money and not rules.overdraft:
            orders.reject(line, messages.fault(messages.CANNOT_PAY.format(swarm=swarm, fee=fee, money=money)))
        else:
            money -= fee
            orders.entries.append(swarm)


def entry_fee(rules: Rules, entered: int) -> int:
    """Return the fee for a player's next swarm, after `entered` others (¶2)."""
    return rules.entry_fee if entered >= rules.free_swarms else 0
