"""The words of the order language, German and English, by their kind."""

from spielleiter.beerace.model.rules import Conversion
from spielleiter.beerace.model.state import Vote
from spielleiter.core.conditions import ELSE_WORDS, IF_WORDS
from spielleiter.core.prose.remarks import word_set

# Values
_VOTE_WORDS: dict[Vote, str] = {
    "yes": "ja j jo jep jawohl dafür pro zustimmung einverstanden yes y aye yea 👍",
    "no": "nein n nö dagegen contra kontra ablehnung gegenstimme no nay 👎",
    "abstain": "enthaltung enthalten enthalte enth abstain abstention",
}
VOTES = {word: vote for vote, words in _VOTE_WORDS.items() for word in word_set(words)}
_NUMBER_WORDS = (
    "null zero, eins one, zwei zwo two, drei three, vier four, fünf five, sechs six, sieben seven, acht eight"
)
NUMBERS = {word: number for number, words in enumerate(_NUMBER_WORDS.split(",")) for word in word_set(words)}
FIELDS = word_set("feld felder feldern field fields schritt schritte step steps space spaces square squares")
CURRENCIES: dict[str, Conversion] = {
    **dict.fromkeys(word_set("kujambel kujambeln kujambels"), "kujambel"),
    **dict.fromkeys(word_set("punkt punkte punkten nomicpunkte nomicpunkten point points"), "points"),
}
DITTO = word_set("dito dto ditto ebenso ebenfalls genauso auch desgleichen gleichfalls likewise same too also")

# Words that say which kind of order a sentence gives
VOTING = word_set("stimme stimm stimmen abstimmung abstimmungen votum voten votiere vote votes voting sage say")
MOVING_VERBS = word_set("fliegt fliegen zieht ziehen soll sollen darf geht rückt macht flies moves goes advances shall")
MOVING = MOVING_VERBS | word_set(
    "zug züge zugbefehl zugbefehle bienenschwarmzugbefehl flug fliege ziehe befehle bewege lasse schicke "
    "vor vorne vorn vorwärts weit weiter um move fly advance forward ahead by"
)
ENTERING = word_set(
    "start starte startet starten enter entering entry entries melde meldung meldungen anmeldung teilnahme"
)
CONVERTING = word_set(
    "umtausch honigumtausch tausch tausche tauschen umtauschen eintauschen umwandlung wandle umwandeln "
    "convert conversion exchange"
)
NEW = word_set("neu neue neuer neuen neues jetzt nun diesmal new now")
HONEY = word_set("honig gläser honiggläser honey jars")

# Words that add nothing to an order. None of them negates, restricts, or speaks of another time or person.
LINKS = word_set(": - = -> => → | > ... … +")
PREPOSITIONS = word_set("bei beim zu zum zur für über mit on for to with")
FILLERS = (
    LINKS
    | PREPOSITIONS
    | NEW
    | word_set(
        "ich i mich mir von of der die das den dem des the ein eine einen a mein meine meinen meinem meiner my "
        "schwarm schwärme schwärmen bienenschwarm bienenschwärme swarm swarms befehl befehlen order orders "
        "bitte please gerne gern leider natürlich wieder heute hiermit einfach klar klares ganz mal noch erneut again "
        "je jeweils each möchte will nach bekommt bekommen kriegt erhält gets gebe gibt gibt's es lautet volle "
        "nur only antrag anträge anträgen zügen i'm dito auch ebenfalls ebenso also"
    )
)
AND = word_set("und and & + / sowie")
EXCEPT = word_set("außer ausgenommen except but")
ALL = word_set(
    "alle allen allem alles überall sämtliche sämtlichen jeden jedem durchweg all everything everywhere every"
)
REST = word_set("rest restliche restlichen übrige übrigen remaining")
OTHERS = word_set("andere anderen others other")
FOREIGN = word_set("fremde fremden")
OWN = word_set("eigene eigenen eigener own mine")

# Conditions
CONDITION_WORDS = (*IF_WORDS, "when", "sobald", "solange", "vorausgesetzt", "provided")
IF = frozenset(CONDITION_WORDS)
ELSE = frozenset(ELSE_WORDS)
THEN = word_set("dann then")
CONDITIONAL = IF | ELSE | word_set("außer unless sei sollte should")

# Punctuation, and the words around orders
SENTENCE_END = frozenset(".!?")
SEPARATORS = SENTENCE_END | frozenset(",;|/-")
ROUND = word_set("runde round rd")
GREETINGS = word_set("hallo hello hi hey moin servus liebe lieber dear guten")
