"""Short labels: the titles of acts, settings' values and dates."""

from spielleiter.core.text import Text

# Values
YES = Text("yes", "ja")
NO = Text("no", "nein")
NONE = Text("none", "ohne")
START = Text("Start", "Start")
ALIAS = Text("Player {letters}", "Spieler {letters}")

# Acts
RESOLVE = Text("Resolve now", "Jetzt auswerten")
MOVE_DEADLINE = Text("Move the deadline", "ZAT verschieben")
PAUSE = Text("Pause the game", "Partie unterbrechen")
RESUME = Text("Resume the game", "Partie fortsetzen")
ENTER = Text("Enter orders for a seat", "Züge für einen Platz eintragen")
RULE = Text("Rule on a condition", "Über eine Bedingung entscheiden")
REPLACE = Text("Replace a player", "Spieler ersetzen")
SEAT_BOT = Text("Give a seat to a bot", "Platz an einen Bot geben")
GRANT = Text("Grant the later deadline", "Späteren ZAT gewähren")
DECLINE = Text("Decline the later deadline", "Späteren ZAT ablehnen")
EXCUSE = Text("Withdraw an NMR", "NMR erlassen")
SET_ADDRESS = Text("Set an address", "Adresse festlegen")
RENEW_LINK = Text("Renew a private link", "Persönlichen Link erneuern")
TAKE_BACK = Text("Take back the last round", "Letzte Runde zurücknehmen")
DRAW = Text("End in a draw", "Mit Remis beenden")
CONCEDE = Text("End by concession", "Durch Aufgabe beenden")
ADMIT = Text("Admit", "Zulassen")
DISMISS = Text("Dismiss", "Verwerfen")
CORRECT = Text("Correct the reading", "Lesart berichtigen")
READ = Text("Mark as read", "Als gelesen markieren")
SHOW = Text("Send all this to the player", "All dies dem Spieler senden")

# The demo
DEMO_PRESS = Text(
    "Press: We wish all our neighbours a quiet year.", "Presse: Wir wünschen allen Nachbarn ein ruhiges Jahr."
)
