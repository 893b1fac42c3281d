"""Reads one power's text line by line, and hands each statement to the reader whose production fits it.

Every word ends up used, or part of something faulty, or left over: `ParsedMail` records the first and the rest follows.
"""

from spielleiter.core.postal import NO_WAIT
from spielleiter.core.prose.remarks import declarations, signature_lines
from spielleiter.diplomacy.model import messages
from spielleiter.diplomacy.model.orders import OrderSheet
from spielleiter.diplomacy.model.state import State
from spielleiter.diplomacy.notation.context import Context
from spielleiter.diplomacy.notation.grammar.layout import (
    JoinedLine,
    is_quoted,
    logical_lines,
    normalized,
    physical_lines,
)
from spielleiter.diplomacy.notation.grammar.tokens import scan
from spielleiter.diplomacy.notation.grammar.vocabulary import vocabulary_of
from spielleiter.diplomacy.notation.order_reader import OrderReader
from spielleiter.diplomacy.notation.parsed_mail import ParsedMail
from spielleiter.diplomacy.notation.plain import as_retreats
from spielleiter.diplomacy.notation.prose import names_this_round
from spielleiter.diplomacy.notation.prose_reader import ProseReader


def read_mail(state: State, power: str, text: str) -> ParsedMail:
    """Read a text for the coming round. Of the state, only the board, the phase and the power's own units matter."""
    vocabulary = vocabulary_of(state.board)
    written = [normalized(line) for line in physical_lines(text)]
    declared = declarations(written)
    mail = ParsedMail(OrderSheet(), declared.lines, no_wait=declared.no_wait)
    signature, texts = signature_lines(written), list(declared.lines)
    for index, line in enumerate(texts):
        if line != written[index]:
            mail.declaring.add(index + 1)
        if index in signature or is_quoted(line):
            texts[index] = ""
            if scan(vocabulary, line).search("typed_order"):
                mail.passed_over[index + 1] = messages.QUOTED if is_quoted(line) else messages.IN_SIGNATURE
        elif declared.no_wait is None and NO_WAIT.search(line):
            mail.passed_over[index + 1] = messages.NOT_NO_WAIT
    reader = _Reader(Context(mail, state, power))
    for logical in logical_lines(vocabulary, texts):
        reader.read_line(logical)
    reader.finish()
    if mail.disclaimed:
        return ParsedMail(OrderSheet(), written, mail.named_power, disclaimed=True)
    if state.phase.stage == "retreat":
        as_retreats(mail.sheet)
    return mail


class _Reader:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._prose = prose = ProseReader(context)
        orders = OrderReader(context)
        # Each returns where its statement ends, or None if it does not fit.
        self._ways = (
            orders.read_order,
            prose.read_power,
            orders.read_rest_holds,
            context.lists.read_statement,
            orders.read_conditional,
            orders.read_group,
            orders.read_faulty,
            prose.read_heading,
        )

    def read_line(self, line: JoinedLine) -> None:
        context = self._context
        if not line.size or line.match("rule_line"):
            context.lists.after_gap = True
            if context.block != "other_season" and context.block_lines:
                context.block = None
            return
        if line.is_table_head:
            self._prose.take_heading(line, 0, line.size)
            context.lists.close_section()
            return
        if context.block and self._ends_block(line):
            context.block = None
        context.block_lines += 1
        bullet = line.match("bullet")
        at = context.mail.use(line, 0, bullet.end()) if bullet else 0
        context.is_new_sentence = True
        while at < line.size and context.block in (None, "conditional"):
            at = self._read_on(line, at)
        if at < line.size:
            self._pass_over(line, at)

    def _read_on(self, line: JoinedLine, at: int) -> int:
        context = self._context
        end = context.lists.read_more(line, at) if context.is_new_sentence else None
        if end is not None:
            context.sentence = []
        elif line.match("between_statements", at):
            context.is_new_sentence |= line.is_a(at, ".", ";")
            return at + 1
        else:
            end = self._read_statement(line, at)
        context.is_new_sentence = context.lists.after_gap = False
        return max(end, at + 1)

    def _read_statement(self, line: JoinedLine, at: int) -> int:
        for way in self._ways:
            if (end := way(line, at)) is not None:
                return end
        return self._prose.read_prose(line, at)

    def _ends_block(self, line: JoinedLine) -> bool:
        """Return whether the line opens with a heading for the orders that count."""
        end = line.find("statement", 0)
        named = names_this_round(line, 0, end, self._context.phase)
        return named if named is not None else line.has(0, end, "current")

    def _pass_over(self, line: JoinedLine, at: int) -> None:
        """Leave a line unread, under a heading that says that its orders do not count now."""
        mail = self._context.mail
        if not (line.search("in_notation", at) or line.search("order", at)) or not line.search("province", at):
            return
        if self._context.block == "talked_about":
            mail.doubt(line.number(at), messages.MAY_BE_AN_ORDER)
        else:
            mail.passed_over[line.number(at)] = messages.OTHER_SEASON

    def finish(self) -> None:
        context = self._context
        mail, orders = context.mail, context.orders
        mail.sheet.orders = orders.finish()
        context.lists.finish(is_movement=context.phase.stage == "movement")
        if orders.rest_holds or context.own.keys() <= orders.by_province.keys():
            return
        # While a unit lacks its order, that may be among those that were passed over.
        for number, why in mail.passed_over.items():
            if why in (messages.OTHER_SEASON, messages.IN_SIGNATURE):
                mail.doubt(
                    number, messages.FOR_OTHER_SEASON if why is messages.OTHER_SEASON else messages.MAY_BE_AN_ORDER
                )
                break
