"""Reads tables whose head says what each column holds. Rows of other tables are read like any line."""

import re
from collections.abc import Sequence
from typing import Literal

from msgspec import structs

from spielleiter.beerace.model.names import Names
from spielleiter.beerace.model.state import Vote
from spielleiter.beerace.notation import vocabulary as words
from spielleiter.beerace.notation.grammar import Phrase, lone_value
from spielleiter.beerace.notation.sentences import Piece
from spielleiter.beerace.notation.tokens import RaceToken, Tokens, keys_of

# "distance" is either the new order or the one that is voted on. A column named after a vote takes a cross.
Column = Literal["swarm", "vote", "move", "distance", "about", "other"] | Vote

_GAP = re.compile(r"[|;\t]| {2,}")
_CROSSES = frozenset({"x", "✓", "✔", "✗", "✘", "☒", "×"})
_PENDING = frozenset({"alt", "alter", "beantragt", "antrag", "aktuell", "aktueller", "bisher", "pending", "old"})


def table_at(texts: Sequence[str], lines: Sequence[Tokens], index: int, names: Names) -> tuple[list[Piece], int] | None:
    """Return the pieces of the rows below the head at `index`, and the index of the line after the table."""
    if not lines[index] or not _GAP.search(texts[index].strip()) or any(token.swarm for token in lines[index]):
        return None
    columns = [_column(cell) for cell in _cells(texts[index], lines[index])]
    if columns.count("swarm") != 1 or set(columns) <= {"swarm", "other"}:
        return None
    rows, end = [], index + 1
    while end < len(lines) and texts[end].strip():
        if any(token.is_word for token in lines[end]):
            cells = _cells(texts[end], lines[end])
            cells += [[]] * (len(columns) - len(cells)) if "|" in texts[end] or "\t" in texts[end] else []
            if len(cells) != len(columns) or not any(token.swarm for token in cells[columns.index("swarm")][:1]):
                break
            rows.append(cells)
        end += 1
    columns = _with_distance_decided(columns, rows)
    return ([piece for cells in rows for piece in _row(columns, cells, names)], end) if rows else None


def _cells(text: str, tokens: Tokens) -> list[list[RaceToken]]:
    gaps = re.finditer(r"\|" if "|" in text else r"\t" if "\t" in text else r";| {2,}", text.rstrip(" |"))
    ends = [gap.start() for gap in gaps if text[: gap.start()].strip() or gap[0] == "\t"] if len(text) < 500 else []
    cells: list[list[RaceToken]] = [[] for _ in range(len(ends) + 1)]
    for token in tokens:
        if token.is_word or token.key not in "|;-[]":
            cells[sum(end < token.end - 1 for end in ends)].append(token)
    return cells


def _column(head: Tokens) -> Column:
    said = keys_of(head)
    if len(head) == 1 and head[0].key in words.VOTES:
        return words.VOTES[head[0].key]
    if said & words.VOTING:
        return "vote"
    if said & (words.MOVING | words.FIELDS - {"feld", "field"} | {"befehl", "order", "distanz", "weite", "distance"}):
        return "move" if said & (words.NEW | {"mein", "my"}) else "about" if said & _PENDING else "distance"
    if said & words.NEW:
        return "move"
    return "swarm" if said & {"schwarm", "bienenschwarm", "swarm", "name", "biene"} else "other"


def _with_distance_decided(columns: list[Column], rows: list[list[list[RaceToken]]]) -> list[Column]:
    """A column of distances lists the orders that are voted on if it stands before the votes and has no gap."""
    if "distance" not in columns:
        return columns
    place = columns.index("distance")
    precedes_votes = any(column in ("vote", "yes", "no") for column in columns[place:])
    is_about = "move" in columns or (precedes_votes and all(cells[place] for cells in rows))
    return [("about" if is_about else "move") if column == "distance" else column for column in columns]


def _row(columns: list[Column], cells: list[list[RaceToken]], names: Names) -> list[Piece]:
    name, *beside = cells[columns.index("swarm")]
    subject = Phrase((name.swarm or "",))
    filled = [(column, cell) for column, cell in zip(columns, cells, strict=True) if cell and column != "swarm"]
    stated = [token for column, cell in filled if column == "about" for token in cell]
    about = value.distance if (value := lone_value(stated, names)) else None
    if stated and about is None:
        return [Piece(structs.replace(subject, kind="vote"), [name], stated)]
    # Any other column may hold a remark that restricts the row.
    remarks = [
        *beside,
        *(token for column, cell in filled if column == "other" for token in cell if token.number is None),
    ]
    bar = [structs.replace(name, text="|", key="|", swarm=None, is_word=False, end=name.start)]
    pieces = []
    for column, cell in filled:
        if column in ("about", "other"):
            continue
        kind: Literal["move", "vote"] = "move" if column == "move" else "vote"
        phrase = structs.replace(subject, kind=kind, about=about if kind == "vote" else None)
        value = lone_value(cell, names)
        if column in ("yes", "no", "abstain") and keys_of(cell) <= _CROSSES:
            phrase = structs.replace(phrase, vote=column)
        elif column in ("move", "vote") and value and value.kind == kind:
            phrase = structs.replace(phrase, vote=value.vote, distance=value.distance)
        elif keys_of(cell) <= words.DITTO:
            phrase = structs.replace(phrase, is_ditto=True)
        if phrase.has_value:
            pieces.append(Piece(phrase, [name, *stated, *cell], [*bar, *remarks]))
        else:
            pieces.append(Piece(phrase, [name], cell))
    return pieces
