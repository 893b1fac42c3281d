"""Titles, and the texts of receipts and order templates. Errors and reports have their own catalogues."""

from spielleiter.core.errors import printable
from spielleiter.core.postal import Fault
from spielleiter.core.text import Text

_LONGEST_EXCERPT = 60


def fault(text: Text, hint: Text | None = None) -> Fault:
    """Return a fault that is always reported to its author, as all of this game's faults are."""
    return Fault(text, hint, always_told=True)


def excerpt(text: str) -> Text:
    """Return a player's text, shortened and in quotation marks."""
    short = printable(text if len(text) <= _LONGEST_EXCERPT else text[: _LONGEST_EXCERPT - 1] + "…")
    return Text(f"“{short}”", f"„{short}“")


def fields(number: int) -> Text:
    return Text("1 field", "1 Feld") if number == 1 else Text(f"{number} fields", f"{number} Felder")


GAME_TITLE = Text("the bee swarm race", "Bienenschwarmwettfliegen")
SCORE_TITLE = Text("Nomic points + Kujambel / 100", "Nomic-Punkte + Kujambel / 100")
ACT_BOOK = Text("Book to a player's account", "Auf ein Konto buchen")
ACT_BOOK_FOUNDATION = Text("Book to the foundation", "Bei der Stiftung buchen")
ACT_ADD_PLAYER = Text("Add a player", "Person aufnehmen")
ACT_REMOVE_PLAYER = Text("Remove a player", "Person entfernen")
ACT_ADD_SWARM = Text("Add a swarm", "Schwarm hinzufügen")
ACT_REMOVE_SWARM = Text("Remove a swarm", "Schwarm entfernen")

ROUND = Text("Round {number}", "Runde {number}")
VOTES = {"yes": Text("yes", "ja"), "no": Text("no", "nein"), "abstain": Text("abstain", "Enthaltung")}
CONVERSIONS = {"points": Text("points", "Punkte"), "kujambel": Text("kujambel", "Kujambel")}

VOTE_LINE = Text("Vote {swarm}: {vote}", "Stimme {swarm}: {vote}")
ENTRY_LINE = Text("Enter: {swarms}", "Start: {swarms}")
CONVERSION_LINE = Text("Convert: {into}", "Umtausch: {into}")

MOVE_READ = Text("Move order for {swarm}: {distance}", "Zugbefehl für {swarm}: {distance}")
VOTE_READ = Text("Vote on {swarm} ({distance}): {vote}", "Stimme zu {swarm} ({distance}): {vote}")
ENTRY_READ = Text("Entered: {swarms} (fees: {fees} Kujambel)", "Am Start: {swarms} (Startgeld: {fees} Kujambel)")
CONVERSION_READ = {
    "points": Text("Your jars become Nomic points", "Deine Gläser werden zu Nomic-Punkten"),
    "kujambel": Text("Your jars become Kujambel", "Deine Gläser werden zu Kujambel"),
}
STAYS_WITHOUT_ORDER = Text("{swarm}: no move order", "{swarm}: kein Zugbefehl")
NO_VOTE_GIVEN = Text("none", "keine")
IF_THEN = Text("if {condition} then {distance}", "wenn {condition} dann {distance}")
ELSE = Text("else {distance}", "sonst {distance}")
AND, OR = Text(" and ", " und "), Text(" or ", " oder ")
NOT = Text("not {part}", "nicht {part}")
FLIES = Text("{swarm} flies", "{swarm} fliegt")
STAYS = Text("{swarm} stays", "{swarm} stehen bleibt")
VOTED = Text("{player} votes {vote} on {swarm}", "{player} bei {swarm} {vote} stimmt")
FIELD_OF = Text("field {swarm}", "Feld {swarm}")
HONEY_OF = Text("honey {player}", "Honig {player}")

UNCLEAR = Text(
    "The condition {text} is unclear: {reason}. So the smallest proposed distance counts: {distance} (¶3).",
    "Die Bedingung {text} ist unklar: {reason}. Deshalb zählt der kleinste vorgeschlagene Betrag: {distance} (Abs. 3).",
)
TESTS_HINT = Text(
    "A condition may test this round's results: X flies, X stays, field X > 10, honey P >= 5, P votes no on X.",
    "Eine Bedingung darf Ergebnisse dieser Runde prüfen: X fliegt, X stehen bleibt, Feld X > 10, Honig P >= 5, "
    "P bei X nein stimmt.",
)
UNKNOWN_TEST = Text("it is none of the known tests", "sie ist keine der bekannten Abfragen")
NO_SUCH_SWARM = Text("there is no swarm {name}", "es gibt keinen Schwarm {name}")
NO_SUCH_PLAYER = Text("there is no player {name}", "niemand heißt {name}")
HAS_NO_FIELD = Text("{swarm} is not in the race", "{swarm} ist nicht im Rennen")
UNCONDITIONAL_BRANCH = Text(
    "a distance without a condition must come last", "ein Betrag ohne Bedingung muss am Ende stehen"
)
BRANCH_WITHOUT_DISTANCE = Text("a branch must end in one distance", "ein Zweig muss mit genau einem Betrag enden")

UNKNOWN_SWARM = Text("There is no swarm {name}.", "Es gibt keinen Schwarm {name}.")
DID_YOU_MEAN = Text("Did you mean {name}?", "Meinst du {name}?")
NOT_YOUR_SWARM = Text("{swarm} belongs to {owner}.", "{swarm} gehört {owner}.")
NOT_RACING = Text("{swarm} is not in this race.", "{swarm} nimmt an diesem Rennen nicht teil.")
NOTHING_TO_VOTE_ON = Text(
    "There is no move order of {swarm} to vote on in this round.",
    "In dieser Runde steht kein Zugbefehl von {swarm} zur Abstimmung.",
)
OUT_OF_RANGE = Text(
    "A distance of {distance} does not count: a swarm flies {low} to {high} fields (¶3).",
    "Der Betrag {distance} zählt nicht: Ein Schwarm fliegt {low} bis {high} Felder (Abs. 3).",
)
CANNOT_PAY = Text(
    "{swarm} does not start: the fee is {fee} Kujambel, and you have {money} left (¶2).",
    "{swarm} startet nicht: Das Startgeld beträgt {fee} Kujambel, und du hast noch {money} (Abs. 2).",
)
NO_VOTE = Text("You have not voted on {swarms} (¶4).", "Deine Stimme zu {swarms} fehlt (Abs. 4).")
NO_MOVE = Text("There is no valid move order for {swarms} (¶3).", "Für {swarms} fehlt ein gültiger Zugbefehl (Abs. 3).")
ENTERED_BY_DEFAULT = Text(
    "You have entered no swarm, so {swarm} starts (¶2).",
    "Du hast keinen Schwarm gemeldet, also startet {swarm} (Abs. 2).",
)
NOT_ENTERED = Text("You have entered no swarm (¶2).", "Du hast keinen Schwarm gemeldet (Abs. 2).")
CONVERTED_BY_DEFAULT = Text(
    "You have chosen no conversion. {result} (¶12).", "Du hast keinen Umtausch gewählt. {result} (Abs. 12)."
)

NOT_UNDERSTOOD = fault(
    Text(
        "This looks like an order, but was not understood and does not count.",
        "Das sieht nach einem Befehl aus, wurde aber nicht verstanden und zählt nicht.",
    ),
    Text(
        "Write one a line: “Swarm: 4”, “Vote Swarm: yes”, “Enter: Swarm” or “Convert: points”.",
        "Schreib einen je Zeile: „Schwarm: 4“, „Stimme Schwarm: ja“, „Start: Schwarm“ oder „Umtausch: Punkte“.",
    ),
)
UNREADABLE_DISTANCE = fault(
    Text("A move order must name one distance.", "Ein Zugbefehl muss genau einen Betrag nennen."),
    Text(
        "Write “Swarm: 4” or “Swarm: if X flies then 5, else 2”.",
        "Schreib „Schwarm: 4“ oder „Schwarm: wenn X fliegt dann 5, sonst 2“.",
    ),
)
UNREADABLE_VOTE = fault(
    Text("A vote must be yes, no or abstain (¶4).", "Eine Stimme ist ja, nein oder Enthaltung (Abs. 4).")
)
CONDITIONAL_VOTE = fault(
    Text(
        "A vote cannot be conditional, so it does not count.", "Eine Stimme darf nicht bedingt sein und zählt so nicht."
    )
)
UNREADABLE_CONVERSION = fault(
    Text(
        "All jars are converted either into points or into kujambel (¶12).",
        "Alle Gläser werden entweder in Punkte oder in Kujambel umgetauscht (Abs. 12).",
    )
)
NO_CONDITION_HERE = fault(
    Text(
        "Only the move order of a named swarm can be conditional, so this does not count.",
        "Nur der Zugbefehl eines genannten Schwarms darf bedingt sein, das zählt also nicht.",
    )
)
UNREADABLE_ENTRY = fault(
    Text("An entry must list swarms and nothing else.", "Eine Meldung darf nur Schwärme aufzählen.")
)
WITHDRAWN = fault(Text("This is withdrawn, and does not count.", "Das ist zurückgenommen und zählt nicht."))
QUESTION = fault(Text("This is a question, and does not count.", "Das ist eine Frage und zählt nicht."))
SET_APART = fault(
    Text(
        "This stands under words that set it apart from your orders for this round, and does not count.",
        "Das steht unter Worten, die es von deinen Befehlen für diese Runde absetzen, und zählt nicht.",
    )
)
EXCEPTED = Text(
    "You have excepted {swarm}, but given nothing for it instead.",
    "Du hast {swarm} ausgenommen, aber nichts anderes dafür angegeben.",
)
OTHER_DISTANCE = Text(
    "The order of {swarm} that is voted on is {pending}, not {about}, so this vote does not count.",
    "Zur Abstimmung stehen für {swarm} {pending}, nicht {about}; diese Stimme zählt deshalb nicht.",
)
MAY_NOT_BE_GIVEN = Text(
    "The words {text} leave open whether the orders are given or only mentioned.",
    "Die Worte {text} lassen offen, ob die Befehle gegeben oder nur erwähnt werden.",
)
MAY_BE_STANDINGS = Text(
    "It is unclear whether {text} orders a move or tells the standings.",
    "Es ist unklar, ob {text} ein Zugbefehl ist oder den Stand nennt.",
)
MAY_CHANGE = Text(
    "The words {text} may change an order, but were not understood.",
    "Die Worte {text} ändern womöglich einen Befehl, wurden aber nicht verstanden.",
)
TWO_SETS = Text(
    "Several orders are given twice, differently: old and new ones may stand side by side.",
    "Mehrere Befehle stehen zweimal da, und zwar verschieden: womöglich alte und neue nebeneinander.",
)
MAY_BE_MEANT = Text(
    "It is unclear whether {text} is meant for this round.", "Es ist unklar, ob {text} für diese Runde gemeint ist."
)
CONTRADICTION = fault(
    Text(
        "Another line says something different on the same matter, so neither counts.",
        "Eine andere Zeile sagt zur selben Sache etwas anderes, deshalb zählt keine von beiden.",
    )
)
SUPERSEDED = fault(
    Text("A later line on the same matter counts instead.", "Stattdessen zählt eine spätere Zeile zur selben Sache.")
)
RACE_IS_RUNNING = fault(
    Text(
        "Entries and conversions count only in the round that opens a race (¶10, ¶12).",
        "Meldungen und Umtausch zählen nur in der Runde, die ein Rennen eröffnet (Abs. 10, 12).",
    )
)
NO_FURTHER_RACE = fault(Text("The last race has been flown.", "Das letzte Rennen ist geflogen."))

# The names of profiles, columns and accounts
WORDS = {
    "nomic": Text("Nomic rules", "Nomic-Regeln"),
    "swarms": Text("Swarms", "Schwärme"),
    "honey": Text("Honey", "Honig"),
    "kujambel": Text.same("Kujambel"),
    "points": Text("Points", "Punkte"),
}
