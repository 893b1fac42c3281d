"""What a player is told about whether a mail or a draft counts."""

from spielleiter.core.text import Text
from spielleiter.table.model.mail_status import HoldCause, MailStatus

# Received mail
CAUSES: dict[HoldCause, Text] = {
    "unreadable": Text("It could not be read.", "Sie ließ sich nicht lesen."),
    "too_large": Text("It is larger than the limit.", "Sie ist größer als erlaubt."),
    "unfetched": Text(
        "Our mail server will not hand it over, so it is set aside and asked for again.",
        "Unser Mailserver gibt sie nicht heraus; sie ist beiseitegelegt und wird weiter angefordert.",
    ),
    "stranger": Text("Its sender has no seat in this game.", "Ihr Absender hat keinen Platz in dieser Partie."),
    "forged": Text("Its sender may be forged (DMARC failed).", "Ihr Absender ist womöglich gefälscht (DMARC-Fehler)."),
    "table_unclear": Text(
        "Its subject leaves open which game is meant.", "Ihr Betreff lässt offen, welche Partie gemeint ist."
    ),
    "password": Text("The password is missing or wrong.", "Das Passwort fehlt oder ist falsch."),
    "other_seat": Text(
        "It names another seat than the sender's.", "Sie nennt einen anderen Platz als den des Absenders."
    ),
    "no_round": Text(
        "It names no round and came soon after a report, so it may be meant for the round before.",
        "Sie nennt keine Runde und kam kurz nach einer Auswertung, könnte also der vorigen Runde gelten.",
    ),
    "odd_subject": Text("Its subject is missing or unusual.", "Ihr Betreff fehlt oder ist ungewöhnlich."),
    "attachment": Text(
        "Its text has no orders, but it has an attachment.", "Ihr Text enthält keine Züge, sie hat aber einen Anhang."
    ),
    "quote": Text(
        "Part of its text may be a quote or may be new, and the orders depend on which.",
        "Ein Teil ihres Textes kann Zitat oder neu sein, und davon hängen die Züge ab.",
    ),
    "two_texts": Text(
        "Its text and its attachment hold different orders.", "Ihr Text und ihr Anhang enthalten verschiedene Züge."
    ),
    "two_readings": Text("It can be read in two ways.", "Sie lässt sich auf zwei Arten lesen."),
}
PRESS_UNENDED = Text(
    'It is unclear where the press ends. Close it with the line "End press".',
    "Es ist unklar, wo die Presse endet. Schließe sie mit der Zeile „Ende Presse“ ab.",
)
UNREAD_WORDS = Text(
    "In this game the game master reads every mail with more than orders and greetings: “{words}”",
    "In dieser Partie liest die Spielleitung jede Mail mit mehr als Zügen und Grüßen: „{words}“",
)
NO_DRAW_VOTES = Text("This game has no votes on a draw.", "In dieser Partie wird nicht über ein Remis abgestimmt.")
DISCLAIMED = Text("The text says that it is no submission.", "Der Text sagt, dass er keine Zugabgabe ist.")
IF_ADMITTED = Text(
    "You can send your orders again in plain words. If the game master admits this mail instead, it reads:",
    "Du kannst deine Züge noch einmal eindeutig senden. Lässt die Spielleitung stattdessen diese Mail zu, gilt:",
)
UNUSED = Text("Not used (nothing has been corrected):", "Nicht verwendet (nichts wurde korrigiert):")
HELD = Text("It is held for the game master. {why}", "Sie wird der Spielleitung vorgelegt. {why}")
BY_STATUS: dict[MailStatus, Text] = {
    "new": Text("It has not been read yet.", "Sie wurde noch nicht gelesen."),
    "press": Text(
        "It has no orders, but its press goes into the report.",
        "Sie enthält keine Züge, aber Presse für die Auswertung.",
    ),
    "no_orders": Text(
        "No order was found in it. Quoted text is ignored, and snw or a draw vote only count together with orders.",
        "Sie enthält keinen Befehl. Zitate werden übergangen, und snw oder ein Remis-Votum zählen nur mit Zügen.",
    ),
    "late": Text(
        "It came after orders had closed. It counts only if the deadline is extended or the game master admits it.",
        "Sie kam nach Abgabeschluss. Sie zählt nur, wenn der ZAT verlängert wird oder die Spielleitung sie zulässt.",
    ),
    "other_round": Text(
        "It names another round than the current one, and does not count.",
        "Sie nennt eine andere Runde als die laufende und zählt nicht.",
    ),
    "dismissed": Text("The game master has dismissed it.", "Die Spielleitung hat sie verworfen."),
    "set_aside": Text(
        "It was set aside when a round was taken back, the player was replaced, or a stand-in was no longer needed.",
        "Sie wurde zurückgelegt, als eine Runde zurückgenommen, der Platz neu besetzt "
        "oder eine Vertretung unnötig wurde.",
    ),
    "automatic": Text("It is an automatic reply or a bounce.", "Sie ist eine automatische Antwort oder Fehlermeldung."),
    "eliminated": Text(
        "Its seat is out of the game, so its orders do not count.",
        "Ihr Platz ist ausgeschieden, daher zählen ihre Züge nicht.",
    ),
    "message": Text("It was passed on as a message.", "Sie wurde als Nachricht weitergegeben."),
    "undelivered": Text(
        "Its subject marks it as a message, so it is not read as orders. It was passed on to no other seat.",
        "Ihr Betreff weist sie als Nachricht aus, daher zählt sie nicht als Zugabgabe. Kein anderer Platz erhielt sie.",
    ),
    "over": Text("The game was already over.", "Die Partie war schon beendet."),
}
LATE_FOR_RESOLVED = Text(
    "It is for {round}, which is already resolved, and does not count for any other round.",
    "Sie ist für {round} bestimmt. Das ist schon ausgewertet, und für eine andere Runde zählt sie nicht.",
)
COUNTED = Text("This mail counted for {round}.", "Diese Mail zählte für {round}.")
NEVER_RESOLVED = Text(
    "The game ended before its round was resolved.", "Die Partie endete, bevor ihre Runde ausgewertet wurde."
)
PAST_PRESS = Text("It held press for {round}, and no orders.", "Sie enthielt Presse für {round} und keine Züge.")
PRESS_REPLACED = Text(
    "Its press is not printed: of a seat's press in one round, only the last is.",
    "Ihre Presse erscheint nicht: Von der Presse eines Platzes erscheint je Runde nur die letzte.",
)
PRESS_NOT_COUNTING = Text(
    "The press of a mail that does not count is not printed.",
    "Die Presse einer Mail, die nicht zählt, erscheint nicht.",
)
PRESS_REPLACES = Text("This replaces your earlier press.", "Das ersetzt deine frühere Presse.")
PRESS_CUT = Text(
    'Only the press shown here is printed. It is limited to {n} characters, and without the line "End press" it ends '
    "with its paragraph.",
    "Nur die hier gezeigte Presse erscheint. Sie ist auf {n} Zeichen begrenzt und endet ohne die Zeile „Ende Presse“ "
    "mit ihrem Absatz.",
)
WORDS_PASSED_ON = Text(
    "Your words have been passed on to the game master.", "Deine Nachricht wurde an die Spielleitung weitergeleitet."
)
YOU_ARE_OUT = Text(
    "You are out of the game, so no orders of yours count.", "Du bist ausgeschieden, daher zählen von dir keine Züge."
)
AS_LAST = Text("This mail counts: it is the last one.", "Diese Mail zählt: Sie ist die letzte.")
AS_LAST_COMPLETE = Text(
    "This mail counts: it is the last complete one.", "Diese Mail zählt: Sie ist die letzte vollständige."
)
AS_FIRST = Text(
    "This mail counts: no mail is complete, and it is the first.",
    "Diese Mail zählt: Keine Mail ist vollständig, und sie ist die erste.",
)
SUPERSEDED = Text(
    "This mail does not count: a later one replaces it.", "Diese Mail zählt nicht: Eine spätere ersetzt sie."
)
INCOMPLETE = Text(
    "This mail does not count: it is incomplete, and mails are never merged.",
    "Diese Mail zählt nicht: Sie ist unvollständig, und Mails werden nie zusammengeführt.",
)

# A draft on a player's page
DRAFT_COMPLETE = Text("If you submit this, it counts.", "Wenn du das abgibst, zählt es.")
DRAFT_FIRST = Text(
    "This is incomplete. It would count as your first submission, and only a complete one could replace it.",
    "Das ist unvollständig. Es würde als deine erste Abgabe zählen, und nur eine vollständige könnte sie ersetzen.",
)
DRAFT_INCOMPLETE = Text(
    "This is incomplete and would not count: your earlier submission would stand.",
    "Das ist unvollständig und würde nicht zählen: Es bliebe bei deiner früheren Abgabe.",
)
DRAFT_SUBMITTED = Text("This is what counts now.", "Das ist es, was jetzt zählt.")
DRAFT_SUBMITTED_INCOMPLETE = Text(
    "This is what counts now. It is incomplete, and only a complete submission can replace it.",
    "Das ist es, was jetzt zählt. Es ist unvollständig, und nur eine vollständige Abgabe kann es ersetzen.",
)
DRAFT_ONLY_PRESS = Text("This holds press, but no order.", "Das enthält Presse, aber keinen Befehl.")
DRAFT_NO_ORDER = Text("This holds no order yet.", "Das enthält noch keinen Befehl.")
DRAFT_OTHER_SEAT = Text(
    "This names another seat on top, and would be held for the game master.",
    "Das nennt oben einen anderen Platz und würde der Spielleitung vorgelegt.",
)
DRAFT_TWO_READINGS = Text(
    "This can be read in two ways, and would be held for the game master.",
    "Das lässt sich auf zwei Arten lesen und würde der Spielleitung vorgelegt.",
)
DRAFT_OTHER_ROUND = Text(
    "The game has moved on since you opened this page, so this can no longer be submitted. Please load it again.",
    "Die Partie ist weiter, seit du diese Seite geöffnet hast; das lässt sich nicht mehr abgeben. Bitte lade sie neu.",
)
DRAFT_LATE = Text(
    "Orders are closed. This would count only if the deadline is extended or the game master admits it.",
    "Die Abgabe ist geschlossen. Das zählt nur, wenn der ZAT verlängert wird oder die Spielleitung es zulässt.",
)
