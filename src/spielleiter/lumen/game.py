"""Lumen behind the `Game` protocol. Whatever needs NumPy or Numba is imported when it is first used."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from spielleiter.core.bots import BotProtocol, Choice, Player, PythonBots
from spielleiter.core.codec import Json
from spielleiter.core.events import Event
from spielleiter.core.game import Game, Renderer, Setup, Standing
from spielleiter.core.text import Text
from spielleiter.lumen.bots import BOTS
from spielleiter.lumen.failures import DETAILS
from spielleiter.lumen.orders import Orders, read_orders, write_orders
from spielleiter.lumen.rules import FLEET_COUNTS, PROFILES, SIZES, Rules

if TYPE_CHECKING:
    from spielleiter.core.replay import Replay
    from spielleiter.lumen.resolution import LumenResolution
    from spielleiter.lumen.state import State

SEATS = ("0", "1", "2", "3")
DEFAULT_SIZE = 32


class Lumen(Game[Rules, "State", Orders]):
    name = "lumen"
    title = Text.same("Lumen")
    imported_formats = (".hlt from Halite III",)
    failure_details = DETAILS
    rules_version = 1
    profiles = PROFILES
    seat_counts = FLEET_COUNTS
    sizes = SIZES
    default_size = DEFAULT_SIZE
    bots = BOTS
    default_bots = ("admiral", "miner")
    kit_folder = "hlt"

    def start(self, rules: Rules, setup: Setup) -> "State":
        from spielleiter.lumen.state import State

        return State.new(rules, setup.size or DEFAULT_SIZE, setup.seats, setup.seed)

    def fitted(self, rules: Rules, state: "State") -> Rules:
        return replace(rules, turns=rules.length(state.size))

    def seats(self, state: "State") -> Sequence[str]:
        return SEATS[: state.fleets]

    def read_state(self, rules: Rules, data: Json) -> "State":
        from spielleiter.lumen.state_codec import read_state

        return read_state(rules, data)

    def write_state(self, state: "State") -> Json:
        from spielleiter.lumen.state_codec import write_state

        return write_state(state)

    def read_orders(self, data: Json) -> Orders:
        return read_orders(data)

    def write_orders(self, orders: Orders) -> Json:
        return write_orders(orders)

    def itemized_orders(self, state: "State", seat: str, orders: Orders) -> Mapping[str, str]:
        ships = {ship.id: "O" for ship in state.ships if ship.fleet == int(seat)} | orders.ships
        return {f"ship {ship}": order for ship, order in ships.items()} | {"build": "yes" if orders.build else "no"}

    def resolve(
        self, rules: Rules, state: "State", orders: Mapping[str, Orders], events: Sequence[Event] = ()
    ) -> "LumenResolution":
        from spielleiter.lumen.resolution import LumenResolution

        return LumenResolution(rules, state, orders, events)

    def is_over(self, rules: Rules, state: "State") -> bool:
        return state.over

    def scores(self, rules: Rules, state: "State") -> Mapping[str, int]:
        return dict(zip(SEATS, state.scores, strict=False))

    def standings(self, rules: Rules, state: "State", expelled: Mapping[str, int]) -> dict[str, Standing]:
        """`expelled` is not needed, because the state records which fleets are out."""
        ranks = state.per_fleet("rank") if state.over else state.ranks_now(rules)
        return dict(zip(SEATS, map(Standing, state.scores, ranks), strict=False))

    def statistics(self, rules: Rules, state: "State") -> Mapping[str, Mapping[str, int | float]]:
        on_map = max(1, int(state.grid("start_cells").sum()))
        return {
            seat: {
                "share_of_map": totals["mined"] / on_map,
                "ships_built": totals["built"],
                "ships_lost": totals["wrecks"],
                **{name: totals[name] for name in ("relays", "mined", "bonus", "fuel")},
            }
            for seat, totals in zip(SEATS, state.totals, strict=False)
        }

    def digest(self, state: "State") -> str:
        return state.digest()

    def player(self, bot: Choice, rules: Rules, state: "State", seat: str, seed: int) -> Player["State", Orders]:
        from spielleiter.lumen.bots.player import CompiledPlayer

        return CompiledPlayer(bot, rules, state, int(seat), seed)

    def play_out(self, rules: Rules, setup: Setup, bots: Sequence[Choice]) -> tuple["State", int]:
        from spielleiter.lumen.bots.player import play_out

        final = play_out(rules, self.start(rules, setup), bots, setup.seed)
        return final, final.turn

    def wire(self, rules: Rules, state: "State", seed: int, profile: str) -> BotProtocol["State", Orders]:
        from spielleiter.lumen.halite.protocol import protocol_for

        return protocol_for(rules, state, seed, profile)

    def python_bots(self) -> PythonBots[Rules, "State", Orders]:
        from spielleiter.lumen.api.hosting import LumenPythonBots

        return LumenPythonBots()

    def renderer(self) -> Renderer:
        from spielleiter.lumen.viewer import RENDERER

        return RENDERER

    def import_replay(self, data: bytes, what: str) -> "Replay | None":
        if b'"full_frames"' not in data:
            return None
        from spielleiter.lumen.halite.importing import import_hlt

        return import_hlt(self, data, what)


GAME = Lumen()
