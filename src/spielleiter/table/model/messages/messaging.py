"""The texts around private messages between seats."""

from spielleiter.core.text import Text

# Mails
SUBJECT_FROM = Text("{table} – message from {seat}", "{table} – Nachricht von {seat}")
SUBJECT_TO = Text("{table} – to {seats}", "{table} – an {seats}")
HEADING = Text("{seat} writes to {seats} ({round}):", "{seat} schreibt an {seats} ({round}):")
HOW_TO_ANSWER = Text(
    "A reply to this mail goes to {seat} alone, without its quotes, and is never read as orders.",
    "Eine Antwort auf diese Mail geht ohne ihre Zitate nur an {seat} und wird nie als Zugabgabe gelesen.",
)
HOW_TO = Text(
    'To write to other seats, use your private page or a subject like "{subject}". They see neither your name nor your '
    "address. A message is never read as orders.",
    "An andere Plätze schreibst du auf deiner persönlichen Seite oder mit einem Betreff wie „{subject}“. Sie sehen "
    "weder deinen Namen noch deine Adresse. Eine Nachricht wird nie als Zugabgabe gelesen.",
)
PASSED_ON = Text("This was passed on to {seats}:", "Das wurde an {seats} weitergegeben:")
LEFT_OUT = Text(
    "Quotes, signatures and attachments are never passed on. Nothing in this mail counts as orders.",
    "Zitate, Signaturen und Anhänge werden nie weitergegeben. Nichts in dieser Mail zählt als Zugabgabe.",
)

# Refusals
SWITCHED_OFF = Text("this game has no private messages", "in dieser Partie gibt es keine privaten Nachrichten")
NO_ADDRESSEE = Text("the message has no addressee", "die Nachricht hat keinen Empfänger")
TO_ITSELF = Text("a seat cannot write to itself", "ein Platz kann sich nicht selbst schreiben")
EMPTY = Text("the message has no text of its own", "die Nachricht hat keinen eigenen Text")
TOO_MANY = Text("a seat may send {n} messages an hour", "ein Platz darf {n} Nachrichten pro Stunde senden")
KEY_IN_USE = Text(
    "another message was already sent with this key", "mit diesem Schlüssel wurde schon eine andere Nachricht gesendet"
)
