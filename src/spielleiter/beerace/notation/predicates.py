"""The tests that a condition may use (¶3), and the ways in which people word them."""

import re

from msgspec import Struct

from spielleiter.beerace.model import messages
from spielleiter.beerace.model.names import Directory, Names, key
from spielleiter.beerace.model.state import Vote
from spielleiter.beerace.notation.words import VOTES
from spielleiter.core.conditions import Unclear
from spielleiter.core.text import Text


class Flies(Struct, frozen=True):
    swarm: str
    # False asks whether it stays.
    expected: bool = True


class Voted(Struct, frozen=True):
    player: str
    swarm: str
    vote: Vote


class Field(Struct, frozen=True):
    swarm: str


class Honey(Struct, frozen=True):
    player: str


Term = Field | Honey | int


class Comparison(Struct, frozen=True):
    left: Term
    sign: str
    right: Term


Test = Flies | Voted | Comparison

# Longer spellings come first, since they begin with the shorter ones.
_SIGN_SPELLINGS = {
    "<=": r"<=|=<|≤|\b(?:h(?:ö|oe)chstens|kleiner gleich|at most)\b",
    ">=": r">=|=>|≥|\b(?:mindestens|gr(?:ö|oe)(?:ß|ss)er gleich|at least)\b",
    "!=": r"!=|<>|≠|\bungleich\b",
    "<": r"<|\b(?:kleiner(?: ist)?(?: als)?|weniger als|(?:less|fewer) than)\b",
    ">": r">|\b(?:gr(?:ö|oe)(?:ß|ss)er(?: ist)?(?: als)?|mehr als|(?:greater|more) than)\b",
    "=": r"==?|\b(?:gleich|genau|equals|exactly)\b",
}
SIGN = re.compile("|".join(f"({spellings})" for spellings in _SIGN_SPELLINGS.values()), re.IGNORECASE)
_TERM = re.compile(r"(?:(feld|field)|honig|honey) (.+)", re.IGNORECASE)
_THIS_ROUND = re.compile(r" (?:in dieser runde|diese runde|diesmal|(?:in )?this round)\b", re.IGNORECASE)
_FLIGHT = re.compile(
    r"(.+?) (?:(fliegt|flies|does fly|angenommen wird|is accepted)"
    r"|stehen ?bleibt|bleibt(?: stehen)?|abgelehnt wird|stays|does stay|doesn't fly|is rejected)",
    re.IGNORECASE,
)
# Without a group `vote`, the pattern stands for the vote beside it.
_VOTE_TESTS = [
    (re.compile(pattern, re.IGNORECASE), vote)
    for pattern, vote in (
        (r"(?P<player>.+?) bei (?P<swarm>.+?) (?:mit )?(?P<vote>\w+) stimmt", ""),
        (r"(?P<player>.+?) stimmt bei (?P<swarm>.+?) (?:mit )?(?P<vote>\w+)", ""),
        (r"(?P<player>.+?) (?:votes|does vote) (?P<vote>\w+) on (?P<swarm>.+)", ""),
        (r"(?:sich )?(?P<player>.+?) (?:sich )?bei (?P<swarm>.+?) enth(?:ä|ae)lt", "abstain"),
        (r"(?P<player>.+?) (?:abstains|does abstain) on (?P<swarm>.+)", "abstain"),
        (r"(?P<player>.+?) f(?:ü|ue)r (?P<swarm>.+?) stimmt", "yes"),
        (r"(?P<player>.+?) gegen (?P<swarm>.+?) stimmt", "no"),
        (r"(?P<player>.+?) (?:votes|does vote) for (?P<swarm>.+)", "yes"),
        (r"(?P<player>.+?) (?:votes|does vote) against (?P<swarm>.+)", "no"),
    )
]
# Comparisons as sentences. `Bodo 5 Gläser hat` is none of them: it may mean exactly 5, or at least 5.
_COMPARISONS = [
    (re.compile(pattern, re.IGNORECASE), plainly)
    for pattern, plainly in (
        (r"(.+?) (mindestens|h(?:ö|oe)chstens|genau) auf feld ([0-9]+) (?:steht|ist|liegt)", r"Feld \1 \2 \3"),
        (r"(.+?) auf feld ([0-9]+) (?:steht|ist|liegt)", r"Feld \1 = \2"),
        (r"(.+?) is on field ([0-9]+)", r"Feld \1 = \2"),
        (r"(.+?) vor (.+?) (?:steht|ist|liegt)", r"Feld \1 > Feld \2"),
        (r"(.+?) hinter (.+?) (?:steht|ist|liegt)", r"Feld \1 < Feld \2"),
        (r"(.+?) is ahead of (.+)", r"Feld \1 > Feld \2"),
        (r"(.+?) is behind (.+)", r"Feld \1 < Feld \2"),
        (r"(.+? [0-9]+) (?:honig|(?:honig)?gl(?:as|(?:ä|ae)ser)) hat", r"Honig \1"),
        (r"(.+?) has (.+? [0-9]+) (?:honey|jars?)", r"Honig \1 \2"),
    )
]


class _UnknownNameError(Exception):
    def __init__(self, reason: Text) -> None:
        self.reason = reason


def read_test(text: str, names: Names) -> Test | Unclear:
    try:
        return _read_test(_THIS_ROUND.sub("", text), names) or Unclear(text, messages.UNKNOWN_TEST)
    except _UnknownNameError as error:
        return Unclear(text, error.reason)


def _read_test(text: str, names: Names) -> Test | None:
    if match := _FLIGHT.fullmatch(text):
        return Flies(_known(match[1], names.swarms, messages.NO_SUCH_SWARM), bool(match[2]))
    for pattern, implied in _VOTE_TESTS:
        if (match := pattern.fullmatch(text)) and (vote := VOTES.get(implied or key(match["vote"]))):
            player = _known(match["player"], names.players, messages.NO_SUCH_PLAYER)
            return Voted(player, _known(match["swarm"], names.swarms, messages.NO_SUCH_SWARM), vote)
    for pattern, plainly in _COMPARISONS:
        if match := pattern.fullmatch(text):
            return _read_comparison(match.expand(plainly), names)
    return _read_comparison(text, names)


def _read_comparison(text: str, names: Names) -> Comparison | None:
    if (match := SIGN.search(names.swarms.masked(text))) and match.lastindex:
        left, right = _read_term(text[: match.start()], names), _read_term(text[match.end() :], names)
        if left is not None and right is not None:
            return Comparison(left, list(_SIGN_SPELLINGS)[match.lastindex - 1], right)
    return None


def _read_term(text: str, names: Names) -> Term | None:
    text = re.sub(r"^(?:das|der|the) | (?:ist|is)$", "", text.strip(), flags=re.IGNORECASE)
    if re.fullmatch("[0-9]{1,15}", text):
        return int(text)
    if not (match := _TERM.fullmatch(text)):
        return None
    directory = names.swarms if match[1] else names.players
    name = directory.find(match[2]) or re.sub("^(?:von|of) ", "", match[2], flags=re.IGNORECASE)
    if match[1]:
        return Field(_known(name, directory, messages.NO_SUCH_SWARM))
    return Honey(_known(name, directory, messages.NO_SUCH_PLAYER))


def _known(spelling: str, directory: Directory, complaint: Text) -> str:
    if (name := directory.find(spelling)) is None:
        raise _UnknownNameError(complaint.format(name=messages.excerpt(spelling)))
    return name
