"""A list of retreats, builds or disbands while it is being read, with its conditions."""

from msgspec import Struct
from msgspec.structs import replace

from spielleiter.core.conditions import MAX_CONDITION_CHARACTERS, TOO_LONG, And, Condition, Not, Unclear, unclear_tests
from spielleiter.core.errors import printable
from spielleiter.core.messages import NO_CONSEQUENCE
from spielleiter.core.prose.remarks import Effect, effect_of_remark
from spielleiter.diplomacy.model import messages
from spielleiter.diplomacy.model.causes import Cause
from spielleiter.diplomacy.model.orders import Clause, ConditionTest, Flaw, ListEntry
from spielleiter.diplomacy.model.places import province_of
from spielleiter.diplomacy.notation.branches import branch_span
from spielleiter.diplomacy.notation.general import ListKind, list_kind, read_retreat_rule, refusal
from spielleiter.diplomacy.notation.grammar.layout import JoinedLine
from spielleiter.diplomacy.notation.grammar.tokens import Token
from spielleiter.diplomacy.notation.moves import remark_end
from spielleiter.diplomacy.notation.parsed_mail import ParsedMail
from spielleiter.diplomacy.notation.predicates import condition_of

_IDLE = ("-", ">", "+", ":", "(", ")", "ordinal", "number", "to", "in", "moves", "season", "filler", "auxiliary")
_RETREAT_WORDS = ("retreat", "retreats", "when_dislodged", "back")
_LONGEST_NAME = 30
_BRANCH_REACH = 60


class _Branch(Struct):
    line: int
    entries: list[ListEntry] = []
    condition: Condition[ConditionTest] | None = None
    wording: str = ""
    otherwise: bool = False
    is_closed: bool = False
    # Its first entry stands on the line of its condition.
    is_one_line: bool = False

    @property
    def is_conditional(self) -> bool:
        return self.otherwise or self.condition is not None


class OpenList:
    """Takes entries and conditions, from one line or from several."""

    def __init__(self, mail: ParsedMail, kind: ListKind, number: int, unit: tuple[str, str] = ("", "")) -> None:
        self.kind = kind
        self.number = number
        # The kind and place of a retreating unit.
        self.unit = unit
        # What the heading says about all its disbands.
        self.after_moves: bool | None = None
        self.has_heading = False
        # `A Mun B` is complete, so that a bare unit below it is no further entry.
        self.takes_more_lines = True
        # Its entries stand on lines of their own, under its heading.
        self.is_section = False
        self._mail = mail
        self._branches: list[_Branch] = []

    @property
    def awaits_entries(self) -> bool:
        return not self._branches or not self._branches[-1].entries

    @property
    def has_conditions(self) -> bool:
        return any(branch.is_conditional for branch in self._branches[-3:])

    @property
    def last_entries(self) -> int:
        """The number of entries in the last branch."""
        return len(self._branches[-1].entries) if self._branches else 0

    def clauses(self) -> list[Clause]:
        clauses = []
        for branch in self._branches:
            condition = branch.condition
            if condition and not branch.entries and not unclear_tests(condition):
                condition = Unclear(branch.wording, NO_CONSEQUENCE)
            if condition or branch.entries:
                consequence = ", ".join(map(str, branch.entries)) if self.has_heading else ""
                entries = tuple(branch.entries)
                clauses.append(Clause(consequence, condition, branch.wording, branch.otherwise, entries, branch.line))
        return clauses

    def add(self, number: int, entry: ListEntry) -> None:
        if not self._branches or self._branches[-1].is_closed:
            self._branches.append(_Branch(number))
        branch = self._branches[-1]
        # A later line that names an entry again says something about it: `Böhmen zuerst`.
        if entry.place and number != branch.line and entry in branch.entries[1:8]:
            self._mail.doubt(number, messages.MAY_CHANGE_ORDERS)
        branch.is_one_line |= not branch.entries and number == branch.line
        branch.entries.append(entry)
        self._mail.entry_lines[id(entry)] = number

    def set_apart(self) -> None:
        """A bullet or a sign ends a branch that stood on one line."""
        if self._branches and self._branches[-1].is_conditional and self._branches[-1].is_one_line:
            self._branches[-1].is_closed = True

    def take_pending_condition(self) -> bool:
        """Remove a last condition that has no entries, and return whether there was one."""
        return bool(self._branches and self.awaits_entries and self._branches.pop())

    def read(self, line: JoinedLine, at: int) -> int:
        """Read on from here, and return where the list ends in this line."""
        start, use = at, self._mail.use
        while at < line.size and not line.is_a(at, ".") and not (at > start and self._ends_at(line, at)):
            if line.is_a(at, ";") and not self.awaits_entries:
                self._branches[-1].is_closed = True
            if evident := line.match("evident", at):
                at = use(line, at, evident.end())
            elif otherwise := line.match("otherwise", at):
                self._branches.append(_Branch(line.number(at), otherwise=True))
                at = use(line, at, otherwise.end())
            elif opening := line.match("condition_opening", at):
                follows = line.has(at, opening.end(), "only")
                at = self.read_condition(line, use(line, at, opening.end()), follows)
            elif line.match("proviso", at) and not self.awaits_entries and line.is_a(at - 1, "province"):
                at, proviso = line.find("item_end", at + 2), at
                self.qualify(line, proviso, at, "restricts")
            elif line.match("bracketed_remark", at):
                at = self._remark(line, at, remark_end(line, at))
            elif line.match("list_mark", at) and not (line.is_a(at, "province") and not line.is_a(at - 1, "province")):
                at = use(line, at, at + 1)
            else:
                at = self._item(line, at)
        return at

    def is_own_retreat(self, line: JoinedLine, at: int) -> bool:
        """Return whether this is `A Mun - Ruh` within the retreats of A Mun."""
        move = line.match("move", at) if self.unit[1] else None
        return move is not None and province_of(line.unit(*move.span("unit"))[1]) == province_of(self.unit[1])

    def _ends_at(self, line: JoinedLine, at: int) -> bool:
        """Return whether another statement begins here."""
        if line.match("after_list", at):
            return not self.is_own_retreat(line, at)
        if line.match("signed", at) and line.is_a(at + 1, "army", "fleet"):
            return list_kind(line, at) != self.kind and not (self.is_section and line.is_a(at, "-"))
        if line.match("branch_start", at) and not line.match("evident", at):
            return self._is_other_branch(line, at)
        if line.is_a(at, *_RETREAT_WORDS):
            named = line.match("retreat_of", at)
            if named and line.match("typed_unit", named.start("unit")):
                return not self.is_own_retreat(line, named.start("unit"))
            return self.kind != "retreat" or line.is_a(at, "retreats")
        if other := line.match("other_list", at):
            is_repeated = not self.awaits_entries and line.is_a(at + 1, ":")
            return is_repeated or list_kind(line, other.start("list")) != self.kind
        return self.kind == "retreat" and bool(line.match("other_rule", at))

    def _is_other_branch(self, line: JoinedLine, at: int) -> bool:
        """Return whether a branch leads to a move, or is about another list, or is chatter."""
        end = line.find("branch_end", at + 1, at + _BRANCH_REACH)
        order = line.match("then_order", at if line.is_a(at, "else") else line.find("then", at, end))
        if order and not self.awaits_entries:
            return not self.is_own_retreat(line, order.start("order"))
        if self.kind != "retreat" and (counted := line.match("counted", at)):
            return list_kind(line, counted.start("list")) != self.kind
        is_about_the_game = line.has(at, end, "province", "power", "then", "build")
        return line.is_a(at - 1, ";") and line.is_a(at, "if") and not is_about_the_game

    def read_condition(self, line: JoinedLine, at: int, follows: bool = False) -> int:
        """Read the condition that opens here. `follows` says that it is about the entries before it."""
        number, span = line.number(at), branch_span(line, at, needs_kind=self.kind != "retreat")
        has_entries = not self.awaits_entries and not self._branches[-1].is_closed
        is_marked, is_exception = line.is_a(span.split, "then", ":"), line.is_a(at, "unless")
        at_comma = line.is_a(span.split, ",")
        split = span.end if has_entries and not (is_marked or span.is_certain or at_comma) else span.split
        condition = condition_of(line, span.start, split, self.kind == "retreat")
        wording = " ".join(line.written(span.start, split).split()).strip(" ,:")
        if is_exception:
            condition, wording = Not(condition), f"{line.written(at, at + 1)} {wording}"
        # In `F Kie wenn ich Bel bekomme, A Mun`, only the commas tell which entry is meant.
        is_between = has_entries and at_comma and not self._branches[-1].is_conditional
        is_attached = is_between and line.is_a(at - 1, "province")
        ends_branch = has_entries and split >= span.end - line.is_a(span.end - 1, ",")
        if not self.awaits_entries and (is_exception or (not is_marked and (follows or is_attached or ends_branch))):
            is_bracketed = line.is_a(at - 1 - line.is_a(at - 1, "only"), "(")
            self._restrict(number, condition, wording, last_only=is_bracketed or is_attached)
            if is_exception and line.is_a(split, "then"):
                self._branches.append(_Branch(number, otherwise=True))
        else:
            if is_between and line.is_a(at - 1, ","):
                self._mail.doubt(number, messages.MAY_CHANGE_ORDERS)
            self._open_branch(number, condition, wording)
        return self._mail.use(line, at, max(split, at + 1))

    def _open_branch(self, number: int, condition: Condition[ConditionTest], wording: str) -> None:
        last = self._branches[-1] if self._branches else None
        if last and last.otherwise and not last.entries and last.condition is None:
            last.condition, last.wording = condition, wording
        else:
            self._branches.append(_Branch(number, [], condition, wording))

    def _restrict(self, number: int, condition: Condition[ConditionTest], wording: str, last_only: bool) -> None:
        """Put a condition on the entries that were read last."""
        branch = self._branches[-1]
        if branch.entries[-1] in branch.entries[:-1]:
            self._mail.doubt(number, messages.MAY_CHANGE_ORDERS)
        if (last_only or self._mail.entry_lines.get(id(branch.entries[-1])) != branch.line) and len(branch.entries) > 1:
            branch = replace(branch, entries=[branch.entries.pop()], line=number)
            self._branches.append(branch)
        if branch.condition:
            wording = f"{branch.wording[:MAX_CONDITION_CHARACTERS]}, {wording}"
            is_too_long = len(wording) > MAX_CONDITION_CHARACTERS
            condition = Unclear(wording, TOO_LONG) if is_too_long else And((branch.condition, condition))
        branch.condition, branch.wording, branch.is_closed = condition, wording, True

    def qualify(self, line: JoinedLine, at: int, end: int, effect: Effect) -> None:
        """Let words that hold no readable condition restrict or withdraw the last entry."""
        number, wording = line.number(at), line.written(at, end).strip("() ,")
        if self.awaits_entries:
            self._open_branch(number, Unclear(wording), wording)
        elif effect == "restricts":
            self._restrict(number, Unclear(wording), wording, last_only=True)
        else:
            self._branches[-1].entries[-1] = ListEntry(flaw=Flaw(Cause.WITHDRAWN))
            if self.kind == "retreat":
                # It may be meant for the move as well.
                self._mail.doubt(number, messages.MAY_CHANGE_ORDERS)

    def _remark(self, line: JoinedLine, at: int, end: int) -> int:
        """Judge words after an entry. They leave it standing unless they may be its coast, its time or a correction."""
        last = None if self.awaits_entries else self._branches[-1].entries[-1]
        is_timing = self.kind == "disband" and line.search("about_timing", at, end)
        is_coast = last and last.place in line.vocabulary.board.coasts and (end - at <= 3 or line.has(at, end, "coast"))
        if effect := effect_of_remark(line.written(at, end)):
            self.qualify(line, at, end, effect)
        elif last and (is_timing or is_coast) and not line.is_a(at - 1, ","):
            self._branches[-1].entries[-1] = ListEntry(flaw=Flaw(Cause.UNREADABLE))
        elif line.has(at, end, "correcting") and line.places(at, end):
            self._mail.doubt(line.number(at), messages.MAY_CHANGE_ORDERS)
        return end

    def _item(self, line: JoinedLine, at: int) -> int:
        """Read what stands between two commas: usually one entry."""
        number, end = line.number(at), line.find("item_end", at + 1)
        while timing := line.match("bracketed_timing", end):
            end = line.find("item_end", timing.end())
        if self.kind == "retreat" and (rule := line.match("rule_in_list", at)):
            end = line.find("rule_end", rule.end())
            self.add(number, read_retreat_rule(self._mail, line, at, end))
            return end
        telling = [index for index in range(at, end) if not self._is_idle(line.tokens[index])]
        item = line.only(line.tokens[index] for index in telling)
        if item.size and item.is_all("retreat_refusal" if self.kind == "retreat" else "list_refusal"):
            self.add(number, refusal(self.kind, only_one=item.is_a(0, "waive_one") and item.size == 1))
            return self._mail.use(line, at, end)
        match = item.match("retreat_item" if self.kind == "retreat" else "adjust_item")
        read = match.end() if match else 0
        if read < item.size:
            is_remark = not item.has(read, item.size, "province", "ambiguous", "army", "fleet") and (
                item.size - read > 1
                or effect_of_remark(line.written(telling[read], end))
                or item.is_a(read, "greeting", "declaration")
            )
            if not is_remark or (not read and self.awaits_entries):
                return self._faulty_item(line, at, end, item.tokens)
        entries = self._entries(item.tokens[:read])
        for entry in entries:
            self.add(number, entry)
        used = end if read == item.size else telling[read - 1] + 1 if read else at
        self._mail.use(line, at, used, entries[0] if len(entries) == 1 else None)
        return self._remark(line, used, end) if used < end else end

    def _is_idle(self, token: Token) -> bool:
        if token.is_a("province", "dissolve"):
            return False
        if self.kind == "retreat":
            return token.is_a(*_IDLE, *_RETREAT_WORDS)
        return token.is_a(*_IDLE, self.kind, f"{self.kind}_letter") or token.word in ("baue", "bauen")

    def _faulty_item(self, line: JoinedLine, at: int, end: int, tokens: list[Token]) -> int:
        strange = [token for token in tokens if token.is_a("word", "ambiguous")]
        flaw = Flaw(Cause.UNREADABLE)
        if len(strange) == 1 and not any(token.is_a("province") for token in tokens):
            cause = Cause.AMBIGUOUS_PLACE if strange[0].is_a("ambiguous") else Cause.UNKNOWN_PLACE
            flaw = Flaw(cause, printable(line.text[strange[0].start : strange[0].end][:_LONGEST_NAME]))
        self.add(line.number(at), ListEntry(flaw=flaw))
        if line.has(at, end, "not", "correcting") and line.has(at, end, "province"):
            self._mail.doubt(line.number(at), messages.MAY_CHANGE_ORDERS)
        return end

    def _entries(self, tokens: list[Token]) -> list[ListEntry]:
        entries: list[ListEntry] = []
        kind = ""
        for index, token in enumerate(tokens):
            is_followed = index + 1 < len(tokens) and tokens[index + 1].is_a("province")
            if token.kind and is_followed and not kind:
                kind = token.kind
            elif token.is_a("province"):
                place = token.meaning.value
                # "A Mun - Ruh" as a retreat names the unit once more.
                if province_of(place) != province_of(self.unit[1]) or not is_followed:
                    entries.append(ListEntry(place, "" if self.kind == "retreat" else kind, None, self.after_moves))
                kind = ""
            elif token.is_a("dissolve"):
                entries.append(refusal("retreat"))
            else:
                entries[-1] = replace(entries[-1], after_moves=token.is_a("after_moves"))
        return entries
