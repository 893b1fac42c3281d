"""The small words of orders: votes, distances and currencies, as people write them."""

import re

from spielleiter.beerace.model.names import key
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


def essence(text: str) -> str:
    """The text without courtesies, and without a closing remark if that cannot change its meaning."""
    folded = key(text)
    if (remark := _REMARK.search(folded)) and not _could_matter(remark[0]):
        folded = folded[: remark.start()]
    return " ".join(_POLITE.sub("", folded).split()).strip(" .,;!")


def _could_matter(remark: str) -> bool:
    return bool(
        names_a_value(remark) or CONDITIONAL.search(remark) or _RESTRICTION.search(remark) or "kujambel" in remark
    )


def names_a_value(text: str) -> bool:
    """Whether a number or a vote occurs in the text."""
    words = re.findall(r"\w{2,}|\d", key(text))
    return any(word[0].isdigit() or word in VOTES or (word in _NUMBERS and word != "ein") for word in words)


def amounts(text: str) -> list[int]:
    """The numbers in a text, in digits or in words, but for those that a field or a comparison has."""
    words = re.findall(r"(?<![\w-])(?:[0-9]{1,3}|[a-z]+)\b", re.sub(r"(?:[<=>]|\bfeld|\bfield) ?[0-9]+", "", key(text)))
    return [_NUMBERS.get(word) or int(word) for word in words if word.isdigit() or _NUMBERS.get(word) if word != "ein"]


def read_vote(text: str) -> Vote | None:
    match = _VOTE.fullmatch(essence(text))
    return VOTES.get(match[1]) if match else None


def read_distance(text: str) -> int | None:
    """Any whole number; whether the rules allow it is judged later."""
    if not (match := _DISTANCE.fullmatch(essence(text))):
        return None
    return _NUMBERS.get(match[1]) if match[1].isalpha() else int(match[1])


def read_conversion(text: str) -> Conversion | None:
    match = _CONVERSION.fullmatch(essence(text))
    return None if match is None else "kujambel" if match[1] else "points"
