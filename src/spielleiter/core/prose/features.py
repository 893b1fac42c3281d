"""The features by which a passage of one or two unread sentences is judged."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise
from math import sqrt

from msgspec import Struct

from spielleiter.core.prose.remarks import any_of, effect_of_remark
from spielleiter.core.prose.sentences import UnreadSentence
from spielleiter.core.support.umlauts import fold

# Rewrites a sentence with these words in place of a game's names, so that one set of weights serves every game.
Mask = Callable[[str], str]
# Something that the orders are about, another such name, a kind of piece, another player, and the writer.
ORDERED, NAME, UNIT, RIVAL, OWN = "Xordered", "Xname", "Xunit", "Xrival", "Xown"
MASKS = frozenset(map(fold, (ORDERED, NAME, UNIT, RIVAL, OWN)))

_TOKEN = re.compile(r"[^\W_]{1,30}|[:?!(,]")
_ON_ORDERS = {fold(ORDERED), fold(UNIT)}
_PIECE = 4
_CLAUSE_BREAK = re.compile(r"[,;:]| [-–] ")
# Single words cannot tell `Es gilt die erste Mail` from `Es gilt diese Mail` and `Die erste Mail gilt nicht`.
# So each combination of these kinds of words in a clause is a feature.
_KINDS = {
    "mail": any_of(
        "e?mails? nachricht (?:zug)?abgabe zuege* befehle* stimmen fassung version message orders moves votes ones set"
    ),
    "earlier": any_of(
        "erste* letzte* vorige* vorherige* alte* fruehere* bisherige* urspruengliche* gestrige* gestern vorhin neulich "
        "vo[nm]_\\w+tag first last previous earlier old original yesterday* \\w+day_s sent"
    ),
    "this": any_of("diese* hier neue* obige* this these here new above"),
    "later": any_of("morgen spaeter am_\\w+tag folg(?:t|en) tomorrow later on_\\w+day follows?"),
    "counts": any_of(
        "gilt gelten gueltig* zaehl* bleib* massgeblich nimm nehmen verwende* "
        "counts? stands? valid appl(?:y|ies) use keep stick* go_with"
    ),
    "not": any_of(
        "nicht kein* ersetz* statt ungueltig* hinfaellig ignorier* loesch* vergiss vergessen streich* "
        "not no t replac* supersed* instead ignore disregard delete forget"
    ),
}
# Nor can they tell `Es gilt der Anhang` from `Die Karte ist im Anhang`, or `Zeile 2 ist falsch` from `Zeile 2 ist neu`.
# So each pair of a subject and what its clause says of it is a feature.
_SUBJECTS = {
    "source": any_of(
        "anhang anlage angehaengt* datei pdf \\w*dokument tabelle excel telefon* muendlich mailbox sms whatsapp brief "
        "zettel homepage webseite \\w*formular online attach* file document spreadsheet phone voicemail texted letter "
        "website web form"
    ),
    "line": any_of(
        "zeilen? (?:der|den|beim|im|die)_(?:erste|zweite|dritte|letzte|ober|unter|mittlere)(?:ste|e)?n?"
        "(?!_(?:e?mail|runde|partie|woche|auswertung|mal)) "
        "lines? (?:first|second|third|last|top|bottom|middle)_(?:one|two|entry)"
    ),
    "game": any_of("partien? spiel tisch rennen games? table race"),
    "sending": any_of("gehen gesendet (?:ab|raus)?geschickt senden empfaenger sent send went gone recipient"),
}
_PREDICATES = {
    "counts": any_of(
        "gilt gelten zaehl* massgeblich verbindlich* vorrang nimm richtige* echte* "
        "counts? appl(?:y|ies) binding use precedence priority right correct real"
    ),
    "wrong": any_of(
        "\\w*fehler falsch* vertippt verschrieben verrutscht verwechselt versehen* "
        "mistake typo error wrong mistyped mixed accident*"
    ),
    "changed": any_of("neu geaendert unveraendert unterschied new changed? unchanged differ*"),
    "stale": any_of("rest uebrig ueberbleibsel veraltet leftover left_over outdated"),
    "meant": any_of(
        "sollte (?:ist|war|sind|waren)_fuer gehoer* gedacht bestimmt (?:is|was|are|were)_for belongs? meant"
    ),
    "also": any_of("auch ebenfalls kopie also too copy same"),
    "not": _KINDS["not"],
    "this": _KINDS["this"],
}


class Passage(Struct):
    sentences: Sequence[UnreadSentence]
    features: set[str]

    @property
    def scale(self) -> float:
        """The value of each feature. It falls with their number, or a long sentence would outweigh a plain one."""
        return sqrt(40 / (len(self.features) + 15))


def passages(sentences: Sequence[UnreadSentence], mask: Mask) -> list[Passage]:
    """Return each sentence, then each two that follow one another: `Burgund ist mir zu heiß. Die bleibt daheim.`"""
    single = [Passage([sentence], set(_features(sentence, mask))) for sentence in sentences]
    return single + [
        Passage([*one.sentences, *other.sentences], one.features | other.features | {"@two"})
        for one, other in pairwise(single)
    ]


def _features(sentence: UnreadSentence, mask: Mask) -> Iterator[str]:
    text = fold(mask(sentence.text))
    words = ["0" if word.isdigit() else word for word in _TOKEN.findall(text)]
    yield f"@{sentence.standing}"
    pairs = list(map(" ".join, pairwise(["^", *words, "$"])))
    yield from pairs
    # The readers' lists know many restricting and withdrawing words, but not what those are aimed at.
    if effect := effect_of_remark(sentence.text):
        words.insert(0, f"={effect}")
        yield from (f"{effect}:{pair}" for pair in pairs)
    yield from words
    yield from (f"{sentence.standing}:{word}" for word in words)
    if sentence.leads:
        yield from (f"lead:{word}" for word in ["^", *words, "".join([*words[-1:], "$"])])
    if _ON_ORDERS.intersection(words):
        yield from (f"order:{word}" for word in words)
    for clause in _CLAUSE_BREAK.split(text.replace("'", " ")):
        if len(kinds := _kinds_in(clause, _KINDS)) > 1:
            yield "+" + "+".join(kinds)
        for subject in _kinds_in(clause, _SUBJECTS):
            yield from (f"&{subject}:{predicate}" for predicate in _kinds_in(clause, _PREDICATES))
    # Pieces of words stand in for the inflections and compounds that the examples lack.
    for word in words:
        if len(word) > _PIECE and word.isalpha() and word not in MASKS:
            yield from (f"#{f'<{word}>'[at : at + _PIECE]}" for at in range(len(word) - 1))


def _kinds_in(clause: str, kinds: Mapping[str, re.Pattern[str]]) -> list[str]:
    return [kind for kind, pattern in kinds.items() if pattern.search(clause)]
