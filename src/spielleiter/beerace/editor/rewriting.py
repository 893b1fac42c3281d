"""Changing one order in a player's text, and nothing else."""

from collections.abc import Callable, Iterator
from functools import cached_property

from spielleiter.beerace.editor import messages
from spielleiter.beerace.model.rules import Rules
from spielleiter.beerace.model.state import State
from spielleiter.beerace.notation.instructions import ConversionOrder, EntryOrder, MoveOrder, VoteOrder
from spielleiter.beerace.notation.orders import PlayerOrders, Topic, read_orders, topic_of
from spielleiter.beerace.notation.tokens import Span
from spielleiter.beerace.notation.writing import order_lines
from spielleiter.core.errors import LocalizedError
from spielleiter.core.text import Language

PlainOrder = MoveOrder | VoteOrder | EntryOrder | ConversionOrder
_SEPARATORS = " \t,;|.-*•"


class EditedText:
    """A player's text and its reading. `orders_in` empties the lines that are not for the game, such as press."""

    def __init__(
        self, rules: Rules, state: State, player: str, text: str, orders_in: Callable[[str, str], str]
    ) -> None:
        self.rules, self.state, self.player, self.text = rules, state, player, text
        self._orders_in = orders_in
        self._lines = text.split("\n")
        # The reader would also end a line at a form feed and the like.
        self._for_game = [" ".join(line.splitlines()) for line in orders_in(player, text).split("\n")]

    @cached_property
    def orders(self) -> PlayerOrders:
        return read_orders(self.rules, self.state, self.state.names(), self.player, "\n".join(self._for_game))

    @cached_property
    def _given(self) -> dict[Topic, PlainOrder]:
        orders = self.orders
        given: list[PlainOrder] = [VoteOrder(swarm, vote) for swarm, vote in orders.votes.items()]
        given += [MoveOrder(swarm, distance) for swarm, distance in orders.moves.items()]
        given += [ConversionOrder(orders.conversion)] if orders.conversion else []
        given += [EntryOrder(tuple(orders.entries))] if orders.entries else []
        return {topic: order for order in given if (topic := topic_of(order))}

    def with_order(self, topic: Topic, order: PlainOrder | None, language: Language) -> "EditedText":
        """Set or remove the order on a topic. Each way to write that is read back, and the first exact one is taken."""
        for lines in self._rewritten(topic, _written(order, language) if order else ""):
            changed = self._with_lines(lines)
            # Words that were cut may have held further orders: `Brummer, Wabe: ja`.
            lost = [
                _written(self._given[each], language) for each in self._differences(changed, topic) & {*self._given}
            ]
            for result in [changed, *map(self._with_lines, changed._with_added(sorted(filter(None, lost))))]:
                if result._given.get(topic) == order and self._is_otherwise_like(result, topic):
                    return result
        raise LocalizedError.of(messages.ONLY_IN_TEXT)

    def _with_lines(self, lines: list[str]) -> "EditedText":
        return EditedText(self.rules, self.state, self.player, "\n".join(lines), self._orders_in)

    def _rewritten(self, topic: Topic, line: str) -> Iterator[list[str]]:
        spans = sorted(
            {
                span
                for located in self.orders.text.found
                if located.aside is None or located in self.orders.counting
                if topic_of(located.instruction) == topic
                for span in located.spans or [(located.line, 0, len(self._lines[located.line - 1]))]
            }
        )
        if spans:
            yield self._replaced(spans, line)
        if line:
            yield from self._with_lines(self._replaced(spans, ""))._with_added([line])
        elif not spans:
            yield self._lines

    def _replaced(self, spans: list[Span], words: str) -> list[str]:
        """The lines with `words` in the place of the first span, and without the other spans."""
        lines = list(self._lines)
        for span in reversed(self._joined(spans)):
            number, start, end = span
            line = lines[number - 1]
            lines[number - 1] = line[:start] + (words if span[:2] == spans[0][:2] else "") + line[end:]
        touched = {number for number, _, _ in spans}
        return [line for number, line in enumerate(lines, 1) if number not in touched or line.strip(_SEPARATORS)]

    def _joined(self, spans: list[Span]) -> list[Span]:
        """Spans that overlap, or have only spaces between them, as one."""
        joined: list[Span] = []
        for number, start, end in spans:
            if joined and joined[-1][0] == number and not self._lines[number - 1][joined[-1][2] : start].strip():
                _, start, earlier_end = joined.pop()
                end = max(end, earlier_end)
            joined.append((number, start, end))
        return joined

    def _with_added(self, added: list[str]) -> Iterator[list[str]]:
        """The ways to add lines: below the last order, or at the top."""
        lines = self._lines if self.text.strip() else []
        last = max((located.line for located in self.orders.counting), default=0)
        if added:
            yield [*lines[:last], *added, *lines[last:]]
            yield [*added, "", *lines]

    def _differences(self, other: "EditedText", topic: Topic) -> set[Topic]:
        """The other topics that differ. Fees follow from the conversion, and moves from the entries."""
        excused = {topic, ("entry", "")} if topic[0] == "conversion" else {topic}
        if topic[0] in ("conversion", "entry"):
            excused |= {("move", swarm) for swarm in {*self.orders.entries} ^ {*other.orders.entries}}
        topics = {*self._given, *other._given} - excused
        return {each for each in topics if self._given.get(each) != other._given.get(each)}

    def _is_otherwise_like(self, other: "EditedText", topic: Topic) -> bool:
        return (
            not self._differences(other, topic)
            and other.orders.text.no_wait == self.orders.text.no_wait
            and len(other.orders.doubts) <= len(self.orders.doubts)
            and other._for_the_table() == self._for_the_table()
        )

    def _for_the_table(self) -> list[str]:
        return [line for line, kept in zip(self._lines, self._for_game, strict=True) if line.strip() and not kept]


def _written(order: PlainOrder, language: Language) -> str:
    """The order's line. A condition has none: it stays as it was typed."""
    if isinstance(order, VoteOrder):
        return order_lines(language, {order.swarm: order.vote}, {})[0]
    if isinstance(order, MoveOrder):
        return order_lines(language, {}, {order.swarm: order.distance})[0] if isinstance(order.distance, int) else ""
    if isinstance(order, EntryOrder):
        return order_lines(language, {}, {}, order.swarms)[0]
    return order_lines(language, {}, {}, conversion=order.into)[0]
