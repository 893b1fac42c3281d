"""The movement orders of one text, and the checks that need all of them."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from spielleiter.diplomacy.model import messages
from spielleiter.diplomacy.model.board import BoardUnit
from spielleiter.diplomacy.model.causes import Cause
from spielleiter.diplomacy.model.orders import Flaw, ParsedOrder
from spielleiter.diplomacy.model.places import Province, province_of
from spielleiter.diplomacy.notation.grammar.layout import JoinedLine
from spielleiter.diplomacy.notation.moves import invalidated, read_order
from spielleiter.diplomacy.notation.parsed_mail import ParsedMail


class Given(Struct, gc=False):
    order: ParsedOrder
    line: JoinedLine
    at: int
    end: int
    # How many stretches of other words came before the order, and how many up to the end of its remarks.
    breaks_before: int
    breaks_after: int


class _Mention(Struct, frozen=True):
    """Prose about an own unit."""

    number: int
    province: Province
    # The order that it spells, if any.
    order: ParsedOrder | None
    # Whether it may be meant to replace an order that the unit has.
    may_replace: bool


class GivenOrders:
    def __init__(self, mail: ParsedMail, own: Mapping[Province, BoardUnit]) -> None:
        self.all: list[Given] = []
        self.by_province: dict[Province, list[Given]] = {}
        # Counts the stretches of words that are no orders.
        self.breaks = 0
        # Where the text says that all other units hold.
        self.rest_holds: int | None = None
        self._mail = mail
        self._own = own
        self._mentions: list[_Mention] = []

    def add(self, order: ParsedOrder, line: JoinedLine, at: int, end: int, has_remarks: bool = False) -> Given:
        given = Given(order, line, at, end, self.breaks, self.breaks + has_remarks)
        self.breaks += has_remarks
        self.all.append(given)
        self.by_province.setdefault(province_of(order.place), []).append(given)
        return given

    def add_unreadable(self, line: JoinedLine, at: int) -> None:
        """Record something that belongs to no unit. It is not quoted, since it may be a secret."""
        number = line.number(at)
        if not self.all or self.all[-1].order.line != number or self.all[-1].order.place:
            self.add(ParsedOrder(number, "hold", "", "", flaw=Flaw(Cause.UNREADABLE), doubtful=True), line, at, at)

    def invalidate(self, given: Given, cause: Cause) -> None:
        """Make an order a hold. A withdrawn one takes its earlier copies along, and gives way to any other order."""
        order = given.order
        copies = self.by_province[province_of(order.place)][-8:] if cause is Cause.WITHDRAWN else [given]
        for each in copies:
            if each is given or _sense(each.order) == _sense(order):
                each.order = replace(invalidated(each.order, cause), doubtful=cause is Cause.WITHDRAWN)

    def about(self, named: set[Province]) -> list[Province]:
        """Return the provinces of the units that stand in one of the named ones, or are ordered there."""
        last = ((province, several[-1].order) for province, several in self.by_province.items() if province)
        return [province for province, order in last if province in named or province_of(order.target) in named]

    def mention(self, line: JoinedLine, at: int, end: int, may_replace: bool) -> bool:
        """Note the own units that prose names, and return whether it holds an order for one."""
        has_order, index = False, at
        names_a_kind = any(token.kind and len(token.word) > 1 for token in line.tokens[at:end])
        while (index := line.find("mentioned", index, end)) < end:
            found = read_order(line, index) if _is_in_notation(line, index) else None
            place = found[0].place if found else "".join(line.places(index, index + 1))
            if province_of(place) in self._own:
                replaces = may_replace and (found is not None or line.has(at, end, "correcting"))
                self._mentions.append(_Mention(line.number(index), province_of(place), found and found[0], replaces))
                has_order |= found is not None
            elif place and not found and (names_a_kind or line.is_a(index - 1, "to")):
                # Whichever unit could go there may be meant.
                neighbours = line.vocabulary.board.neighbours[province_of(place)]
                self._mentions += [
                    _Mention(line.number(index), own, None, False) for own in neighbours & self._own.keys()
                ]
            index = found[1] if found else index + 1
        return has_order

    def finish(self) -> list[ParsedOrder]:
        self._check_mentions()
        for province, several in self.by_province.items():
            if len(several) > 1 or province not in self._own:
                self._check_rivals(province, several)
        orders = []
        for given in self.all:
            orders.append(given.order)
            if not given.order.flaw:
                self._mail.use(given.line, given.at, given.end, given.order)
        if self.rest_holds:
            unnamed = (unit for province, unit in self._own.items() if province not in self.by_province)
            orders += [ParsedOrder(self.rest_holds, "hold", unit.kind, unit.place) for unit in unnamed]
        return orders

    def _check_mentions(self) -> None:
        senses = {province: {_sense(each.order) for each in several} for province, several in self.by_province.items()}
        for mention in self._mentions:
            given = senses.get(mention.province)
            if given is None and (mention.may_replace or not self.rest_holds) and (self.all or mention.order):
                self._mail.doubt(mention.number, messages.MAY_BE_AN_ORDER)
            elif given and mention.may_replace and (mention.order is None or _sense(mention.order) not in given):
                self._mail.doubt(mention.number, messages.MAY_REPLACE)

    def _check_rivals(self, province: Province, several: list[Given]) -> None:
        """Where words stand among a unit's orders, one may be old, or a retreat under a heading that was not read."""
        meant = [given for given in several if not given.order.doubtful]
        first = several[0] if province in self._own else self.all[0]
        has_words = several[-1].breaks_after != first.breaks_before
        differ = len({_sense(given.order) for given in meant}) > 1
        if differ and has_words and province in self._own:
            self._mail.doubt(meant[-1].order.line, messages.MAY_REPLACE)
        between = self._mail.texts[several[0].order.line : several[-1].order.line]
        is_plain = not has_words and all(map(_fills_its_line, several)) and not any(":" in text for text in between)
        for given in several:
            if given.order.flaw or (not is_plain and (len(several) > 1 or has_words)):
                given.order = replace(given.order, secret=True)


def _fills_its_line(given: Given) -> bool:
    return given.at == 0 and given.end == given.line.size and not given.order.flaw


def _is_in_notation(line: JoinedLine, at: int) -> bool:
    """Return whether an order here is written as players write orders, and as nobody writes about towns."""
    return bool(line.match("typed_order", at) or (line.is_code(at) and line.match("in_notation", at)))


def _sense(order: ParsedOrder) -> tuple[object, ...]:
    return order.verb, province_of(order.other), province_of(order.target), order.flaw
