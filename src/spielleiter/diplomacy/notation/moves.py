"""One movement order, by its shape (see `vocabulary`)."""

import re
from collections.abc import Iterator

from spielleiter.core.errors import printable
from spielleiter.diplomacy.model.causes import Cause
from spielleiter.diplomacy.model.orders import Flaw, ParsedOrder, Verb
from spielleiter.diplomacy.notation.spelling import near
from spielleiter.diplomacy.notation.tokens import TokenLine

UNIT = r"(?:Kn?)?P"
NAMED_UNIT = r"(?:(?P<kind>K)n?)?(?P<place>P)"
ARROW = r"(?:m[tn]?|t|:?-|:)"
_HOLD_OR_HELP = r"[-:]{0,2}[HSC]"
# Enough to tell that an order begins, whether or not it goes on well.
BEGINNING = rf"(?:{UNIT}(?:{_HOLD_OR_HELP}|{ARROW}[PLw])|K[Lw](?:{_HOLD_OR_HELP}|{ARROW}P))"
_NATION = r"(?:\(N\)|N)?"
ORDER = re.compile(
    rf"""{NAMED_UNIT}
    (?:[-:]{{0,2}}(?P<help>[SC])[-:]?{_NATION}(?:(?P<other_kind>K){_NATION}n?)?(?P<other>P)(?:\(N\))?)?
    (?:[-:tn]{{0,2}}(?P<hold>H)
      |{ARROW}(?P<route>(?:P{ARROW}){{0,12}})(?P<target>P)(?P<via>,?V(?:P(?:[-&]P){{0,12}})?|\((?:C|VP?)\))?
      |(?(help)|(?!)))""",
    re.VERBOSE,
)
_AFTER_CONDITION = re.compile(rf"(?<=[TE:,&])(?={BEGINNING})")
_REMARK = re.compile(r"\((?=[^)]{0,30}[wg])[^()IEORrXBD]{1,30}\)")
# What may follow a finished order.
_CLEAN_END = re.compile(rf"$|[,;.)+gW]|&|-(?=K|$)|(?=K){BEGINNING}|P(?:-P|-?H|[SC]K?P)|[BD][:K]")
# "A Mun S A Ber -" is no support in holding.
_LOOSE_ARROW = re.compile(r"-(?:$|[,;(])")
RETREAT_LIST = re.compile(r"[-,;:(&.]{0,3}(?:[Rr]|(?=X|0R|I[^T;.]{1,40}T[Rr]))")
# A condition or an alternative, which makes the order before it unclear.
_STRINGS_ATTACHED = re.compile(rf"[,(]{{0,2}}(?:I(?![^T;.]{{1,40}}T(?:{UNIT}|[BD]))|E|O)|[,;&]P(?=[,;.]|$)")
_END_OF_FLAWED = re.compile(rf"[,;.](?=-?{BEGINNING}|[BDW]:|\+)|[-,;:(]{{0,3}}(?<![#IT])(?:R|0R|X)|[BD]:|$")
# As much of a flawed order as is surely no retreat, build or condition.
_QUOTABLE = re.compile(r"K?n?[PLw](?:[-:tm]{0,2}[HSC]|[-:tmn]{1,2}[PLw]?|(?<=[SC]):?N?K?[PLw]){0,6}")
# What was probably meant as an order.
_GARBLED = re.compile(rf"K[nPL]|{BEGINNING}|[Lw](?:{ARROW}P|[-:]?H)(?=$|[,;.(])|[Lw][SC]K|P-$|Kw(?=$|[,;-])")


def as_order(line: TokenLine, match: re.Match[str]) -> ParsedOrder | None:
    """The order that a match of `ORDER` spells, unless its route leads over land or its convoy leads nowhere."""

    def value(group: str) -> str:
        return line.tokens[match.start(group)].value if match[group] else ""

    verb: Verb = "move" if match["target"] else "hold"
    if match["help"]:
        verb = "support" if match["help"] == "S" else "convoy"
    passed = [
        token
        for group in ("route", "via")
        for token in line.tokens[max(match.start(group), 0) : max(match.end(group), 0)]
    ]
    if any(token.role == "P" and token.value not in line.vocabulary.board.seas for token in passed) or (
        verb == "convoy" and not match["target"]
    ):
        return None
    via = verb == "move" and bool(passed)
    return ParsedOrder(
        line.number, verb, value("kind"), value("place"), value("target"), value("other_kind"), value("other"), via
    )


def read_order(line: TokenLine, at: int) -> tuple[ParsedOrder, int] | None:
    """The order that begins here, readable or not, and where it ends. None if this is no order."""
    shape = line.shape
    match = ORDER.match(shape, at)
    if match and (order := as_order(line, match)):
        end = match.end()
        # One word in brackets after Spain is a misspelt coast rather than a remark.
        if (remark := _REMARK.match(shape, end)) and not (
            order.target in line.vocabulary.board.coasts and len(remark[0]) == 3
        ):
            end = remark.end()
        is_cut_off = not order.target and _LOOSE_ARROW.match(shape, end)
        is_clean = _CLEAN_END.match(shape, end) and not _STRINGS_ATTACHED.match(shape, end)
        if not is_cut_off and (is_clean or RETREAT_LIST.match(shape, end)):
            return order, end
    if not _GARBLED.match(shape, at):
        return None
    found = _END_OF_FLAWED.search(shape, at + 1)
    end = found.start() if found else len(shape)
    return None if _is_prose(line, at, end) else (flawed_order(line, at, end), end)


def conditional_orders(line: TokenLine, at: int, end: int) -> Iterator[ParsedOrder]:
    """The orders in a sentence that opens with a condition. One that a verb follows is a test instead."""
    for found in _AFTER_CONDITION.finditer(line.shape, at, end):
        order = ORDER.match(line.shape, found.start())
        if not order or not line.shape.startswith(("w", "m"), order.end()):
            yield flawed_order(line, found.start(), order.end() if order else found.start() + 3, Cause.CONDITIONAL)


def _is_prose(line: TokenLine, at: int, end: int) -> bool:
    shape, first = line.shape[at:end], line.tokens[at]
    if shape[0] == "K":
        if shape[1] == "w" and not re.match(BEGINNING, shape):
            return len(line.tokens[at + 1].word) not in line.vocabulary.code_lengths and not near(
                line.vocabulary, line.tokens[at + 1].word, "P"
            )
        # "a war is coming"
        return line.written(at, at + 2).islower() and shape.startswith("KPww")
    if shape[0] == "w":
        return not near(line.vocabulary, first.word, "P") and shape[1:3] not in ("SK", "CK")
    return shape[0] == "P" and "P" not in shape[1:] and (shape.count("w") > 1 or "#" in shape)


def flawed_order(line: TokenLine, at: int, end: int, cause: Cause | None = None) -> ParsedOrder:
    shape, tokens = line.shape[at:end], line.tokens[at:end]
    head = re.match(r"(?:(K)n?)?(P)?", shape)
    assert head
    quotable = _QUOTABLE.match(shape)
    quoted = quotable[0] if quotable else ""
    strange = re.search(r"[Lw]", quoted)
    if strange and strange.start() >= head.end() and head[2]:
        quoted = quoted[: strange.end()]
    is_bare = len(quoted) <= head.end() + (not head[2])
    flaw = Flaw(cause or Cause.UNREADABLE)
    if not cause and strange and not is_bare:
        name = printable(line.written(at + strange.start(), at + strange.end())[:30])
        flaw = Flaw(Cause.AMBIGUOUS_PLACE if strange[0] == "L" else Cause.UNKNOWN_PLACE, name)
    elif not cause and re.search("[IE]", shape):
        flaw = Flaw(Cause.CONDITIONAL)
    hidden = is_bare or flaw.cause is Cause.CONDITIONAL
    quote = "" if hidden else printable(line.written(at, at + len(quoted))[:80]) + " …" * (len(quoted) < len(shape))
    is_move = re.match(rf"{ARROW}(?![-:]?[HSC])", shape[head.end() :])
    return ParsedOrder(
        line.number,
        "move" if is_move else "hold",
        tokens[0].value if head[1] else "",
        tokens[head.start(2)].value if head[2] else "",
        flaw=flaw,
        quote=quote,
        doubtful=is_bare or (shape.count("w") > 2 and flaw.cause is not Cause.CONDITIONAL),
    )
