"""What surrounds the orders in a mail: quotations, wrapped lines, headings and chatter."""

import re
from collections.abc import Iterator

from spielleiter.core.conditions import ELSE_WORDS, IF_WORDS
from spielleiter.core.support.files import plain_spacing
from spielleiter.diplomacy.notation.moves import ARROW, NAMED_UNIT, ORDER
from spielleiter.diplomacy.notation.spelling import near
from spielleiter.diplomacy.notation.tokens import TokenLine, power_named, scan
from spielleiter.diplomacy.notation.vocabulary import Vocabulary, words

_HEADING_WORDS = words(
    "hier anbei meine meinen unsere sind kommen züge zug zugabgabe befehle für land macht großmacht partie phase als "
    "neu neue korrigierte korrektur ich spiele here my our are orders moves for power country game as new of"
)
_LEAD_WORDS = _HEADING_WORDS | words("ziehe befehle i order also außerdem noch nachtrag ändern jetzt")
_DOUBTS = words(
    "nicht not statt anstatt instead alt alte alten old bisher vorher previous previously letzte letzten letztes last "
    "nächste nächsten nächstes next später later presse press vorschlag vielleicht maybe perhaps beispiel example "
    "streichen streiche cancel falsch wrong dachte wollte hätte würde"
)
_WRAPPED_START = re.compile(r"\s{0,20}(?:dann|then)\b", re.IGNORECASE)
_CENTRES_FIRST = re.compile(r"\W{0,20}(?:vzs?|scs?|centres|centers) (?:zuerst|first)\W{0,5}$", re.IGNORECASE)
_OPENS_BRANCH = re.compile(rf"\W{{0,20}}(?:{'|'.join(IF_WORDS + ELSE_WORDS)})\b", re.IGNORECASE)
_AWAITS_CONSEQUENCE = re.compile("-?(?:I[^P]*P.*[T:]|E:?)")
_IF = re.compile(r"\b(?:wenn|falls|if)\b", re.IGNORECASE)
_SHORTEST_WRAPPED = 60
_SENTENCE_END = re.compile("[.;]")
_LONGEST_SENTENCE = 120
_IF_DISLODGED = re.compile(rf"Iw?{NAMED_UNIT}(?P<verb>w{{1,3}})(?=[,T:R])(?=.{{0,6}}[PXA0])")
_DISLODGED = words("vertrieben wird werden sollte is gets dislodged")
_WITHOUT_KIND = re.compile(rf"P{ARROW}P|P[SC]K")
# Shapes that make no statement, though they were probably meant to.
_BROKEN_LIST = re.compile(r"[-+]?(?:[IE].*[Tt]K?P|E:?K?P|Pw?P|W:K?P.*)(?:,K?P)*")
_BROKEN_ORDER = re.compile(r"K[-(.]?[PL]|^K[w.]{1,4}-P|[RrBDX].{0,4}P|P.{0,2}[rBDX]")
_EVERYTHING = words("alle alles all rest übrigen everything")
_MOST_STRANGE_WORDS = 4


def physical_lines(text: str) -> list[str]:
    return re.split(r"\r\n|[\n\r\v\f\x85\u2028\u2029]", text)


def is_quoted(line: str) -> bool:
    return line.lstrip().startswith(">")


def logical_lines(vocabulary: Vocabulary, text: str) -> Iterator[tuple[TokenLine, range]]:
    """Each line with the numbers of the further lines that a mail program wrapped it onto."""
    lines = physical_lines(plain_spacing(text))
    start = 0
    for end in range(1, len(lines) + 1):
        if end < len(lines) and _is_wrapped(vocabulary, lines[end - 1].rstrip(), lines[end]):
            continue
        yield _with_everyday_words(scan(vocabulary, " ".join(lines[start:end]), start + 1)), range(start + 2, end + 1)
        start = end


def _is_wrapped(vocabulary: Vocabulary, line: str, following: str) -> bool:
    if is_quoted(line) or is_quoted(following):
        return False
    if _WRAPPED_START.match(following):
        return bool(_IF.search(line))
    if _OPENS_BRANCH.match(line) and _AWAITS_CONSEQUENCE.fullmatch(scan(vocabulary, line).shape):
        return bool(ORDER.match(scan(vocabulary, following).shape))
    if _CENTRES_FIRST.match(following):
        return "alph" in line.lower()
    is_long_list = len(line) >= _SHORTEST_WRAPPED and "," in line
    return (
        is_long_list
        and bool(vocabulary.wrapped_end.search(line[-7 - max(vocabulary.code_lengths) :]))
        and bool(following.strip())
    )


def _with_everyday_words(line: TokenLine) -> TokenLine:
    """`den` between two plain words is not Denmark."""
    for index, token in enumerate(line.tokens):
        if token.word in line.vocabulary.board.file.everyday_words and line.text[token.start].islower() and index:
            before, after = line.tokens[index - 1].role, line.shape[index + 1 : index + 2]
            if before in "wnRB" and after and after in "wYZGA":
                token.role = "w"
    line.shape = "".join(token.role for token in line.tokens)
    return line


def heading(line: TokenLine, start: int, end: int) -> str | None:
    """The power that these words name, if they are nothing but a heading."""
    tokens = line.tokens
    kept = [
        token
        for index, token in enumerate(tokens[start:end], start)
        if token.role not in "Y#-:;,.()n"
        and token.word not in _HEADING_WORDS
        # The letters of a game's name: ST1111.
        and not (line.shape[index + 1 : index + 2] == "#" and tokens[index + 1].start == token.end)
    ]
    powers = {power_named(line.vocabulary, token) for token in kept}
    return powers.pop() if len(powers) == 1 else None


def season(line: TokenLine, start: int, end: int) -> str | None:
    """The season that these words name, unless they are a whole sentence."""
    shape = line.shape[start:end]
    return line.tokens[start + shape.index("Y")].value if "Y" in shape and not _is_wordy(shape) else None


def _is_wordy(shape: str) -> bool:
    return shape.count("w") > _MOST_STRANGE_WORDS


def sentence_end(line: TokenLine, at: int) -> int:
    found = _SENTENCE_END.search(line.shape, at, at + _LONGEST_SENTENCE)
    return max(found.start(), at + 1) if found else min(len(line.shape), at + _LONGEST_SENTENCE)


def opens_condition(line: TokenLine, at: int) -> bool:
    return line.shape[at] in "IE" or line.tokens[at].word in ("bei", "with")


def is_ordinal(line: TokenLine, at: int) -> bool:
    """`1. Aufbau` is the first build, and `1 Aufbau` the case that one is due."""
    return line.text.startswith((".", ")"), line.tokens[at].end)


def if_dislodged(line: TokenLine, at: int) -> re.Match[str] | None:
    """`Falls A Bud vertrieben wird,` opens that unit's retreat list, unless builds, disbands or moves follow."""
    match = _IF_DISLODGED.match(line.shape, at)
    if not match or not line.words(*match.span("verb")) <= _DISLODGED:
        return None
    return None if set("BDK") & set(line.shape[match.end() : sentence_end(line, at)]) else match


def is_in_notation(line: TokenLine, at: int) -> bool:
    """Whether the order that begins here is written as players write orders, and as nobody writes about towns."""
    return line.shape[at] == "K" or bool(
        _WITHOUT_KIND.match(line.shape, at) and len(line.tokens[at].word) in line.vocabulary.code_lengths
    )


def is_an_attempt(line: TokenLine, at: int) -> bool:
    """Whether the rest of a line, which makes no statement, still looks as if it was meant to."""
    shape, first = line.shape[at : at + _LONGEST_SENTENCE], line.tokens[at]
    if _BROKEN_LIST.fullmatch(shape) or (
        shape[0] == "w" and near(line.vocabulary, first.word, "RBD") and set(shape) & set("PLAG")
    ):
        return True
    if _is_wordy(shape):
        return False
    all_hold = shape[-1] == "H" and bool(line.words(at) & _EVERYTHING)
    # A single letter, as in a signature, is no keyword.
    spelt_out = "".join(
        "w" if len(t.word) == 1 and t.role != "K" and t.word.isalpha() else t.role for t in line.tokens[at:]
    )
    return all_hold or spelt_out[0] in "RBD" or bool(_BROKEN_ORDER.search(spelt_out))


def introduces_orders(line: TokenLine, start: int, end: int) -> bool:
    """Whether an order after these words is meant as one, rather than talked about."""
    lead = line.tokens[start:end]
    if line.words(start, end) & _DOUBTS or any(token.role in "0IE" for token in lead):
        return False
    # A misspelt "Rückzug:" must not turn a retreat into a move.
    if any(token.role == "w" and near(line.vocabulary, token.word, "RBD") for token in lead):
        return False
    is_set_off = lead[-1].role == ":" or (lead[-1].role in ",.;" and is_in_notation(line, end))
    return is_set_off or all(
        token.word in _LEAD_WORDS or token.role in "Y#-()&m" or power_named(line.vocabulary, token) for token in lead
    )
