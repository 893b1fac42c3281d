from pathlib import Path
from typing import Annotated

import typer

from spielleiter.cli.output import note
from spielleiter.core.errors import Refused, printable

PANEL = "Play and watch"

Port = Annotated[int, typer.Option(help="The port on this computer's loopback address; 0 picks a free one.")]
NoBrowser = Annotated[bool, typer.Option("--no-browser", help="Only print the address.")]


def command(
    file: Annotated[Path, typer.Argument(help="A replay of any game: .json.gz, .json, .jsonl or .hlt.")],
    html: Annotated[
        Path | None, typer.Option(metavar="OUT", help="Write one page that works offline, instead of opening it.")
    ] = None,
    port: Port = 0,
    no_browser: NoBrowser = False,
    number: Annotated[int | None, typer.Option(metavar="N", help="Which game of a file with one on each line.")] = None,
) -> None:
    """Watch a replay in the browser.

    Example: `spielleiter view replays/first.json.gz --html first.html`
    """
    from spielleiter.core.support.files import write_atomically
    from spielleiter.web.viewer import replay_page

    if html and html.name.lower().endswith((".json", ".jsonl", ".gz", ".hlt")):
        raise Refused(f"--html would overwrite what looks like a replay: {html}; choose a name that ends in .html")
    page = replay_page(file, number)
    if html:
        if html.exists() and html.samefile(file):
            raise Refused(f"--html would overwrite the replay itself: {html}")
        write_atomically(html, page.encode())
        note(printable(f"Page: {html}"))
        return

    from spielleiter.web.server import listen
    from spielleiter.web.viewer.serving import page_app, show

    listener = listen(port)
    note("Ctrl-C ends the viewer. A page that is open keeps working.")
    show(page_app(page), listener, browser=not no_browser)
