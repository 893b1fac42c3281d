"""Parses the tests that a condition may use (¶3), in their German and English wordings."""

import re

from msgspec import Struct

from spielleiter.beerace.model import messages
from spielleiter.beerace.model.names import NameIndex, Names, name_key
from spielleiter.beerace.model.state import Vote
from spielleiter.beerace.notation.vocabulary import VOTES
from spielleiter.core.conditions import Unclear
from spielleiter.core.text import Text


class FlightTest(Struct, frozen=True):
    swarm: str
    # False asks whether it stays.
    expected: bool = True


class VoteTest(Struct, frozen=True):
    player: str
    swarm: str
    vote: Vote


class SwarmField(Struct, frozen=True):
    swarm: str


class PlayerHoney(Struct, frozen=True):
    player: str


Term = SwarmField | PlayerHoney | int


class ComparisonTest(Struct, frozen=True):
    left: Term
    sign: str
    right: Term


Test = FlightTest | VoteTest | ComparisonTest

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
    (re.compile(pattern, re.IGNORECASE), standard_form)
    for pattern, standard_form in (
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
        return FlightTest(_require_name(match[1], names.swarms, messages.NO_SUCH_SWARM), bool(match[2]))
    for pattern, implied in _VOTE_TESTS:
        if (match := pattern.fullmatch(text)) and (vote := VOTES.get(implied or name_key(match["vote"]))):
            player = _require_name(match["player"], names.players, messages.NO_SUCH_PLAYER)
            return VoteTest(player, _require_name(match["swarm"], names.swarms, messages.NO_SUCH_SWARM), vote)
    for pattern, standard_form in _COMPARISONS:
        if match := pattern.fullmatch(text):
            return _read_comparison(match.expand(standard_form), names)
    return _read_comparison(text, names)


def _read_comparison(text: str, names: Names) -> ComparisonTest | None:
    if (match := SIGN.search(names.swarms.masked(text))) and match.lastindex:
        left, right = _read_term(text[: match.start()], names), _read_term(text[match.end() :], names)
        if left is not None and right is not None:
            return ComparisonTest(left, list(_SIGN_SPELLINGS)[match.lastindex - 1], right)
    return None


def _read_term(text: str, names: Names) -> Term | None:
    text = re.sub(r"^(?:das|der|the) | (?:ist|is)$", "", text.strip(), flags=re.IGNORECASE)
    if re.fullmatch("[0-9]{1,15}", text):
        return int(text)
    if not (match := _TERM.fullmatch(text)):
        return None
    index = names.swarms if match[1] else names.players
    name = index.find(match[2]) or re.sub("^(?:von|of) ", "", match[2], flags=re.IGNORECASE)
    if match[1]:
        return SwarmField(_require_name(name, index, messages.NO_SUCH_SWARM))
    return PlayerHoney(_require_name(name, index, messages.NO_SUCH_PLAYER))


def _require_name(spelling: str, index: NameIndex, message: Text) -> str:
    if (name := index.find(spelling)) is None:
        raise _UnknownNameError(message.format(name=messages.excerpt(spelling)))
    return name
