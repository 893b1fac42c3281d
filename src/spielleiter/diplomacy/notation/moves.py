"""Reads one movement order, and judges what follows it in its sentence."""

import re

from msgspec import Struct
from msgspec.structs import replace

from spielleiter.core.errors import printable
from spielleiter.core.prose.remarks import effect_of_remark
from spielleiter.diplomacy.model.board import FLEET
from spielleiter.diplomacy.model.causes import Cause
from spielleiter.diplomacy.model.orders import Flaw, ParsedOrder, Verb
from spielleiter.diplomacy.model.places import province_of
from spielleiter.diplomacy.notation.grammar.spelling import LIST_WORDS, looks_like_a_place, near
from spielleiter.diplomacy.notation.grammar.tokens import Token, TokenLine

EFFECTS = {"restricts": Cause.CONDITIONAL, "withdraws": Cause.WITHDRAWN}
_LONGEST_NAME = 30


def read_order(
    line: TokenLine, at: int, number: int = 0, above: ParsedOrder | None = None
) -> tuple[ParsedOrder, int] | None:
    """Return the well-formed order that begins here, and its end. Ditto marks repeat parts of the order `above`."""
    if match := line.match("move", at):
        kind, place = line.unit(*match.span("unit"))
        if match["route"] and kind == FLEET:
            return None
        target = line.tokens[match.start("target")].meaning.value
        return ParsedOrder(number, "move", kind, place, target, via=bool(match["route"] or match["via"])), match.end()
    if match := line.match("help", at):
        order = helping(line, match, ParsedOrder(number, "support", *line.unit(*match.span("unit"))), above)
        return (order, match.end()) if order else None
    if match := line.match("stand", at):
        return ParsedOrder(number, "hold", *line.unit(*match.span("unit"))), match.end()
    if (match := line.match("repetition", at)) and above and not above.flaw and above.verb != "move":
        kind, place = line.unit(*match.span("unit"))
        return replace(above, line=number, kind=kind, place=place), match.end()
    return None


def helping(line: TokenLine, match: re.Match[str], unit: ParsedOrder, above: ParsedOrder | None) -> ParsedOrder | None:
    """Return the unit's support or convoy. None if it convoys to nowhere, or repeats what is not there."""
    after_verb = line.match("link", match.end("verb"))
    start, end = after_verb.end() if after_verb else match.end("verb"), match.end()
    action = line.is_all("other_action", start, end) or line.is_all("other_action", start + 1, end - 1)
    assert action
    verb = line.tokens[match.start("verb")]
    target = line.tokens[action.start("target")].meaning.value if action["target"] else ""
    order = replace(unit, verb="convoy" if verb.is_a("convoy") else "support", target=target)
    repeats_other = line.is_a(action.start("other"), "ditto")
    if not repeats_other:
        kind, other = line.unit(*action.span("other"))
        order = replace(order, other_kind=kind, other=other)
    if line.has(match.start("verb"), end, "ditto"):
        if above is None or above.flaw or (verb.is_a("ditto") and not above.other):
            return None
        if verb.is_a("ditto"):
            order = replace(order, verb=above.verb)
        if repeats_other:
            order = replace(
                order, other_kind=above.other_kind if above.other else above.kind, other=above.other or above.place
            )
        if (action["target"] and not target) or (repeats_other and action.end("other") == action.end()):
            order = replace(order, target=above.target)
    return order if order.target or order.verb == "support" else None


class Remarks(Struct, frozen=True):
    """What stands between an order and the next statement or sentence."""

    end: int
    # Why the order does not count, if so.
    cause: Cause | None = None


def read_remarks(line: TokenLine, at: int, order: ParsedOrder) -> Remarks:
    """Judge the words that follow a well-formed order."""
    cause = None
    while at < line.size and not line.match("next_statement", at):
        if line.is_a(at, ".", ";") and not (line.is_a(at, ";") and line.match("alternative", at)):
            break
        end = remark_end(line, at)
        effect = "restricts" if line.match("upon_something", at) else effect_of_remark(line.written(at, end))
        found = EFFECTS[effect] if effect else Cause.UNREADABLE if _changes_order(line, at, end, order) else None
        at, cause = end, found if cause in (None, Cause.UNREADABLE) and found else cause
    return Remarks(at, cause)


def remark_end(line: TokenLine, at: int) -> int:
    """Return the end of the remark that begins here: its closing bracket, or else the next statement or sentence."""
    if line.is_a(at, "comment"):
        return line.size
    if line.is_a(at, "("):
        end = line.find("bracket_end", at + 1)
        return end + line.is_a(end, ")")
    return line.find("remark_end", at + 1)


def _changes_order(line: TokenLine, at: int, end: int, order: ParsedOrder) -> bool:
    """Return whether a remark may be meant as part of the order, or as another order in its place."""
    if line.is_all("instead_of", at, end):
        return False
    own = {province_of(place) for place in (order.place, order.target, order.other)}
    names_other = any(province_of(place) not in own for place in line.places(at, end))
    is_set_off = bool(line.match("set_off", at))
    awaits_target = order.verb == "support" and not order.target
    awaits_coast = order.target in line.vocabulary.board.coasts
    if line.match("alternative", at, end) and (names_other or not line.places(at, end)):
        return True
    if not is_set_off and line.match("runs_on", at) and (names_other or not line.is_all("province", at, end)):
        return True
    if _corrects(line, at, end, order, names_other) or (awaits_coast and line.has(at, end, "coast")):
        return True
    if awaits_target and names_other and line.is_a(at, "-"):
        return True
    if (awaits_target or not is_set_off) and line.search("to_place", at, end) and not line.has(at, end, "power", "not"):
        return names_other or awaits_target
    # One unknown word may be a misspelt coast, place or keyword.
    words = [token for token in line.tokens[at:end] if token.is_a("word")]
    if len(words) != 1 or not words[0].is_a("unknown") or line.places(at, end):
        return False
    if not is_set_off and (awaits_target or looks_like_a_place(line.vocabulary, words[0].word)):
        return True
    return awaits_coast or bool(near(line.vocabulary, words[0].word, "via", "convoy"))


def _corrects(line: TokenLine, at: int, end: int, order: ParsedOrder, names_other: bool) -> bool:
    """Return whether a remark is like `äh, ich meine Ruh` or `sonst bleibe ich stehen`."""
    if order.verb != "hold" and line.has(at, end, "own_hold"):
        return True
    if not line.has(at, end, "correcting"):
        return False
    if names_other and not line.search("negated_place", at, end):
        return True
    return order.verb != "hold" and bool(line.search("verb", at, end)) and not line.has(at, end, "power")


def faulty_order(
    line: TokenLine, at: int, end: int, number: int, cause: Cause | None = None, is_cut_off: bool = False
) -> ParsedOrder:
    """Return what can be said of an order that does not count. Its quote is made of parsed parts only."""
    match = line.match("faulty", at, end)
    assert match
    parts = {name: match.start(name) for name, text in match.groupdict().items() if text}
    is_bare = not parts.keys() & {"verb", "arrow"}
    flaw, quoted = Flaw(cause or Cause.UNREADABLE), []
    for name, index in parts.items():
        if part := _in_notation(name, line.tokens[index]):
            quoted.append(part)
        elif not cause and not is_bare and (misnamed := _misnamed_place(line, index)):
            flaw = misnamed
            quoted.append(flaw.by)
        if not part or (name == "verb" and part == "H"):
            break
    kind = line.tokens[parts["kind"]].kind if "kind" in parts else ""
    place = line.tokens[parts["place"]].meaning.value if "place" in parts else ""
    has_more = flaw.cause is Cause.UNREADABLE and (is_cut_off or match.end() < end)
    quote = "" if is_bare or cause or not place else " ".join(quoted) + " …" * has_more
    verb: Verb = "move" if "arrow" in parts and "verb" not in parts else "hold"
    return ParsedOrder(number, verb, kind, place, flaw=flaw, quote=quote, doubtful=is_bare and not cause)


def _in_notation(part: str, token: Token) -> str:
    """Return a part of the production `faulty` as the plain notation writes it, or nothing for an unknown place."""
    if part in ("kind", "other_kind"):
        return token.kind
    if part == "verb":
        return "H" if token.is_a("hold") else "S" if token.is_a("support") else "C"
    return "-" if part == "arrow" else token.meaning.value


def _misnamed_place(line: TokenLine, at: int) -> Flaw | None:
    """Return the flaw of a word that was meant as a place. Any other word may be secret, and is not named."""
    token = line.tokens[at]
    written = printable(line.written(at, at + 1)[:_LONGEST_NAME])
    if token.is_a("ambiguous"):
        return Flaw(Cause.AMBIGUOUS_PLACE, written)
    is_last = (
        token.is_a("unknown") and line.match("stop", at + 1) and not near(line.vocabulary, token.word, *LIST_WORDS)
    )
    return Flaw(Cause.UNKNOWN_PLACE, written) if is_last or looks_like_a_place(line.vocabulary, token.word) else None


def invalidated(order: ParsedOrder, cause: Cause) -> ParsedOrder:
    """Return the order as one that does not count. Nothing of it but its unit is published."""
    return ParsedOrder(
        order.line, "move" if order.verb == "move" else "hold", order.kind, order.place, flaw=Flaw(cause)
    )
