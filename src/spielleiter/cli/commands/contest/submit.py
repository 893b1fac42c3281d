"""The entrant's command."""

import time
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from spielleiter.cli.output import AsJson, note, print_json
from spielleiter.core.errors import Refused, printable
from spielleiter.core.text import Language

_POLL_SECONDS, _AWAY_SECONDS = 0.5, 60


def submit(
    link: Annotated[str, typer.Argument(help="Your private link.")],
    path: Annotated[Path, typer.Argument(help="A file, a .zip, or a folder, which is packed.")],
    wait: Annotated[bool, typer.Option(help="Wait for the build and the trial game.")] = True,
    language: Annotated[Language, typer.Option(help="Of the server's answers.")] = "en",
    as_json: AsJson = False,
) -> None:
    """Upload your bot, and show its build log and verdict. The exit status is 1 unless it works.

    Example: `spielleiter contest submit http://192.168.1.20:8643/c/abc123 my_bot`
    """
    from spielleiter.league.contest.client import ContestClient, ServerAway

    client = ContestClient(link, language)
    report = client.submit(path)
    note(printable(report.receipt))
    said, heard = "", time.monotonic()
    while wait and report.state not in ("good", "failed") and not report.held_up:
        if report.message != said:
            note(printable(said := report.message))
        time.sleep(_POLL_SECONDS)
        with suppress(ServerAway):
            report, heard = client.report(report.id), time.monotonic()
        if time.monotonic() - heard > _AWAY_SECONDS:
            raise Refused(f"the server no longer answers; version {report.version} is stored, so see your page later")
    if as_json:
        print_json(report)
    else:
        stderr = report.trial_stderr * (report.state == "failed")
        for text in filter(None, [report.build_log, stderr, report.advice, report.message]):
            print("\n".join(map(printable, text.rstrip().split("\n"))))
    if report.state == "failed" or (wait and report.state != "good"):
        raise typer.Exit(1)
