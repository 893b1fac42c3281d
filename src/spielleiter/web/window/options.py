"""What a page may choose. It picks by name from what the command line offers, so it can never name a command."""

from collections.abc import Mapping, Sequence
from itertools import count

from msgspec import Struct
from msgspec.structs import replace

from spielleiter.core.bots import Choice
from spielleiter.core.codec import Json
from spielleiter.core.errors import LocalizedError, printable, quoted
from spielleiter.core.game import MAX_SEED
from spielleiter.core.settings import as_values, changed, settings_of
from spielleiter.core.text import Text
from spielleiter.lumen.game import GAME
from spielleiter.lumen.rules import Rules
from spielleiter.match.bots import Bot, BuiltInBot, find_bot
from spielleiter.match.game_loop import Clock, MatchConfig
from spielleiter.match.history import History
from spielleiter.web.viewer.metadata import describe_rules
from spielleiter.web.window.refusals import BOT_NOT_OFFERED, in_german, not_offered, valid_values

# Stands for a person where a bot is named.
HUMAN = "human"
_VALID_SETUPS = (
    f"Möglich sind die Kartengrößen {', '.join(map(str, GAME.sizes))}, "
    f"die Flottenzahlen {', '.join(map(str, GAME.seat_counts))} und Seeds von 0 bis {MAX_SEED}."
)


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
            raise not_offered(Text("profile", "Das Profil"), request.profile, self._profiles)
        rules, declared = self._profiles[request.profile], settings_of(Rules)
        for name, value in request.changes.items():
            if name not in declared:
                raise not_offered(Text("setting", "Die Regel"), name, declared)
            with in_german(valid_values(declared[name])):
                rules = changed(rules, {name: value})
        with in_german(_VALID_SETUPS):
            setup = GAME.setup(len(request.seats), request.seed, request.size)
        return MatchConfig(GAME, request.profile, rules, setup, self._clock)

    def request_for(self, history: History) -> GameRequest:
        """The settings of a saved game. Its bots are found by their names."""
        replay, last = history.replay, history.last
        seats = [replay.players.get(seat, seat) for seat in GAME.seats(last.state)]
        for name in seats:
            if name != HUMAN and name not in self._bots:
                raise LocalizedError.of(BOT_NOT_OFFERED, name=quoted(name, 120))
        profile = replay.profile if replay.profile in self._profiles else GAME.profiles.default
        usual = as_values(GAME.fitted(self._profiles[profile], last.state))
        changes = {name: value for name, value in as_values(last.rules).items() if value != usual[name]}
        return GameRequest(profile, last.state.size, replay.seed, seats, changes)

    def bots(self, names: Sequence[str]) -> list[Bot | None]:
        """None for each person. A bot is labelled with its name in the list, by which `request_for` finds it."""
        for name in names:
            if name != HUMAN and name not in self._bots:
                raise not_offered(Text("bot", "Den Bot"), name, [*self._bots, HUMAN])
        return [None if name == HUMAN else replace(self._bots[name], label=name) for name in names]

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
