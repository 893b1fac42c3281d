"""What a text says about retreats, builds or disbands as a whole."""

from collections.abc import Iterator
from typing import Literal

from spielleiter.diplomacy.model import messages
from spielleiter.diplomacy.model.causes import Cause
from spielleiter.diplomacy.model.orders import Flaw, ListEntry
from spielleiter.diplomacy.notation.grammar.layout import JoinedLine
from spielleiter.diplomacy.notation.grammar.tokens import TokenLine
from spielleiter.diplomacy.notation.parsed_mail import ParsedMail

ListKind = Literal["retreat", "build", "disband"]
_PARTICLE_REACH = 24


def list_kind(line: TokenLine, at: int) -> ListKind:
    """Return the kind of list that this word names. In `Ich baue A Sil ab`, a later word decides."""
    if line.tokens[at].word in ("baue", "bauen"):
        particle = line.find("particle", at, at + _PARTICLE_REACH)
        return "disband" if line.is_a(particle, "off") else "build"
    if line.is_a(at, "build", "build_letter", "waive_one", "+"):
        return "build"
    return "disband" if line.is_a(at, "disband", "disband_letter", "-") else "retreat"


def refusal(kind: ListKind, only_one: bool = False) -> ListEntry:
    """Return what `kein` means in this kind of list."""
    if kind == "build":
        return ListEntry(instruction="waive_one" if only_one else "waive_rest")
    return ListEntry(instruction="dissolve" if kind == "retreat" else "nothing")


def read_retreat_rule(mail: ParsedMail, line: JoinedLine, at: int, end: int) -> ListEntry:
    """Read words about the alphabet, or about global retreats. Unknown words among them leave a doubt."""
    if line.has(at, end, "global"):
        return ListEntry(flaw=Flaw(Cause.GENERAL_REFUSED))
    known = list(_known_parts(line, at, end))
    strange = sorted(set(range(at, end)).difference(*(range(*part) for part in known)))
    if any(line.is_a(index, "reversing", "not", "no", "if", "unless", "or", "should") for index in strange):
        return ListEntry(flaw=Flaw(Cause.UNREADABLE))
    for part in known:
        mail.use(line, *part)
    # A remark after the rule is set off by a comma or a bracket.
    last = max(index for index in range(at, end) if line.is_a(index, "alphabet", "centres"))
    first = line.find("retreat_word", at, last)
    if any(first < index < line.find("clause_end", last, end) for index in strange):
        mail.doubt(line.number(at), messages.UNKNOWN_WORDS)
    return ListEntry(instruction="centres_first" if line.has(at, end, "centres") else "alphabetical")


def _known_parts(line: TokenLine, at: int, end: int) -> Iterator[tuple[int, int]]:
    while at < end:
        match = (
            line.match("unless_stated", at, end) or line.match("evident", at, end) or line.match("rule_part", at, end)
        )
        if match:
            yield match.span()
        at = match.end() if match else at + 1
