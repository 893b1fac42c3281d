"""A player's orders for one round: which instructions count, and what is wrong with the others."""

from collections.abc import Iterator

from msgspec import Struct

from spielleiter.beerace.model import messages
from spielleiter.beerace.model.names import Names
from spielleiter.beerace.model.rules import Conversion, Rules
from spielleiter.beerace.model.state import State, Vote
from spielleiter.beerace.notation.conditions import Conditional
from spielleiter.beerace.notation.instructions import (
    Ballot,
    Doubtful,
    Entries,
    Exchange,
    Garbled,
    Instruction,
    MoveOrder,
    unknown_swarm,
)
from spielleiter.beerace.notation.reader import Located, read_text
from spielleiter.core.conditions import Unclear
from spielleiter.core.postal import Fault

# The kind of instruction, and its swarm if it has one.
Matter = tuple[str, str]

_MOST_UNKNOWN_ENTRIES_TOLD = 10


class Orders(Struct):
    votes: dict[str, Vote] = {}
    moves: dict[str, int | Conditional] = {}
    conversion: Conversion | None = None
    # The swarms that start, whether they were named or are entered by default.
    entries: list[str] = []
    counting: list[Located] = []
    # Lines that a later one merely says again.
    repeats: list[Located] = []
    # Each with its line's number.
    faults: list[tuple[int, Fault]] = []
    is_submission: bool = False

    def reject(self, line: int, fault: Fault) -> None:
        self.faults.append((line, fault))


def read_orders(rules: Rules, state: State, names: Names, player: str, text: str) -> Orders:
    """Judged on public knowledge alone, so a receipt and the round's resolution agree."""
    orders = Orders()
    matters = _by_matter(rules, read_text(text, names), orders)
    racing = state.racing_swarms(player)
    for kind in ("conversion", "entry"):  # In this order, since converted jars can pay a fee.
        if located := matters.pop((kind, ""), None):
            _take_opening(rules, state, names, player, located, orders)
    if state.opens_race:
        if not orders.entries and rules.default_entry == "first":
            orders.entries = list(state.enterable(player)[:1])
        racing = orders.entries
    for located in matters.values():
        line, _, instruction = located
        if isinstance(instruction, Ballot):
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
                if isinstance(instruction.distance, Conditional):
                    orders.faults += [(line, fault) for fault in _flaws(rules, state, instruction.distance)]
    return orders


def _matter(instruction: Instruction) -> Matter | None:
    if isinstance(instruction, Ballot):
        return "vote", instruction.swarm
    if isinstance(instruction, MoveOrder):
        return "move", instruction.swarm
    if isinstance(instruction, Garbled):
        return (instruction.kind, instruction.swarm) if instruction.kind else None
    if isinstance(instruction, Doubtful):
        return None
    return "entry" if isinstance(instruction, Entries) else "conversion", ""


def _by_matter(rules: Rules, found: list[Located], orders: Orders) -> dict[Matter, Located]:
    """The one instruction on each matter. Where lines differ, none counts."""
    matters: dict[Matter, Located] = {}
    repeated: dict[Matter, list[Located]] = {}
    for located in found:
        instruction = located[2]
        if isinstance(instruction, Garbled | Doubtful):
            orders.reject(located[0], instruction.fault)
        if not isinstance(instruction, Doubtful):
            orders.is_submission = True
        if matter := _matter(instruction):
            if matter in matters:
                repeated.setdefault(matter, [matters[matter]]).append(located)
            matters[matter] = located
    for matter, rivals in repeated.items():
        last = rivals[-1][2]
        if all(instruction == last for _, _, instruction in rivals):
            orders.repeats += rivals[:-1]
            continue
        if rules.contradictions == "last":
            losers, fault = rivals[:-1], messages.SUPERSEDED
        else:
            del matters[matter]
            losers, fault = rivals, messages.CONTRADICTION
        for line, _, _ in losers:
            orders.reject(line, fault)
    return matters


def _move_fault(rules: Rules, state: State, player: str, racing: list[str], order: MoveOrder) -> Fault | None:
    if order.swarm not in racing:
        owner = state.owners()[order.swarm]
        text = messages.NOT_RACING if owner == player else messages.NOT_YOUR_SWARM
        return messages.fault(text.format(swarm=order.swarm, owner=owner))
    if isinstance(order.distance, Conditional):
        if order.distance.smallest(rules) is None:
            return _out_of_range(rules, order.distance.proposals[0])
        return None
    return None if rules.min_distance <= order.distance <= rules.max_distance else _out_of_range(rules, order.distance)


def unclear_parts(state: State, order: Conditional) -> list[Unclear]:
    """In an opening round nobody knows yet which swarms will have a field."""
    absent = [] if state.opens_race else [swarm for swarm in order.swarms_measured() if swarm not in state.racing]
    return [*order.unclear, *(Unclear(swarm, messages.HAS_NO_FIELD.format(swarm=swarm)) for swarm in absent)]


def _flaws(rules: Rules, state: State, order: Conditional) -> Iterator[Fault]:
    """What is wrong with a conditional order that counts nonetheless."""
    if unclear := unclear_parts(state, order):
        text, reason = messages.excerpt(unclear[0].text), unclear[0].reason
        told = messages.UNCLEAR.format(text=text, reason=reason, distance=order.smallest(rules))
        yield messages.fault(told, messages.TESTS_HINT)
    if wrong := [amount for amount in order.proposals if amount not in rules.distances]:
        yield _out_of_range(rules, wrong[0])


def _out_of_range(rules: Rules, distance: int) -> Fault:
    text = messages.OUT_OF_RANGE.format(distance=distance, low=rules.min_distance, high=rules.max_distance)
    return messages.fault(text)


def _take_opening(rules: Rules, state: State, names: Names, player: str, located: Located, orders: Orders) -> None:
    line, _, instruction = located
    if not isinstance(instruction, Exchange | Entries):
        return
    if not state.opens_race:
        orders.reject(line, messages.RACE_IS_RUNNING)
    elif isinstance(instruction, Exchange):
        orders.conversion = instruction.into
        orders.counting.append(located)
    elif state.only_converts:
        orders.reject(line, messages.NO_FURTHER_RACE)
    else:
        for name in instruction.unknown[:_MOST_UNKNOWN_ENTRIES_TOLD]:
            orders.reject(line, unknown_swarm(name, names))
        _enter(rules, state, player, line, instruction.swarms, orders)
        if orders.entries:
            orders.counting.append(located)


def _enter(rules: Rules, state: State, player: str, line: int, swarms: tuple[str, ...], orders: Orders) -> None:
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
    """What one more swarm costs a player who has entered so many (¶2)."""
    return rules.entry_fee if entered >= rules.free_swarms else 0
