"""A game as it may be shown to people who do not own its bots."""

from collections.abc import Collection

from msgspec.structs import replace

from spielleiter.core.events import Event, Expulsion
from spielleiter.core.replay import Replay


def public_replay(replay: Replay, own_seats: Collection[str] = ()) -> Replay:
    """Without the other seats' logs, private messages and details of failures, which may quote their output."""

    def public(event: Event) -> Event:
        return replace(event, detail="") if isinstance(event, Expulsion) and event.seat not in own_seats else event

    rounds = [
        replace(
            played,
            events=[public(event) for event in played.events],
            remarks={seat: lines for seat, lines in played.remarks.items() if seat in own_seats},
            messages=[sent for sent in played.messages if not sent.to or {sent.sender, *sent.to} & set(own_seats)],
        )
        for played in replay.rounds
    ]
    return replace(replay, rounds=rounds)
