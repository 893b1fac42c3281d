"""Reads the statements about retreats, builds and disbands, and knows which later lines belong to a list."""

import re
from collections.abc import Mapping

from msgspec.structs import replace

from spielleiter.core.prose.remarks import Effect, effect_of_remark
from spielleiter.diplomacy.model import messages
from spielleiter.diplomacy.model.board import BoardUnit
from spielleiter.diplomacy.model.orders import ListEntry, ParsedOrder, RetreatList
from spielleiter.diplomacy.model.places import Province, province_of
from spielleiter.diplomacy.notation import prose
from spielleiter.diplomacy.notation.branches import branch_span
from spielleiter.diplomacy.notation.general import ListKind, list_kind, read_retreat_rule, refusal
from spielleiter.diplomacy.notation.given_orders import GivenOrders
from spielleiter.diplomacy.notation.grammar.layout import JoinedLine
from spielleiter.diplomacy.notation.grammar.tokens import scan
from spielleiter.diplomacy.notation.lists import OpenList
from spielleiter.diplomacy.notation.parsed_mail import ParsedMail
from spielleiter.diplomacy.notation.plain import plain_clause

_LONGEST_RULE = 60


class ListReader:
    """Each way to read a statement returns where that ends, or None if it does not fit."""

    def __init__(self, mail: ParsedMail, orders: GivenOrders, own: Mapping[Province, BoardUnit]) -> None:
        self.all: list[OpenList] = []
        # Whether an empty line or prose came since the last statement.
        self.after_gap = False
        self._mail = mail
        self._orders = orders
        self._own = own
        self._open: OpenList | None = None
        self._is_interrupted = False
        # The unit of the last order, and that order's line.
        self._last_unit = ""
        self._last_line: JoinedLine | None = None
        # Under a heading for retreats, `A Mun - Ruh` is one if the unit has its order, or if the heading is sure.
        self._in_section = self._is_sure = False
        self._listed: dict[Province, int] = {}
        # `kein Rückzug` on its own line is about the unit above if more orders follow, and else about all.
        self._floating: tuple[int, ListEntry] | None = None
        self._arrows: set[str] | None = None

    def finish(self, is_movement: bool) -> None:
        sheet = self._mail.sheet
        if self._floating:
            sheet.general_retreats.append(plain_clause(*self._floating))
        for each in self.all:
            clauses = each.clauses()
            if each.kind != "retreat":
                (sheet.builds if each.kind == "build" else sheet.disbands).extend(clauses)
            elif clauses:
                sheet.retreats.append(RetreatList(each.number, *each.unit, clauses))
        for province, number in self._listed.items() if is_movement and not self._orders.rest_holds else ():
            if number and province not in self._orders.by_province:
                self._mail.doubt(number, messages.MAY_BE_A_RETREAT)

    def close(self) -> None:
        self._open = None

    def close_section(self) -> None:
        self._in_section = False

    def note_order(self, place: str, line: JoinedLine) -> bool:
        """Take note of a movement order. Return whether it is the consequence of a condition that ended a list."""
        if self._floating:
            self._settle_floating()
        is_conditional = self._open is not None and not self.after_gap and self._open.take_pending_condition()
        self._open, self._in_section, self._last_unit, self._last_line = None, False, place, line
        return is_conditional

    def note_prose(self, ends_in_colon: bool) -> None:
        self._is_interrupted = True
        if ends_in_colon:
            self._open, self._is_sure = None, False

    def _settle_floating(self) -> None:
        if self._floating:
            self._begin("retreat", self._floating[0], ("", self._last_unit)).add(*self._floating)
        self._floating = None

    def _begin(self, kind: ListKind, number: int, unit: tuple[str, str] = ("", "")) -> OpenList:
        self._open, self._is_interrupted = OpenList(self._mail, kind, number, unit), False
        self.all.append(self._open)
        self._listed.setdefault(province_of(unit[1]), 0)
        return self._open

    def settle_arrow(self, line: JoinedLine, order: ParsedOrder, end: int) -> tuple[ParsedOrder, int, bool]:
        """In `A Mun S A Ber > Sil`, the arrow is a move or a retreat, as the text's other moves tell.

        Return the order, its end, and whether it is certain.
        """
        if order.verb != "support" or not line.is_a(end - 2, ">"):
            return order, end, True
        if self._arrows is None:
            lines = (scan(line.vocabulary, text) for text in self._mail.texts)
            self._arrows = {name for each in lines for name in ("dashed_move", "pointed_move") if each.match(name)}
        is_list = bool(line.match("more_places", end))
        if self._arrows == {"pointed_move"} and not is_list:
            return order, end, True
        is_certain = is_list or self._arrows == {"dashed_move"}
        if not is_certain:
            self._mail.doubt(order.line, messages.MAY_BE_A_RETREAT)
        return replace(order, target=""), end - 2, is_certain

    def read_more(self, line: JoinedLine, at: int) -> int | None:
        """Read more entries of the open list, from the start of a line or sentence."""
        current = self._open
        if current is None or not current.takes_more_lines or line.is_a(at, ".", ";"):
            return None
        is_apart = self.after_gap or self._is_interrupted
        if current.is_own_retreat(line, at) and current.awaits_entries and not is_apart:
            return current.read(line, at)
        more = line.match("more_entries", at)
        if not more or line.match("not_an_entry", at + bool(more["sign"])):
            return None
        has_kind = bool(more["kind"] or more["typo"])
        bridges_gap = (current.is_section and has_kind) or (current.awaits_entries and not self._is_interrupted)
        names_other_list = more["list"] and list_kind(line, more.start("list")) != current.kind
        if (is_apart and not bridges_gap) or (current.kind == "retreat" and has_kind) or names_other_list:
            return None
        if more["sign"] and current.kind != "retreat" and list_kind(line, at) != current.kind:
            # Below builds, a dash is a bullet only where the list stands under its heading; else it signs a disband.
            uses_plus = any("+" in text for text in self._mail.texts[current.number - 1 : line.number(at) - 1][-3:])
            if line.is_a(at, "+") or uses_plus or not (current.awaits_entries or (current.is_section and not is_apart)):
                return None
        if more["sign"] or (at and line.is_a(at - 1, "ordinal", ".")):
            current.set_apart()
        self._is_interrupted = False
        return current.read(line, at)

    def misses_entries(self, line: JoinedLine, at: int, end: int) -> bool:
        """Return whether a few words below a list, which are not read, name a place."""
        is_near = self._open is not None and (not self.after_gap or self._open.is_section)
        if not (is_near or self._in_section) or line.has(at, end, "greeting", "number"):
            return False
        return line.count(at, end, "word") <= 2 and line.has(at, end, "province", "alphabet", "dissolve", "no")

    def check_prose(self, line: JoinedLine, at: int, end: int) -> None:
        """Prose that names a list and a place may be meant as that list."""
        names_list = prose.names_a_list(line, at, end)
        is_own = line.search("typed_unit", at, end) or not line.has(at, end, "power")
        if names_list and is_own and line.places(at, end) and not line.has(at, end, "earlier", "later"):
            self._mail.doubt(line.number(at), messages.MAY_BE_AN_ORDER)

    def read_statement(self, line: JoinedLine, at: int) -> int | None:
        if line.match("mixed_heading", at):
            self._open, self._in_section = None, False
            return None
        for way in (self._rule, self._refusal, self._adjustments, self._retreats):
            if (end := way(line, at)) is not None:
                return end
        return None

    def _general(self, line: JoinedLine, at: int, end: int, entry: ListEntry) -> int:
        """Record what is said of retreats without naming a unit."""
        number, word = line.number(at), line.find("retreat_word", at, end)
        self._open = None
        is_singular = line.is_a(word, "retreat", "when_dislodged") and not line.has(at, end, "rest")
        if is_singular and self._last_unit and not entry.flaw:
            self._floating = (number, entry)
            if line.tokens[word].word == "r" or line is self._last_line:
                self._settle_floating()
        else:
            self._mail.sheet.general_retreats.append(plain_clause(number, entry))
        return end

    def _rule(self, line: JoinedLine, at: int) -> int | None:
        """`Rückzüge alphabetisch`. Under a heading for retreats, they need not be named again."""
        word = line.search("rule_word", at, at + _LONGEST_RULE)
        if not word or line.search("before_rule", at, word.start()):
            return None
        end = line.find("rule_end", word.end(), at + _LONGEST_RULE)
        is_named = line.search("retreat_word", at, end) or (self._in_section and not line.match("branch_start", at))
        is_branch = self._open and self._open.has_conditions and line.match("branch_start", at)
        if not is_named or is_branch or line.is_a(end, "?"):
            return None
        if line is self._last_line and line.is_a(at, "retreat", "when_dislodged"):
            return None
        self._in_section |= line.is_a(end, "unless")
        end = self._general(line, at, end, read_retreat_rule(self._mail, line, at, end))
        return self._mail.use(line, end, end + 1) if line.is_a(end, "unless") else end

    def _refusal(self, line: JoinedLine, at: int) -> int | None:
        """`kein Aufbau`, `keine Rückzüge`"""
        number = line.number(at)
        if named := line.match("no_retreat_of", at):
            self._begin("retreat", number, line.unit(*named.span("unit"))).add(number, refusal("retreat"))
            return self._mail.use(line, at, named.end())
        match = line.match("refusal", at)
        if not match or line.is_a(match.end(), "?"):
            return None
        word = line.find("list_word", at, match.end())
        kind = list_kind(line, word) if word < match.end() else "build"
        end = self._mail.use(line, at, match.end())
        if (kind == "retreat" and line is not self._last_line) or line.is_a(word, "retreats"):
            return self._general(line, at, end, refusal(kind))
        started = self._begin(kind, number, ("", self._last_unit if kind == "retreat" else ""))
        started.add(number, refusal(kind, only_one=word == match.end()))
        return started.read(line, end) if line.match("qualifying", end) else end

    def _adjustments(self, line: JoinedLine, at: int) -> int | None:
        """`Aufbau: A Par`, `+A Par`, `A Par B`, and the same for disbands."""
        number = line.number(at)
        if match := line.match("unit_and_verb", at):
            started = self._begin(list_kind(line, match.start("list")), number)
            started.takes_more_lines = False
            return started.read(line, at)
        if line.match("signed", at) and not (line is self._last_line and line.is_a(at, "-")):
            return self._begin(list_kind(line, at), number).read(line, at)
        match = line.match("list_heading", at)
        if not match or (line.match("counted", at) and not line.is_a(at, "build", "disband")):
            return None
        word = line.find("adjust", at)
        started, end = self._begin(list_kind(line, word), number), match.end()
        started.has_heading, started.is_section = True, bool(line.match("heading_stop", end))
        self._in_section = False
        timing = line.find("timing", at, end)
        started.after_moves = line.is_a(timing, "after_moves") if timing < end else None
        self._use_heading(line, at, end)
        is_self_evident = at < word or line.search("evident", at, end)
        if not is_self_evident and (effect := effect_of_remark(line.written(word + 1, end))):
            started.qualify(line, word + 1, end, effect)
        return started.read(line, end)

    def _use_heading(self, line: JoinedLine, at: int, end: int) -> None:
        self._mail.headings.add(line.number(at))
        index = at
        while index < end:
            known = line.match("heading_part", index, end)
            index = self._mail.use(line, index, known.end()) if known else index + 1

    def is_listed_retreat(self, line: JoinedLine, at: int) -> bool:
        """Return whether this is `A Mun - Ruh` or `A Mun: Ruh, Tyr` under a heading for retreats."""
        match = line.match("listed_retreat", at) if self._in_section else None
        if match is None:
            return False
        province = province_of(line.unit(*match.span("unit"))[1])
        if province in self._orders.by_province or self._orders.rest_holds or line.match("unit_and_places", at):
            return True
        return self._is_sure and province not in self._listed and (not self.after_gap or self._open is None)

    def _retreats(self, line: JoinedLine, at: int) -> int | None:
        number = line.number(at)
        match = line.match("unit_retreats", at) or self._named_retreat(line, at)
        if not match and self.is_listed_retreat(line, at):
            match = line.match("listed_retreat", at)
            assert match
            self._listed[province_of(line.unit(*match.span("unit"))[1])] = number
        if match:
            if line.is_a(at, "retreats"):
                self._in_section, self._is_sure = True, line.is_a(at + 1, ":")
            started = self._begin("retreat", number, line.unit(*match.span("unit")))
            return started.read(line, self._mail.use(line, at, match.end()))
        return self._section_heading(line, at) or self._retreats_of_last_unit(line, at)

    def _section_heading(self, line: JoinedLine, at: int) -> int | None:
        """`Rückzüge:` above the lists of several units."""
        heading = line.match("retreats_heading", at)
        if (
            not heading
            or line.tokens[at].word == "r"
            or (line is self._last_line and not line.match("retreats_below", at))
        ):
            return None
        if heading.end() < line.size and not line.match("typed_unit", heading.end()):
            return None
        self._open, self._in_section = None, True
        self._is_sure = not heading["extra"] and not line.is_a(at - 1, "word")
        self._orders.breaks += 1
        self._use_heading(line, at, heading.end())
        return heading.end()

    def _retreats_of_last_unit(self, line: JoinedLine, at: int) -> int | None:
        """`R: Tyr` after an order or below it, and `> Tyr` after it."""
        if not self._last_unit or line.match("misspelt_retreat", at):
            return None
        if line is self._last_line and line.match("attached_retreats", at):
            start = at + line.is_a(at, ">")
        elif line is self._last_line and self._open is None and (lead := line.match("in_that_case", at)):
            start = lead.end()
        elif opening := line.match("retreats_opening", at):
            start = opening.end()
        else:
            return None
        started = self._begin("retreat", line.number(at), ("", self._last_unit))
        return started.read(line, self._mail.use(line, at, start))

    def _named_retreat(self, line: JoinedLine, at: int) -> re.Match[str] | None:
        """Match `Rückzug A Mun` or `Falls A Mun vertrieben wird`, if that unit's list follows."""
        if match := line.match("if_dislodged", at):
            return match if self._leads_to_retreats(line, match.end()) else None
        match = line.match("retreat_of", at)
        if not match or line.match("typed_unit", match.start("unit")):
            return match
        province = province_of(line.tokens[match.start("unit")].meaning.value)
        is_unit = province in self._orders.by_province or province in self._own
        return match if is_unit and line is not self._last_line and line.match("unit_stop", match.end()) else None

    def _leads_to_retreats(self, line: JoinedLine, at: int) -> bool:
        """Return whether the rest of the sentence is a new list of retreats, rather than a branch or another list."""
        current, end = self._open, prose.sentence_end(line, at)
        if current and (
            current.has_conditions if current.kind == "retreat" else not line.search("retreat_word", at, end)
        ):
            return False
        if line.has(at, end, "build", "army", "fleet"):
            return False
        return line.has(at, end, "province", "alphabet", "dissolve", "no", "disband", ":")

    def read_conditional(self, line: JoinedLine, at: int, end: int) -> int | None:
        """Read a sentence that opens with a condition, if it leads to entries of a list."""
        current, number = self._open, line.number(at)
        order = line.search("then_order", at, end)
        is_retreat = order and current and current.is_own_retreat(line, order.start("order"))
        if order and not is_retreat and not line.search("then_entries", at, order.start() + 1):
            return None
        if named := line.search("then_adjusts", at, end):
            words = [index for index in range(at, named.end()) if line.is_a(index, "build", "disband")]
            kind = list_kind(line, words[-1] if words else named.start())
            if current is None or current.kind != kind:
                current = self._begin(kind, number)
                current.has_heading = True
            return current.read(line, at)
        if current and self._is_branch(current, line, at):
            self._is_interrupted = False
            return current.read(line, at)
        retreats = line.find("then_retreats", at, end)
        if retreats < end and self._last_unit and line.places(at, end) and not line.search("typed_unit", retreats, end):
            return self._begin("retreat", number, ("", self._last_unit)).read(line, at)
        return None

    def _is_branch(self, current: OpenList, line: JoinedLine, at: int) -> bool:
        """Return whether a sentence that opens with `wenn`, `bei` or `sonst` is more of this list."""
        is_apart = self.after_gap or self._is_interrupted
        if line.is_a(at, "else") and not line.match("condition_start", at + 1):
            return bool(line.match("else_entries", at))
        span = branch_span(line, at + line.is_a(at, "else"), needs_kind=current.kind != "retreat")
        if span.split == span.end:
            return span.is_certain and not is_apart
        if current.kind == "retreat" and line.match("then_unit", span.split, span.end):
            return current.is_own_retreat(line, line.find("typed_unit", span.split))
        if line.search("entry_or_instruction", span.split, span.end) or line.match("then_pending", span.split):
            return span.is_certain or not is_apart
        # One unknown word after `dann` is a misspelt entry.
        return line.is_a(span.split, "then") and span.end - span.split == 2 and bool(line.places(at, span.split))

    def qualify(self, line: JoinedLine, at: int, end: int, effect: Effect) -> int | None:
        """Let a sentence restrict or withdraw the last entries of the list just before it."""
        current = self._open
        if current is None or self._is_interrupted or current.awaits_entries:
            return None
        if current.last_entries > 1 or (self._last_line and current.number == self._last_line.number(0)):
            self._mail.doubt(line.number(at), messages.MAY_CHANGE_ORDERS)
        condition = line.find("condition_start", at, end)
        if effect == "restricts" and condition < end:
            return current.read(line, current.read_condition(line, self._mail.use(line, at, condition), follows=True))
        current.qualify(line, at, end, effect)
        return end
