"""Parses the values in orders: votes, distances and currencies."""

import re

from spielleiter.beerace.model.names import name_key
from spielleiter.beerace.model.rules import Conversion
from spielleiter.beerace.model.state import Vote
from spielleiter.core.conditions import ELSE_WORDS, IF_WORDS

_VOTE_WORDS: dict[Vote, str] = {
    "yes": "ja j dafuer yes y aye",
    "no": "nein n dagegen no nay",
    "abstain": "enthaltung enthalten enthalte enth abstain abstention",
}
VOTES = {word: vote for vote, words in _VOTE_WORDS.items() for word in words.split()}
_NUMBERS = {
    word: number
    for number, words in enumerate(
        ["null zero", "ein eins one", "zwei two", "drei three", "vier four", "fuenf five", "sechs six", "sieben seven"]
    )
    for word in words.split()
}

CONDITION_WORDS = (*IF_WORDS, "when")
IF, ELSE = f"(?:{'|'.join(CONDITION_WORDS)})", f"(?:{'|'.join(ELSE_WORDS)})"
EXCEPT = "(?:au(?:ß|ss)er|es sei denn|unless)"
CONDITIONAL = re.compile(rf"\b(?:{IF}|{ELSE}|{EXCEPT})\b", re.IGNORECASE)
_RESTRICTION = re.compile(r"\b(?:nicht|not|oder|or|aber|but|nur|only|solange|sobald|provided)\b")
_REMARK = re.compile(r"(?:\(|#|//| - |[,.!] ).*|[:;]-?[)(dp]$")
_POLITE = re.compile(r"\b(?:bitte|please|danke|thanks|leider|natuerlich|diesmal|wieder)\b")
_VOTE = re.compile(r"(?:(?:ich |i )?(?:stimme |vote ))?(?:mit |ich |i )?(\w+)(?: mich)?")
_DISTANCE = re.compile(
    r"(?:(?:soll|will|moechte|fliegt|zieht|(?:fliege|ziehe) ich|flies|moves|fly|move) )?"
    r"(?:(?:nur|only|je|jeweils) )?(?:(?:um|by) )?(?:\+ ?)?(-?[0-9]{1,9}|[a-z]+)"
    r"(?: (?:feld|felder|fields?))?(?: (?:vor|weit|vorwaerts|nach vorne?|forward|ahead))?(?: (?:fliegen|ziehen))?"
)
_CONVERSION = re.compile(
    r"(?:(?:alle[sn]?|all) )?(?:(?:meinen?|my|den|die|the) )?(?:(?:honig|(?:honig)?glaeser|honey|jars) )?"
    r"(?:(?:in|into|to|gegen|for) )?(?:(kujambel[ns]?)|(?:nomic[- ]?)?(?:punkte?n?|points?))(?: um)?"
)


def strip_remarks(text: str) -> str:
    """Fold the text, and remove polite words and a closing remark that cannot change its meaning."""
    folded = name_key(text)
    if (remark := _REMARK.search(folded)) and not _could_matter(remark[0]):
        folded = folded[: remark.start()]
    return " ".join(_POLITE.sub("", folded).split()).strip(" .,;!")


def _could_matter(remark: str) -> bool:
    return bool(
        contains_value(remark) or CONDITIONAL.search(remark) or _RESTRICTION.search(remark) or "kujambel" in remark
    )


def contains_value(text: str) -> bool:
    """Whether a number or a vote occurs in the text."""
    words = re.findall(r"\w{2,}|\d", name_key(text))
    return any(word[0].isdigit() or word in VOTES or (word in _NUMBERS and word != "ein") for word in words)


def amounts(text: str) -> list[int]:
    """Return the numbers in a text, in digits or words, except those of a field or a comparison."""
    words = re.findall(
        r"(?<![\w-])(?:[0-9]{1,3}|[a-z]+)\b", re.sub(r"(?:[<=>]|\bfeld|\bfield) ?[0-9]+", "", name_key(text))
    )
    return [_NUMBERS.get(word) or int(word) for word in words if word.isdigit() or _NUMBERS.get(word) if word != "ein"]


def read_vote(text: str) -> Vote | None:
    match = _VOTE.fullmatch(strip_remarks(text))
    return VOTES.get(match[1]) if match else None


def read_distance(text: str) -> int | None:
    """Parse any whole number. Its range is checked later."""
    if not (match := _DISTANCE.fullmatch(strip_remarks(text))):
        return None
    return _NUMBERS.get(match[1]) if match[1].isalpha() else int(match[1])


def read_conversion(text: str) -> Conversion | None:
    match = _CONVERSION.fullmatch(strip_remarks(text))
    return None if match is None else "kujambel" if match[1] else "points"
