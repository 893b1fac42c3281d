"""Commands that serve or export the web pages."""

from pathlib import Path
from typing import Annotated

import typer

from spielleiter.cli.clock_options import advancing
from spielleiter.cli.commands.table.common import TableName
from spielleiter.cli.output import note
from spielleiter.core.support.times import DAY, Clock
from spielleiter.table.model.account import DEFAULT_PORT

PANEL = "Web pages"


def serve(
    clock: Clock,
    port: Annotated[int, typer.Option(help="0 picks a free one.")] = DEFAULT_PORT,
    host: Annotated[
        str, typer.Option(help="The address to listen on; the default is this machine only.")
    ] = "127.0.0.1",
    interval: Annotated[int, typer.Option(min=0, max=DAY, help="Seconds between ticks; 0 leaves them to cron.")] = 60,
    new_token: Annotated[bool, typer.Option("--new-token", help="Revoke the game master's link.")] = False,
) -> None:
    """Serve the home pages, the players' pages and the game master's page, and tick on a timer.

    Example: `spielleiter table serve --port 8470`
    """
    from spielleiter.table.model.account import Site, master_token, site_of
    from spielleiter.table.model.store import open_store
    from spielleiter.web import server
    from spielleiter.web.tables.app import create_app

    with server.listen(port, host) as listener:
        with open_store() as store:
            token, public_url = master_token(store, renew=new_token), site_of(store).public_url
        address = server.address_of(listener)
        app = create_app(advancing(clock), interval, host)
        print(f"Home pages: {address}\nGame master's page (keep it secret): {address}gm/{token}/", flush=True)
        if public_url == Site().public_url and not address.startswith(f"{public_url}/"):
            note(f"Links in mails lead to {public_url}; change that with `table site --public-url`.")
        server.serve(app, listener)


def pages(
    clock: Clock, name: TableName, folder: Annotated[Path, typer.Argument(help="It is created if need be.")]
) -> None:
    """Write a table's home page as static files, for any web space. They hold only what everybody may see.

    Example: `spielleiter table pages ST1111 www/ST1111`
    """
    from spielleiter.table.model.store import open_store
    from spielleiter.table.model.table import table_named
    from spielleiter.web.tables.home import export_pages

    with open_store() as store, store.transaction(writing=False):
        export_pages(table_named(store, name, clock()), folder)


COMMANDS = {"serve": serve, "pages": pages}
