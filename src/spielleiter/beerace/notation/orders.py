"""Validates a player's instructions for one round: which of them count, and what is wrong with the others."""

from collections.abc import Iterator

from msgspec import Struct, structs

from spielleiter.beerace.model import messages
from spielleiter.beerace.model.names import Names
from spielleiter.beerace.model.rules import Conversion, Rules
from spielleiter.beerace.model.state import State, Vote, round_number
from spielleiter.beerace.notation.conditions import ConditionalOrder
from spielleiter.beerace.notation.doubts import MOST_DOUBTS
from spielleiter.beerace.notation.instructions import (
    ConversionOrder,
    EntryOrder,
    GeneralOrder,
    Instruction,
    InvalidInstruction,
    Located,
    MoveOrder,
    PossibleOrder,
    VoteOrder,
)
from spielleiter.beerace.notation.prose import unknown_swarm
from spielleiter.beerace.notation.reader import ReadText, read_text
from spielleiter.core.conditions import Unclear
from spielleiter.core.postal import Fault
from spielleiter.core.text import Text

# The kind of instruction, and its swarm if it has one.
Topic = tuple[str, str]

_MAX_UNKNOWN_ENTRY_FAULTS = 10
_MAX_GENERAL_ORDERS = 20


class PlayerOrders(Struct):
    """One player's valid orders for a round, and the faults in their text."""

    text: ReadText
    votes: dict[str, Vote] = {}
    moves: dict[str, int | ConditionalOrder] = {}
    conversion: Conversion | None = None
    # The swarms that start, whether they were named or are entered by default.
    entries: list[str] = []
    # The instructions that count.
    counting: list[Located] = []
    # Instructions that a later line repeats.
    repeats: list[Located] = []
    # Each with its line's number.
    faults: list[tuple[int, Fault]] = []
    is_submission: bool = False
    # Why the text may mean something else.
    doubts: list[Text] = []

    def reject(self, line: int, fault: Fault) -> None:
        self.faults.append((line, fault))

    def doubt(self, text: Text) -> None:
        if len(self.doubts) < MOST_DOUBTS and text not in self.doubts:
            self.doubts.append(text)


def read_orders(rules: Rules, state: State, names: Names, player: str, text: str) -> PlayerOrders:
    """Parse and validate a text. Only public information is used, so a receipt agrees with the resolution."""
    read = read_text(text, names)
    orders = PlayerOrders(read, doubts=list(read.doubts))
    found = (
        read.found if all(each.aside is None for each in read.found) else _for_this_round(rules, state, player, orders)
    )
    topics = _by_topic(rules, found, orders)
    racing = state.racing_swarms(player)
    for kind in ("conversion", "entry"):  # In this order, since converted jars can pay a fee.
        if located := topics.pop((kind, ""), None):
            _apply_opening_order(rules, state, names, player, located, orders)
    if state.opens_race:
        if not orders.entries and rules.default_entry == "first":
            orders.entries = list(state.enterable(player)[:1])
        racing = orders.entries
    if general := [each for each in found if isinstance(each.instruction, GeneralOrder)]:
        named = {topic for each in found if (topic := topic_of(each.instruction))}
        unread = [each.instruction for each in found if isinstance(each.instruction, PossibleOrder)]
        named |= {(kind, swarm) for each in unread for swarm in each.swarms for kind in ("move", "vote")}
        topics |= _by_topic(rules, _spelt_out(state, player, racing, general, named, orders), orders)
    for located in topics.values():
        line, instruction = located.line, located.instruction
        if isinstance(instruction, VoteOrder):
            racer = state.racing.get(instruction.swarm)
            if racer is None or racer.order is None:
                orders.reject(line, messages.fault(messages.NOTHING_TO_VOTE_ON.format(swarm=instruction.swarm)))
            elif instruction.about not in (None, racer.order):
                pending = messages.fields(racer.order)
                why = messages.OTHER_DISTANCE.format(swarm=instruction.swarm, pending=pending, about=instruction.about)
                orders.reject(line, messages.fault(why))
                orders.doubt(why)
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


def _for_this_round(rules: Rules, state: State, player: str, orders: PlayerOrders) -> list[Located]:
    """Leave out the instructions that are set apart. If the text has none in their place, that is a doubt."""
    this = round_number(rules, state)
    found = orders.text.found
    meant = [each for each in found if each.aside is None or each.aside.round == this]
    given = {topic_of(each.instruction) for each in meant}
    # A move order is voted on in the next round, and a vote is on an order of the last.
    fitting = {"move": ("next", this + 1), "vote": ("last", this - 1)}
    for located in found:
        aside, topic = located.aside, topic_of(located.instruction)
        if aside is None or aside.round == this:
            continue
        if topic and topic not in given and aside.kind == topic[0] and aside.round in fitting.get(topic[0], ()):
            meant.append(located)
            continue
        orders.reject(located.line, messages.SET_APART)
        is_order = not isinstance(located.instruction, InvalidInstruction | PossibleOrder)
        is_foreign = topic and topic[0] == "move" and topic[1] not in state.players[player].swarms
        if is_order and not is_foreign and (topic is None or topic not in given):
            orders.doubt(
                messages.MAY_BE_MEANT.format(text=messages.excerpt(orders.text.lines[located.line - 1].strip()))
            )
    return sorted(meant, key=lambda located: located.line)


def _spelt_out(
    state: State, player: str, racing: list[str], general: list[Located], named: set[Topic], orders: PlayerOrders
) -> list[Located]:
    """Return an instruction for each swarm that a general order reaches. One for a narrower scope goes first."""
    own, pending = state.players[player].swarms, state.pending()
    has_foreign_vote = any(kind == "vote" and swarm not in own for kind, swarm in named)
    by_topic: dict[Topic, dict[bool, list[Located]]] = {}
    excepted: dict[Topic, int] = {}
    for located in general[:_MAX_GENERAL_ORDERS]:
        order = located.instruction
        assert isinstance(order, GeneralOrder)
        kind = "move" if isinstance(order.value, int) else "vote"
        excepted |= {(kind, swarm): located.line for swarm in order.excepted}
        is_foreign = order.scope == "foreign" or (order.scope == "others" and kind == "vote" and not has_foreign_vote)
        for swarm in racing if kind == "move" else pending:
            is_outside = swarm in own if is_foreign else order.scope == "own" and swarm not in own
            if not is_outside and swarm not in order.excepted and (kind, swarm) not in named:
                one = MoveOrder(swarm, order.value) if isinstance(order.value, int) else VoteOrder(swarm, order.value)
                by_scope = by_topic.setdefault((kind, swarm), {})
                by_scope.setdefault(is_foreign or order.scope == "own", []).append(
                    structs.replace(located, instruction=one)
                )
    for located in general[_MAX_GENERAL_ORDERS:]:
        orders.reject(located.line, messages.NOT_UNDERSTOOD)
    for topic, line in excepted.items():
        if topic not in named and topic not in by_topic:
            orders.reject(line, messages.fault(messages.EXCEPTED.format(swarm=topic[1])))
    return [located for by_scope in by_topic.values() for located in by_scope[max(by_scope)]]


def topic_of(instruction: Instruction) -> Topic | None:
    if isinstance(instruction, VoteOrder):
        return "vote", instruction.swarm
    if isinstance(instruction, MoveOrder):
        return "move", instruction.swarm
    if isinstance(instruction, InvalidInstruction):
        return (instruction.kind, instruction.swarm) if instruction.kind else None
    if isinstance(instruction, PossibleOrder | GeneralOrder):
        return None
    return "entry" if isinstance(instruction, EntryOrder) else "conversion", ""


def _by_topic(rules: Rules, found: list[Located], orders: PlayerOrders) -> dict[Topic, Located]:
    """Return the instruction that counts on each topic, and record repetitions and contradictions in `orders`."""
    topics: dict[Topic, Located] = {}
    repeated: dict[Topic, list[Located]] = {}
    for located in found:
        instruction = located.instruction
        if isinstance(instruction, InvalidInstruction | PossibleOrder):
            orders.reject(located.line, instruction.fault)
        if not isinstance(instruction, PossibleOrder):
            orders.is_submission = True
        if topic := topic_of(instruction):
            if topic in topics:
                repeated.setdefault(topic, [topics[topic]]).append(located)
            topics[topic] = located
    contradictions = 0
    for topic, candidates in repeated.items():
        if len({_meaning(each.instruction) for each in candidates}) == 1:
            orders.repeats += candidates[:-1]
            continue
        if rules.contradictions == "last":
            rejected, fault = candidates[:-1], messages.SUPERSEDED
        else:
            del topics[topic]
            rejected, fault = candidates, messages.CONTRADICTION
            contradictions += 1
        for located in rejected:
            orders.reject(located.line, fault)
    if contradictions > 1:
        orders.doubt(messages.TWO_SETS)
    return topics


def _meaning(instruction: Instruction) -> object:
    return instruction.vote if isinstance(instruction, VoteOrder) else instruction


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
    rules: Rules, state: State, names: Names, player: str, located: Located, orders: PlayerOrders
) -> None:
    line, instruction = located.line, located.instruction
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
    money = funds(rules, state, player, orders.conversion)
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


def funds(rules: Rules, state: State, player: str, conversion: Conversion | None) -> int:
    """Return the Kujambel that a player has for entry fees, after converting their honey."""
    account = state.players[player]
    converts = (conversion or rules.default_conversion) == "kujambel"
    return account.kujambel + (account.honey // rules.lot_jars * rules.lot_kujambel if converts else 0)


def entry_fee(rules: Rules, entered: int) -> int:
    """Return the fee for a player's next swarm, after `entered` others (¶2)."""
    return rules.entry_fee if entered >= rules.free_swarms else 0
