"""What a page may choose. It picks by name from what the command line offers, so it can never name a command."""

from collections.abc import Mapping, Sequence
from itertools import count

from msgspec import Struct

from spielleiter.core.bots import Choice
from spielleiter.core.codec import Json
from spielleiter.core.errors import BadSetting, printable, unknown
from spielleiter.core.settings import as_values, changed
from spielleiter.lumen.game import GAME
from spielleiter.lumen.rules import Rules
from spielleiter.match.bots import Bot, BuiltInBot, find_bot
from spielleiter.match.game_loop import Clock, MatchConfig
from spielleiter.web.viewer.metadata import describe_rules

# Stands for a person where a bot is named.
HUMAN = "human"


class GameRequest(Struct, frozen=True, forbid_unknown_fields=True):
    """The game that a page asks for. `changes` override the profile."""

    profile: str
    size: int
    seed: int
    seats: list[str]
    changes: dict[str, Json] = {}


class GameOptions:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._profiles = dict(GAME.profiles.named)
        self._bots: dict[str, Bot] = {name: BuiltInBot(name, Choice(name)) for name in GAME.bots}

    def add_profile(self, label: str, rules: Rules) -> str:
        """Adds a profile from a file, and gives the name under which a page can choose the profile."""
        name = label.lower() if label.lower() in self._profiles else printable(label)
        self._profiles.setdefault(name, rules)
        return name

    def add_bot(self, argument: str) -> str:
        """Adds what a BOT argument stands for, and gives the name under which a page can choose it."""
        if argument == HUMAN:
            return HUMAN
        bot = find_bot(GAME, argument)
        label = printable(bot.label)
        names = (label if number == 1 else f"{label} ({number})" for number in count(1))
        return next(name for name in names if name != HUMAN and self._bots.setdefault(name, bot) == bot)

    def config(self, request: GameRequest) -> MatchConfig:
        if request.profile not in self._profiles:
            raise BadSetting(unknown("profile", request.profile, self._profiles))
        rules = changed(self._profiles[request.profile], request.changes)
        return MatchConfig(
            GAME, request.profile, rules, GAME.setup(len(request.seats), request.seed, request.size), self._clock
        )

    def bots(self, names: Sequence[str]) -> list[Bot | None]:
        """None for each person."""
        for name in names:
            if name != HUMAN and name not in self._bots:
                raise BadSetting(unknown("bot", name, [*self._bots, HUMAN]))
        return [self._bots.get(name) for name in names]

    def form(self, request: GameRequest) -> Mapping[str, Json]:
        """All that the page's form needs."""
        return {
            "wish": request,
            "profiles": list(self._profiles),
            "sizes": GAME.sizes,
            "fleetCounts": GAME.seat_counts,
            "bots": list(self._bots),
            "human": HUMAN,
            "usualBot": GAME.default_bots[-1],
            "rules": describe_rules(self.config(request).rules),
            "usual": as_values(self._profiles[request.profile]),
        }
