"""Renders a contest's templates, which build on the league's."""

from pathlib import Path

from spielleiter.core.support.times import Timestamp, short_date
from spielleiter.core.text import Language, Text
from spielleiter.league.contest import messages, status
from spielleiter.league.contest.final import final_results
from spielleiter.league.contest.standings import clear_gaps, final_places
from spielleiter.league.contest.store import Contest
from spielleiter.web.arena.rendering import league_environment
from spielleiter.web.contest import advice

STATIC = Path(__file__).parent / "static"


def render(template: str, language: Language, contest: Contest | None, /, **values: object) -> str:
    settings = contest.settings if contest else None

    def when(moment: Timestamp) -> Text:
        assert settings
        return short_date(moment, settings.timezone)

    environment = league_environment(language, Path(__file__).parent / "templates", STATIC)
    shared = {"contest": contest, "settings": settings, "M": messages, "advice": advice}
    helpers = {"status": status, "when": when, "clear_gaps": clear_gaps}
    return environment.get_template(f"contest/{template}.html").render({**shared, **helpers, **values})


def report_page(contest: Contest, language: Language, *, public: bool) -> str:
    """The finished final as one page that needs no server. A `public` one has no logs, commands or seed."""
    final = contest.final()
    assert final
    values = {"places": final_places(contest, final), "results": final_results(contest, final), "public": public}
    return render("report", language, contest, **values)


def sentence(text: Text) -> Text:
    """An error's message with a capital and a full stop."""
    return Text(*(part[:1].upper() + part[1:].removesuffix(".") + "." for part in (text.en, text.de)))
