"""The replay viewer: any replay as one self-contained page. `Game.renderer` chooses how it is drawn."""

from spielleiter.web.viewer.page import PAGE_HEADERS
from spielleiter.web.viewer.replays import page_of, replay_page

__all__ = ["PAGE_HEADERS", "page_of", "replay_page"]
