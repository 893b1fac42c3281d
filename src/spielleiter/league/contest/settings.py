"""What an organiser may set, besides the deadline and the games' own settings."""

import re
from typing import Annotated

from spielleiter.core.errors import BadSetting, Refused, quoted
from spielleiter.core.settings import Settings, setting
from spielleiter.core.support.times import DEFAULT_ZONE, zone_named

_URL = re.compile(r"https?://(?:[a-zA-Z0-9.-]+|\[[0-9a-fA-F:]+\])(?::\d{1,5})?(?:/[\w./~-]*)?", re.ASCII)


class ContestSettings(Settings, frozen=True):
    title: Annotated[str, setting("The heading of every page", "Die Überschrift jeder Seite")] = "Bot contest"
    timezone: Annotated[str, setting("The time zone of the deadline", "Die Zeitzone der Frist")] = DEFAULT_ZONE
    url: Annotated[
        str, setting("The address at which entrants reach the pages", "Die Adresse, unter der die Seiten liegen")
    ] = ""
    upload_size: Annotated[
        int, setting("MiB for an upload, also when unpacked", "MiB je Abgabe, auch entpackt", low=1, high=200)
    ] = 20
    upload_files: Annotated[int, setting("Files in an upload", "Dateien je Abgabe", low=1, high=10_000)] = 1000
    uploads_per_hour: Annotated[
        int, setting("Uploads of one entrant in an hour", "Abgaben je Person und Stunde", low=1, high=1000)
    ] = 20
    storage: Annotated[
        int, setting("MiB for all uploads and builds of one entrant", "MiB je Person insgesamt", low=1, high=100_000)
    ] = 300
    build_seconds: Annotated[int, setting("Seconds for a build", "Sekunden je Build", low=1, high=3600)] = 120
    ladder_games: Annotated[
        int,
        setting(
            "The ladder rests once every active version has played so many games",
            "Die Rangliste ruht, sobald jede aktive Version so viele Partien hat",
            low=0,
            high=1_000_000,
        ),
    ] = 100
    final_games: Annotated[
        int | None,
        setting(
            "Games that each bot has at least in the final; by default, all meet all",
            "Mindestzahl der Partien je Bot im Finale; ohne Angabe trifft jeder auf jeden",
            low=1,
            high=5000,
        ),
    ] = None
    auto_final: Annotated[
        bool, setting("Start the final by itself after the deadline", "Das Finale beginnt nach der Frist von selbst")
    ] = False

    def __post_init__(self) -> None:
        if not (self.title.strip() and self.title.isprintable() and len(self.title) <= 100):
            raise BadSetting(f"the title must be one line of 1 to 100 characters, not {quoted(self.title)}")
        if self.url and not _URL.fullmatch(self.url):
            raise BadSetting(f"the url must look like http://192.168.1.20:8643, not {quoted(self.url)}")
        try:
            zone_named(self.timezone)
        except Refused as error:
            raise BadSetting(str(error)) from None
