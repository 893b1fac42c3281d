"""The texts of the arena's pages and of a tournament's report."""

from spielleiter.core.text import Text

# Settings
ONE_GAME = Text("1 game", "1 Partie")
N_GAMES = Text("{n} games", "{n} Partien")
N_ROUNDS = Text("rounds: {n}", "Runden: {n}")
N_PLAYERS = Text("{n} players", "{n} Spieler")
ALONE = Text("alone", "allein")
PROFILE = Text("profile {name}", "Profil {name}")
SEED = Text("seed {n}", "Seed {n}")
SANDBOX = Text("sandbox", "Sandbox")
YES = Text("yes", "ja")
NO = Text("no", "nein")
OR = Text(" or ", " oder ")
UNSET = Text("not set", "nicht gesetzt")

# Columns
BOT = Text("Bot", "Bot")
RATING = Text("Rating", "Wertung")
INTERVAL = Text("Interval", "Intervall")
FROM_TO = Text("{low} to {high}", "{low} bis {high}")
GAME = Text("Game", "Partie")
GAMES = Text("Games", "Partien")
WINS = Text("Wins", "Siege")
PAIRINGS_WON = Text("Pairings won", "Paarungen gewonnen")
MEAN_SCORE = Text("Mean score", "Punkte im Mittel")
FAILURES = Text("Failures", "Ausfälle")
RANK = Text("Rank", "Platz")
SEAT = Text("Seat", "Sitz")
SCORE = Text("Score", "Punkte")
PLAYED = Text("Played", "Gespielt")
MAP = Text("Map", "Karte")
RESULT = Text("Result", "Ergebnis")
# By the names in `Game.statistics`. Any other is shown as it is named.
STATISTICS = {
    "share_of_map": Text("Share of map", "Anteil der Karte"),
    "ships_built": Text("Ships built", "Schiffe gebaut"),
    "ships_lost": Text("Ships lost", "Schiffe verloren"),
    "relays": Text("Relays", "Relais"),
    "mined": Text("Mined", "Abgebaut"),
    "bonus": Text("Bonus", "Bonus"),
    "fuel": Text("Fuel", "Treibstoff"),
    "units": Text("Units", "Einheiten"),
    "points": Text("Points", "Wertungspunkte"),
    "honey": Text("Honey", "Honig"),
}

# Failures
OUT_IN_ROUND = Text("Out in round {n}", "Ausgeschieden in Runde {n}")
OUT_AT_START = Text("Out at its start", "Ausgeschieden beim Start")

# The arena
ARENA = Text("Arena", "Arena")
STANDINGS = Text("Standings", "Rangliste")
RETIRED = Text("retired", "stillgelegt")
ARENA_NOTE = Text(
    "OpenSkill ratings on the Elo scale; an interval holds the true one about nine times in ten. "
    "A win is a first place that no other bot shares. Close and uncertain versions meet most often.",
    "OpenSkill-Wertungen auf der Elo-Skala; ein Intervall enthält die wahre in etwa neun von zehn Fällen. "
    "Ein Sieg ist ein ungeteilter erster Platz. Ähnlich starke und unsichere Versionen spielen am häufigsten.",
)
HISTORY = Text("Rating history", "Verlauf der Wertung")
HISTORY_OF_SOME = Text("The first {n} of the standings.", "Die ersten {n} der Rangliste.")
ARENA_GAMES = Text("games in the arena", "Partien in der Arena")
OWN_GAMES = Text("its games", "eigene Partien")
LATEST_GAMES = Text("Latest games", "Letzte Partien")
NO_GAMES_YET = Text(
    "No game has been played yet. This page follows the games once you start them:",
    "Noch wurde keine Partie gespielt. Diese Seite folgt den Partien, sobald sie gestartet sind:",
)
OFFLINE = Text(
    "The server does not answer, so this page may be out of date.",
    "Der Server antwortet nicht; diese Seite ist vielleicht veraltet.",
)
ADDED_AT = Text("added {when}", "aufgenommen {when}")
ADDED_AS = Text("as {source}", "als {source}")
RETIRED_AT = Text("retired {when}", "stillgelegt {when}")
LAST_FAILURE = Text("Its last failure", "Letzter Ausfall")
ALL = Text("All", "Alle")
FAILURES_ONLY = Text("Failures only", "Nur Ausfälle")
NONE = Text("None.", "Keine.")
NEWER = Text("Newer", "Neuere")
OLDER = Text("Older", "Ältere")
PAGE_OF = Text("Page {page} of {pages}", "Seite {page} von {pages}")
REPLAY = Text("Replay", "Aufzeichnung")
WATCH = Text("Watch", "Ansehen")
DOWNLOAD = Text("Download", "Herunterladen")
NOT_KEPT = Text(
    "This replay did not fit into the arena's disk budget.",
    "Diese Aufzeichnung passte nicht in den Speicherplatz der Arena.",
)
PLAY_AGAIN = Text("This plays the game again:", "Dieser Befehl spielt die Partie noch einmal:")
NO_VERSION = Text("There is no version {n}.", "Es gibt keine Version {n}.")
NO_GAME = Text("There is no game {n}.", "Es gibt keine Partie {n}.")
NO_PAGE = Text("There is no such page.", "Diese Seite gibt es nicht.")
CANNOT_SHOW = Text("This page cannot be shown: {why}", "Diese Seite lässt sich nicht anzeigen: {why}")

# A tournament
TOURNAMENT = Text("Tournament", "Turnier")
GAUNTLET = Text("Gauntlet", "Einer gegen alle")
NOT_FINISHED = Text(
    "Not finished: {played} of {scheduled} games played.", "Nicht beendet: {played} von {scheduled} Partien gespielt."
)
TOURNAMENT_NOTE = Text(
    "Elo ratings with 95% intervals; the field's average is 1500. A win is a first place that no other bot shares. "
    "Each two bots in a game are a pairing, which the better rank wins; a tie counts half. "
    "A lead of 200 means winning three pairings in four.",
    "Elo-Wertungen mit 95-%-Intervallen; der Durchschnitt ist 1500. Ein Sieg ist ein ungeteilter erster Platz. "
    "Je zwei Bots einer Partie bilden eine Paarung, die der bessere Platz gewinnt; ein Gleichstand zählt halb. "
    "Wer 200 vorn liegt, gewinnt drei von vier Paarungen.",
)
SOLO_NOTE = Text(
    "Bots that play a map alone are ranked by their scores on it.",
    "Bots, die eine Karte allein spielen, werden nach ihren Punkten darauf gereiht.",
)
CROSS_TABLE = Text("Cross table", "Kreuztabelle")
CROSS_NOTE = Text(
    "How often, in per cent, the row's bot finished ahead of the column's. A tie counts half.",
    "Wie oft, in Prozent, der Bot der Zeile vor dem der Spalte lag. Ein Gleichstand zählt halb.",
)
AGAINST = Text("{points} of {pairings} against {rival}", "{points} von {pairings} gegen {rival}")
RANKS = Text("Ranks in games of {n} players", "Plätze in Partien mit {n} Spielern")
RANKS_NOTE = Text("Every seat counts, and so does a shared rank.", "Jeder Sitz zählt, ebenso ein geteilter Platz.")
RANK_COUNT = Text("Rank {rank}: {count} of {total}", "Platz {rank}: {count} von {total}")
REPLAYS = Text("Replays", "Aufzeichnungen")
FILE = Text("File", "Datei")
DATA = Text(
    "The list of all games has the command that plays each one again. Data:",
    "Die Liste aller Partien nennt zu jeder den Befehl, der sie noch einmal spielt. Daten:",
)
