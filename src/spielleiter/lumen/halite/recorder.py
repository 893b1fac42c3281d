"""Collects a game as a `.hlt` replay, with the statistics that the official viewer shows."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from spielleiter.core.codec import Json
from spielleiter.lumen.engine import codes
from spielleiter.lumen.halite import hlt
from spielleiter.lumen.halite.constants import ENGINE_VERSION
from spielleiter.lumen.halite.frames import closing_frame, opening_frame, round_frame
from spielleiter.lumen.resolution import LumenResolution, ShipOutcome
from spielleiter.lumen.state import State

# The cells within two steps, where a rival's ship or port counts as a chance to interact.
_NEAR_X, _NEAR_Y = np.array([(x, y) for x in range(-2, 3) for y in range(-2, 3) if abs(x) + abs(y) <= 2]).T


class HltRecorder:
    def __init__(self, generated: State, start: State) -> None:
        """`generated` is the seed's own start, which a snapshot may have replaced."""
        self._generated, self._start, self._state = generated, start, start
        self._frames = [opening_frame(generated, start)]
        self._players = [hlt.PlayerStatistics(fleet, random_id=lot) for fleet, lot in enumerate(start.per_fleet("lot"))]
        self._deposits: Counter[tuple[int, int]] = Counter()
        self._distances, self._ship_rounds = [0] * start.fleets, [0] * start.fleets
        self._count_position(start)

    def add(self, resolution: LumenResolution) -> None:
        self._frames.append(round_frame(resolution))
        self._state = state = resolution.state
        if resolution.any_fleet_has(codes.DELIVERED) or resolution.any_fleet_has(codes.SALVAGED):
            self._count_deposits(resolution)
        if resolution.any_fleet_has(codes.WRECKS):
            self._count_wrecks(resolution)
        for player, ship in zip(self._players, resolution.per_fleet("built_id"), strict=True):
            if ship != codes.NOBODY:
                player.last_turn_ship_spawn = state.turn
        self._count_position(state)

    def _count_deposits(self, resolution: LumenResolution) -> None:
        for outcome in resolution.ship_outcomes():
            # Spills off the ports are counted too, and never read.
            self._deposits[outcome.x, outcome.y] += outcome.delivered + outcome.spilled
            if outcome.fate == codes.BECAME_RELAY:
                self._deposits[outcome.x, outcome.y] = outcome.delivered + int(
                    resolution.before.cells[outcome.y, outcome.x]
                )

    def _count_wrecks(self, resolution: LumenResolution) -> None:
        outcomes: dict[int, ShipOutcome] = {outcome.ship.id: outcome for outcome in resolution.ship_outcomes()}
        for (x, y), ships in resolution.wrecks().items():
            port = int(resolution.state.grid("port")[y, x])
            # A ship that was wrecked at its launch has no outcome, and is the port's own.
            lost = [(outcomes[s].ship.fleet, outcomes[s].spilled) if s in outcomes else (port, 0) for s in ships]
            for fleet, cargo in lost:
                player = self._players[fleet]
                player.all_collisions += 1
                player.self_collisions += sum(other == fleet for other, _ in lost) > 1
                player.dropoff_collisions += fleet == port
                player.total_dropped += 0 if fleet == port else cargo

    def _count_position(self, state: State) -> None:
        """What the official engine notes after each round, for the fleets that are still in."""
        board, size, count = state.record, state.size, len(state.ships)
        x, y = (board["ship_x"][:count, None] + _NEAR_X) % size, (board["ship_y"][:count, None] + _NEAR_Y) % size
        near = np.concatenate((state.grid("owner")[y, x], board["port"][y, x]), axis=1)
        meets = ((near != codes.NOBODY) & (near != board["ship_fleet"][:count, None])).any(axis=1).tolist()
        relays = Counter(relay.fleet for relay in state.relays)
        for player, left, (yard_x, yard_y) in zip(
            self._players, state.per_fleet("last_alive"), state.yards, strict=True
        ):
            if left != codes.STILL_IN:
                continue
            fleet = player.player_id
            own = [(ship, met) for ship, met in zip(state.ships, meets, strict=True) if ship.fleet == fleet]
            offsets = [(abs(ship.x - yard_x), abs(ship.y - yard_y)) for ship, _ in own]
            distances = [min(across, size - across) + min(down, size - down) for across, down in offsets]
            self._distances[fleet] += sum(distances)
            self._ship_rounds[fleet] += len(own)
            player.max_entity_distance = max([player.max_entity_distance, *distances])
            player.interaction_opportunities += sum(met for _, met in own)
            player.carried_at_end = sum(ship.cargo for ship, _ in own)
            player.ships_peak = max(player.ships_peak, len(own))
            player.number_dropoffs = relays[fleet]

    def finish(
        self, constants: Mapping[str, Json], seed: int, names: Sequence[str], milliseconds: int
    ) -> hlt.HltDocument:
        final, start, generated = self._state, self._start, self._generated
        last_frame = closing_frame(final)
        self._count_position(final)  # The official engine counts the last position twice.
        for player in self._players:
            self._sum_up(player, last_frame.deposited[player.player_id])
        grid = [list(map(hlt.GridCell, row)) for row in generated.cells.tolist()]
        return hlt.HltDocument(
            engine_version=ENGINE_VERSION,
            constants=dict(constants),
            full_frames=[*self._frames, last_frame],
            game_statistics=hlt.GameStatistics(final.turn + 1, self._players, milliseconds, int(generated.cells.sum())),
            map_generator_seed=seed,
            number_of_players=generated.fleets,
            players=[
                hlt.PlayerEntry(start.banks[fleet], hlt.Location(*start.yards[fleet]), name, fleet)
                for fleet, name in enumerate(names)
            ],
            production_map=hlt.ProductionMap(grid, start.size, start.size),
        )

    def _sum_up(self, player: hlt.PlayerStatistics, deposited: int) -> None:
        final, fleet = self._state, player.player_id
        totals, left = final.totals[fleet], final.per_fleet("last_alive")[fleet]
        player.rank, player.final_production = final.per_fleet("rank")[fleet], final.scores[fleet]
        player.last_turn_alive = final.turn + 1 if left == codes.STILL_IN else left
        player.total_production = deposited
        player.total_mined, player.total_bonus, player.ships_spawned = totals["mined"], totals["bonus"], totals["built"]
        player.mining_efficiency = deposited / totals["mined"] if totals["mined"] else 0.0
        player.average_entity_distance = self._distances[fleet] // max(1, self._ship_rounds[fleet])
        ports = [final.yards[fleet], *[(x, y) for owner, x, y in final.relays if owner == fleet]]
        player.halite_per_dropoff = [(hlt.Location(*port), self._deposits[port]) for port in ports]
