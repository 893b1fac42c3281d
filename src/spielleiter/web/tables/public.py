"""The pages that need no link."""

from urllib.parse import quote

from starlette.responses import Response
from starlette.routing import Route

from spielleiter.table.model.table import all_tables
from spielleiter.web.tables.home import INDEX, public_file
from spielleiter.web.tables.visit import Visit, browser_language, endpoint, not_found

_MEDIA_TYPES = {"html": "text/html", "svg": "image/svg+xml", "csv": "text/csv"}


def _index(visit: Visit) -> Response:
    return visit.page("index.html", browser_language(visit.request), tables=all_tables(visit.store, visit.now))


def _to_home(visit: Visit) -> Response:
    return visit.redirect(f"tables/{quote(visit.table().name)}/")


def _file(visit: Visit) -> Response:
    name = visit.part("file") or INDEX
    with visit.store.transaction(writing=False):
        content = public_file(visit.table(), name, visit.root) or not_found()
    return Response(content, media_type=_MEDIA_TYPES[name.rpartition(".")[2]])


ROUTES = [
    Route("/", endpoint(_index)),
    Route("/tables/{name}", endpoint(_to_home)),
    Route("/tables/{name}/", endpoint(_file)),
    Route("/tables/{name}/{file}", endpoint(_file)),
]
