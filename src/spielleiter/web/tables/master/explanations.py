"""What each act does, for somebody who has read no manual."""

from spielleiter.core.text import Text

DRASTIC = frozenset({"resolve", "replace", "take-back", "draw", "concede"})
OF_ACTS = {
    "resolve": Text(
        "Closes the round with the orders that count now, and sends the report to everybody. "
        "Seats without orders get the game's default.",
        "Schließt die Runde mit den Zügen, die jetzt zählen, und sendet allen die Auswertung. "
        "Für Plätze ohne Züge gilt die Vorgabe des Spiels.",
    ),
    "deadline": Text(
        "Everybody is told. Mail that came late, but before the new deadline, then counts.",
        "Alle werden benachrichtigt. Verspätete Mails, die vor dem neuen ZAT kamen, zählen dann.",
    ),
    "pause": Text(
        "Mail is still taken, but nothing is resolved and nobody is late until you resume.",
        "Mails werden weiter angenommen, aber nichts wird ausgewertet und niemand kommt zu spät, bis du fortsetzt.",
    ),
    "resume": Text(
        "If the old deadline is too near, the next regular one applies. Everybody is told.",
        "Liegt der alte ZAT zu nah, gilt der nächste reguläre. Alle werden benachrichtigt.",
    ),
    "enter": Text(
        "For orders that reached you by phone, chat or another mailbox. They count even after the deadline.",
        "Für Züge, die per Telefon, Chat oder an ein anderes Postfach kamen. Sie zählen auch nach dem ZAT.",
    ),
    "excuse": Text(
        "The NMR no longer counts against the player. No round is resolved again.",
        "Der NMR wird dem Spieler nicht mehr angerechnet. Keine Runde wird neu ausgewertet.",
    ),
    "replace": Text(
        "The old player's link and orders lapse. The new one gets the opening mail and time to order.",
        "Link und Züge des alten Spielers verfallen. Der neue erhält die Eröffnungsmail und Zeit für seine Züge.",
    ),
    "address": Text(
        "Only mail from these addresses counts for the seat. Name all of them, the old ones too.",
        "Nur Mails von diesen Adressen zählen für den Platz. Nenne alle, auch die bisherigen.",
    ),
    "link": Text(
        "The old link stops working at once. The player gets the new one by mail.",
        "Der alte Link ist sofort ungültig. Den neuen erhält der Spieler per Mail.",
    ),
    "take-back": Text(
        "Everybody gets a correction, and orders for the next round are set aside. Put right what was wrong, then "
        "resolve again. After a draw or concession that you declared, this takes back the ending.",
        "Alle erhalten eine Korrektur, und Züge für die nächste Runde werden zurückgelegt. Berichtige den Fehler und "
        "werte neu aus. Nach einem von dir erklärten Remis oder einer Aufgabe wird das Partieende zurückgenommen.",
    ),
    "draw": Text("Ends the game and tells everybody.", "Beendet die Partie und benachrichtigt alle."),
    "concede": Text(
        "Ends the game with one winner and tells everybody.",
        "Beendet die Partie mit einem Sieger und benachrichtigt alle.",
    ),
    "admit": Text(
        "The mail is treated as a timely submission for the coming round.",
        "Die Mail gilt dann als rechtzeitige Abgabe für die laufende Runde.",
    ),
    "dismiss": Text("The mail does not count. It stays stored.", "Die Mail zählt nicht. Sie bleibt gespeichert."),
    "correct": Text(
        "If the mail was misread, write here what it says. Its arrival and raw text stay; the change is recorded.",
        "Wurde die Mail falsch gelesen, schreibe hier, was sie besagt. Eingang und Rohtext bleiben, und die Änderung "
        "kommt ins Protokoll.",
    ),
    "show": Text(
        "For a dispute: the player gets the mail's arrival, raw text and reading, and why it counted or not.",
        "Für Streitfälle: Der Spieler erhält Eingang, Rohtext und Lesart der Mail und erfährt, warum sie zählte oder "
        "nicht.",
    ),
}
GAME_ACT = Text(
    "Holds from the coming round on. Everybody is told.", "Gilt ab der laufenden Runde. Alle werden benachrichtigt."
)
REMOVE = Text(
    "Deletes the table with its reports and its home page. A game that is being played must be ended first.",
    "Löscht die Partie samt Auswertungen und Homepage. Eine laufende Partie muss zuerst beendet werden.",
)
