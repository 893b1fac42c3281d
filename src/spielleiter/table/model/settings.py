"""A table's settings: deadlines, mail handling, secrecy and press. The game's rules are separate."""

from typing import Annotated, Literal

from spielleiter.core.settings import Setting, Settings, setting, settings_of
from spielleiter.core.support.document import Document
from spielleiter.core.support.times import DEFAULT_ZONE, zone_named
from spielleiter.core.text import Text
from spielleiter.table.model.messages import labels

_HELD = Text("is held for the game master", "wird der Spielleitung vorgelegt")


class TableSettings(Settings, frozen=True):
    language: Annotated[
        Literal["de", "en"],
        setting(
            "Language of mails and pages",
            "Sprache der Mails und Seiten",
            words={"de": Text("German", "Deutsch"), "en": Text("English", "Englisch")},
        ),
    ] = "de"
    period_days: Annotated[int, setting("Days between deadlines", "Tage von ZAT zu ZAT", low=1, high=365)] = 7
    time_zone: Annotated[str, setting("Time zone of the deadline", "Zeitzone des ZAT")] = DEFAULT_ZONE
    notice_percent: Annotated[
        int,
        setting(
            "Least time from a report to the next deadline, in percent of the period",
            "Mindestzeit von der Auswertung bis zum nächsten ZAT, in Prozent des Abstands",
            low=1,
            high=100,
        ),
    ] = 50
    reminder_hours: Annotated[
        int,
        setting(
            "Reminder, in hours before the deadline (0: none)",
            "Erinnerung, in Stunden vor dem ZAT (0: keine)",
            low=0,
            high=720,
        ),
    ] = 24
    release: Annotated[
        Literal["auto", "gm"],
        setting(
            "When the report goes out",
            "Wann die Auswertung erscheint",
            words={
                "auto": Text("at once", "sofort"),
                "gm": Text("after the game master's approval", "nach Freigabe durch die Spielleitung"),
            },
        ),
    ] = "auto"
    nmr: Annotated[
        Literal["grace", "hold", "stand_in"],
        setting(
            "When orders are missing (NMR)",
            "Wenn Züge fehlen (NMR)",
            words={
                "grace": Text("everyone gets more time", "Nachfrist für alle"),
                "hold": Text("resolve at the deadline without them", "zum ZAT ohne sie auswerten"),
                "stand_in": Text("a bot stands in for that round", "ein Bot vertritt für diese Runde"),
            },
        ),
    ] = "grace"
    stand_in: Annotated[
        str | None,
        setting(
            "The built-in bot that stands in, if not the game's usual one",
            "Der eingebaute Bot, der vertritt, falls nicht der übliche des Spiels",
        ),
    ] = None
    grace_hours: Annotated[
        int,
        setting(
            "Hours of grace after an NMR or a replacement",
            "Nachfrist nach NMR oder Spielerwechsel, in Stunden",
            low=1,
            high=720,
        ),
    ] = 72
    nmr_limit: Annotated[
        int,
        setting(
            "A player's NMR that gets no more grace",
            "Der wievielte NMR eines Spielers keine Nachfrist mehr erhält",
            low=1,
            high=99,
        ),
    ] = 2
    counting: Annotated[
        Literal["last_complete", "last"],
        setting(
            "Which mail counts",
            "Welche Mail zählt",
            words={
                "last_complete": Text(
                    "the last complete one, else the first", "die letzte vollständige, sonst die erste"
                ),
                "last": Text("the last one", "die letzte"),
            },
        ),
    ] = "last_complete"
    odd_subject: Annotated[
        Literal["accept", "ask"],
        setting(
            "Mail with a missing or odd subject",
            "Mail mit fehlendem oder unklarem Betreff",
            words={"accept": Text("is accepted with a note", "wird mit Hinweis angenommen"), "ask": _HELD},
        ),
    ] = "accept"
    other_seat: Annotated[
        Literal["ask", "accept"],
        setting(
            "Mail that names another seat",
            "Mail, die einen anderen Platz nennt",
            words={
                "accept": Text("counts for the sender's own seat", "zählt für den Platz des Absenders"),
                "ask": _HELD,
            },
        ),
    ] = "ask"
    unread_words: Annotated[
        Literal["judge", "ask"],
        setting(
            "Mail with more than orders and greetings",
            "Mail mit mehr als Zügen und Grüßen",
            words={
                "judge": Text(
                    "is held if the words seem to change the orders",
                    "wird zurückgehalten, wenn die Worte die Züge zu ändern scheinen",
                ),
                "ask": _HELD,
            },
        ),
    ] = "judge"
    doubt_hours: Annotated[
        int,
        setting(
            "Hours after a report in which mail that names no round is held",
            "Stunden nach einer Auswertung, in denen Mail ohne Rundenangabe zurückgehalten wird",
            low=0,
            high=720,
        ),
    ] = 72
    point_out_faults: Annotated[
        bool, setting("Receipts always point out faults", "Bestätigungen weisen immer auf Fehler hin")
    ] = False
    warning_hours: Annotated[
        int,
        setting(
            "Hours before the deadline up to which beginners are told of faults",
            "Stunden vor dem ZAT, bis zu denen Einsteiger auf Fehler hingewiesen werden",
            low=0,
            high=720,
        ),
    ] = 24
    passwords: Annotated[
        bool, setting("Every mail must hold the seat's password", "Jede Mail muss das Passwort des Platzes enthalten")
    ] = False
    anonymous: Annotated[
        bool, setting("Players' names and addresses stay secret", "Namen und Adressen der Spieler bleiben geheim")
    ] = False
    press: Annotated[
        Literal["signed", "unsigned", "off"],
        setting(
            "Press in the report",
            "Presse in der Auswertung",
            words={
                "signed": Text("under the seat's name", "mit Absender"),
                "unsigned": Text("without a name", "ohne Absender"),
                "off": Text("none", "keine"),
            },
        ),
    ] = "signed"
    messages: Annotated[
        bool, setting("Seats can send each other private messages", "Plätze können einander private Nachrichten senden")
    ] = False
    draw_votes: Annotated[
        bool, setting("A unanimous vote ends the game in a draw", "Ein einstimmiges Votum beendet die Partie remis")
    ] = True
    unlisted_rank: Annotated[
        Literal["next", "lowest"],
        setting(
            "Rank of seats that a wish list leaves out",
            "Rang der Plätze, die eine Wunschliste auslässt",
            words={
                "next": Text("the one after the last wish", "der nach dem letzten Wunsch"),
                "lowest": Text("the lowest there is", "der niedrigste überhaupt"),
            },
        ),
    ] = "next"
    draw_at_limit: Annotated[
        bool,
        setting(
            "A game that reaches its last year ends in a draw of the survivors",
            "Nach ihrem letzten Jahr endet die Partie remis zwischen den Überlebenden",
        ),
    ] = False
    send_mail: Annotated[
        bool, setting("Mail is sent, not just kept in the outbox", "Mails werden verschickt und nicht nur abgelegt")
    ] = True

    def __post_init__(self) -> None:
        zone_named(self.time_zone)


def value_text(declared: Setting, value: object) -> Text:
    if isinstance(value, Document):
        return value.title
    if isinstance(value, bool):
        return labels.YES if value else labels.NO
    return labels.NONE if value is None else declared.words.get(str(value), Text.same(str(value)))


def describe_settings(values: Settings) -> dict[str, tuple[Text, Text]]:
    """Each setting's meaning and value, in words."""
    declared = settings_of(type(values)).items()
    return {name: (each.help, value_text(each, getattr(values, name))) for name, each in declared}
