"""What players read on and beside the buttons."""

from spielleiter.core.text import Text

TITLE = Text("Order by buttons", "Züge per Knopfdruck")
HOW_TO = Text(
    "The buttons write into your text below. It counts once you submit it.",
    "Die Knöpfe schreiben in deinen Text weiter unten. Er zählt erst, wenn du ihn abgibst.",
)
UNDO = Text("Undo", "Rückgängig")

CONVERSION = Text("Convert your honey into", "Deinen Honig umtauschen in")
CONVERSION_NOTE = Text(
    "{left} of your {jars} jars are left over for the foundation.",
    "{left} deiner {jars} Gläser bleiben für die Stiftung übrig.",
)
NO_CONVERSION_CHOSEN = Text("Without a choice: {into}.", "Ohne Wahl: {into}.")

ENTRIES = Text("Swarms to enter", "Schwärme am Start")
FREE = Text("free", "frei")
FEE = Text.same("{fee} Kujambel")
INSTEAD = Text("instead of {swarm}", "statt {swarm}")

VOTE = Text("Vote on {swarm} ({owner})", "Stimme zu {swarm} ({owner})")
FLIGHT = Text("{distance}: from field {start} to {end}.", "{distance}: von Feld {start} auf {end}.")
WOULD_WIN = Text("That would win the race.", "Das wäre der Sieg.")
JARS = Text("{jars} honey", "{jars} Honig")
SPAN = Text("{low} to {high}", "{low} bis {high}")
OUTCOMES = Text("What each vote brings", "Was jede Stimme bringt")
OTHERS_YES = Text("Others’ yes", "Ja der anderen")
FLIES = Text("flies", "fliegt")
STAYS = Text("stays", "bleibt")
ASSUMING = Text(
    "Your jars, if everybody votes, the rest vote no, and the owner is among those who say yes. "
    "A fine takes no more than you have.",
    "Deine Gläser, wenn alle abstimmen, der Rest mit Nein stimmt und der Besitzer unter den Ja-Stimmen ist. "
    "Eine Strafe kostet höchstens, was du hast.",
)

MOVE = Text("Fields for {swarm} to fly", "Felder für {swarm}")
MOVE_NOTE = Text(
    "On field {field}. It is voted on next round, when field {goal} wins.",
    "Auf Feld {field}. Abgestimmt wird in der nächsten Runde; dann gewinnt Feld {goal}.",
)
CONDITIONAL = Text(
    "You typed a condition, which is changed in the text: {order}",
    "Du hast eine Bedingung getippt, die sich nur im Text ändern lässt: {order}",
)
ONLY_IN_TEXT = Text(
    "That would change more of your text than you asked for. Please change it in the text.",
    "Das würde mehr an deinem Text ändern als gewünscht. Bitte ändere es im Text.",
)
NOT_POSSIBLE = Text("That cannot be ordered in this round.", "Das lässt sich in dieser Runde nicht befehlen.")
