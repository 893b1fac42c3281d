"""The report's account statements, and its list of the game master's changes."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from msgspec import structs

from spielleiter.beerace.judge import acts
from spielleiter.beerace.judge.round import RaceRound
from spielleiter.beerace.model.bookings import CURRENCIES, FOUNDATION
from spielleiter.beerace.model.names import name_key
from spielleiter.beerace.model.rules import Rules
from spielleiter.beerace.reports import messages as texts
from spielleiter.beerace.reports.blocks import FigureRow, FigureTable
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
                declared, is_switch = settings_of(Rules)[name], value is None or isinstance(value, bool)
                shown = texts.SWITCH[value] if is_switch else declared.words.get(value, value)
                yield texts.RULE_CHANGED.format(help=declared.help, value=shown, name=name)
        elif isinstance(event, Amendment):
            yield from _act(_form(event))


def _act(form: Settings) -> Iterator[Text]:
    values = {
        name: printable(value) if isinstance(value, str) else value for name, value in structs.asdict(form).items()
    }
    if isinstance(form, acts.PlayerBooking | acts.FoundationBooking):
        amounts = joined(
            ", ",
            (
                Text.same("{currency} {amount:+}").format(currency=texts.CURRENCIES[currency], amount=amount)
                for currency, amount in _amounts(form).items()
                if amount
            ),
        )
        yield texts.BOOKED.format(
            player=values.get("player", texts.FOUNDATION), amounts=amounts, reason=values["reason"]
        )
    elif isinstance(form, acts.AddPlayer):
        yield texts.PLAYER_ADDED.format(**values)
        yield from (texts.SWARM_ADDED.format(**values, swarm=swarm) for swarm in acts.swarm_list(form.swarms))
    elif isinstance(form, acts.AddSwarm):
        yield texts.SWARM_ADDED.format(**values)
        if form.field is not None:
            yield texts.SWARM_JOINS.format(**values)
    else:
        yield (texts.PLAYER_REMOVED if isinstance(form, acts.RemovePlayer) else texts.SWARM_REMOVED).format(**values)


def _manual_bookings(events: Sequence[Event]) -> dict[str | None, list[tuple[Text, Amounts]]]:
    """Return the game master's bookings, by the `name_key` of each player."""
    booked: dict[str | None, list[tuple[Text, Amounts]]] = {}
    for form in (_form(event) for event in events if isinstance(event, Amendment)):
        if isinstance(form, acts.PlayerBooking | acts.FoundationBooking):
            holder = name_key(form.player) if isinstance(form, acts.PlayerBooking) else FOUNDATION
            label = texts.BY_GAME_MASTER.format(reason=printable(form.reason))
            booked.setdefault(holder, []).append((label, _amounts(form)))
        elif isinstance(form, acts.RemovePlayer):
            booked.pop(name_key(form.player), None)
    return booked


def statements(resolved: RaceRound, events: Sequence[Event], language: Language) -> Iterator[FigureTable]:
    by_hand = _manual_bookings(events)
    for holder in (*resolved.state.players, FOUNDATION):
        lines = list(by_hand.get(holder and name_key(holder), ()))
        own = (booking for booking in resolved.bookings if booking.player == holder)
        for (reason, swarm), bookings in groupby(own, lambda booking: (booking.reason, booking.swarm)):
            lines.append((texts.REASONS[reason].format(swarm=swarm), {b.currency: b.amount for b in bookings}))
        now = _amounts(resolved.state.foundation if holder is None else resolved.state.players[holder])
        before = {
            currency: amount - sum(line.get(currency, 0) for _, line in lines) for currency, amount in now.items()
        }
        rows = [FigureRow(texts.BEFORE[language], _balance(before))] if lines else []
        rows += [
            FigureRow(label[language], [f"{a[c]:+}" if a.get(c) else "" for c in CURRENCIES]) for label, a in lines
        ]
        rows.append(FigureRow((texts.AFTER if lines else texts.UNCHANGED)[language], _balance(now), is_total=True))
        columns = [texts.CURRENCIES[currency][language] for currency in CURRENCIES]
        yield FigureTable(FigureRow(holder or texts.FOUNDATION[language], columns), rows)


def _balance(amounts: Amounts) -> list[str]:
    return [str(amounts.get(currency, "")) for currency in CURRENCIES]
