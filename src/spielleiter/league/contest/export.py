"""The organiser's files: the links for a mail merge, the grades, and everybody's code."""

import io
import re
import zipfile
from collections.abc import Sequence

from spielleiter.core.support.name_list import unused_name
from spielleiter.core.support.spreadsheet import csv_lines
from spielleiter.core.support.times import local_time
from spielleiter.core.text import Language, Text
from spielleiter.league.contest import messages
from spielleiter.league.contest.records import Entrant
from spielleiter.league.contest.standings import final_places, ladder_places
from spielleiter.league.contest.status import entrant_state
from spielleiter.league.contest.store import Contest, private_link
from spielleiter.league.contest.uploads import files_in, unpacked


def _table(rows: Sequence[tuple[Entrant, Sequence[object]]], headings: Sequence[Text], language: Language) -> bytes:
    """Each row begins with the cells of the organiser's own list, whose headings give way to ours."""
    listed = list(dict.fromkeys(header for entrant, _ in rows for header in entrant.listed.cells))
    ours, theirs = [heading[language] for heading in (messages.ENTRANT, *headings)], list[str]()
    for header in listed:
        theirs.append(unused_name(header, ours + theirs))
    lines: list[list[object]] = [[*theirs, *ours]]
    for entrant, cells in rows:
        own = [cell[language] if isinstance(cell, Text) else "" if cell is None else cell for cell in cells]
        lines.append([*(entrant.listed.cells.get(header, "") for header in listed), entrant.name, *own])
    return b"".join(csv_lines(lines, language))


def links_csv(contest: Contest, address: str, language: Language) -> bytes:
    rows = [(entrant, [private_link(address, entrant.token)]) for entrant in contest.entrants() if entrant.token]
    return _table(rows, [Text.same("Link")], language)


def grades_csv(contest: Contest, language: Language) -> bytes:
    """Every entrant, in the order of the list."""
    final = contest.final()
    places = {place.name: place for place in final_places(contest, final)}
    ladder = {place.name: place.rating for place in ladder_places(contest)}
    rows = []
    for entrant in contest.entrants():
        state, place, entry = entrant_state(contest, entrant), places.get(entrant.name), contest.entry(entrant.id)
        if state == "active":
            state = "ranked" if place else "not in final" if final and final.standings else "before final"
        figures = [getattr(place, name, None) for name in messages.FINAL_COLUMNS]
        arrived = entry and f"{local_time(entry.arrived, contest.settings.timezone):%Y-%m-%d %H:%M:%S}"
        uploads = len(contest.uploads(entrant.id))
        cells = [messages.ENTRANT_STATES[state], *figures, ladder.get(entrant.name), entry and entry.number, arrived]
        rows.append((entrant, [*cells, uploads, ", ".join(place.same_files) if place else None]))
    return _table(rows, [messages.STATUS, *messages.FINAL_COLUMNS.values(), *messages.UPLOAD_COLUMNS], language)


def code_zip(contest: Contest) -> bytes:
    """A folder for each entrant, with the active version or, where none works, the latest."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for entrant in contest.entrants():
            if upload := contest.entry(entrant.id) or next(iter(contest.uploads(entrant.id)), None):
                name = re.sub(r"[^\w-]+", "_", entrant.name)
                with unpacked(contest, upload) as folder:
                    for relative, path in files_in(folder).items():
                        archive.write(path, f"{entrant.id:03}_{name}_v{upload.number}/{relative}")
    return packed.getvalue()
