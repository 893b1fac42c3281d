"""Parses orders written as sentences, also for several swarms: `Ich stimme gegen Brummer und Wühler`."""

import re

from spielleiter.beerace.model.names import Names
from spielleiter.beerace.notation.instructions import ConversionOrder, EntryOrder, Instruction, MoveOrder, VoteOrder
from spielleiter.beerace.notation.values import read_conversion, read_distance, read_vote, strip_remarks

_LONGEST_SENTENCE = 1000
_SWARM_LIST = re.compile(r"_+(?:(?:,? (?:und|and|&) |, ?)_+)*", re.IGNORECASE)
_ON = "(?:bei|zu|fuer|on|to|for)"
# In these patterns `§` is the list of swarms. The vote is the pattern's group, or else the word paired with it.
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
_CONVERSION = re.compile(r"(?:ich tausche|ich wandle|i convert|i exchange) (.+)")


def read_sentence(text: str, names: Names) -> tuple[Instruction, ...]:
    """Return the sentence's instructions, or none unless the whole normalized text is one such sentence."""
    if len(text) > _LONGEST_SENTENCE or "§" in text:
        return ()
    shape, lists = _SWARM_LIST.subn("§", names.swarms.masked(text))
    if not lists:
        match = _CONVERSION.fullmatch(strip_remarks(text))
        return (ConversionOrder(into),) if match and (into := read_conversion(match[1])) else ()
    if lists > 1:
        return ()
    swarms = tuple(dict.fromkeys(names.swarms.mentioned(text)))
    if (match := _ANSWERED.fullmatch(shape)) and (vote := read_vote(match[1])):
        return tuple(VoteOrder(swarm, vote) for swarm in swarms)
    shape = strip_remarks(shape)
    for pattern, implied in _VOTES:
        if (match := pattern.fullmatch(shape)) and (vote := read_vote(implied or match[1])):
            return tuple(VoteOrder(swarm, vote) for swarm in swarms)
    for pattern in _MOVES:
        if (match := pattern.fullmatch(shape)) and (distance := read_distance(match[1])) is not None:
            return tuple(MoveOrder(swarm, distance) for swarm in swarms)
    return (EntryOrder(swarms),) if _ENTRY.fullmatch(shape) else ()
