"""The game master's acts, declared once. The commands and the forms of the page are both made from these.

Each docstring is the command's help.
"""

from typing import Annotated, Literal

from spielleiter.core.game import Act
from spielleiter.core.settings import Settings, setting
from spielleiter.core.text import Text
from spielleiter.table.model.messages import labels

_Seat = Annotated[str, setting("Seat", "Platz")]
_Email = Annotated[
    str, setting("E-mail address; several with commas between", "E-Mail-Adresse; mehrere durch Kommas getrennt")
]
_Orders = Annotated[str, setting("The orders", "Die Züge")]


class Resolve(Settings, frozen=True):
    """Resolve the round now, or approve its report. Seats without orders get the game's default.

    Example: `spielleiter table resolve ST1111`
    """

    without_fetch: Annotated[
        bool, setting("Even if the mailbox cannot be read first", "Auch wenn das Postfach vorher nicht lesbar ist")
    ] = False
    without_orders: Annotated[
        bool, setting("Even if nobody has ordered yet", "Auch wenn noch niemand Züge abgegeben hat")
    ] = False


class MoveDeadline(Settings, frozen=True):
    """Move the deadline, and take orders until then. A pause goes on.

    Example: `spielleiter table deadline ST1111 "15.1.2027 20:00"`
    """

    deadline: Annotated[str, setting("The new deadline", "Der neue ZAT")]
    regular: Annotated[
        bool,
        setting(
            "Later deadlines follow this day and time", "Spätere Termine richten sich nach diesem Tag und dieser Zeit"
        ),
    ] = False


class Pause(Settings, frozen=True):
    """Stop the clock. Mail is still taken, but nothing is resolved and nobody is late.

    Example: `spielleiter table pause ST1111`
    """


class Resume(Settings, frozen=True):
    """Go on after a pause, with the next regular deadline if the old one is too near.

    Example: `spielleiter table resume ST1111`
    """


class Replace(Settings, frozen=True):
    """Give a seat to another person."""

    seat: _Seat
    player: Annotated[str, setting("The new player's name", "Name des neuen Spielers")]
    email: _Email


class SeatBot(Settings, frozen=True):
    """Give a seat to a built-in bot. On the command line this is `replace --bot`, which takes any bot."""

    seat: _Seat
    bot: Annotated[str, setting("Bot", "Bot")]


class Grant(Settings, frozen=True):
    """Move the deadline to the time that a seat has asked for. Nobody is told who asked.

    Example: `spielleiter table grant ST1111 Italy`
    """

    seat: _Seat


class Decline(Settings, frozen=True):
    """Decline a seat's request for a later deadline, and tell its player.

    Example: `spielleiter table decline ST1111 Italy`
    """

    seat: _Seat


class SetAddress(Settings, frozen=True):
    """Set the addresses of a seat's player.

    Example: `spielleiter table address ST1111 Italy "nora@example.org, nora.work@example.org"`
    """

    seat: _Seat
    email: _Email


class RenewLink(Settings, frozen=True):
    """Revoke a seat's private link and password, and mail new ones.

    Example: `spielleiter table link ST1111 Italy`
    """

    seat: _Seat
    revoke: Annotated[
        bool, setting("Only revoke the link; give no new one", "Den Link nur sperren, keinen neuen vergeben")
    ] = False


class Excuse(Settings, frozen=True):
    """Withdraw a seat's last NMR.

    Example: `spielleiter table excuse ST1111 Italy`
    """

    seat: _Seat


class Rule(Settings, frozen=True):
    """Rule on an unclear condition, or change a ruling. `table status` lists the questions.

    Example: `spielleiter table rule ST1111 1 yes`
    """

    question: Annotated[str, setting("The question's number or key", "Nummer oder Schlüssel der Frage")]
    answer: Annotated[
        Literal["yes", "no"],
        setting(
            "Whether the condition is true",
            "Ob die Bedingung zutrifft",
            words={"yes": Text("true", "trifft zu"), "no": Text("false", "trifft nicht zu")},
        ),
    ]


class TakeBack(Settings, frozen=True):
    """Take back the last round, to resolve it again; or take back a draw or concession that you declared.

    Example: `spielleiter table take-back ST1111 --reason "A mail was misread"`
    """

    reason: Annotated[str, setting("The reason, which everybody is told", "Der Grund, den alle erfahren")] = ""


class Draw(Settings, frozen=True):
    """End the game in a draw.

    Example: `spielleiter table draw ST1111 --seats "England, France"`
    """

    seats: Annotated[
        str,
        setting(
            "Who shares it, with commas between; default: all survivors",
            "Wer es teilt, durch Kommas getrennt; leer: alle Überlebenden",
        ),
    ] = ""


class Concede(Settings, frozen=True):
    """End the game by conceding it to one seat.

    Example: `spielleiter table concede ST1111 Turkey`
    """

    seat: Annotated[str, setting("The winner", "Der Sieger")]


class Enter(Settings, frozen=True):
    """Enter orders that came by another way. They count even after the deadline.

    Example: `spielleiter table enter ST1111 Italy orders.txt`
    """

    seat: _Seat
    text: _Orders
    arrived: Annotated[str | None, setting("When they came, if not just now", "Wann sie kamen, falls nicht soeben")] = (
        None
    )


class Admit(Settings, frozen=True):
    """Let a held or late mail count for the round that it was written for.

    Example: `spielleiter table admit 17`
    """

    table: Annotated[
        str | None, setting("The table, if the mail leaves it open", "Die Partie, falls die Mail sie offenlässt")
    ] = None
    seat: Annotated[
        str | None, setting("The seat, if not the sender's", "Der Platz, falls nicht der des Absenders")
    ] = None


class Dismiss(Settings, frozen=True):
    """Decide that a mail does not count. It stays stored.

    Example: `spielleiter table dismiss 17`
    """


class Correct(Settings, frozen=True):
    """Correct a misreading by giving the text that the mail stands for. Its arrival and raw text stay.

    Example: `spielleiter table correct 17 orders.txt`
    """

    text: _Orders


class Read(Settings, frozen=True):
    """Mark a late mail, or a player's words, as read. It then no longer waits for you.

    Example: `spielleiter table read 17`
    """


class Show(Settings, frozen=True):
    """Mail a player one of their mails: its arrival, raw text and reading, and why it counted or not.

    Example: `spielleiter table show 17`
    """


TABLE_ACTS = {
    "resolve": Act(labels.RESOLVE, Resolve),
    "deadline": Act(labels.MOVE_DEADLINE, MoveDeadline),
    "pause": Act(labels.PAUSE, Pause),
    "resume": Act(labels.RESUME, Resume),
    "enter": Act(labels.ENTER, Enter),
    "rule": Act(labels.RULE, Rule),
    "replace": Act(labels.REPLACE, Replace),
    "bot": Act(labels.SEAT_BOT, SeatBot),
    "grant": Act(labels.GRANT, Grant),
    "decline": Act(labels.DECLINE, Decline),
    "excuse": Act(labels.EXCUSE, Excuse),
    "address": Act(labels.SET_ADDRESS, SetAddress),
    "link": Act(labels.RENEW_LINK, RenewLink),
    "take-back": Act(labels.TAKE_BACK, TakeBack),
    "draw": Act(labels.DRAW, Draw),
    "concede": Act(labels.CONCEDE, Concede),
}
MAIL_ACTS = {
    "admit": Act(labels.ADMIT, Admit),
    "dismiss": Act(labels.DISMISS, Dismiss),
    "correct": Act(labels.CORRECT, Correct),
    "read": Act(labels.READ, Read),
    "show": Act(labels.SHOW, Show),
}
