"""What needs the game master, for the list of tasks and for notices."""

from spielleiter.core.text import Text

WAITING = {
    "orders": Text(
        "Orders are still missing. Replace the player, move the deadline, or resolve without those orders.",
        "Es fehlen noch Züge. Ersetze den Spieler, verschiebe den ZAT oder werte ohne diese Züge aus.",
    ),
    "held_mail": Text(
        "The round waits for a held mail that may hold a seat's orders. Admit or dismiss that mail.",
        "Die Runde wartet auf eine zurückgehaltene Mail, die Züge enthalten könnte. Lass sie zu oder verwirf sie.",
    ),
    "approval": Text(
        "Orders are closed, and the report waits for your approval: resolve the round.",
        "Die Abgabe ist geschlossen, und die Auswertung wartet auf deine Freigabe: Werte die Runde aus.",
    ),
    "taken_back": Text(
        "The round is taken back. Put right what was wrong, then resolve it again.",
        "Die Runde ist zurückgenommen. Berichtige, was falsch war, und werte sie dann neu aus.",
    ),
    "failure": Text(
        "The round could not be resolved; the record says why. No order is lost.",
        "Die Runde ließ sich nicht auswerten; das Protokoll nennt den Grund. Kein Zug ist verloren.",
    ),
    "unsent": Text(
        "The deadline does not pass, because the mail that opens the round has not been sent to {seats}. "
        "Once it is, the deadline moves. You may resolve anyway; those seats get no NMR.",
        "Der ZAT verstreicht nicht, denn die Mail, die die Runde eröffnet, ging noch nicht an {seats}. "
        "Sobald sie gesendet ist, verschiebt sich der ZAT. Du kannst trotzdem auswerten; "
        "diese Plätze erhalten keinen NMR.",
    ),
}
OVERDUE = Text(
    "The deadline has passed, but the program has not run since. Do what is due now, and check its timer.",
    "Der ZAT ist vorbei, aber das Programm lief seither nicht. Erledige Fälliges jetzt und prüfe den Zeitgeber.",
)
QUESTION = Text("Question {n} needs your ruling: {question}", "Frage {n} braucht deine Entscheidung: {question}")
NO_ADDRESS = Text(
    "{seat} has no address yet, and gets no mail.", "{seat} hat noch keine Adresse und erhält keine Mail."
)
HELD = Text("Mail {mail} from {sender} is held. {why}", "Mail {mail} von {sender} ist zurückgehalten. {why}")
PLACE = Text("{held} It lies in {place}.", "{held} Sie liegt in {place}.")
LATE = Text(
    "Mail {mail} from {seat} came late. It counts if you admit it.",
    "Mail {mail} von {seat} kam zu spät. Sie zählt, wenn du sie zulässt.",
)
LATE_FOR_RESOLVED = Text(
    "Mail {mail} from {seat} came late for {round}, which is resolved. To admit it, take that round back.",
    "Mail {mail} von {seat} kam zu spät für {round}; die Runde ist ausgewertet. Zum Zulassen nimm sie zurück.",
)
WORDS = Text("{seat} writes in mail {mail}: “{words}”", "{seat} schreibt in Mail {mail}: „{words}“")
STRANGERS = Text("Held mails from strangers: {n}", "Zurückgehaltene Mails von Fremden: {n}")
REFUSED = Text("A mail to {recipient} was refused: {why}", "Eine Mail an {recipient} wurde abgelehnt: {why}")
DEFERRED = Text(
    "A mail to {recipient} is stuck, and will be tried again: {why}",
    "Eine Mail an {recipient} steckt fest und wird erneut versucht: {why}",
)
TO_SEND_BY_HAND = Text("Mails for you to send: {n}", "Mails, die du versenden musst: {n}")
OUTAGE = {
    "fetch": Text(
        "The mailbox cannot be read, so no deadline passes. {problem}",
        "Das Postfach ist nicht lesbar, daher verstreicht kein ZAT. {problem}",
    ),
    "send": Text("Mail cannot be sent, and waits. {problem}", "Mails lassen sich nicht senden und warten. {problem}"),
}
DAMAGED = Text(
    "{path} is damaged ({why}). Nothing is fetched, resolved or sent until `table restore` has brought back a backup.",
    "{path} ist beschädigt ({why}). Nichts wird abgeholt, ausgewertet oder gesendet, bis `table restore` eine "
    "Sicherung zurückgeholt hat.",
)
