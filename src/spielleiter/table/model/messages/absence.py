"""The texts around bots in seats and players who are away."""

from spielleiter.core.text import Text

# Bots
BOTS = Text("Played by bots: {seats}", "Von Bots gespielt: {seats}")
BOT = Text.same("Bot")
TAKEN_BY_BOT = Text("{seat} is now played by a bot.", "{seat} wird jetzt von einem Bot gespielt.")
STAND_IN = Text(
    "Orders are missing for {round} (NMR). A bot stands in for this round.",
    "Für {round} fehlen Züge (NMR). Ein Bot vertritt für diese Runde.",
)
BOT_COUNTS = Text(
    "A bot has ordered for this seat, and its orders count.", "Ein Bot hat für diesen Platz gezogen; seine Züge zählen."
)
STOOD_IN = Text(
    "Your orders for {round} were missing, so a bot has stood in. The seat stays yours.",
    "Deine Züge für {round} fehlten, daher hat ein Bot dich vertreten. Der Platz bleibt deiner.",
)
ITS_ORDERS = Text("Its orders:", "Seine Züge:")
BOT_FAILED = Text(
    "The bot for {seat} failed: {why}. It is tried again every {n} minutes, and the round waits for it. You can enter "
    "orders, give the seat to somebody else, or resolve without it.",
    "Der Bot für {seat} ist gescheitert: {why}. Er wird alle {n} Minuten neu gestartet, und die Runde wartet auf ihn. "
    "Du kannst Züge eintragen, den Platz neu besetzen oder ohne ihn auswerten.",
)
DROPPED_OUT = Text(
    "{seat} has missed the last {n} rounds, and a bot stood in. Consider replacing the player.",
    "{seat} hat die letzten {n} Runden versäumt, und ein Bot hat vertreten. Besetze den Platz womöglich neu.",
)
NOT_BUILT_IN = Text(
    "{name} is no built-in bot of this game; valid: {bots}",
    "{name} ist kein eingebauter Bot dieses Spiels; es gibt: {bots}",
)
HELD_BY_BOT = Text(
    "{seat} is played by a bot, which has no address or link; replace it to seat a person",
    "{seat} wird von einem Bot gespielt, der weder Adresse noch Link hat; ersetze ihn, um einen Menschen einzusetzen",
)

# A later deadline
ASKS = Text("{seat} asks for the deadline {when}.", "{seat} bittet um den ZAT {when}.")
ASKS_WITH_REASON = Text("{asks} Reason: “{reason}”", "{asks} Grund: „{reason}“")
REQUEST = Text("{seat}, request for a later deadline", "{seat}, Bitte um einen späteren ZAT")
ASKED = Text(
    "You have asked for {when}. Until the game master grants that, the deadline stands.",
    "Du hast um {when} gebeten. Bis die Spielleitung zustimmt, gilt der bisherige ZAT.",
)
GRANTED = Text("A player has asked for more time.", "Ein Spieler hat um mehr Zeit gebeten.")
DECLINED = Text(
    "The game master has declined to move the deadline to {when}.",
    "Die Spielleitung hat es abgelehnt, den ZAT auf {when} zu verschieben.",
)
NO_REQUEST = Text("{seat} has no open request", "{seat} hat keine offene Bitte")
NOT_LATER = Text(
    "ask for a time after {when}, and at most {n} days later",
    "bitte nenne eine Zeit nach {when} und höchstens {n} Tage später",
)
ORDERS_CLOSED = Text("orders are closed already", "die Abgabe ist schon geschlossen")

# Orders in advance
LEFT = Text(
    "Your orders for the round after {round} are stored. They are read when that round begins, and you get a receipt.",
    "Deine Züge für die Runde nach {round} sind hinterlegt. Sie werden gelesen, wenn diese beginnt, und du erhältst "
    "eine Bestätigung.",
)
NONE_LEFT = Text("No orders are stored in advance.", "Es sind keine Züge im Voraus hinterlegt.")
ADVANCE_COUNTS = Text(
    "These orders were left in advance. They count until you send others.",
    "Diese Züge waren im Voraus hinterlegt. Sie zählen, bis du andere sendest.",
)
OVERRIDDEN = Text("Later orders for this seat count instead.", "Stattdessen zählen spätere Züge für diesen Platz.")
ADVANCE_RETURNED = Text(
    "The orders that you left in advance are dropped, since a round was taken back:",
    "Deine im Voraus hinterlegten Züge entfallen, weil eine Runde zurückgenommen wurde:",
)

# The calendar
EVENT = Text("{table}: deadline for {round}", "{table}: ZAT für {round}")
