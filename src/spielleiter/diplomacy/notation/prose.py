"""What surrounds the orders in a mail: quotations, wrapped lines, headings and chatter."""

import re
from collections.abc import Iterator

from spielleiter.diplomacy.notation.spelling import near
from spielleiter.diplomacy.notation.tokens import Line, power_named, scan
from spielleiter.diplomacy.notation.vocabulary import words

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
# Codes that are everyday words too.
_EVERYDAY = words("den war rum arm bar bot hol nor mid east pet gas")
_WRAPPED_END = re.compile(r"(?:,\s?[AF](?: \w{3})?|\w [SC](?: [AF])?|\w ?[-–>])$")
_WRAPPED_START = re.compile(r"\s{0,20}(?:dann|then)\b", re.IGNORECASE)
_IF = re.compile(r"\b(?:wenn|falls|if)\b", re.IGNORECASE)
_SHORTEST_WRAPPED = 60


def physical_lines(text: str) -> list[str]:
    return re.split(r"\r\n|[\n\r\v\f\x85\u2028\u2029]", text)


def is_quoted(line: str) -> bool:
    return line.lstrip().startswith(">")


def logical_lines(text: str) -> Iterator[tuple[Line, range]]:
    """Each line with the numbers of the further lines that a mail program wrapped it onto."""
    lines = physical_lines(text)
    start = 0
    for end in range(1, len(lines) + 1):
        if end < len(lines) and _is_wrapped(lines[end - 1].rstrip(), lines[end]):
            continue
        yield _with_everyday_words(scan(" ".join(lines[start:end]), start + 1)), range(start + 2, end + 1)
        start = end


def _is_wrapped(line: str, following: str) -> bool:
    if is_quoted(line) or is_quoted(following):
        return False
    if _WRAPPED_START.match(following):
        return bool(_IF.search(line))
    is_long_list = len(line) >= _SHORTEST_WRAPPED and "," in line
    return is_long_list and bool(_WRAPPED_END.search(line[-10:])) and bool(following.strip())


def _with_everyday_words(line: Line) -> Line:
    """`den` between two plain words is not Denmark."""
    for index, token in enumerate(line.tokens):
        if token.word in _EVERYDAY and line.text[token.start].islower() and index:
            before, after = line.tokens[index - 1].role, line.shape[index + 1 : index + 2]
            if before in "wnRB" and after and after in "wYZGA":
                token.role = "w"
    line.shape = "".join(token.role for token in line.tokens)
    return line


def heading(line: Line, start: int, end: int) -> str | None:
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
    powers = {power_named(token) for token in kept}
    return powers.pop() if len(powers) == 1 else None


def introduces_orders(line: Line, start: int, end: int) -> bool:
    """Whether an order after these words is meant as one, rather than talked about."""
    lead = line.tokens[start:end]
    if line.words(start, end) & _DOUBTS or any(token.role in "0IE" for token in lead):
        return False
    # A misspelt "Rückzug:" must not turn a retreat into a move.
    if any(token.role == "w" and near(token.word, "RBD") for token in lead):
        return False
    return lead[-1].role in ":,.;" or all(
        token.word in _LEAD_WORDS or token.role in "Y#-()&m" or power_named(token) for token in lead
    )
