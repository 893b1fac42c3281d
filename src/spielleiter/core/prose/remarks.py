"""The words around a player's orders, in German and English, as all postal games read them.

Each word list is a kind of word, written as `fold` gives it. Every function takes linear time.
"""

import re
from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from spielleiter.core.support.umlauts import fold

__all__ = [
    "Declarations",
    "Effect",
    "NamedDraw",
    "declarations",
    "disclaims",
    "effect_of_next_sentence",
    "effect_of_remark",
    "signature_lines",
    "signature_start",
]

# What words do to the order that they follow. Either way a move becomes a hold.
Effect = Literal["restricts", "withdraws"]


def word_set(listed: str) -> frozenset[str]:
    """Return the listed words in the form in which readers compare them."""
    return frozenset(fold(listed).split())


def any_of(listed: str) -> re.Pattern[str]:
    """Match any of the listed words. `_` joins the words of a phrase, `*` is any ending and `~` a few words."""
    phrases = (
        phrase.replace("_", " ").replace("*", r"\w{0,12}").replace("~", r"(?: \w{1,30}){0,6} ")
        for phrase in listed.split()
    )
    return re.compile(rf"\b(?:{'|'.join(phrases)})\b")


_IF = any_of("wenn falls sobald if when once")
# These open a condition that needs no main clause.
_PROVIDED = any_of(
    "sofern wofern unterstellt soweit solange insofern vorausgesetzt voraussetzung vorbehalt* bedingung es_sei_denn "
    "ausser andernfalls "
    "anderenfalls ansonsten sonst fuer_den_fall im_fall* gesetzt_(?:den_fall|dass) unter_umstaenden angenommen "
    "je_nach* abhaengig haengt~ab "
    "(?:nur|erst)_(?:ab|bei|mit|ohne|nach|gegen|dann|unter|wo) nicht_bei "
    "unless provided providing assuming except otherwise else in_case as_long_as so_long_as on_condition "
    "auflage setzt~voraus pending contingent conditional depend* subject_to only_(?:with|without|after|in|on)"
)
_INVERTED_IF = re.compile(r"(?:^|\b(?:nur|aber|only|but) )(?:sollten?|should) (?!(?:\w+ )?(?:klappen|reichen|work)\b)")
_UNDECIDED = any_of(
    "optional unsicher unentschlossen vielleicht evtl eventuell ggf gegebenenfalls moeglicherweise alternativ* "
    "wahlweise notfalls "
    "(?:weiss|bin)~(?:noch_nicht|unsicher) ueberlege maybe perhaps possibly not_sure undecided"
)
_WITHDRAWING = any_of(
    "ersetze_(?:das|dies*|ihn) gestrichen streich* durchgestrichen storn* annullier* widerruf* zurueckgenommen "
    "zuruecknehmen (?:nehme|nimm)~zurueck ziehe~(?:zug|befehl|hiermit)~zurueck ungueltig hinfaellig entfaellt "
    "faellt_(?:weg|aus) ignorier* vergiss vergesst verworfen verwerf* loesch* geloescht veraltet ueberholt obsolet "
    "irrtum versehen* (?:doch|lieber|besser)_nicht (?:gilt|gelten|zaehlt|zaehlen)(?:_doch|_so)?_nicht "
    "nicht_(?:mehr_)?(?:ausfuehren|ausgefuehrt|gespielt|spielen|gewertet|werten|beachten|beruecksichtigen|gueltig|"
    "aktuell|ziehen|machen|nehmen|zaehlen) "
    "(?:jetzt|heute|nun|inzwischen)_nicht_mehr$ erledigt gegenstandslos aufgehoben abgeblasen abgesagt vom_tisch "
    "nicht_ernst scherz scrap* no_longer nevermind invalid obsolete superseded kidding a_joke cancel* scratch* struck "
    "strike withdraw* retract* revok* ignore* disregard* delete* void never_mind forget rather_not "
    "(?:does|do)_not_(?:count|apply|execute|use)"
)
# These withdraw an order only as a whole remark: `(alt)`, `- nein, Quatsch`.
_REJECTING = any_of(
    "keinen_fall keinesfalls zurueck lass* nicht nein ne nee noe quatsch falsch unsinn weg raus alt alte* bisher "
    "vorher zurueckgezogen entwurf beispiel "
    "not no nope wrong old previous draft example"
)
_PARTICLES = any_of(
    "ach aeh oh oops ups hm halt stopp stop moment aber doch bitte sorry also das den der die dies* so war ist lieber "
    "noch yet ich auf oder auch mal hiermit wieder mache* ziehe* will moechte spiele i do or "
    "zug befehl version stand but please this that one is was move order wait actually"
)
# These look like a condition or a withdrawal, and are none.
_HARMLESS = any_of(
    "(?:auch|selbst|sogar)_(?:dann_)?(?:wenn|falls) wenn_auch even_(?:if|when) as_if (?:wie|als|was|wohin)_sonst "
    "vielleicht_(?:klappt|gelingt|reicht|wird|habe) sonst_(?:verliere|wird|ist|kommt|nimmt|habe|bin) "
    "(?:what|where)_else ohne_(?:bedingung|vorbehalt) kein_(?:irrtum|versehen|scherz|witz) "
    "aenderung*_vorbehalten subject_to_change "
    "not_(?:kidding|joking|a_joke) nicht_(?:streichen|loeschen|ignorieren) (?:not|don_t)_forget vergiss_nicht "
    # Any orders count only if no later ones follow.
    "(?:wenn|falls|sofern|solange)~(?:nichts_(?:mehr|anderes|neues|weiter)|nicht_(?:mehr_|nochmal_|anders_)?melde|"
    "keine?_(?:[a-z]+_)?(?:e?mail|aenderung*|(?:zug)?abgabe|zuege|befehle|update|korrektur)) "
    "(?:if|unless)~(?:hear_(?:from_me|otherwise)|send_(?:new|other|an_update)) "
    "(?:falls|wenn)_ich~(?:vergesse|(?:zat|termin)_verpasse|nicht_mehr_(?:dazu_komme|schaffe)) "
    "in_case_i_(?:forget|miss_the_deadline) "
    # A correction whose order comes next.
    "(?:should_(?:be|read|have_been)|sollte_(?:heissen|lauten))$"
)
_ONLY = any_of("nur erst ausschliesslich lediglich only")
_REFERRING = any_of(
    "gilt gelten zug zuege zuges befehl* letzte* obige* oben vorige* zeile ausfuehren ausgefuehrt "
    "applies apply move moves order orders last above line"
)
_COUNTS = any_of("gilt gelten applies")
_EXCEPTION = any_of("es_sei_denn ausser_(?:wenn|falls) vorausgesetzt voraussetzung bedingung unless provided")
_ELSE = any_of("sonst ansonsten andere?nfalls otherwise else")
_OTHER_MAIL = any_of(
    "e?mails? nachricht message abgabe zugabgabe version snw alte alten bisherigen frueheren vorherigen gestern vorhin "
    "earlier old"
)
_DEMONSTRATIVE = re.compile(r"(?:das|dies\w{0,2}|den|es|that|this|it|do that|do this)\b")
_CONNECTIVES = re.compile(
    r"(?:(?:aber|allerdings|jedoch|doch|und|natuerlich|bitte|ps|p s|ach|nein|nee|halt|stopp?|moment|oh|sorry"
    r"|but|however|and|please|no|wait) ){0,4}"
)
_MAIN_CLAUSE = re.compile(r"[,:]\s*\w|\b(?:dann|then|bitte|please)\b", re.IGNORECASE)
_SMALL_TALK = any_of(
    "mal bloss du dir dich ihr euch fragen melden bescheid fehlt unklar probleme? you questions unclear"
)
_TYPOS = any_of("(?:tipp|schreib|rechtschreib)?fehler typos?")
_ALL_THAT = any_of("alles all_that everything (?:vergiss|ersetze|forget|ignore)_(?:das|es|that|it)")
_SHORT_SENTENCE = 4
_ONE_ORDER = any_of(
    "es ihn sie dann allerdings jedoch und natuerlich ps gilt zaehlt greift letzte* obige[nrs]? vorige[nr]? "
    "zeile stimme von nach fuer aus mit in durch halten meine?n? kannst du ausfuehren ausgefuehrt wird "
    "it the my last line vote above however and applies counts from to for on of"
)


# Several checks look at each sentence in turn.
@lru_cache(maxsize=64)
def plain_words(text: str) -> str:
    """Return the folded words, without punctuation and without phrases that only look like a condition."""
    return _HARMLESS.sub("", " ".join(re.findall(r"[^\W_]+", fold(text.replace("❌", " nein "))))).strip()


def _only_rejects(words: str) -> bool:
    return bool(_REJECTING.search(words)) and not _PARTICLES.sub("", _REJECTING.sub("", words)).strip()


def effect_of_remark(remark: str) -> Effect | None:
    """Return what the other words in an order's own sentence do to it. None means that the order stands."""
    words = plain_words(remark)
    if _IF.search(words) or _PROVIDED.search(words) or _INVERTED_IF.search(words) or _UNDECIDED.search(words):
        return "restricts"
    return "withdraws" if _WITHDRAWING.search(words) or _only_rejects(words) else None


@lru_cache(maxsize=64)
def effect_of_next_sentence(sentence: str) -> Effect | None:
    """Return what a sentence does to the order before it. It has an effect only if it refers back to that order.

    `Aber nur, wenn er abzieht.` and `Den letzten Zug bitte streichen.` do; `Wenn etwas fehlt, melde dich.` does not.
    """
    whole = plain_words(sentence)
    connectives = _CONNECTIVES.match(whole)
    words = whole[connectives.end() :] if connectives else whole
    has_condition = bool(_IF.search(words) or _PROVIDED.search(words))
    refers = bool(_REFERRING.search(words) or _DEMONSTRATIVE.match(words))
    is_limited = _ONLY.match(words) or words.startswith(("nicht ", "not ")) or (refers and _ONLY.search(words))
    if _EXCEPTION.match(words) or (has_condition and (is_limited or _COUNTS.search(words))):
        return "restricts"
    opens_condition = (_IF.match(words) or _PROVIDED.match(words)) and not _ELSE.match(words)
    if opens_condition and not _SMALL_TALK.search(words) and not _MAIN_CLAUSE.search(sentence.split(None, 1)[-1]):
        return "restricts"
    if _only_rejects(whole):
        return "withdraws"
    is_short = whole.count(" ") < _SHORT_SENTENCE and not _TYPOS.search(whole)
    if _WITHDRAWING.search(whole) and (refers or is_short or _ALL_THAT.search(whole)) and not _OTHER_MAIL.search(words):
        return "restricts" if has_condition else "withdraws"
    return None


def refers_plainly(sentence: str, names: Collection[str]) -> bool:
    """Return whether a sentence that has an effect on an order surely means that one. `names` are the game's, folded.

    `Das aber nur, wenn ...` does; `Punkt 2 entfällt` and `Die beiden Armeezüge gelten nur, wenn ...` do not.
    """
    words = plain_words(sentence)
    conditions = filter(None, (_IF.search(words), _PROVIDED.search(words), _INVERTED_IF.search(words)))
    before = words[: min((found.start() for found in conditions), default=len(words))]
    if not before:
        return any(word in names for word in words.split())
    for known in (_WITHDRAWING, _REJECTING, _PARTICLES, _ONLY, _ONE_ORDER):
        before = known.sub("", before)
    return all(word in names for word in before.split())


_POSTSCRIPT = re.compile(r"\s{0,20}(?:p\.? ?){1,3}s\b", re.IGNORECASE)
_SUBMISSION = r"(?:zug|befehls)?abgabe|zuege|befehle|orders|moves|submission"
_DISCLAIMER = re.compile(
    r"\b(?:keine (?:(?:echte|offizielle|gueltige|verbindliche|neue) )?(?:zug|befehls)?abgabe"
    rf"|(?:das|dies|hier) (?:hier )?sind (?:noch )?(?:keine|nicht meine) (?:\w+ )?(?:{_SUBMISSION})"
    rf"|ist (?:noch )?nicht meine (?:\w+ )?(?:zug)?abgabe|nur (?:ein |mein )?entwurf"
    rf"|nicht als (?:\w+ )?(?:{_SUBMISSION})"
    r"|(?:bitte (?:noch )?|noch )nicht (?:(?:aus)?werten|zaehlen)|gebe (?:\w+ ){0,3}noch nicht(?:s)? ab"
    r"|not (?:a|my|an official) submission|no submission|(?:these|those) are not (?:yet )?my (?:\w+ )?(?:orders|moves)"
    r"|not submitting|(?:do not|don t) count (?:this|these))\b"
)


def disclaims(line: str) -> bool:
    """Return whether the line says that its mail is no submission: `Keine Zugabgabe, nur eine Frage`."""
    words = plain_words(line)
    found = _DISCLAIMER.search(words)
    # "Falls keine Zugabgabe mehr kommt, gilt diese."
    return found is not None and not (_IF.search(words, 0, found.start()) or _PROVIDED.search(words, 0, found.start()))


def signature_start(lines: Sequence[str]) -> int:
    """Return the index of the line `-- ` that opens the signature, or the number of lines if there is none."""
    return next((index for index, line in enumerate(lines) if line.strip() == "--"), len(lines))


def signature_lines(lines: Sequence[str]) -> range:
    """Return the indexes of the signature's lines. A postscript ends it."""
    start = signature_start(lines)
    postscripts = (index for index in range(start, len(lines)) if _POSTSCRIPT.match(lines[index]))
    return range(start, next(postscripts, len(lines)))


class NamedDraw(Struct, frozen=True):
    """A vote on a draw that names its members: `Remis D/E/R: ja`."""

    # As they were written.
    names: str
    # None if it is missing, or if something restricts it.
    answer: bool | None


class Declarations(Struct, frozen=True):
    """What a text declares besides its orders. None means that it says nothing about it."""

    no_wait: bool | None
    draw: bool | None
    # The lines, with spaces in place of the declarations.
    lines: Sequence[str]
    named_draws: Sequence[NamedDraw] = ()


_TOPIC = re.compile(
    r"\b(?:(?P<no_wait>snw|set\s{1,3}no\s{1,3}wait)|(?P<draw>remis|unentschieden|draw))\b", re.IGNORECASE
)
_STATEMENT = re.compile(r"[^,;.!?|/()&+]+")
_SEPARATOR = re.compile(r"\s[-–—]\s(?!(?:ja|nein|yes|no)\b)|\b(?:und|and)\b|(?<=\d)\s(?=snw)", re.IGNORECASE)
_EMPTY_BOX = re.compile(r"\[\s{0,3}\]|\(\s{0,3}\)|[☐□❌✗]")
_TICKED_BOX = re.compile(r"[\[(]\s?[xX✓✔]\s?[\])]|[☑☒✓✔✅]")
_YES = word_set("ja yes an on ein aktiv gesetzt ok true")
_NO = word_set("nein no aus off kein keine keinen nicht not ohne without false")
_COURTESY = word_set(
    "bitte please gerne gern danke thanks mit with ich i setze setzen set diesmal wieder noch mehr auch natuerlich "
    "wie immer hiermit ps pps p s modus"
)
_SENTENCE_END = re.compile(r"[.!?]")
_ASKS_TO_WAIT = re.compile(
    r"(?<!not )(?<!n't )(?<!to )\b(?:warte|wait) (?:(?!nicht)\w+ ){0,3}(?:bis|until|till|for) (?:\w+ )?(?:zat|deadline)"
    r"|\bbitte (?:(?!nicht)\w+ ){0,4}zat (?:ab)?warten",
    re.IGNORECASE,
)
_LONGEST_CONTEXT = 300
_DRAW = r"\b(?:remis|unentschieden|draw)\b"
_ANSWER = r"(?:ja|nein|yes|no)\b"
_AMONG = r"(?:zwischen|unter|für|between|among|for|of)\s{1,3}"
_NAME = rf"(?!{_ANSWER}|snw\b|{_DRAW})(?:[^\W\d_][\u0300-\u036f]?){{1,30}}+\.?"
_JOINED = rf"{_NAME}(?:\s{{0,3}}[/+&]\s{{0,3}}{_NAME}){{1,40}}+"
_LISTED = rf"{_NAME}(?:[\s/+&,–-]{{1,5}}+{_NAME}){{0,40}}+"
_WITH_COMMAS = (
    rf"(?:{_NAME}(?:(?:\s{{0,3}}[/+&,]\s{{0,3}}|\s(?:und|and)\s){_NAME}){{1,40}}+"
    r"|(?-i:[A-ZÄÖ](?:[ -][A-ZÄÖ]){1,40}+\b|(?<=[(\[])[A-ZÄÖ]{2,40}+\b))"
)
_AFTER_ANSWER = rf"{_DRAW}[\s:=]{{1,5}}{_ANSWER}"
_ONLY_AMONG = rf"(?:aber |but )?(?:nur |only )?(?:{_AMONG}|mit |with )?"
# The group `cut` holds the members with their brackets and prepositions. Without it, a plain vote remains.
_NAMED_DRAWS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"{_DRAW}(?P<cut>[\s:(\[-]{{1,5}}+(?:{_AMONG})?(?P<names>{_LISTED})[)\]]?)\s{{0,3}}[:=]\s{{0,3}}{_ANSWER}",
        rf"{_DRAW}(?P<cut>[\s:(\[-]{{1,5}}+(?:{_AMONG})?(?P<names>{_JOINED})[)\]]?)",
        rf"{_DRAW}(?P<cut>[\s:(\[-]{{1,5}}+(?:{_AMONG})?(?P<names>{_WITH_COMMAS})[)\]]?)[\s–-]{{1,5}}{_ANSWER}",
        rf"{_AFTER_ANSWER}(?P<cut>[\s,:–-]{{1,5}}+{_ONLY_AMONG}(?P<names>{_WITH_COMMAS}))[\s.!]{{0,5}}(?:$|[,;] ?snw)",
        rf"{_AFTER_ANSWER}(?P<cut>[\s,]{{0,5}}[(\[]{_ONLY_AMONG}(?P<names>{_WITH_COMMAS})[)\]])",
        rf"{_AFTER_ANSWER}(?P<cut>[\s,(]{{1,5}}(?:aber |but )?(?P<names>(?:ohne|without) {_NAME})\)?)",
        rf"(?<![\w/+&])(?P<cut>(?P<names>{_JOINED})[\s:,-]{{1,3}}){_DRAW}",
    )
]


def declarations(lines: Sequence[str]) -> Declarations:
    """Find `snw` and the draw vote. Each counts only as a statement of its own, which nothing restricts or withdraws.

    If a text says both yes and no, no counts. Quoted lines and the signature declare nothing.
    """
    said: dict[str, set[bool]] = {"no_wait": set(), "draw": set()}
    rest = list(lines)
    named: list[NamedDraw] = []
    signature = signature_lines(lines)
    for index, line in enumerate(lines):
        if index in signature or not _TOPIC.search(line) or line.lstrip().startswith(">"):
            continue
        following = next((each for each in lines[index + 1 : index + 3] if each.strip()), "")[:_LONGEST_CONTEXT]
        # A question that ends below may have begun above.
        is_led_to = index > 0 and lines[index - 1][-1:].islower()
        is_asked = is_led_to and following[:1].islower() and following.rstrip().endswith("?")
        is_qualified = is_asked or effect_of_next_sentence(_SENTENCE_END.split(following)[0]) is not None
        written, (line, members) = line, _without_members(line)
        marked = _TICKED_BOX.sub(lambda box: "\1" * len(box[0]), _EMPTY_BOX.sub(lambda box: "\2" * len(box[0]), line))
        kept = list(line)
        for piece in _STATEMENT.finditer(_SEPARATOR.sub(lambda found: "," * len(found[0]), marked)):
            if not (topic := _TOPIC.search(piece[0])) or not topic.lastgroup:
                continue
            start, end = piece.span()
            answer = _answer(piece[0], needs_word=topic.lastgroup == "draw")
            counts = answer is False or (answer and not is_qualified and _stands_alone(line, start, end))
            was_said = said[topic.lastgroup] or (named and topic.lastgroup == "draw")
            if names := members.get(start + topic.start()):
                named.append(NamedDraw(names, answer if counts else None))
                kept[start:end] = " " * (end - start) if counts else written[start:end]
            elif answer is not None and counts:
                said[topic.lastgroup].add(answer)
                kept[start:end] = " " * (end - start)
            elif answer is None and was_said and _takes_back(piece[0]):
                said[topic.lastgroup].add(False)
        rest[index] = "".join(kept)
        if rest[index] != written and not set(plain_words(rest[index]).split()) - _COURTESY - {"und", "and"}:
            rest[index] = ""
    if said["no_wait"] and any(_ASKS_TO_WAIT.search(line) and not line.startswith(">") for line in rest):
        said["no_wait"].add(False)
    no_wait, draw = (all(answers) if answers else None for answers in said.values())
    return Declarations(no_wait, draw, rest, named)


def _without_members(line: str) -> tuple[str, dict[int, str]]:
    """Return the line with spaces in place of the members of named draws, and those by the start of their `Remis`."""
    kept, members = list(line), {}
    for pattern in _NAMED_DRAWS:
        for found in pattern.finditer(line):
            start, end = found.span("cut")
            topic = end if start == found.start() else found.start()
            words = set(plain_words(found["names"]).split())
            # `Remis diesmal: ja` names nobody.
            if topic not in members and words - _COURTESY - _YES - _NO - {"und", "and"}:
                members[topic] = found["names"]
                kept[start:end] = " " * (end - start)
    return "".join(kept), members


def _answer(statement: str, needs_word: bool) -> bool | None:
    """Return the yes or no of a statement that holds nothing else."""
    words = set(plain_words(_TOPIC.sub(" ", statement)).split()) - _COURTESY
    if not all(word in _YES or word in _NO or word.isdigit() for word in words) or "0" in words:
        return None
    if "\2" in statement or words & _NO:
        return False
    return True if words & _YES or "\1" in statement or not needs_word else None


def _takes_back(statement: str) -> bool:
    words = plain_words(statement)
    return bool(_WITHDRAWING.search(words) or _REJECTING.search(words) or _NO & set(words.split()))


def _stands_alone(line: str, start: int, end: int) -> bool:
    before = _SENTENCE_END.split(line[max(0, start - _LONGEST_CONTEXT) : start])[-1]
    after, _, later = _SENTENCE_END.sub("\0", line[end : end + _LONGEST_CONTEXT].replace("?", "?\1")).partition("\0")
    if later.startswith("\1") or effect_of_next_sentence(later.partition("\0")[0]):
        return False
    return not effect_of_remark(before) and not effect_of_remark(after)
