"""What leaves a table. The replay and the scores hold only what everybody may see."""

import csv
import io
from collections.abc import Iterable, Sequence

from msgspec import structs

from spielleiter.core.replay import Replay
from spielleiter.core.text import Text
from spielleiter.table.table import Table

START = Text("Start", "Start")
_FORMULA_SIGNS = ("=", "+", "-", "@", "\t", "\r")


def as_replay(table: Table) -> Replay:
    secret = table.settings.anonymous
    players = {name: table.title(name).en if secret else seat.player for name, seat in table.seats.items()}
    first = table.game.seats(table.row.beginning.first_position().state)
    players = {name: name for name in (*first, *table.game.seats(table.base.state))} | players
    replay = structs.replace(table.row.beginning, players=players, rounds=[past.record for past in table.history()])
    replay.conclude(table.base, table.row.ending)
    return replay


def score_history(table: Table) -> list[tuple[Text, dict[str, int | float]]]:
    """At the start and after each round."""
    first = table.row.beginning.first_position()
    start = dict(table.game.scores(first.rules, first.state))
    return [(START, start), *((past.short_title, past.scores) for past in table.history())]


def scores_csv(table: Table) -> bytes:
    history, language = score_history(table), table.language
    seats = list(dict.fromkeys(seat for _, scores in history for seat in scores))
    header = [table.game.score_title[language], *(table.title(seat)[language] for seat in seats)]
    return as_csv(
        [header, *([title[language], *(scores.get(seat, "") for seat in seats)] for title, scores in history)]
    )


def as_csv(rows: Iterable[Sequence[object]]) -> bytes:
    """With an apostrophe before any text that a spreadsheet would run as a formula."""
    text = io.StringIO()
    # Quoted, so that a spreadsheet which splits at semicolons cannot find a formula inside a name.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(
        [f"'{cell}" if isinstance(cell, str) and cell.lstrip(" ").startswith(_FORMULA_SIGNS) else cell for cell in row]
        for row in rows
    )
    return text.getvalue().encode("utf-8-sig")
