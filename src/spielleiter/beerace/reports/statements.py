"""The report's accounts, line by line, and what the game master changed."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from msgspec import structs

from spielleiter.beerace.judge import acts
from spielleiter.beerace.judge.round import Round
from spielleiter.beerace.model.bookings import CURRENCIES, FOUNDATION
from spielleiter.beerace.model.names import key
from spielleiter.beerace.model.rules import Rules
from spielleiter.beerace.reports import messages as words
from spielleiter.beerace.reports.layout import Figures, Row
from spielleiter.core.errors import printable
from spielleiter.core.events import Amendment, Event, RuleChange
from spielleiter.core.settings import Settings, from_values, settings_of
from spielleiter.core.text import Language, Text, joined

Amounts = Mapping[str, int]


def _form(amendment: Amendment) -> Settings:
    return from_values(acts.ACTS[amendment.act].form, amendment.values)


def _amounts(record: object) -> Amounts:
    return {currency: getattr(record, currency) for currency in CURRENCIES if hasattr(record, currency)}


def changes(events: Sequence[Event]) -> Iterator[Text]:
    for event in events:
        if isinstance(event, RuleChange):
            for name, value in event.changes.items():
                shown = words.SWITCH[value] if value is None or isinstance(value, bool) else value
                yield words.RULE_CHANGED.format(help=settings_of(Rules)[name].help, value=shown, name=name)
        elif isinstance(event, Amendment):
            yield from _act(_form(event))


def _act(form: Settings) -> Iterator[Text]:
    values = {
        name: printable(value) if isinstance(value, str) else value for name, value in structs.asdict(form).items()
    }
    if isinstance(form, acts.Booking | acts.FoundationBooking):
        amounts = joined(
            ", ",
            (
                Text.same("{currency} {amount:+}").format(currency=words.CURRENCIES[currency], amount=amount)
                for currency, amount in _amounts(form).items()
                if amount
            ),
        )
        yield words.BOOKED.format(
            player=values.get("player", words.FOUNDATION), amounts=amounts, reason=values["reason"]
        )
    elif isinstance(form, acts.AddPlayer):
        yield words.PLAYER_ADDED.format(**values)
        yield from (words.SWARM_ADDED.format(**values, swarm=swarm) for swarm in acts.swarm_list(form.swarms))
    elif isinstance(form, acts.AddSwarm):
        yield words.SWARM_ADDED.format(**values)
        if form.field is not None:
            yield words.SWARM_JOINS.format(**values)
    else:
        yield (words.PLAYER_REMOVED if isinstance(form, acts.RemovePlayer) else words.SWARM_REMOVED).format(**values)


def _booked_by_hand(events: Sequence[Event]) -> dict[str | None, list[tuple[Text, Amounts]]]:
    """By the key of each player's name."""
    booked: dict[str | None, list[tuple[Text, Amounts]]] = {}
    for form in (_form(event) for event in events if isinstance(event, Amendment)):
        if isinstance(form, acts.Booking | acts.FoundationBooking):
            holder = key(form.player) if isinstance(form, acts.Booking) else FOUNDATION
            label = words.BY_GAME_MASTER.format(reason=printable(form.reason))
            booked.setdefault(holder, []).append((label, _amounts(form)))
        elif isinstance(form, acts.RemovePlayer):
            booked.pop(key(form.player), None)
    return booked


def statements(resolved: Round, events: Sequence[Event], language: Language) -> Iterator[Figures]:
    by_hand = _booked_by_hand(events)
    for holder in (*resolved.state.players, FOUNDATION):
        lines = list(by_hand.get(holder and key(holder), ()))
        own = (booking for booking in resolved.bookings if booking.player == holder)
        for (reason, swarm), bookings in groupby(own, lambda booking: (booking.reason, booking.swarm)):
            lines.append((words.REASONS[reason].format(swarm=swarm), {b.currency: b.amount for b in bookings}))
        now = _amounts(resolved.state.foundation if holder is None else resolved.state.players[holder])
        before = {
            currency: amount - sum(line.get(currency, 0) for _, line in lines) for currency, amount in now.items()
        }
        rows = [Row(words.BEFORE[language], _balance(before))] if lines else []
        rows += [Row(label[language], [f"{a[c]:+}" if a.get(c) else "" for c in CURRENCIES]) for label, a in lines]
        rows.append(Row((words.AFTER if lines else words.UNCHANGED)[language], _balance(now), is_total=True))
        columns = [words.CURRENCIES[currency][language] for currency in CURRENCIES]
        yield Figures(Row(holder or words.FOUNDATION[language], columns), rows)


def _balance(amounts: Amounts) -> list[str]:
    return [str(amounts.get(currency, "")) for currency in CURRENCIES]
