"""From one power's text to its sheet of orders. Shapes are explained in `vocabulary`."""

import re

from msgspec import Struct

from spielleiter.diplomacy.causes import Cause
from spielleiter.diplomacy.notation import prose
from spielleiter.diplomacy.notation.drafts import Drafts
from spielleiter.diplomacy.notation.lists import general_instruction, refusal
from spielleiter.diplomacy.notation.moves import ARROW, BEGINNING, ORDER, RETREAT_LIST, UNIT, flawed_order, read_order
from spielleiter.diplomacy.notation.plain import as_retreats, plain_clause
from spielleiter.diplomacy.notation.spelling import near
from spielleiter.diplomacy.notation.tokens import Line, power_named
from spielleiter.diplomacy.orders import Entry, Flaw, Order, Sheet
from spielleiter.diplomacy.state import Stage

_BETWEEN = re.compile(r"[,;.&)(]*")
_BULLET = re.compile(rf"#[-):]?(?=[^wBD#]|[BD]:)|[-+](?!{UNIT}(?:\(?M\)?)?(?:$|[,;.]|[-+]K)|Kw$)|w\)")
_SIGNED = re.compile(r"\+(?:K[PLw]|P)|-(?:K[PLw]|P(?=$|[,;(]))")
_UNIT_FIRST = re.compile(
    r"(?:(K)n?)?(P)(?:[-:,(]{0,2}m?(?P<R>[Rr]|(?=X|0R)|(?=[tn]Pr))|[-:]?(?P<list>[BD])(?=$|[,;.(M]))"
)
_RETREAT_OF = re.compile(r"[Rr][:(]?[nw]?(?:(K)n?(P)|(P)(?=[-:t]))")
_HEADING = re.compile(r"([RBD])(?:[^:PKAGIX0,.]{0,6}:|(?=Y?$|K|[PtI]|\(?M))")
_IN_RETREAT_SECTION = re.compile(rf"(?:(K)n?)?(P)(?={ARROW}(?![-:]?[HSC])|P|X)")
_NEXT_STATEMENT = re.compile(
    rf"{BEGINNING}|KP[RBDX]|[BD](?:[^:PK,.]{{0,6}}:|K[Pw]|Y?$)|R(?:[^:PK,.AG]{{0,6}}:|K?P|Y?$)|\+KP|(?<=:)KP"
)
_END_OF_REMARK = re.compile(rf"{BEGINNING}|[BD]:|\+KP|$")
_LONGEST_REMARK = 60


class Mail(Struct):
    sheet: Sheet
    # What stands above the orders.
    named_power: str | None = None
    # Like S1901 or F01, where F is the autumn.
    named_season: str | None = None
    # For each line that goes on with an earlier one, that one's number.
    continued: dict[int, int] = {}
    # Lines with orders that do not count because they are quoted.
    quoted: list[int] = []


def read_mail(text: str, stage: Stage) -> Mail:
    mail = _Reader(text).mail
    if stage == "retreat":
        as_retreats(mail.sheet)
    return mail


class _Reader:
    """Each way to read a statement returns where that ends, or None if it does not fit."""

    def __init__(self, text: str) -> None:
        self.mail = Mail(Sheet())
        self._sheet = self.mail.sheet
        self._drafts = Drafts()
        self._ordered: set[str] = set()
        self._last_unit = ""
        # Under a heading "Rückzüge:", `A Mun - Ruh` is a retreat. It is fresh until an empty line.
        self._retreat_section = self._fresh = False
        # "kein Rückzug" on its own line is about the unit above if more orders follow, and else about all.
        self._floating: tuple[int, Entry] | None = None
        self._signs_with_r = False
        for line, wrapped in prose.logical_lines(text):
            self.mail.continued.update(dict.fromkeys(wrapped, line.number))
            self._read_line(line)
        if self._floating:
            self._sheet.general_retreats.append(plain_clause(*self._floating))
        self._drafts.finish(self._sheet)

    def _read_line(self, line: Line) -> None:
        if prose.is_quoted(line.text):
            if ORDER.search(line.shape):
                self.mail.quoted.append(line.number)
            return
        if not line.shape.strip("-"):
            self._fresh = self._fresh and self._drafts.section_is_empty
            self._drafts.note_gap()
            return
        bullet = _BULLET.match(line.shape)
        at = bullet.end() if bullet else 0
        if not self._is_general(line, at) and (continued := self._drafts.go_on(line, at)):
            at, self.mail.continued[line.number] = continued
        while (at := _BETWEEN.match(line.shape, at).end()) < len(line.shape):  # type: ignore[union-attr]
            for attempt in (self._letter, self._general, self._list, self._order, self._other):
                if end := attempt(line, at):
                    at = end
                    break

    def _letter(self, line: Line, at: int) -> int | None:
        """`D`, `F` and `R` as headings."""
        token = line.tokens[at]
        if len(token.word) != 1 or not power_named(token):
            return None
        on_top = self._is_on_top()
        follows = re.compile(rf"[-:,]{{0,2}}(?:Y|$|(?=K){BEGINNING})|:{BEGINNING}").match(line.shape, at + 1)
        if not follows or (token.word == "r" and not on_top and not self._signs_with_r):
            return None
        self._signs_with_r |= token.word == "r"
        if on_top:
            self.mail.named_power = self.mail.named_power or power_named(token)
        return at + 1 + (line.shape[at + 1 : at + 2] in (":", "-"))

    def _is_on_top(self) -> bool:
        return not self._sheet.orders and not self._drafts

    def _remark_end(self, line: Line, at: int) -> int:
        found = _END_OF_REMARK.search(line.shape, at + 1, at + _LONGEST_REMARK)
        return found.start() if found else at + 1

    def _is_general(self, line: Line, at: int) -> bool:
        shape = line.shape[at : self._remark_end(line, at)]
        about_retreats = "R" in shape or "r" in shape or (self._retreat_section and shape[:1] not in ("E", "I"))
        return about_retreats and bool(re.search("[AG]", shape)) and "P" not in shape

    def _general(self, line: Line, at: int) -> int | None:
        """What is said about retreats, builds or disbands as a whole."""
        end = self._remark_end(line, at)
        if self._is_general(line, at):
            entry = general_instruction(line, at, end)
            self._retreat_section |= bool(line.words(at, end) & {"ausser", "except"})
        else:
            end = at + len(re.split("[,;.]", line.shape[at:end])[0])
            shape = line.shape[at:end]
            for kind, clauses in (("B", self._sheet.builds), ("D", self._sheet.disbands)):
                named = kind in shape or (kind == "B" and line.tokens[at].value == "waive_one")
                if named and (entry := refusal(line, at, end, kind)):
                    self._drafts.add_plain(kind, line.number, entry)
                    return end
            entry = refusal(line, at, end, "R") if "R" in shape else None
        if entry is None:
            return None
        self._drafts.close()
        singular = any(token.value == "one" for token in line.tokens[at:end]) and not line.words(at, end) & {
            "alle",
            "all",
        }
        if singular and self._last_unit and not entry.flaw:
            self._floating = (line.number, entry)
            if "r" in line.words(at, end):
                self._settle_floating()
        else:
            self._sheet.general_retreats.append(plain_clause(line.number, entry))
        return end

    def _settle_floating(self) -> None:
        if self._floating:
            self._drafts.add_plain("R", *self._floating, place=self._last_unit)
        self._floating = None

    def _list(self, line: Line, at: int) -> int | None:
        shape, tokens, drafts = line.shape, line.tokens, self._drafts
        if _SIGNED.match(shape, at):
            has_order = shape[at] == "-" and self._sheet.orders and self._sheet.orders[-1].line == line.number
            if has_order or (
                re.compile(BEGINNING).match(shape, at + 1) and not re.compile("K?P-K").match(shape, at + 1)
            ):
                return at + 1 if re.compile(BEGINNING).match(shape, at + 1) else self._unreadable(line, at + 3)
            return drafts.begin("B" if shape[at] == "+" else "D", line, at)
        if match := _UNIT_FIRST.match(shape, at):
            kind = tokens[at].value if match[1] else ""
            place = tokens[match.start(2)].value
            if match["list"]:
                marked = re.compile(r"\(?M\)?").match(shape, match.end())
                after = tokens[shape.index("M", match.end())].value == "after" if marked else None
                drafts.add_plain(match["list"], line.number, Entry(place, kind, None, after))
                return marked.end() if marked else match.end()
            return drafts.begin("R", line, match.end(), kind, place)
        if (match := _RETREAT_OF.match(shape, at)) or (match := self._retreat_in_section(line, at)):
            if tokens[at].value == "all":
                self._retreat_section = self._fresh = True
            place = tokens[match.end() - 1].value
            return drafts.begin("R", line, match.end(), tokens[match.start(1)].value if match[1] else "", place)
        if (match := _HEADING.match(shape, at)) and tokens[at].word not in ("b", "d"):
            return self._headed_list(line, match)
        return None

    def _retreat_in_section(self, line: Line, at: int) -> re.Match[str] | None:
        match = _IN_RETREAT_SECTION.match(line.shape, at) if self._retreat_section else None
        if match is None:
            return None
        province = line.tokens[match.start(2)].value[:3]
        is_list = line.shape[match.end()] in ":PX" or (self._fresh and not self._drafts.has_retreats(province))
        return match if is_list or province in self._ordered else None

    def _headed_list(self, line: Line, match: re.Match[str]) -> int:
        at, end = match.span()
        self._retreat_section = False
        if match[1] != "R":
            marks = [token.value == "after" for token in line.tokens[at:end] if token.role == "M"]
            return self._drafts.begin(match[1], line, end, after_moves=marks[0] if marks else None)
        is_bare = line.shape[end:] in ("", "Y")
        if (is_bare and line.tokens[at].word != "r") or (
            _IN_RETREAT_SECTION.match(line.shape, end) and line.shape[end] == "K"
        ):
            self._retreat_section = self._fresh = True
            self._drafts.open_section()
            return end
        if (line.tokens[at].value == "all" and (self._sheet.orders[-1:] or [None])[0] is None) or not self._last_unit:
            return self._unreadable(line, len(line.shape))
        return self._drafts.begin("R", line, end, "", self._last_unit)

    def _order(self, line: Line, at: int) -> int | None:
        if not (found := read_order(line, at)):
            return None
        order, end = found
        self._add(order)
        attached = RETREAT_LIST.match(line.shape, end)
        if not attached:
            return end
        marker = attached.end() - 1
        if line.shape[marker] == "R" and (
            (line.tokens[marker].value == "all" and self._is_general(line, marker))
            or _RETREAT_OF.match(line.shape, marker)
        ):
            other = _RETREAT_OF.match(line.shape, marker)
            if not other or ((":" not in other[0] or line.tokens[marker].value == "all") and other[1]):
                return max(marker, end)
        if line.shape[marker] == "R" and attached.end() < len(line.shape) and line.shape[marker + 1] == "0":
            return self._drafts.begin("R", line, marker, "", order.place)
        return self._drafts.begin("R", line, attached.end(), "", order.place)

    def _add(self, order: Order) -> None:
        self._settle_floating()
        self._sheet.orders.append(order)
        self._drafts.close()
        self._retreat_section = False
        self._last_unit = order.place
        self._ordered.add(order.place[:3])

    def _unreadable(self, line: Line, end: int) -> int:
        """Report something that belongs to no unit. It is not quoted, since it may be a secret."""
        orders = self._sheet.orders
        if not orders or orders[-1].line != line.number or orders[-1].place:
            orders.append(Order(line.number, "hold", "", "", flaw=Flaw(Cause.UNREADABLE), doubtful=True))
        return min(end, len(line.shape))

    def _other(self, line: Line, at: int) -> int:
        """Headings and prose, up to the next statement; and conditions that stand before what they are about."""
        shape = line.shape
        following = _NEXT_STATEMENT.search(shape, at + 1)
        end = following.start() if following else len(shape)
        if self._is_on_top():
            self.mail.named_power = self.mail.named_power or prose.heading(line, at, end)
            if "Y" in shape[at:end] and shape[at:end].count("w") < 5:
                self.mail.named_season = self.mail.named_season or line.tokens[shape.index("Y", at)].value
        lead = re.split("[.;]", shape[at:end])[-1]
        conditional = lead[:1] in ("I", "E") or line.tokens[at].word == "bei"
        if conditional and (stop := self._conditional(line, end - len(lead))):
            return stop
        self._drafts.close()
        if not following:
            return self._unreadable(line, end) if _is_list_like(line, at) else end
        if shape[end] in "RBD+":
            return end if _HEADING.match(shape, end) or shape[end] in "R+" else end + 1
        if prose.introduces_orders(line, at, end):
            return end
        if shape[end] == "K" or (
            re.compile(rf"P{ARROW}P|P[SC]K").match(shape, end) and len(line.tokens[end].word) == 3
        ):
            return self._unreadable(line, _sentence_end(shape, end))
        return end + 1

    def _conditional(self, line: Line, at: int) -> int | None:
        shape = line.shape
        stop = _sentence_end(shape, at)
        if (listed := re.compile(r"[T,:#w][BD]:?[^PK]{0,3}K?P|[T,]KPB|[T,]\+K").search(shape, at, stop)) and at < stop:
            return self._drafts.begin("D" if "D" in listed[0] else "B", line, at)
        if re.compile("[T,:][Rr]").search(shape, at, stop):
            unit = re.compile(r"I?w?(?:K?)(P)w").match(shape, at)
            if unit and line.tokens[unit.end() - 1].word == "vertrieben":
                return self._drafts.begin("R", line, at, "", line.tokens[unit.start(1)].value)
            return self._unreadable(line, stop)
        found = None
        for found in re.compile(rf"(?<=[TE:,&])(?={BEGINNING})").finditer(shape, at, stop):
            order = ORDER.match(shape, found.start())
            if not order or shape[order.end() : order.end() + 1] != "w":
                self._add(
                    flawed_order(line, found.start(), order.end() if order else found.start() + 3, Cause.CONDITIONAL)
                )
        if not self._sheet.orders or self._sheet.orders[-1].line != line.number:
            return None
        attached = re.compile("[,(]R").search(shape, at, stop)
        return attached.start() if attached else stop


def _sentence_end(shape: str, at: int) -> int:
    found = re.compile("[.;]").search(shape, at)
    return max(found.start(), at + 1) if found else len(shape)


def _is_list_like(line: Line, at: int) -> bool:
    """Whether words that make no statement still look like an attempt at a list."""
    shape, first = line.shape[at:], line.tokens[at]
    if shape[0] in "RBD" and len(first.word) > 1:
        return bool(re.search("[PLZA]", shape)) and shape.count("w") < 5
    if shape[0] == "w" and near(first.word, "RBD"):
        return bool(re.search("[PLAG]", shape))
    return bool(re.fullmatch(r"[-+]?(?:[IE].*[Tt]K?P|E:?K?P|Pw?P|W:K?P.*)(?:,K?P)*", shape[:_LONGEST_REMARK]))
