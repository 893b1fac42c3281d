"""Whether the prose of a mail leaves its orders standing, judged after a game has read them.

A reader applies the sentences that it understands. Any other sentence still puts the orders in doubt if it has one of
these shapes, whatever else it says:

- it leads to the orders, and reports speech, supposes, or has a subject other than the writer;
- it begins above the orders and goes on below them;
- it is a remark on an order, and asks for something or disowns it;
- it points at an order, and revises, restricts or asks for something;
- it opens like a second thought;
- it says that the orders which count are in another mail.

A table holds such a mail. Nothing here changes what is read.
"""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Literal

from msgspec import Struct

from spielleiter.core.prose.remarks import (
    any_of,
    effect_of_next_sentence,
    effect_of_remark,
    plain_words,
    signature_lines,
)

Doubt = Literal["not_given", "changed"]
# Rewrites a sentence with `ORDERED` for each name of something that the orders are about, `RIVAL` for each name of
# another player, and `OWN` for the writer's.
Mask = Callable[[str], str]
ORDERED, RIVAL, OWN = "Xordered", "Xrival", "Xown"

_SENTENCE_BREAK = re.compile(r"(?<=[^\W\d]{2}[.!?])\s+|(?<=[!?])\s+")
_CLAUSE_BREAK = re.compile(r"[,;]| [-–] ")
_WRAPPED_FROM = 55
_LONGEST_SENTENCE = 400
_MOST_SENTENCES = 200

# Before the orders
_POINTING_DOWN = any_of("folgend* unten following below")
_PRESENTING = any_of(
    "(?<!das_)hier anbei also daher deshalb deswegen darum trotzdem dennoch jetzt nun diesmal stattdessen neue? neuen "
    "endgueltig* meine_(?:zuege|befehle|abgabe|stimmen|antwort) "
    "here therefore anyway now instead new final hence my_(?:orders|moves|votes|answer)"
)
_REPORTING = any_of(
    "weitergeleitet zur_(?:kenntnis|info) option forwarded fyi "
    "erzaehl* vorgeschlagen vorschlag* (?:schlage|schlaegt|schlug)~vor geraten raet empfohlen empfiehlt angeboten "
    "angebot notiz* abklaeren prognose* vorhersage* vermutung tipp (?:aus)?probier* testen testweise gedacht predict* "
    "forecast guess testing behaupte* vorgegaukelt weisgemacht gesagt geschrieben verlangt fordert glaub(?:t|en) "
    "denkt erwartet told tell* suggest* propos* advis* recommend* offer* claim* said wants believes? thinks expects"
)
_DECIDED = any_of("entschieden entschlossen beschlossen decided")
_SUPPOSING = any_of(
    "waere* wuerde* haette* koennte* hypothetisch theoretisch gedankenspiel spass(?:eshalber)? simulation "
    "(?:letzten|anderen|vorigen|frueheren)_(?:partie|spiel) letzten?_abstimmung damals "
    "would(?!_like) could hypothetical* suppose imagine what_if (?:last|other|previous|another)_game"
)
_POLITE = any_of(
    "(?:wuerde|haette|moechte)~gerne? (?:hier|das|dies)_waere(?:n|_es|_mein*) (?:wie|as)(?:_\\w{1,30}){1,9}$ i_suppose"
)
_RIVAL_AS_OBJECT = any_of(
    f"(?:mit|gegen|trotz|wegen|dank|an|auf|nach|with|against|despite|to|at|on|sorry)(?:_de[mnr]|_the)?_{RIVAL.lower()}"
)
_RIVAL = any_of(RIVAL.lower())
# With one of these, the writer speaks for themselves, also in the part of a ruler.
_OWN_VOICE = any_of(
    f"{OWN.lower()} ich wir i we kaiser* koenig* zar sultan praesident majestaet general* regierung king queen emperor "
    "zuege zug befehle? zugabgabe abgabe stimmen runde truppen armeen einheiten orders moves votes round troops units "
    "let_s e?mail gilt gelten bleibt richtig korrekt los geht_s gehts aus$ folgt folgendes entschieden gefallen"
)
# A verb in the third person, by its ending or as an auxiliary. German nouns have a capital.
_FINITE_VERB = re.compile(
    r"(?<=\w )(?!(?:nicht|mit|seit|gut|jetzt|erst|fast|leicht|halt|direkt|sofort|spät|recht|vielleicht|selbst|"
    r"damit|bereit|zeit|weit|that|but|not|just|last|first|next|without|out|short|right|bit|it|at|about|this|his|as|us|"
    r"thanks|always|plus|less)\b)(?:[a-zäöüß]{2,}(?:t|s(?<!es)(?<!das)(?<!was)(?<!aus)(?<!ins)(?<!als))|is|will|war)\b"
)
# Without one of these, a clause before a colon is small talk.
_LINKING = any_of("so das_hier dies diese mir mich ^das ^this these me like_this")
_FEW_WORDS = 3
_LEFT_OPEN = any_of("(?:mit|ob|dass|entweder|mal|with|whether|either|play|played)$")
_SIGN_OFF = any_of("gruss gruesse* lg vg mfg danke bis ciao tschuess snw ps cheers thanks regards best bye")

# After the orders
_A_UNIT = any_of(f"{ORDERED.lower()} (?:die|der|meiner?|dieser?|the|my|that)_(?:[a-z]+_)?(?:einheit|unit)")
_AN_ORDER = any_of(
    "(?:de[nmr]|die|das|beim|diese[nmr]?|meine?[nmr]?|the|my|that)_(?:[a-z]+_)?(?:zug|befehl|rueckzug|aufbau|abbau|"
    "stimme|zustimmung|enthaltung|move|order|retreat|build|disband|vote) mein_(?:ja|nein) my_(?:yes|no) reihenfolge "
    "letztere* erstere* (?:erste|zweite|dritte|letzte)n?_zeile latter former (?:first|second|third|last)_(?:one|line)"
)
# What players say of an order that stands.
_COMMENTING = any_of(
    "hoffe* mal_sehen gespannt daumen bestaetig* angekommen ankomm* eingang erhalten format danke* weiss glaube denke "
    "(?:ab|be|ver)(?:ge)?sprochen absicht* sitze "
    "hope* fingers confirm* arrived? came_through received? thanks? know think agreed intended"
)
# With one of these, a sentence on an order does more than describe it.
_DIRECTING = any_of(
    "du dir ihr nicht kein(?!_(?:tipp|schreib)?fehler) nur erst soll* muss kann darf you not t only should must can"
)
_OTHER_MAIL = any_of(
    "e?mail abgabe alten? bisherigen vorherigen frueheren ersten gestern vorhin ones old previous earlier yesterday"
)
_ALL_ORDERS = any_of(
    "das_ganze (?:das|dies)_alles alles_(?:oben|davon) obige* (?:die|diese|meine)_(?:zuege|befehle|stimmen) "
    "all_(?:of_)?(?:this|that|these) the_(?:above|lot) (?:the|these|those|my)_(?:orders|moves|votes)"
)
_PRONOUN = re.compile(
    r"(?:(?:aber|nein|nee|ok|ps|no|but) )*(?:das|die|sie|it|dies|so|dar(?:auf|an)|davon|that|this|just|nur)\b"
)
_REVISING = any_of(
    "doch_(?:lieber|besser|nicht|nach|nur|mit|zu|in|im|eine?) (?<!^)(?:lieber|besser)(?!_als) statt* anstatt "
    "umdrehen umgekehrt andersh?e?rum tausch* vertausch* aender(?:e|n) ersetz* korrigier* vertippt verschrieben "
    "(?:ziehe?|nehme?|nimm)~zurueck raus weglassen "
    "rather(?!_than) instead after_all swap* reverse change replace correct_(?:it|that|the) meant take~back drop"
)
_PROVISO = any_of(
    "(?:gilt|gelten|zaehlt|zaehlen)_(?:\\w+_)?(?:nur|erst) setz(?:t|en)~voraus vorbehalt* bedingung voraussetzung "
    "vorausgesetzt sofern solange (?:nur|erst)~(?:wenn|falls) haengt~ab abhaengig provided unless conditional "
    "subject_to depends? only~if as_long_as"
)
_ASKING = any_of(
    "muss(?=~(?:heissen|lauten|nach|halten)) had_better must ought_to needs_to "
    "bitte(?!_(?:kurz_|um_)?(?:bestaetig|pruef|bescheid)*) mache?(?!_(?:mir|dir)) nimm lasse? setze? trage? "
    "soll(?:en)?(?!_(?:sich|ja|doch_mal)) bleib(?:t|en)_(?:daheim|zu_?hause|stehen|wo) stays?_(?:put|home|where) "
    "please(?!_(?:confirm|check|let)) make(?!_(?:it|sure)) put leave keep have_it should_(?:go|move|hold|stay)"
)
_NOT_MEANT = any_of(
    "scherz witz (?:nur|war)_spass gelogen bluff joke joking kidding "
    "(?:mache|tue|ziehe|spiele|will|werde|lasse)_ich~(?:nicht|nie|niemals|keinesfalls) "
    "^(?:so|das)_(?:haette|wuerde)_ich~(?:wenn|falls) i_would_(?:do|play|have)~if"
)
_MAYBE_LATER = any_of(
    "vielleicht eventuell evtl ggf moeglicherweise kann_sein noch(?!_(?:mal|einmal)) spaeter naechste* herbst "
    "might may maybe later next still autumn fall"
)
_SECOND_THOUGHT = re.compile(
    r"\W{0,3}(?:(?:ach|oh|nein|no),? )?(?:wobei|obwohl|halt|stopp?|moment(?: mal)?|warte(?: mal)?|quatsch|unsinn|"
    r"kommando zur\w+|wait|hang on|hold on|on second thoughts?|on reflection) ?(?:[,:!.…]| [-–])"
    r"(?! (?:eins noch|noch (?:was|eins|etwas)|one more))",
    re.IGNORECASE,
)
_CHANGE_OF_MIND = any_of(
    "anders_ueberlegt umentschieden changed_my_mind nichts_davon none_of_(?:this|that|these) nimm_das use_that "
    "make_that"
)
# A bare infinitive or a request, as in a note to the game master. Participles and aims (`sichern`) are neither.
_INSTRUCTION = re.compile(
    r"(?:bitte|please) (?!(?:nicht|don|beachten|bestätigen|prüfen|so|note|confirm|check|work)\b)\w+(?: \w+)?"
    r"|(?:ent|weg|raus|zurück|aus(?=lass)|ver(?=gess))[a-zäöüß]+en|remove|omit|skip|drop"
)
_DISOWNING = any_of("(?:waere|haette|would)~(?:aber|but) letzten?_abstimmung last_vote sich_so_gedacht hiermit hereby")
_ORDERS = "(?:zuege|befehle|zugabgabe|abgabe|orders|moves)"
_ELSEWHERE = any_of(
    "(?:bevor|ehe)_ich~(?:abgebe|abschicke) before_i_(?:submit|commit) "
    "entscheide_(?:ich_)?mich_(?:morgen|spaeter|noch) "
    "(?:bleibt|bleibe|bleiben)(?:_\\w+){0,3}_bei(?:m_alten|_(?:dem_was|(?:de[mnr]|meine[mnr])_(?:erste|alte|bisherige|"
    "letzte|vorige|gestrige|mail)*)) (?:gilt|gelten|zaehlt|zaehlen)_(?:weiter*|doch|wieder|nach_wie_vor)_(?:meine|die) "
    f"(?:richtigen?|echten?|wirklichen?|eigentlichen?|wahren|real|actual|proper)_{_ORDERS}(?:_\\w+){{0,3}}_"
    "(?:komm*|folg*|morgen|spaeter|hast|follow|later|tomorrow|come) "
    f"meine_{_ORDERS}_(?:kommen|kommt|folgen|folgt|schicke_ich|sende_ich)_(?:\\w+_)?(?:morgen|spaeter|noch|am) "
    "stick(?:ing)?_(?:with|to)_(?:my|the)_(?:first|earlier|old|previous|original) "
    "(?:first|earlier|old|previous|original)_(?:e?mail|orders|moves)_(?:still_)?stands?"
)


class _Sentence(Struct):
    first: int
    last: int
    text: str
    # Whether an order comes before it on its line.
    is_remark: bool = False


def doubtful_lines(
    lines: Sequence[str], left_over: Mapping[int, Sequence[str]], ordering: Collection[int], mask: Mask
) -> dict[int, Doubt]:
    """Return the lines whose prose puts the orders in doubt.

    Lines are numbered from 1. `ordering` holds those with something that counts, and `left_over` the unread words.
    """
    if not ordering or not left_over:
        return {}
    sentences = list(_sentences(lines, left_over, ordering))
    if len(sentences) > _MOST_SENTENCES:
        sentences = sentences[: _MOST_SENTENCES // 2] + sentences[-_MOST_SENTENCES // 2 :]
    top, doubts, before = min(ordering), dict[int, Doubt](), ""
    for sentence, following in zip(sentences, [*sentences[1:], None], strict=False):
        text = sentence.text[-_LONGEST_SENTENCE:]
        is_above = sentence.last < top or (sentence.last == top and not sentence.is_remark)
        leads = _leads_to_orders(sentence, following, lines, ordering)
        if sentence.is_remark and _remark_contests(text):
            doubts[sentence.first] = "changed"
        elif sentence.is_remark and text.startswith("("):
            continue
        elif (
            ((leads or (is_above and _POINTING_DOWN.search(plain_words(text)))) and _only_mentions(mask(text)))
            or (leads and following and _encloses(sentence, following, ordering))
            or _ELSEWHERE.search(plain_words(text))
        ):
            doubts[sentence.last] = "not_given"
        elif not is_above and not (leads and text.endswith(":")) and _contests(text, before, mask):
            doubts[sentence.first] = "changed"
        before = text if following and following.first == sentence.last else ""
    return doubts


def _sentences(
    lines: Sequence[str], left_over: Mapping[int, Sequence[str]], ordering: Collection[int]
) -> Iterator[_Sentence]:
    """Yield the unread sentences outside quotes and the signature. One may be wrapped over several lines."""
    last: _Sentence | None = None
    signature = signature_lines(lines)
    for number, line in enumerate(lines, 1):
        is_own = number - 1 not in signature and not line.lstrip().startswith(">")
        for part in left_over.get(number, ()) if is_own else ():
            is_remark = part[:20] not in line[:24] or (number in ordering and not line.strip().startswith(part[:20]))
            for index, text in enumerate(_SENTENCE_BREAK.split(part.strip())):
                if last and not index and not is_remark and last.last == number - 1 and _goes_on(last, text, ordering):
                    last.text, last.last = f"{last.text[-_LONGEST_SENTENCE:]} {text}", number
                    continue
                if last:
                    yield last
                last = _Sentence(number, number, text, is_remark)
    if last:
        yield last


def _goes_on(sentence: _Sentence, text: str, ordering: Collection[int]) -> bool:
    if sentence.last in ordering or sentence.text.endswith((".", "!", "?", ":")):
        return False
    return len(sentence.text) >= _WRAPPED_FROM or (text[:1].islower() and not sentence.text.endswith(","))


def _leads_to_orders(
    sentence: _Sentence, following: _Sentence | None, lines: Sequence[str], ordering: Collection[int]
) -> bool:
    """Whether the sentence is unfinished, and orders come next."""
    if sentence.is_remark or sentence.text.endswith((".", "!", "?")):
        return False
    if sentence.last in ordering:
        return following is None or following.first > sentence.last or following.is_remark
    below = lines[sentence.last : sentence.last + 3]
    return next((number for number, line in enumerate(below, sentence.last + 1) if line.strip()), 0) in ordering


def _only_mentions(lead: str) -> bool:
    """`Dem Franzosen habe ich erzählt:`, but not `Frankreich hat gelogen, daher:` or `Wie mit Italien besprochen:`."""
    written = _CLAUSE_BREAK.split(lead.rstrip(", "))
    clauses = [_POLITE.sub("", plain_words(clause)) for clause in written]
    if _PRESENTING.search(clauses[-1]) and not _SUPPOSING.search(clauses[-1]) and not _RIVAL.search(clauses[-1]):
        return False
    # A subordinate clause belongs to the one before it.
    is_subordinate = clauses[-1].startswith(("dass ", "ob ", "was ", "ich soll", "that "))
    words = " ".join(clauses[-2:]) if is_subordinate else clauses[-1]
    has_rival = _RIVAL.search(_RIVAL_AS_OBJECT.sub("", words)) and " " in words
    if (_REPORTING.search(words) and not _DECIDED.search(words)) or _SUPPOSING.search(words) or has_rival:
        return True
    is_clause = lead.endswith(":") and words.count(" ") >= _FEW_WORDS and _FINITE_VERB.search(written[-1])
    return bool(is_clause and _LINKING.search(words)) and not _OWN_VOICE.search(words) and not effect_of_remark(lead)


def _encloses(above: _Sentence, below: _Sentence, ordering: Collection[int]) -> bool:
    """Whether the orders stand inside one sentence: `Ist eigentlich` ... `so erlaubt?`"""
    if above.text.endswith(":") or below.first - 1 not in ordering or below.is_remark or not below.text[:1].islower():
        return False
    before, after = plain_words(above.text), plain_words(below.text)
    uses_capitals = above.text != above.text.lower() or below.text.endswith("?")
    is_presented = _PRESENTING.search(before) or (_OWN_VOICE.search(before) and not _LEFT_OPEN.search(before))
    return uses_capitals and " " in before and not is_presented and not _SIGN_OFF.search(after)


def _remark_contests(text: str) -> bool:
    """Whether a remark asks for something, `(entfernen)`, or disowns its order, `wäre schön, aber ...`."""
    is_suspect = _INSTRUCTION.fullmatch(text.strip("()[]<-! ")) or _DISOWNING.search(_POLITE.sub("", plain_words(text)))
    return bool(is_suspect) and not effect_of_remark(text)


def _contests(text: str, before: str, mask: Mask) -> bool:
    """Whether a sentence below an order may take it back or change it. `before` is the sentence before it."""
    # The reader has applied such a sentence, or doubts it already.
    if effect_of_next_sentence(text):
        return False
    masked = mask(text)
    words = plain_words(masked)
    if _SECOND_THOUGHT.match(text) or _CHANGE_OF_MIND.search(words):
        return True
    is_pronoun, is_general = _PRONOUN.match(words), _ALL_ORDERS.search(words)
    names_order = _AN_ORDER.search(words)
    names_unit = _A_UNIT.search(words) or (is_pronoun and before and _A_UNIT.search(plain_words(mask(before))))
    if not (is_pronoun or is_general or names_order or names_unit):
        return False
    if _NOT_MEANT.search(words):
        return True
    if _MAYBE_LATER.search(words) or not (is_general or names_order or names_unit):
        return False
    effect = effect_of_remark(masked)
    if _PROVISO.search(words):
        return True
    if effect == "withdraws" or _REVISING.search(words):
        # `Diese Züge ersetzen die alten`
        return bool(names_order or names_unit or not _OTHER_MAIL.search(words))
    is_open = (names_order and _DIRECTING.search(words)) or (is_general and effect)
    if is_open and not _COMMENTING.search(words):
        return True
    clauses = map(plain_words, _CLAUSE_BREAK.split(masked))
    return any(
        _ASKING.search(each) and (is_pronoun or _A_UNIT.search(each) or _AN_ORDER.search(each)) for each in clauses
    )
