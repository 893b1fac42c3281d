"""Reads what is no order: headings, chatter, and sentences that restrict, withdraw or correct an order."""

from spielleiter.core.prose.remarks import Effect, disclaims, effect_of_next_sentence, effect_of_remark
from spielleiter.diplomacy.model import messages
from spielleiter.diplomacy.model.places import province_of
from spielleiter.diplomacy.notation import prose
from spielleiter.diplomacy.notation.context import Context
from spielleiter.diplomacy.notation.grammar.layout import JoinedLine
from spielleiter.diplomacy.notation.moves import EFFECTS, read_order

_LONGEST_CORRECTION = 5


class ProseReader:
    """Each `read_` method returns where its words end, or None if they do not begin here."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._mail, self._orders, self._lists = context.mail, context.orders, context.lists

    def read_power(self, line: JoinedLine, at: int) -> int | None:
        """A power's name or letter above the orders."""
        if not (self._context.is_on_top and (match := line.match("power_heading", at))):
            return None
        self._mail.named_power = self._mail.named_power or line.tokens[at].meaning.power
        return self.take_heading(line, at, match.end())

    def read_heading(self, line: JoinedLine, at: int) -> int | None:
        """`Hier meine Züge für H1901:`. One that names more than one kind of order opens no list."""
        mixed = line.match("mixed_heading", at)
        if not (match := mixed or line.match("heading", at)):
            return None
        end = match.end()
        leads_on = bool(line.match("statement", end))
        if not (mixed or leads_on or line.search("heading_noun", at, end)):
            return None
        if line.match("crossed_out", at) and line.match("order", end):
            return None
        self._enter_block(line, at, end)
        if mixed and line.search("strange_in_heading", at, end):
            self._orders.breaks += 1
            return end
        if self._context.is_on_top:
            self._mail.named_power = self._mail.named_power or prose.named_power(line, at, end)
        if line.has(at, end, "orders", "power", "season"):
            self._lists.close_section()
        if leads_on and not line.search("heading_noun", at, end) and not line.has(at, end, "(", "correcting"):
            return self._mail.use(line, at, end)
        return self.take_heading(line, at, end)

    def take_heading(self, line: JoinedLine, at: int, end: int) -> int:
        """A heading ends the list and the sentence before it. What it holds in brackets is left over."""
        self._lists.close()
        self._context.sentence = []
        self._orders.breaks += 1
        self._mail.headings.add(line.number(at))
        while (bracket := line.find('"("', at, end)) < end:
            self._mail.use(line, at, bracket)
            at = min(line.find('")"', bracket, end) + 1, end)
        return self._mail.use(line, at, end)

    def _enter_block(self, line: JoinedLine, at: int, end: int) -> None:
        context = self._context
        self._mail.disclaimed |= disclaims(line.wording(at, end))
        if block := prose.block_of(line, at, end, context.phase, bool(self._orders.all)):
            context.block, context.block_lines = block, 0
            self._mail.leading.add(line.number(at))

    def read_prose(self, line: JoinedLine, at: int) -> int:
        """Words that make no statement, up to the next one."""
        context, end = self._context, prose.sentence_end(line, at)
        self._orders.breaks += 1
        self._mail.disclaimed |= disclaims(line.wording(at, end))
        context.after_greeting |= bool(self._orders.all) and line.has(at, at + 3, "greeting")
        if (stop := self._qualify(line, at, end)) is not None:
            return stop
        context.sentence = []
        self._lists.note_prose(ends_in_colon=line.is_a(end - 1, ":"))
        marked = line.search("after_mark", at, end)
        start = min(marked.start() + 1 if marked else end, line.find("in_notation", at + 1, end))
        if start < end:
            return self._before_statement(line, at, start, end)
        if not self._check_attempt(line, at, end) and prose.is_lead_in(line, at, end):
            self._enter_block(line, at, line.size)
        if not (context.after_greeting or line.has(at, end, "greeting")) or line.has(at, end, "correcting", "to"):
            self._orders.mention(line, at, end, may_replace=bool(line.search("does_something", at, end)))
        return end

    def _check_attempt(self, line: JoinedLine, at: int, end: int) -> bool:
        """Report prose that was probably meant as a statement, and return whether it is such."""
        self._lists.check_prose(line, at, end)
        is_attempt = prose.is_an_attempt(line, at, end) or self._lists.misses_entries(line, at, end)
        if is_attempt:
            self._orders.add_unreadable(line, at)
        return is_attempt

    def _before_statement(self, line: JoinedLine, at: int, start: int, end: int) -> int:
        """Decide whether the statement at `start` is made, or only talked about."""
        context = self._context
        block = prose.block_of(line, at, start, context.phase, bool(self._orders.all))
        if not block and prose.introduces(line, at, start):
            return start
        if block == "other_season" and line.is_a(start - 1, ":") and line.has(at, start, "season", "bare_season"):
            context.block = block
            return start
        if prose.misspells_a_list(line, at, start):
            self._orders.add_unreadable(line, at)
            return end
        turn = line.find("correction", at, end)
        is_excused = line.has(at, turn, "earlier", "later", "not")
        if line.match("list_start", start):
            if not line.has(at, start, "earlier", "later") and line.places(start, end):
                self._mail.doubt(line.number(start), messages.MAY_BE_AN_ORDER)
            return end
        found = None if block else read_order(line, start)
        if found and province_of(found[0].place) not in context.own and line.search("after_mark", found[1], end):
            return found[1]
        has_order = self._orders.mention(line, at, turn, may_replace=not is_excused)
        if not (self._orders.mention(line, turn, end, may_replace=True) or has_order):
            self._check_attempt(line, at, end)
        return end

    def _qualify(self, line: JoinedLine, at: int, end: int) -> int | None:
        """Apply a sentence that restricts, withdraws or corrects what came before it."""
        if line.is_a(end - 1, ":", "then") or (self._context.is_on_top and not line.has(at, end, "orders")):
            return None
        condition = line.find("condition_start", at, end)
        effect = effect_of_next_sentence(line.wording(at, end))
        if not effect:
            if self._may_change_orders(line, at, end, condition):
                self._mail.doubt(line.number(at), messages.MAY_CHANGE_ORDERS)
            return None
        named = {province_of(place) for place in line.places(at, condition)}
        meant = [given for province in named for given in self._orders.by_province.get(province, ())[-2:]]
        if not meant or line.search("list_word", at, condition):
            return self._qualify_previous(line, at, end, condition, effect)
        for given in meant:
            self._orders.invalidate(given, EFFECTS[effect])
        self._orders.mention(line, line.find("correction", at, end), end, may_replace=True)
        return end

    def _qualify_previous(self, line: JoinedLine, at: int, end: int, condition: int, effect: Effect) -> int:
        """Apply a sentence to the order or list just before it. If it could mean another, a doubt remains."""
        context, number = self._context, line.number(at)
        # An unfinished sentence on a line of its own may as well lead to the order below, or in it.
        is_unfinished = condition == 0 and end == line.size and line.text.lstrip()[0].isupper()
        leads_on = is_unfinished or (condition == at and line.search("final_order", at, end))
        names_other = line.places(at, condition) or (context.sentence and line.search("list_word", at, condition))
        is_wide = self._lists.after_gap or line.has(at, condition, "all_orders") or len(context.sentence) > 1
        is_footnote = line.text.lstrip().startswith("*")
        if leads_on or names_other or is_wide or is_footnote:
            self._mail.doubt(number, messages.MAY_CHANGE_ORDERS)
        if (stop := self._lists.qualify(line, at, end, effect)) is not None:
            return stop
        if not context.sentence:
            self._mail.doubt(number, messages.MAY_CHANGE_ORDERS)
        elif not names_other:
            self._orders.invalidate(context.sentence[-1], EFFECTS[effect])
            context.has_conditional_move = True
        return end

    def _may_change_orders(self, line: JoinedLine, at: int, end: int, condition: int) -> bool:
        """Return whether a sentence is like `Nein, lieber Ruh` or `Wenn Bur besetzt ist, halte ich`."""
        context = self._context
        if condition == at and line.has(at, end, "province", "power") and not context.is_on_top:
            main = line.find("then_word", at, end)
            acts = line.search("does_something", main, end) or line.search("final_unit", at, end)
            return bool(acts) or line.has(main, end, "correcting")
        if self._redirects_a_unit(line, at, end):
            return True
        if named := {province_of(place) for place in line.places(at, condition)}:
            effect = effect_of_remark(line.written(at, end))
            is_about_order = line.has(at, end, "orders") or (line.has(at, end, "only") and self._orders.about(named))
            if (effect and is_about_order) or (effect == "withdraws" and named & self._orders.by_province.keys()):
                return True
        if not context.sentence or not line.has(at, end, "correcting") or line.search("typed_order", at, end):
            return False
        neighbours = line.vocabulary.board.neighbours.get(province_of(context.sentence[-1].order.place), ())
        is_other = line.has(at, end, "hold") or any(province_of(place) in neighbours for place in line.places(at, end))
        return is_other and prose.strange_words(line, at, end) <= _LONGEST_CORRECTION

    def _redirects_a_unit(self, line: JoinedLine, at: int, end: int) -> bool:
        """Return whether a sentence names a unit or its target, and another place that it could go to."""
        kinds = {token.kind for token in line.tokens[at:end] if len(token.word) > 1} - {""}
        if line.has(at, end, "earlier", "later", "power") or line.search("typed_order", at, end):
            return False
        if not (line.has(at, end, "correcting", "instead") or (kinds and line.search("to_place", at, end))):
            return False
        named = {province_of(place) for place in line.places(at, end)}
        units = self._orders.about(named) or [p for p, unit in self._context.own.items() if unit.kind in kinds]
        for province in units:
            targets = {province_of(given.order.target) for given in self._orders.by_province.get(province, ())[-2:]}
            if targets and (named - targets) & line.vocabulary.board.neighbours[province]:
                return True
        return False
