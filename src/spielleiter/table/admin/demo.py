"""A table of each game, with a few rounds played by its built-in bots. Its mail is never sent."""

from itertools import cycle

import msgspec

from spielleiter.core.bots import Choice
from spielleiter.core.postal import AnyPostal
from spielleiter.core.support.spreadsheet import csv_lines
from spielleiter.core.support.times import DAY, DEFAULT_ZONE, HOUR, Timestamp, local_time
from spielleiter.core.text import Language
from spielleiter.table.admin.opening import TableSpec, open_table
from spielleiter.table.model.messages import labels
from spielleiter.table.model.store import Store
from spielleiter.table.model.table import Table, edit_table, find_table, name_key, postal_games
from spielleiter.table.schedule.rounds import resolve
from spielleiter.table.submissions.judging import submit

ROUNDS = 4
_SEED = 1901
_NAMES = ["Anna", "Bodo", "Cem", "Dora", "Emil", "Fritzi", "Greta", "Hanno", "Ida", "Jonas"]


def create_demos(store: Store, now: Timestamp, language: Language) -> list[Table]:
    """A demo that exists is left as it is."""
    names = {f"Demo-{game.name}": game for game in postal_games().values()}
    return [find_table(store, name, now) or _create(store, name, game, now, language) for name, game in names.items()]


def _create(store: Store, name: str, game: AnyPostal, now: Timestamp, language: Language) -> Table:
    first = local_time(now - (7 * ROUNDS - 5) * DAY, DEFAULT_ZONE).replace(hour=20, minute=0, second=0)
    settings = {"language": language, "send_mail": False}
    names, state = _players_and_state(game)
    players = b"".join(
        csv_lines([["name", "email"], *([player, f"{name_key(player)}@example.org"] for player in names)])
    )
    plan = TableSpec(
        name=name, game=game, players=players, deadline=first.isoformat(), settings=settings, state=state, seed=_SEED
    )
    table = open_table(store, plan, int(first.timestamp()) - 7 * DAY)
    for played in range(ROUNDS + 1):
        with edit_table(store, name, min(now, table.row.deadline - DAY)) as table:
            if table.row.finished:
                break
            # In the round that stays open, some have not written yet.
            _write_orders(table, 1 if played < ROUNDS else 2)
            if played < ROUNDS:
                table.now = table.row.deadline + 1
                resolve(table)
    return table


def _players_and_state(game: AnyPostal) -> tuple[list[str], bytes | None]:
    """Players' names; and for a game that has no fixed seats, the position in which its bots would begin."""
    if game.fixed_seats:
        return [
            f"{name}{index // len(_NAMES) or ''}" for index, name in zip(range(len(game.fixed_seats)), cycle(_NAMES))
        ], None
    count = min(game.seat_counts, key=lambda count: abs(count - 5))
    state = game.start(game.profiles.by_name(), game.setup(count, _SEED))
    return list(game.seats(state)), msgspec.json.encode(game.write_state(state))


def _write_orders(table: Table, every: int) -> None:
    game, position, start = table.game, table.position, table.now
    for index, (name, bot) in enumerate(zip(table.to_order[::every], cycle(game.default_bots))):
        player = game.player(Choice(bot), position.rules, position.state, name, _SEED + table.row.round)
        text = player.orders(position.state)
        table.now = start - index * HOUR
        press = f"\n\n{labels.DEMO_PRESS[table.language]}" if index == 0 and table.row.round == ROUNDS else ""
        submit(table, table.seats[name], text + press, table.row.round)
    table.now = start
