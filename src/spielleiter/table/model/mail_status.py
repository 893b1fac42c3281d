"""The states of an incoming mail, and the causes for which one is held."""

from typing import Literal

MailStatus = Literal[
    "new",
    "submission",
    "press",
    "no_orders",
    "late",
    "other_round",
    "held",
    "dismissed",
    "set_aside",
    "automatic",
    "over",
    "eliminated",
    "message",
    "undelivered",
]
HoldCause = Literal[
    "unreadable",
    "too_large",
    "unfetched",
    "stranger",
    "forged",
    "table_unclear",
    "password",
    "other_seat",
    "no_round",
    "odd_subject",
    "attachment",
    "quote",
    "two_texts",
    "two_readings",
]
