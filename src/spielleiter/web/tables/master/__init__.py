"""The game master's pages. Nothing on them can name a command or a file on this machine."""

from spielleiter.web.tables.master import account, mail, opening, outbox, overview, table
from spielleiter.web.tables.master.admin_request import MAX_BODY

ROUTES = [route for module in (overview, opening, table, mail, outbox, account) for route in module.ROUTES]

__all__ = ["MAX_BODY", "ROUTES"]
