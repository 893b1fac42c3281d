"""The routes that need no token: the list of tables and their home pages."""

from urllib.parse import quote

from starlette.responses import Response
from starlette.routing import Route

from spielleiter.table.model.table import all_tables
from spielleiter.table.outgoing import calendar_feed
from spielleiter.web.requests import browser_language
from spielleiter.web.tables.context import RequestContext, endpoint, not_found
from spielleiter.web.tables.home import INDEX, public_file

_MEDIA_TYPES = {"html": "text/html", "svg": "image/svg+xml", "csv": "text/csv"}


def _index(context: RequestContext) -> Response:
    return context.page("index.html", browser_language(context.request), tables=all_tables(context.store, context.now))


def _to_home(context: RequestContext) -> Response:
    return context.redirect(f"tables/{quote(context.table().name)}/")


def _file(context: RequestContext) -> Response:
    name = context.path_param("file") or INDEX
    with context.store.transaction(writing=False):
        content = public_file(context.table(), name, context.root) or not_found()
    return Response(content, media_type=_MEDIA_TYPES[name.rpartition(".")[2]])


def _calendar(context: RequestContext) -> Response:
    with context.store.transaction(writing=False):
        return Response(calendar_feed.calendar_of(context.table()), media_type="text/calendar")


ROUTES = [
    Route("/", endpoint(_index)),
    Route("/tables/{name}", endpoint(_to_home)),
    Route("/tables/{name}/", endpoint(_file)),
    Route(f"/tables/{{name}}/{calendar_feed.FILE_NAME}", endpoint(_calendar)),
    Route("/tables/{name}/{file}", endpoint(_file)),
]
