"""Exports of a table as a replay and as scores. They hold only public information."""

from msgspec import json, structs

from spielleiter.core.replay import Replay
from spielleiter.core.support.spreadsheet import csv_lines
from spielleiter.core.text import Text
from spielleiter.table.model.messages import endings, labels
from spielleiter.table.model.table import Table
from spielleiter.table.schedule.endings import points


def as_replay(table: Table) -> Replay:
    secret = table.settings.anonymous
    players = {name: table.title(name).en if secret else seat.player for name, seat in table.seats.items()}
    first = table.game.seats(table.row.beginning.first_position().state)
    players = {name: name for name in (*first, *table.game.seats(table.base.state))} | players
    replay = structs.replace(table.row.beginning, players=players, rounds=[past.record for past in table.history()])
    replay.conclude(table.base, table.row.ending)
    return replay


def as_saved_game(table: Table) -> bytes:
    """The replay in the format that the game exports, as one line. Raises `Refused` if it has none."""
    return json.encode(table.game.export_replay(as_replay(table))) + b"\n"


def score_history(table: Table) -> list[tuple[Text, dict[str, int | float]]]:
    """At the start and after each round."""
    first = table.row.beginning.first_position()
    start = dict(table.game.scores(first.rules, first.state))
    return [(labels.START, start), *((past.short_title, past.scores) for past in table.history())]


def scores_csv(table: Table) -> bytes:
    history, language = score_history(table), table.language
    if final := points(table):
        history.append((endings.POINTS, dict(final)))
    seats = list(dict.fromkeys(seat for _, scores in history for seat in scores))
    header = [table.game.score_title[language], *(table.title(seat)[language] for seat in seats)]
    rows = [[title[language], *(scores.get(seat, "") for seat in seats)] for title, scores in history]
    return b"".join(csv_lines([header, *rows]))
