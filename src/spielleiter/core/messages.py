"""The texts of `core` that players read."""

from spielleiter.core.text import Text

SCORE = Text("Score", "Punkte")
SEAT_AND_LINE = Text("{seat}, line {line}", "{seat}, Zeile {line}")
PLAN = Text("This counts:", "Das gilt:")
UNUSED = Text("Not used:", "Nicht verwendet:")
DOUBTS = Text("Two readings remain, so ask the author:", "Es bleiben zwei Lesarten, bitte nachfragen:")

# Each of these completes "The condition is unclear: …".
CONDITION_UNREADABLE = Text("it cannot be read", "sie ist nicht lesbar")
NO_CONSEQUENCE = Text("it does not say what follows (then …)", "sie sagt nicht, was folgt (dann …)")
CONDITION_TOO_LONG = Text("it is longer than {limit} characters", "sie ist länger als {limit} Zeichen")
CONDITION_TOO_DEEP = Text(
    "its brackets are nested more than {limit} deep", "ihre Klammern sind tiefer als {limit} geschachtelt"
)
FIXED_SETTING = Text("{name} cannot be changed during a game", "{name} lässt sich während der Partie nicht ändern")

# Dates
WEEKDAYS = [
    Text("Monday", "Montag"),
    Text("Tuesday", "Dienstag"),
    Text("Wednesday", "Mittwoch"),
    Text("Thursday", "Donnerstag"),
    Text("Friday", "Freitag"),
    Text("Saturday", "Samstag"),
    Text("Sunday", "Sonntag"),
]
ENGLISH_MONTHS = "January February March April May June July August September October November December"
LONG_DATE = Text("{weekday}, {day} {month} {year}, {clock}", "{weekday}, {day}.{month}.{year}, {clock} Uhr")
SHORT_DATE = Text("{at:%Y-%m-%d %H:%M:%S}", "{at:%d.%m.%Y %H:%M:%S}")
UNKNOWN_ZONE = Text(
    "unknown time zone {name}; write it like Europe/Berlin",
    "unbekannte Zeitzone {name}; die Schreibweise ist wie in Europe/Berlin",
)
BAD_TIME = Text(
    "{text} is not a date with a time; write it like 2027-01-08 20:00 or 8.1.2027 20:00",
    "{text} ist kein Datum mit Uhrzeit; die Schreibweise ist 8.1.2027 20:00 oder 2027-01-08 20:00",
)

# Lists of people
WORKBOOK = Text("{what} is a workbook; save it as CSV", "{what} ist eine Arbeitsmappe; bitte als CSV speichern")
LIST_TOO_LARGE = Text("{what} is larger than the limit of 1 MiB", "{what} ist größer als 1 MiB")
NOT_CSV = Text("{what} is not CSV: {why}", "{what} ist keine CSV-Datei: {why}")
