"""The order checker: explains one power's text line by line, without looking at other powers' orders."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

from spielleiter.core.conditions import atoms, unclear_tests
from spielleiter.core.errors import printable
from spielleiter.core.postal import MAX_ORDER_CHARACTERS, NO_WAIT, Fault, LineReading, Reading
from spielleiter.core.support.umlauts import fold
from spielleiter.core.text import Text, joined
from spielleiter.diplomacy.judge.retreats import destination, general_retreat, lists_of
from spielleiter.diplomacy.judge.rounds import stages
from spielleiter.diplomacy.judge.validation import OrderValidator, Rejection
from spielleiter.diplomacy.judge.winter import build_site_flaw, names_place_after_moves, own_unit, unit_to_build
from spielleiter.diplomacy.model import messages
from spielleiter.diplomacy.model.board import Board, BoardUnit
from spielleiter.diplomacy.model.causes import Cause
from spielleiter.diplomacy.model.orders import Clause, Flaw, LegalOrder, ListEntry, RetreatList
from spielleiter.diplomacy.model.places import province_of
from spielleiter.diplomacy.model.rules import Rules
from spielleiter.diplomacy.model.state import State
from spielleiter.diplomacy.model.wording import display, display_order, reason_text
from spielleiter.diplomacy.notation.grammar.layout import physical_lines
from spielleiter.diplomacy.notation.grammar.spelling import near
from spielleiter.diplomacy.notation.grammar.vocabulary import vocabulary_of
from spielleiter.diplomacy.notation.reader import read_mail
from spielleiter.diplomacy.reports.framing import doubt_framing
from spielleiter.diplomacy.reports.omissions import omissions

_MOST_HINTS = 4
_MOST_DOUBTS = 10
# Describes an entry, or gives its flaw, as far as that is known before the moves.
Judge = Callable[[ListEntry], Text | Flaw]


def check(rules: Rules, state: State, power: str, text: str) -> Reading:
    if len(text) > MAX_ORDER_CHARACTERS:
        fault = Fault(messages.TOO_LONG.format(limit=MAX_ORDER_CHARACTERS), always_told=True)
        return Reading([], has_orders=False, complete=False, faults=[fault])
    return _Checker(rules, state, power, text).reading()


class _Checker:
    def __init__(self, rules: Rules, state: State, power: str, text: str) -> None:
        self._rules, self._state, self._power = rules, state, power
        self.board = state.board
        self._lines = physical_lines(text)
        self._mail = read_mail(state, power, text)
        self._sheet = self._mail.sheet
        self._stages = stages(rules, state.phase)
        self._understood: dict[int, list[Text]] = defaultdict(list)
        self._faults: dict[int, list[Fault]] = defaultdict(list)
        self._plan: list[Text] = []
        # The ids of the orders and entries that were read, but do not count.
        self._rejected: set[int] = set()
        # The numbers of the lines on which a whole list does not count.
        self._unused: set[int] = set()
        self._validator = OrderValidator(self.board, rules, state.units)

    def reading(self) -> Reading:
        mail, sheet = self._mail, self._sheet
        self._check_orders()
        self._check_retreats()
        self._check_winter()
        left_over = mail.left_over(self._rejected)
        if not mail.doubts:
            doubt_framing(mail, self._state, self._power, left_over, self._understood)
        for number, why in mail.passed_over.items():
            self._faults[number].append(Fault(why))
        for number, why in mail.doubts.items():
            self._faults[number].append(Fault(why, always_told=True))
        has_orders = any((sheet.orders, sheet.retreats, sheet.general_retreats, sheet.builds, sheet.disbands))
        legal_orders = list(self._validator.legal_orders.values())
        complete, missing = omissions(self._rules, self._state, self._power, sheet, legal_orders)
        notes = [messages.MISSING_HEADING] if has_orders and not mail.named_power else []
        doubts = sorted(mail.doubts.items())[:_MOST_DOUBTS]
        return Reading(
            list(self._line_readings(left_over)),
            has_orders,
            has_orders and complete,
            list(map(str, legal_orders)),
            [Fault(text) for text in missing],
            [messages.DISCLAIMED] if mail.disclaimed else notes,
            bool(mail.no_wait),
            mail.named_power,
            self._plan if has_orders else (),
            [messages.DOUBT.format(line=printable(self._lines[n - 1].strip()[:200]), why=why) for n, why in doubts],
            mail.disclaimed,
        )

    def _line_readings(self, left_over: dict[int, list[str]]) -> Iterator[LineReading]:
        mail = self._mail
        above: list[Text] = []
        for number, line in enumerate(self._lines, 1):
            understood, faults = self._understood.get(number, []), self._faults.get(number, [])
            unused = [line.strip()] if number in self._unused else left_over.get(number, [])
            if number in mail.declaring and NO_WAIT.search(line):
                understood = [*understood, messages.NO_WAIT if mail.no_wait else messages.WAIT]
            elif number in mail.declaring and not understood:
                unused = [line.strip()]
            elif not (understood or faults or unused) and any(map(str.isalnum, line)):
                # A heading, or more of the statement above.
                understood = [messages.HEADING] if number in mail.headings or not above else above[-1:]
            above = self._understood.get(number, above)
            yield LineReading(number, line, understood, faults, unused)

    def _ignore(self, number: int, flaw: Flaw) -> None:
        self._add_fault(number, Fault(messages.IGNORED.format(reason=reason_text(self.board, flaw.cause, flaw.by))))

    def _add_fault(self, number: int, fault: Fault) -> None:
        if fault not in self._faults[number][-5:]:
            self._faults[number].append(fault)

    def _check_orders(self) -> None:
        orders = self._sheet.orders
        if "movement" not in self._stages:
            for order in orders:
                self._ignore(order.line, order.flaw or Flaw(Cause.WRONG_PHASE))
                self._rejected.add(id(order))
            return
        self._validator.check(self._power, orders)
        rejected = {rejection.order: rejection for rejection in self._validator.rejections}
        for order in orders:
            legal_order = self._validator.legal_orders.get(province_of(order.place))
            if rejection := rejected.get(order):
                self._add_fault(order.line, self._fault_of(rejection))
                self._rejected.add(id(order))
            elif legal_order:
                self._understood[order.line].append(self._shown(legal_order))
            else:
                self._ignore(order.line, order.flaw or Flaw(Cause.TWO_ORDERS))
                self._rejected.add(id(order))
        for unit in self._state.units_of(self._power):
            legal_order = self._validator.legal_orders.get(unit.province)
            holds = messages.HOLDS.format(unit=display(self.board, unit))
            self._plan.append(self._shown(legal_order) if legal_order else holds)

    def _shown(self, order: LegalOrder) -> Text:
        return Text(display_order(self.board, order, "en"), display_order(self.board, order, "de"))

    def _fault_of(self, rejection: Rejection) -> Fault:
        flaw, unit = rejection.flaw, rejection.unit
        why = reason_text(self.board, flaw.cause, flaw.by)
        text = (
            messages.UNIT_HOLDS.format(unit=display(self.board, unit), reason=why)
            if unit
            else messages.IGNORED.format(reason=why)
        )
        own = [each.province for each in self._state.units_of(self._power)]
        return Fault(text, _hint(self.board, flaw, self.board.neighbours[unit.province] if unit else own))

    def _check_retreats(self) -> None:
        sheet = self._sheet
        if "retreat" not in self._stages:
            for number in [each.line for each in sheet.retreats] + [each.line for each in sheet.general_retreats]:
                self._ignore(number, Flaw(Cause.WRONG_PHASE))
                self._unused.add(number)
            return
        for each in sheet.retreats:
            self._check_retreat_list(each)
        for clause in sheet.general_retreats:
            if clause.entries[0].flaw:
                self._ignore(clause.line, clause.entries[0].flaw)
            elif general_retreat(sheet):
                entries = messages.INSTRUCTIONS[clause.entries[0].instruction or ""]
                self._understood[clause.line].append(messages.GENERAL_RETREATS.format(entries=entries))
                self._plan += self._understood[clause.line][-1:] if clause is sheet.general_retreats[0] else []
            else:
                self._add_fault(clause.line, Fault(messages.GENERALS_DIFFER))
                self._unused.add(clause.line)
        for unit in self._state.dislodged.values():
            if unit.power == self._power and not lists_of(self._rules, unit, sheet) and not general_retreat(sheet):
                self._plan.append(messages.NO_RETREAT.format(unit=display(self.board, unit)))

    def _check_retreat_list(self, listed: RetreatList) -> None:
        state, province = self._state, province_of(listed.place)
        known = state.phase.stage == "retreat"
        found = (state.dislodged if known else state.units).get(province)
        unit = own_unit(self._rules, self._power, listed.kind, province, found)
        if isinstance(unit, Flaw):
            self._ignore(listed.line, Flaw(Cause.NOT_DISLODGED, province) if known and not found else unit)
            self._unused.add(listed.line)
            return
        retreat_options = state.retreats[province] if known else self.board.steps[unit.kind][unit.place]

        def judge(entry: ListEntry) -> Text | Flaw:
            place = destination(self.board, self._rules, unit, entry, retreat_options)
            return place if isinstance(place, Flaw) else Text.same(display(self.board, place))

        label = joined(" ", [messages.RETREAT, Text.same(display(self.board, unit))])
        self._check_list(label, listed.clauses, judge, self.board.neighbours[province])

    def _check_winter(self) -> None:
        sheet = self._sheet
        if "winter" not in self._stages:
            for clause in (*sheet.builds, *sheet.disbands):
                if clause.condition or any(not entry.instruction for entry in clause.entries):
                    self._ignore(clause.line, Flaw(Cause.WRONG_PHASE))
                    self._unused.add(clause.line)
            return
        own = [unit.province for unit in self._state.units_of(self._power)]
        self._check_list(messages.BUILD, sheet.builds, self._judge_build, self._state.centres_of(self._power))
        self._check_list(messages.DISBAND, sheet.disbands, self._judge_disband, own)

    def _judge_build(self, entry: ListEntry) -> Text | Flaw:
        unit, state = unit_to_build(self.board, self._rules, self._power, entry), self._state
        if isinstance(unit, Flaw):
            return unit
        flaw = build_site_flaw(state, unit, state.free_homes(self._power)) if state.phase.stage == "winter" else None
        return flaw or Text.same(display(self.board, unit))

    def _judge_disband(self, entry: ListEntry) -> Text | Flaw:
        state, province = self._state, province_of(entry.place)
        if entry.flaw:
            return entry.flaw
        if names_place_after_moves(self._rules, entry) and state.phase.stage != "winter":
            return messages.AFTER_MOVES.format(unit=display(self.board, entry))
        found = state.dislodged.get(province) or state.units.get(province)
        unit = own_unit(self._rules, self._power, entry.kind, province, found)
        return Text.same(display(self.board, unit)) if isinstance(unit, BoardUnit) else unit

    def _check_list(self, label: Text, clauses: Sequence[Clause], judge: Judge, likely: Iterable[str]) -> None:
        described: dict[int, list[Text]] = defaultdict(list)
        for clause in clauses:
            self._check_condition(clause)
            entries = []
            for entry in clause.entries:
                verdict = messages.INSTRUCTIONS[entry.instruction] if entry.instruction else judge(entry)
                if isinstance(verdict, Text):
                    entries.append(verdict)
                else:
                    text = messages.ENTRY_SKIPPED.format(
                        label=label, reason=reason_text(self.board, verdict.cause, verdict.by)
                    )
                    number = self._mail.entry_lines.get(id(entry), clause.line)
                    self._add_fault(number, Fault(text, _hint(self.board, verdict, likely)))
                    self._rejected.add(id(entry))
            if entries or clause.condition:
                described[clause.line].append(_described(clause, entries))
        for number, parts in described.items():
            self._understood[number].append(messages.LISTED.format(label=label, entries=joined("; ", parts)))
        if described:
            parts = [part for parts in described.values() for part in parts]
            self._plan.append(messages.LISTED.format(label=label, entries=joined("; ", parts)))

    def _check_condition(self, clause: Clause) -> None:
        for unclear in unclear_tests(clause.condition):
            text = messages.UNCLEAR.format(text=printable(unclear.text[:200]), reason=unclear.reason)
            self._add_fault(clause.line, Fault(text, always_told=True))
        for test in atoms(clause.condition):
            for place in test.places if test.predicate in ("owns", "loses") else ():
                if province_of(place) not in self.board.centres:
                    self._add_fault(
                        clause.line, Fault(messages.NO_CENTRE.format(place=display(self.board, province_of(place))))
                    )
            if test.order and test.order.place:
                found = self._state.units.get(province_of(test.order.place))
                unit = own_unit(self._rules, found.power if found else "", test.order.kind, test.order.place, found)
                if isinstance(unit, Flaw):
                    self._add_fault(
                        clause.line,
                        Fault(messages.NEVER_TRUE.format(reason=reason_text(self.board, unit.cause, unit.by))),
                    )


def _described(clause: Clause, entries: Sequence[Text]) -> Text:
    text = joined(", ", entries) if entries else messages.NOTHING
    if clause.condition:
        text = messages.IF.format(wording=printable(clause.wording[:200]), entries=text)
    return messages.ELSE.format(rest=text) if clause.otherwise else text


def _hint(board: Board, flaw: Flaw, likely: Iterable[str]) -> Text | None:
    """Names that are one typing error away; if some of them would make sense here, only those."""
    if flaw.cause is Cause.AMBIGUOUS_PLACE:
        codes = vocabulary_of(board).provinces_named(flaw.by)
    elif flaw.cause in (Cause.UNKNOWN_PLACE, Cause.UNREACHABLE, Cause.NO_UNIT, Cause.NO_FLEETS):
        close = sorted(
            {
                code
                for code in map(province_of, near(vocabulary_of(board), fold(flaw.by), "province"))
                if not flaw.by.startswith(code)
            }
        )
        codes = [code for code in close if code in likely] or (close if flaw.cause is Cause.UNKNOWN_PLACE else [])
    else:
        return None
    if not 0 < len(codes) <= _MOST_HINTS:
        return None
    names = [
        Text(
            f"{display(board, c)} ({board.provinces[c].english})", f"{display(board, c)} ({board.provinces[c].german})"
        )
        for c in codes
    ]
    return messages.DID_YOU_MEAN.format(names=joined(messages.OR, names))
