"""A table's home page as a set of files, which are served and exported alike. They hold only what everybody may see."""

import re
from collections.abc import Iterator
from pathlib import Path

from spielleiter.core.errors import Refused
from spielleiter.core.support.files import MEBIBYTE, read_bytes, write_atomically
from spielleiter.table.admin.export import score_history, scores_csv
from spielleiter.table.model.records import ResolvedRound, StoredPicture
from spielleiter.table.model.table import Table
from spielleiter.table.schedule.endings import points
from spielleiter.table.schedule.rounds import ending_text
from spielleiter.web.tables import score_chart
from spielleiter.web.tables.rendering import STATIC, render

INDEX = "index.html"
_STATIC_FILES = ("tables.css", "enlarge.js")
_ROUND_FILE = re.compile(r"round-([1-9][0-9]{0,8})(?:\.html|-([1-9][0-9]?)\.svg)")
_GENERATOR_TAG = b'<meta name="generator" content="Spielleiter">'


def public_file(table: Table, name: str, root: str | None) -> bytes | None:
    """The file's content, or `None`. `root` is the relative path to the server's root; an export has none."""
    if name == INDEX:
        return _home(table, root).encode()
    if name == "position.svg":
        return table.game.picture(table.position.rules, table.position.state, table.language).svg.encode()
    if name == "scores.csv":
        return scores_csv(table)
    found = _ROUND_FILE.fullmatch(name)
    resolved = table.resolved(int(found[1])) if found else None
    if found is None or resolved is None:
        return None
    if found[2] is None:
        return _report(table, resolved, root).encode()
    index = int(found[2]) - 1
    return _pictures(table, resolved)[index].svg.encode() if index < len(resolved.pictures) else None


def _pictures(table: Table, resolved: ResolvedRound) -> list[StoredPicture]:
    return [table.store.get(StoredPicture, number) for number in resolved.pictures]


def _home(table: Table, root: str | None) -> str:
    history, position = score_history(table), table.position
    scores, final = table.game.scores(position.rules, position.state), points(table)
    return render(
        "home.html",
        table.language,
        root=root,
        table=table,
        ending=ending_text(table, table.row.ending),
        standings=sorted(scores.items(), key=lambda pair: (-(final or {}).get(pair[0], 0), -pair[1])),
        points=final,
        history=history,
        colours=score_chart.colours(table, history),
        chart=score_chart.chart(table, history),
        reports=table.history()[::-1],
        news=table.entries(public_only=True)[::-1],
    )


def _report(table: Table, resolved: ResolvedRound, root: str | None) -> str:
    return render(
        "report.html",
        table.language,
        root=root,
        table=table,
        report=resolved,
        pictures=_pictures(table, resolved),
        earlier=table.resolved(resolved.number - 1),
        later=table.resolved(resolved.number + 1),
    )


def exported_files(table: Table) -> Iterator[tuple[str, bytes]]:
    """Names and contents. The index comes last, so that it never links to a file that is not written yet."""
    yield from ((name, (STATIC / name).read_bytes()) for name in _STATIC_FILES)
    names = []
    for past in table.history():
        names += [f"round-{past.number}-{index + 1}.svg" for index in range(len(past.pictures))]
        names.append(f"round-{past.number}.html")
    for name in [*names, "position.svg", "scores.csv", INDEX]:
        content = public_file(table, name, None)
        assert content is not None
        yield name, content


def export_pages(table: Table, folder: Path) -> None:
    """Reports that were taken back since the last export are removed. Other files are left alone."""
    index = folder / INDEX
    was_exported = index.is_file()
    if was_exported and _GENERATOR_TAG not in read_bytes(index, 64 * MEBIBYTE):
        raise Refused(f"{index} is another page, and would be overwritten; choose another folder")
    written = set()
    for name, content in exported_files(table):
        write_atomically(folder / name, content)
        written.add(name)
    for path in folder.iterdir() if was_exported else ():
        if _ROUND_FILE.fullmatch(path.name) and path.name not in written:
            path.unlink()
