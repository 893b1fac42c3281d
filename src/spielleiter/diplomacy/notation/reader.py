"""From one power's text to its sheet of orders. Shapes are explained in `vocabulary`."""

import re

from msgspec import Struct

from spielleiter.diplomacy.model.board import Board
from spielleiter.diplomacy.model.causes import Cause
from spielleiter.diplomacy.model.orders import Flaw, ListEntry, OrderSheet, ParsedOrder
from spielleiter.diplomacy.model.places import province_of
from spielleiter.diplomacy.model.state import Stage
from spielleiter.diplomacy.notation import prose, shapes
from spielleiter.diplomacy.notation.drafts import Drafts
from spielleiter.diplomacy.notation.general import is_retreat_rule, read_statement
from spielleiter.diplomacy.notation.moves import ORDER, RETREAT_LIST, conditional_orders, read_order
from spielleiter.diplomacy.notation.plain import as_retreats, plain_clause
from spielleiter.diplomacy.notation.tokens import TokenLine, power_named
from spielleiter.diplomacy.notation.vocabulary import Vocabulary, vocabulary_of


class ParsedMail(Struct):
    sheet: OrderSheet
    # What stands above the orders.
    named_power: str | None = None
    # Like S1901 or F01, where F is the autumn.
    named_season: str | None = None
    # For each line that goes on with an earlier one, that one's number.
    continued: dict[int, int] = {}
    # Lines with orders that do not count because they are quoted.
    quoted: list[int] = []


def read_mail(board: Board, text: str, stage: Stage) -> ParsedMail:
    mail = _Reader(vocabulary_of(board), text).mail
    if stage == "retreat":
        as_retreats(mail.sheet)
    return mail


class _Reader:
    """Each way to read a statement returns where that ends, or None if it does not fit."""

    def __init__(self, vocabulary: Vocabulary, text: str) -> None:
        self.mail = ParsedMail(OrderSheet())
        self._sheet = self.mail.sheet
        self._drafts = Drafts()
        self._ordered: set[str] = set()
        self._last_unit = ""
        # Under a heading "Rückzüge:", `A Mun - Ruh` is a retreat. It is fresh until an empty line.
        self._retreat_section = self._fresh = False
        # "kein Rückzug" on its own line is about the unit above if more orders follow, and else about all.
        self._floating: tuple[int, ListEntry] | None = None
        self._signs_with_r = False
        for line, wrapped in prose.logical_lines(vocabulary, text):
            self.mail.continued.update(dict.fromkeys(wrapped, line.number))
            self._read_line(line)
        if self._floating:
            self._sheet.general_retreats.append(plain_clause(*self._floating))
        self._drafts.finish(vocabulary, self._sheet)

    def _read_line(self, line: TokenLine) -> None:
        if prose.is_quoted(line.text):
            if ORDER.search(line.shape):
                self.mail.quoted.append(line.number)
            return
        if not line.shape.strip("-"):
            self._fresh = self._fresh and self._drafts.section_is_empty
            self._drafts.note_gap()
            return
        bullet = shapes.BULLET.match(line.shape)
        at = bullet.end() if bullet else 0
        if not is_retreat_rule(line, at, self._retreat_section) and (continued := self._drafts.go_on(line, at)):
            at, self.mail.continued[line.number] = continued
        attempts = (self._letter, self._general, self._signed, self._for_one_unit, self._headed, self._order)
        while start := shapes.CONTENT.search(line.shape, at):
            at = start.start()
            at = next(filter(None, (attempt(line, at) for attempt in attempts)), 0) or self._other(line, at)

    def _is_on_top(self) -> bool:
        return not self._sheet.orders and not self._drafts

    def _letter(self, line: TokenLine, at: int) -> int | None:
        """`D`, `F` and `R` as headings."""
        token, on_top = line.tokens[at], self._is_on_top()
        if (
            len(token.word) != 1
            or not power_named(line.vocabulary, token)
            or not shapes.AFTER_POWER.match(line.shape, at + 1)
        ):
            return None
        if token.word == "r" and not on_top and not self._signs_with_r:
            return None
        self._signs_with_r |= token.word == "r"
        if on_top:
            self.mail.named_power = self.mail.named_power or power_named(line.vocabulary, token)
        return at + 1 + line.shape.startswith((":", "-"), at + 1)

    def _general(self, line: TokenLine, at: int) -> int | None:
        if not (statement := read_statement(line, at, self._retreat_section)):
            return None
        entry, end, said = statement.entry, statement.end, line.words(at, statement.end)
        self._drafts.close()
        self._retreat_section |= bool(said & {"ausser", "except"})
        singular = any(token.value == "one" for token in line.tokens[at:end]) and not said & {"alle", "all"}
        if statement.kind != "R":
            self._drafts.add_plain(statement.kind, line.number, entry)
        elif singular and self._last_unit and not entry.flaw:
            self._floating = (line.number, entry)
            if "r" in said:
                self._settle_floating()
        else:
            self._sheet.general_retreats.append(plain_clause(line.number, entry))
        return end

    def _settle_floating(self) -> None:
        if self._floating:
            self._drafts.add_plain("R", *self._floating, place=self._last_unit)
        self._floating = None

    def _signed(self, line: TokenLine, at: int) -> int | None:
        """`+A Par` and `-F Ank`, unless the sign is only a list's bullet."""
        shape = line.shape
        if not shapes.SIGNED.match(shape, at):
            return None
        if shapes.ORDER_START.match(shape, at + 1) and not shapes.TWO_DISBANDS.match(shape, at + 1):
            return at + 1
        if shape[at] == "-" and self._sheet.orders and self._sheet.orders[-1].line == line.number:
            return self._unreadable(line, at + 3)
        return self._drafts.begin("B" if shape[at] == "+" else "D", line, at)

    def _for_one_unit(self, line: TokenLine, at: int) -> int | None:
        """Statements that name their unit: `A Mun R Ruh`, `A Mun D`, `Rückzug A Mun: Ruh`."""
        shape = line.shape
        if match := shapes.UNIT_AND_VERB.match(shape, at):
            kind, place = _unit(line, match)
            after = line.tokens[match.start("when")].value == "after" if match["when"] else None
            self._drafts.add_plain(match["verb"], line.number, ListEntry(place, kind, None, after))
            return match.end()
        if match := shapes.NO_RETREAT_OF.match(shape, at):
            self._drafts.add_plain("R", line.number, ListEntry(instruction="dissolve"), _unit(line, match)[1])
            return match.end()
        match = shapes.UNIT_RETREATS.match(shape, at) or shapes.RETREAT_OF.match(shape, at)
        match = match or prose.if_dislodged(line, at) or self._retreat_in_section(line, at)
        if match is None:
            return None
        if line.tokens[at].value == "all":
            self._retreat_section, self._fresh = True, shape[at + 1] == ":"
        return self._drafts.begin("R", line, match.end(), *_unit(line, match))

    def _retreat_in_section(self, line: TokenLine, at: int) -> re.Match[str] | None:
        match = shapes.IN_RETREAT_SECTION.match(line.shape, at) if self._retreat_section else None
        if match is None:
            return None
        province = province_of(_unit(line, match)[1])
        is_list = line.shape[match.end()] in ":PX" or (self._fresh and not self._drafts.has_retreats(province))
        return match if is_list or province in self._ordered else None

    def _headed(self, line: TokenLine, at: int) -> int | None:
        """`Aufbau:`, `Abbau:`, `Rückzüge:`, and `Rückzug:` below its unit's order."""
        shape, word = line.shape, line.tokens[at].word
        if counted := shapes.COUNTED.match(shape, at):
            return None if prose.is_ordinal(line, at) else self._drafts.begin(counted["list"], line, at)
        if not (match := shapes.HEADING.match(shape, at)) or word in ("b", "d"):
            return None
        end = match.end()
        self._retreat_section = False
        if shape[at] != "R":
            marks = [token.value == "after" for token in line.tokens[at:end] if token.role == "M"]
            return self._drafts.begin(shape[at], line, end, after_moves=marks[0] if marks else None)
        is_bare = len(shape) - end < 2 and shape[end:] in ("", "Y")
        if (is_bare and word != "r") or (shapes.IN_RETREAT_SECTION.match(shape, end) and shape[end] == "K"):
            self._retreat_section = self._fresh = True
            self._drafts.open_section()
            return end
        if not self._last_unit or shape.startswith(("Kw", "KL"), end):
            return self._unreadable(line, prose.sentence_end(line, end))
        return self._drafts.begin("R", line, end, "", self._last_unit)

    def _order(self, line: TokenLine, at: int) -> int | None:
        if not (found := read_order(line, at)):
            return None
        order, end = found
        self._add(order)
        if not (attached := RETREAT_LIST.match(line.shape, end)):
            return end
        marker = attached.end() - 1
        if line.shape[marker] == "R" and _starts_own_statement(line, marker):
            return max(marker, end)
        start = marker if line.shape.startswith("R0", marker) else attached.end()
        return self._drafts.begin("R", line, start, "", order.place)

    def _add(self, order: ParsedOrder) -> None:
        self._settle_floating()
        self._sheet.orders.append(order)
        self._drafts.close()
        self._retreat_section = False
        self._last_unit = order.place
        self._ordered.add(province_of(order.place))

    def _unreadable(self, line: TokenLine, end: int) -> int:
        """Report something that belongs to no unit. It is not quoted, since it may be a secret."""
        orders = self._sheet.orders
        if not orders or orders[-1].line != line.number or orders[-1].place:
            orders.append(ParsedOrder(line.number, "hold", "", "", flaw=Flaw(Cause.UNREADABLE), doubtful=True))
        return min(end, len(line.shape))

    def _other(self, line: TokenLine, at: int) -> int:
        """Headings and prose, up to the next statement; and conditions that stand before what they are about."""
        shape = line.shape
        following = shapes.NEXT_STATEMENT.search(shape, at + 1)
        end = following.start() if following else len(shape)
        if self._is_on_top():
            self.mail.named_power = self.mail.named_power or prose.heading(line, at, end)
            self.mail.named_season = self.mail.named_season or prose.season(line, at, end)
        sentence = max(at, shape.rfind(".", at, end) + 1, shape.rfind(";", at, end) + 1)
        if sentence < end and prose.opens_condition(line, sentence) and (stop := self._conditional(line, sentence)):
            return stop
        self._drafts.close()
        if not following:
            return self._unreadable(line, end) if prose.is_an_attempt(line, at) else end
        if shape[end] in "RBD0+" or prose.introduces_orders(line, at, end):
            return end
        stop = prose.sentence_end(line, end)
        if prose.is_in_notation(line, end):
            return self._unreadable(line, stop)
        # Towns in a sentence, or in a signature.
        order = ORDER.match(shape, end)
        return order.end() if order else end + 1

    def _conditional(self, line: TokenLine, at: int) -> int | None:
        shape, stop = line.shape, prose.sentence_end(line, at)
        if listed := shapes.THEN_ADJUSTS.search(shape, at, stop):
            return self._drafts.begin("D" if "D" in listed[0] else "B", line, at)
        retreat = shapes.THEN_RETREATS.search(shape, at, stop)
        end = retreat.start() if retreat else stop
        moves = list(conditional_orders(line, at, end))
        for order in moves:
            self._add(order)
        return end if moves else self._unreadable(line, stop) if retreat else None


def _unit(line: TokenLine, match: re.Match[str]) -> tuple[str, str]:
    kind = line.tokens[match.start("kind")].value if match["kind"] else ""
    return kind, line.tokens[match.start("place")].value


def _starts_own_statement(line: TokenLine, at: int) -> bool:
    """Whether a word for retreats after an order is about all units, or names a unit of its own."""
    for_all = line.tokens[at].value == "all"
    named = shapes.RETREAT_OF.match(line.shape, at)
    if named:
        return bool(named["kind"]) and (for_all or ":" not in named[0])
    return for_all and is_retreat_rule(line, at, under_retreats=False)
