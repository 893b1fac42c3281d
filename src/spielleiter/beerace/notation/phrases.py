"""Orders as whole sentences, and for several swarms at once: `Ich stimme gegen Brummer und Wühler`."""

import re

from spielleiter.beerace.model.names import Names
from spielleiter.beerace.notation.instructions import Ballot, Entries, Exchange, Instruction, MoveOrder
from spielleiter.beerace.notation.words import essence, read_conversion, read_distance, read_vote

_LONGEST_PHRASE = 1000
_SWARM_LIST = re.compile(r"_+(?:(?:,? (?:und|and|&) |, ?)_+)*", re.IGNORECASE)
_ON = "(?:bei|zu|fuer|on|to|for)"
# In these patterns `§` is the list of swarms. A vote's group is its word, or else the word beside the pattern is.
_VOTES = [
    (re.compile(pattern), implied)
    for pattern, implied in (
        (r"(?:ich stimme fuer|i vote for) §", "yes"),
        (r"(?:ich |i )?(?:stimme gegen|vote against) §", "no"),
        (r"ich enthalte mich bei §|bei § enthalte ich mich|i abstain on §", "abstain"),
        (r"bei § stimme ich (.+)", ""),
        (rf"((?:(?:ich |i )?(?:stimme|vote) (?:mit )?)?\w+)(?::| {_ON}:?) §", ""),
        (rf"(?:(?:ich |i )?(?:stimmen?|votes?):? (?:{_ON} )?)?§ ?:? (.+)", ""),
    )
]
# A line of the report's list of coming votes, with the vote written behind it.
_ANSWERED = re.compile(r"§ \([^()]*\): [0-9]+ (?:felder|feld|fields?)[ ,:=>-]+(.+)", re.IGNORECASE)
_MOVES = [
    re.compile(pattern)
    for pattern in (r"(?:ich (?:ziehe|fliege)(?: mit)?|i move) § (.+)", r"(.+) (?:fuer|for) §", r"§ ?: (.+)")
]
_ENTRY = re.compile(r"ich melde §(?: an)?|ich starte mit §|es starte[nt] §|i enter §")
_EXCHANGE = re.compile(r"(?:ich tausche|ich wandle|i convert|i exchange) (.+)")


def read_phrase(text: str, names: Names) -> tuple[Instruction, ...]:
    """Empty unless the whole of the plain text is one such sentence."""
    if len(text) > _LONGEST_PHRASE or "§" in text:
        return ()
    shape, lists = _SWARM_LIST.subn("§", names.swarms.masked(text))
    if not lists:
        match = _EXCHANGE.fullmatch(essence(text))
        return (Exchange(into),) if match and (into := read_conversion(match[1])) else ()
    if lists > 1:
        return ()
    swarms = tuple(dict.fromkeys(names.swarms.mentioned(text)))
    if (match := _ANSWERED.fullmatch(shape)) and (vote := read_vote(match[1])):
        return tuple(Ballot(swarm, vote) for swarm in swarms)
    shape = essence(shape)
    for pattern, implied in _VOTES:
        if (match := pattern.fullmatch(shape)) and (vote := read_vote(implied or match[1])):
            return tuple(Ballot(swarm, vote) for swarm in swarms)
    for pattern in _MOVES:
        if (match := pattern.fullmatch(shape)) and (distance := read_distance(match[1])) is not None:
            return tuple(MoveOrder(swarm, distance) for swarm in swarms)
    return (Entries(swarms),) if _ENTRY.fullmatch(shape) else ()
