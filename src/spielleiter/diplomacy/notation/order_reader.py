"""Reads the statements that give movement orders."""

from spielleiter.core.prose.remarks import disclaims, effect_of_remark
from spielleiter.diplomacy.model import messages
from spielleiter.diplomacy.model.causes import Cause
from spielleiter.diplomacy.model.orders import ParsedOrder
from spielleiter.diplomacy.model.places import province_of
from spielleiter.diplomacy.notation import prose
from spielleiter.diplomacy.notation.context import Context
from spielleiter.diplomacy.notation.given_orders import Given
from spielleiter.diplomacy.notation.grammar.layout import JoinedLine
from spielleiter.diplomacy.notation.grammar.spelling import looks_like_a_place, near
from spielleiter.diplomacy.notation.moves import faulty_order, helping, read_order, read_remarks


class OrderReader:
    """Each `read_` method returns where its statement ends, or None if none begins here."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._mail, self._orders, self._lists = context.mail, context.orders, context.lists
        # The number of a line that ends in `S` or `C`, so that the next order may be its second half.
        self._cut_off_line = -1

    def read_order(self, line: JoinedLine, at: int) -> int | None:
        """`A Mun - Bur`, with the remarks after it."""
        above = self._orders.all[-1].order if self._orders.all else None
        if self._lists.is_listed_retreat(line, at) or not (found := read_order(line, at, line.number(at), above)):
            return None
        order, end = found
        if end == line.size and order.kind and not line.is_a(end - 2, ">"):
            self._add(order, line, at, end)
            return end
        if line.is_a(end, "back") and order.verb == "move":
            return None
        order, end, is_certain = self._lists.settle_arrow(line, order, end)
        remarks = read_remarks(line, end, order)
        words_after = remarks.end - end if line.is_a(end, "word", "number") else 0
        if not order.kind and self._is_about_towns(line, at, order, words_after):
            return None
        cause = remarks.cause if is_certain else Cause.UNREADABLE
        if cause is Cause.UNREADABLE:
            has_typo = not order.target and line.match("misspelt_target", end)
            order = faulty_order(line, at, end + 2 * bool(has_typo), order.line, is_cut_off=True)
        given = self._add(order, line, at, end, has_remarks=remarks.end > end)
        if cause is Cause.CONDITIONAL or cause is Cause.WITHDRAWN:
            self._restrict(given, cause, remarks.end)
        elif remarks.end > end:
            self._check_remark(line, end, remarks.end)
        return remarks.end

    def _is_about_towns(self, line: JoinedLine, at: int, order: ParsedOrder, words_after: int) -> bool:
        """Return whether what looks like an order without its kind of unit is prose, or part of a signature."""
        context, province = self._context, province_of(order.place)
        if line.is_a(at + 1, "in") or (line.is_a(at + 1, "word") and not line.places(at, at + 1) and words_after):
            return True
        if line.is_code(at):
            return province not in context.own and (words_after > 0 or line.is_a(at, "retreat"))
        if province not in context.own or words_after > 2:
            return True
        follows_prose = not context.is_new_sentence and not context.sentence and line.is_a(at - 1, ",")
        is_aside = words_after > 0 or context.after_greeting or follows_prose
        return is_aside and province in self._orders.by_province and not line.search("correction", max(at - 8, 0), at)

    def _add(self, order: ParsedOrder, line: JoinedLine, at: int, end: int, has_remarks: bool = False) -> Given:
        context = self._context
        is_conditional = self._lists.note_order(order.place, line) or context.block == "conditional"
        if self._cut_off_line == order.line - 1 and not at:
            self._mail.doubt(order.line, messages.MAY_BE_WRAPPED)
        given = self._orders.add(order, line, at, end, has_remarks)
        if context.is_new_sentence:
            context.sentence, context.is_new_sentence = [], False
        context.sentence.append(given)
        if is_conditional:
            self._orders.invalidate(given, Cause.CONDITIONAL)
            context.has_conditional_move = True
            if context.block and context.block_lines > 1:
                self._mail.doubt(order.line, messages.MAY_CHANGE_ORDERS)
        return given

    def _restrict(self, given: Given, cause: Cause, end: int) -> None:
        """Apply the words after an order that restrict or withdraw it."""
        line, at = given.line, given.end
        self._orders.invalidate(given, cause)
        self._context.has_conditional_move |= cause is Cause.CONDITIONAL
        if len(self._context.sentence) > 1 and not line.is_a(at, "(") and line.match("sentence_stop", end):
            self._mail.doubt(line.number(at), messages.MAY_CHANGE_ORDERS)
        if cause is Cause.WITHDRAWN:
            self._orders.mention(line, at, end, may_replace=True)
        elif consequence := line.search("then_order", at + 1, end):
            self._orders.mention(line, consequence.start(), end, may_replace=False)

    def _check_remark(self, line: JoinedLine, at: int, end: int) -> None:
        """A remark that leaves its order standing may still hold something that was meant to count."""
        self._mail.disclaimed |= disclaims(line.wording(at, end))
        if line.search("typed_order", at, end):
            is_excused = line.has(at, end, "not", "earlier", "later", "supposed")
            self._orders.mention(line, at, end, may_replace=not is_excused)
        elif line.places(at, end) and (prose.misspells_a_list(line, at, end) or line.search("list_like", at, end)):
            self._orders.add_unreadable(line, at)

    def read_group(self, line: JoinedLine, at: int) -> int | None:
        """`A Mun und A Ber halten`"""
        if not (match := line.match("group", at)):
            return None
        orders, index = [], at
        while unit := line.search("unit", index, match.end("units")):
            holding = ParsedOrder(line.number(at), "hold", *line.unit(*unit.span()))
            if not (order := helping(line, match, holding, None) if match["verb"] else holding):
                return None
            orders.append(order)
            index = unit.end()
        remarks = read_remarks(line, match.end(), orders[0])
        for order in orders:
            given = self._add(order, line, at, match.end())
            if remarks.cause:
                self._orders.invalidate(given, remarks.cause)
        return remarks.end

    def read_rest_holds(self, line: JoinedLine, at: int) -> int | None:
        """`Rest hält`"""
        if not (match := line.match("rest_holds", at)) or self._context.block:
            return None
        if but := line.match("but_for", match.end()):
            end = self._mail.use(line, match.end(), but.end())
        else:
            remarks = read_remarks(line, match.end(), ParsedOrder(0, "hold", "", ""))
            # "Alle halten mich für verrückt"
            if remarks.cause or (line.is_a(match.end(), "word") and not line.has(at, match.end(), "units")):
                return None
            end = remarks.end
            self._orders.mention(line, match.end(), end, may_replace=True)
        # Where every unit has its order already, `Alle halten` may take those back.
        names_all = line.count(at, match.end(), "rest", "else") == line.count(at, match.end(), "everything")
        has_moves = any(given.order.target for given in self._orders.all)
        if names_all and has_moves and self._context.own.keys() <= self._orders.by_province.keys():
            self._mail.doubt(line.number(at), messages.MAY_CHANGE_ORDERS)
        self._orders.rest_holds = line.number(at)
        self._lists.close()
        self._context.sentence = []
        self._mail.use(line, at, match.end())
        return end

    def read_faulty(self, line: JoinedLine, at: int) -> int | None:
        """Something that begins like an order, but is none."""
        is_typed = bool(line.match("attempt", at))
        if not is_typed and not self._is_untyped_attempt(line, at):
            return None
        end = line.find("faulty_end", at + 1)
        is_conditional = effect_of_remark(line.written(at, end)) == "restricts"
        order = faulty_order(line, at, end, line.number(at), Cause.CONDITIONAL if is_conditional else None)
        province, words = province_of(order.place), line.count(at, end, "word")
        is_ordered = bool(province) and province in self._orders.by_province
        is_foreign = province not in self._context.own and order.doubtful
        if (words > 1 and (is_ordered or is_foreign)) or (words > 2 and not is_typed):
            return None
        if order.doubtful and is_ordered and line.has(at + 2, end, "province", "word"):
            self._mail.doubt(order.line, messages.MAY_REPLACE)
        self._add(order, line, at, end)
        if line.search("typed_order", at + 1, end):
            self._orders.mention(line, at + 2, end, may_replace=False)
        if end == line.size and line.is_a(end - 1, "support", "convoy"):
            self._cut_off_line = line.number(end - 1)
        return end

    def _is_untyped_attempt(self, line: JoinedLine, at: int) -> bool:
        if not (misspelt := line.match("misspelt", at)):
            return bool(line.match("bare_attempt", at)) and "".join(line.places(at, at + 1)) in self._context.own
        name, has_kind = line.tokens[misspelt.start("name")], misspelt.start("name") > at
        if name.is_a("ambiguous") or line.is_a(misspelt.end("name"), "support", "convoy"):
            return True
        is_close = near(line.vocabulary, name.word, "province") or (
            has_kind and looks_like_a_place(line.vocabulary, name.word)
        )
        return name.is_a("unknown") and bool(is_close)

    def read_conditional(self, line: JoinedLine, at: int) -> int | None:
        """A sentence that opens with a condition, and leads to moves or to a list."""
        if not line.match("branch_start", at):
            return None
        context, end = self._context, prose.sentence_end(line, at)
        # "Ansonsten" merely leads on to the next unit if no condition came before it.
        first = line.match("then_order", at) if not context.has_conditional_move else None
        if (
            first
            and (found := read_order(line, first.start("order")))
            and province_of(found[0].place) not in self._orders.by_province
        ):
            return self._mail.use(line, at, first.start("order"))
        if (stop := self._lists.read_conditional(line, at, end)) is not None:
            context.sentence = []
            return stop
        end = line.find("retreat_word", at, end)
        match = line.search("then_order", at, end)
        if not match or not prose.block_of(line, at, match.start("order"), context.phase, has_orders=False):
            return None
        while match:
            start, stop = match.span("order")
            self._orders.breaks += 1
            self._add(faulty_order(line, start, stop, line.number(start), Cause.CONDITIONAL), line, start, stop)
            match = line.search("then_order", stop, end)
        context.has_conditional_move = True
        return end
