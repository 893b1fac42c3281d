"""Texts of the report and of the track picture."""

from spielleiter.core.text import Text

TITLE = Text("Bee swarm race: round {number}", "Bienenschwarmwettfliegen: Runde {number}")
SUBTITLE = Text("Round {round} of race {race}.", "{round}. Runde des {race}. Rennens.")
CLOSING_ROUND = Text("The jars of the last race are converted.", "Die Gläser des letzten Rennens werden umgetauscht.")
WINNER = Text("{swarms} has won the race (¶6).", "{swarms} hat das Rennen gewonnen (Abs. 6).")
WINNERS = Text("{swarms} have won the race (¶6).", "{swarms} haben das Rennen gewonnen (Abs. 6).")
MANY_WINNERS = Text("{number} swarms have won the race (¶6).", "{number} Schwärme haben das Rennen gewonnen (Abs. 6).")
NO_WINNER = Text("No swarm was racing, so the race is void.", "Das Rennen endet ohne Sieger, da kein Schwarm teilnahm.")
LAPSED = Text("This round's move orders lapse.", "Die Zugbefehle dieser Runde verfallen.")

CHANGES = Text("From the game master, before this round", "Von der Spielleitung, vor dieser Runde")
RULE_CHANGED = Text("New rule: {help}: {value} ({name})", "Neue Regel: {help}: {value} ({name})")
SWITCH = {True: Text("yes", "ja"), False: Text("no", "nein"), None: Text("none", "entfällt")}
BOOKED = Text("{player}: {amounts} ({reason})", "{player}: {amounts} ({reason})")
PLAYER_ADDED = Text("{player} joins the game.", "{player} spielt jetzt mit.")
PLAYER_REMOVED = Text(
    "{player} leaves the game, with account and swarms.", "{player} scheidet aus, mitsamt Konto und Schwärmen."
)
SWARM_ADDED = Text("{player} gets the swarm {swarm}.", "{player} erhält den Schwarm {swarm}.")
SWARM_JOINS = Text("{swarm} joins the race on field {field}.", "{swarm} steigt auf Feld {field} ins Rennen ein.")
SWARM_REMOVED = Text("The swarm {swarm} leaves the game.", "Der Schwarm {swarm} scheidet aus.")

TRACK = Text("The track", "Die Bahn")
LINE = Text(
    "The line now lies between fields {before} and {beyond}.",
    "Die Ziellinie liegt jetzt zwischen Feld {before} und Feld {beyond}.",
)
POT = Text("The pot holds {pot} Kujambel.", "Im Topf liegen {pot} Kujambel.")
FIELD = Text("Field", "Feld")
SWARM = Text("Swarm", "Schwarm")
NEW_ORDER = Text("New order", "Neuer Befehl")
WON = Text("won", "Sieg")
NO_ORDER = Text("none", "keiner")

ENTRIES = Text("Entries (¶2)", "Meldungen (Abs. 2)")
ENTRY_FEE = Text("{swarm} (fee {fee})", "{swarm} (Startgeld {fee})")

VOTING = Text("The votes", "Die Abstimmungen")
NOTHING_VOTED = Text("There was no move order to vote on.", "Es stand kein Zugbefehl zur Abstimmung.")
WITHOUT_ORDER = Text(
    "No valid move order, so no vote and no flight (¶3): {swarms}.",
    "Ohne gültigen Zugbefehl, also ohne Abstimmung und Flug (Abs. 3): {swarms}.",
)
FLEW = Text("{swarm}, {distance}: flies from {start} to {end}", "{swarm}, {distance}: fliegt von {start} auf {end}")
STAYED = Text("{swarm}, {distance}: stays on {start}", "{swarm}, {distance}: bleibt auf {start}")
VOTERS = {"yes": Text("Yes", "Ja"), "no": Text("No", "Nein"), "abstain": Text("Abstained", "Enthaltung")}
NOT_COUNTED = Text("Not counted (¶11)", "Nicht gezählt (Abs. 11)")
PASSED = Text("Passed", "Angenommen")
FAILED = Text("Failed", "Abgelehnt")
CASES = {
    "no_votes": Text("nobody voted (¶5, ¶11).", "Niemand hat abgestimmt (Abs. 5, 11)."),
    "nobody_in_favour": Text("nobody voted yes (¶5).", "Niemand hat mit Ja gestimmt (Abs. 5)."),
    "unanimous": Text("everybody voted yes (¶5).", "Alle haben mit Ja gestimmt (Abs. 5)."),
    "no_majority": Text(
        "{yes} of {cast} voted yes, and {needed} were needed (¶4).",
        "Nur {yes} von {cast} Stimmen, nötig waren {needed} (Abs. 4).",
    ),
    "lone_no": Text("all voted yes but {odd} (¶4).", "Alle außer {odd} haben mit Ja gestimmt (Abs. 4)."),
    "lone_abstention": Text(
        "all voted yes but {odd}, who abstained (¶4).", "Alle haben mit Ja gestimmt, nur {odd} enthielt sich (Abs. 4)."
    ),
    "majority": Text("{yes} of {cast} voted yes (¶4).", "{yes} von {cast} haben mit Ja gestimmt (Abs. 4)."),
}
FINED = Text(
    "Each voter owes the foundation {jars} (¶8).", "Alle Abstimmenden schulden der Stiftung je {jars} (Abs. 8)."
)
LONE_PAID = Text("{odd} gets {jars}, the others nothing (¶8).", "{odd} erhält {jars}, die anderen nichts (Abs. 8).")
YES_PAID = Text(
    "Each yes but the owner's earns {jars} (¶7).", "Jedes Ja außer dem des Besitzers bringt {jars} (Abs. 7)."
)
NOBODY_PAID = Text("Nobody gets honey (¶8).", "Niemand erhält Honig (Abs. 8).")
ONE_JAR = Text("1 jar", "1 Glas")
JARS = Text("{number} jars", "{number} Gläser")
ONE_POINT = Text("1 point", "1 Punkt")
POINTS = Text("{number} points", "{number} Punkte")

ACCOUNTS = Text("The accounts", "Die Konten")
CURRENCIES = {"honey": Text("Honey", "Honig"), "kujambel": Text.same("Kujambel"), "points": Text("Points", "Punkte")}
FOUNDATION = Text("Karl Ransauer Foundation", "Karl-Ransauer-Stiftung")
BEFORE = Text("Before", "Stand vorher")
AFTER = Text("Now", "Stand jetzt")
UNCHANGED = Text("Unchanged", "Unverändert")
BY_GAME_MASTER = Text("Game master: {reason}", "Spielleitung: {reason}")
REASONS = {
    "conversion": Text("Conversion (¶12)", "Umtausch (Abs. 12)"),
    "leftover": Text("Leftover jars to the foundation (¶12)", "Überzählige Gläser an die Stiftung (Abs. 12)"),
    "foundation_conversion": Text("Conversion (¶13)", "Umtausch (Abs. 13)"),
    "fee": Text("Entry fee for {swarm} (¶2)", "Startgeld für {swarm} (Abs. 2)"),
    "yes": Text("Yes on {swarm} (¶7)", "Ja zu {swarm} (Abs. 7)"),
    "lone_vote": Text("Lone dissent on {swarm} (¶8)", "Einzige abweichende Stimme zu {swarm} (Abs. 8)"),
    "fine": Text("Unanimous yes on {swarm} (¶8)", "Einstimmiges Ja zu {swarm} (Abs. 8)"),
    "waived": Text("Waived for lack of jars (¶8, ¶9)", "Mangels Gläsern erlassen (Abs. 8, 9)"),
    "fines_received": Text("Fines for unanimous votes (¶8)", "Strafen für Einstimmigkeit (Abs. 8)"),
    "bonus": Text("Winner's honey (¶10)", "Siegerhonig (Abs. 10)"),
    "prize": Text("Prize money (¶10)", "Preisgeld (Abs. 10)"),
    "pot_remainder": Text("Remainder of the pot", "Rest des Preisgelds"),
}

DUE = Text("Due in round {number}", "Fällig in Runde {number}")
GAME_OVER = Text("The game is over.", "Die Partie ist zu Ende.")
NEXT_GOAL = Text(
    "A swarm that is on field {goal} or beyond after the next round wins (¶6).",
    "Wer am Ende der nächsten Runde auf Feld {goal} oder weiter steht, gewinnt (Abs. 6).",
)
ALL_VOTE = Text(
    "Everybody votes yes, no or abstain on each of these orders (¶4):",
    "Alle stimmen über jeden dieser Befehle mit Ja, Nein oder Enthaltung ab (Abs. 4):",
)
NEW_RACE = Text(
    "A new race opens (¶10). Free swarms per player: {free}; each further one costs {fee} Kujambel (¶2).",
    "Ein neues Rennen beginnt (Abs. 10). Schwärme ohne Startgeld je Person: {free}; "
    "jeder weitere kostet {fee} Kujambel (Abs. 2).",
)
DUTIES = Text("What each player must send:", "Abzugeben sind:")
DUE_ONE_VOTE = Text("1 vote", "1 Stimme")
DUE_VOTES = Text("{number} votes", "{number} Stimmen")
DUE_MOVES = Text("move orders for {swarms}", "Zugbefehle für {swarms}")
DUE_ONE_MOVE = Text("a move order for {swarms}", "Zugbefehl für {swarms}")
DUE_ENTRIES = Text("entries and first move orders ({swarms})", "Meldung und erste Zugbefehle ({swarms})")
DUE_CONVERSION = Text(
    "convert {jars} jars into {points} or {kujambel} Kujambel",
    "Umtausch von {jars} Gläsern: {points} oder {kujambel} Kujambel",
)
DUE_NOTHING = Text("nothing", "nichts")

PICTURE_AFTER = Text("The track after round {number}", "Die Bahn nach Runde {number}")
PICTURE_BEFORE = Text("The track before round {number}", "Die Bahn vor Runde {number}")
LEGEND_FLIGHT = Text("flown", "geflogen")
LEGEND_FAILED = Text("order failed", "Befehl abgelehnt")
LEGEND_PENDING = Text("order to be voted on", "Befehl zur Abstimmung")
LEGEND_LINE = Text("line", "Ziellinie")
LEGEND_NEXT_LINE = Text("line after the next round", "Ziellinie nach der nächsten Runde")
LEGEND_WAITING = Text("may be entered", "kann gemeldet werden")
DRAFT = Text("new: {distance}", "neu: {distance}")
CONDITIONAL = Text("conditional", "bedingt")
