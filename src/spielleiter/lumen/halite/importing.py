"""Imports a `.hlt` replay by playing it again with our kernel and comparing each frame."""

import re

import msgspec
import numpy as np

from spielleiter.core.codec import Json, decode
from spielleiter.core.errors import Refused
from spielleiter.core.events import Event, Expulsion
from spielleiter.core.game import AnyGame
from spielleiter.core.position import Position
from spielleiter.core.referee.verify import Mismatch, require_same
from spielleiter.core.replay import Replay
from spielleiter.lumen.failures import PUT_OUT_BY_HALITE
from spielleiter.lumen.halite import hlt
from spielleiter.lumen.halite.constants import rules_from, terrain_from
from spielleiter.lumen.halite.frames import closing_frame, round_frame
from spielleiter.lumen.orders import Orders
from spielleiter.lumen.resolution import LumenResolution
from spielleiter.lumen.rules import Rules
from spielleiter.lumen.state import State
from spielleiter.lumen.state_codec import read_state


def import_hlt(game: AnyGame, data: bytes, what: str) -> Replay:
    document = decode(data, hlt.HltDocument, what)
    try:
        return _Importer(game, document).run()
    except Refused as error:
        raise type(error)(f"{what}: {error}") from None


def generated_start(document: hlt.HltDocument, rules: Rules) -> State:
    size, seed = len(document.production_map.grid), document.map_generator_seed
    return State.new(rules, size, document.number_of_players, seed, terrain_from(document.constants))


class _Importer:
    def __init__(self, game: AnyGame, document: hlt.HltDocument) -> None:
        if len(document.full_frames) < 2:
            raise Refused("it holds no rounds")
        self._document = document
        self._rules = rules_from(document.constants)
        # Earlier engines ranked, ended games and counted deposits in other ways.
        self._is_recent = [int(part) for part in re.findall(r"\d{1,9}", document.engine_version)[:2]] >= [1, 2]
        # The official engine numbers one round's new ships in any order.
        self._our_ids: dict[int, int] = {}
        self.position = Position(game, self._rules, self._start())

    def run(self) -> Replay:
        document = self._document
        names = {str(player.player_id): player.name for player in document.players}
        replay = Replay.begin(self.position, "halite3", document.map_generator_seed, names)
        for number, frame in enumerate(document.full_frames[1:-1], 1):
            before: State = self.position.state
            if before.over and not self._is_recent:
                break
            if before.over:
                raise Mismatch(f"round {number} is recorded, but the rules end the game before it")
            orders = {str(fleet): self._orders(commands) for fleet, commands in frame.moves.items()}
            events: list[Event] = [
                Expulsion(str(fleet), "unknown", PUT_OUT_BY_HALITE.en)
                for fleet, expelled in enumerate(before.per_fleet("expelled"))
                if not expelled and fleet not in frame.moves
            ]
            self.position, resolution = self.position.advance(orders, events)
            assert isinstance(resolution, LumenResolution)
            self._compare(frame, round_frame(resolution), f"round {number}")
            replay.record(self.position, resolution, orders, events)
        else:
            self._compare(document.full_frames[-1], closing_frame(self.position.state), "the last frame")
        if self._is_recent:
            self._compare_result()
        replay.conclude(self.position)
        return replay

    def _start(self) -> State:
        document, opening = self._document, self._document.full_frames[0]
        cells = [[cell.energy for cell in row] for row in document.production_map.grid]
        players = sorted(document.players, key=lambda player: player.player_id)
        require_same([player.player_id for player in players], list(range(len(players))), "the players' ids")
        lots = {player.player_id: player.random_id for player in document.game_statistics.player_statistics}
        fleets: dict[int, Json] = {
            player.player_id: {
                "yard": [player.factory_location.x, player.factory_location.y],
                "bank": opening.energy.get(player.player_id, 0),
                "lot": lots.get(player.player_id, 0),
                "ships": [],
                "relays": [],
            }
            for player in players
        }
        self._compare_map(read_state(self._rules, {"cells": cells, "fleets": list(fleets.values())}))
        for player in players:
            # A bot that failed at its start is listed with nothing.
            if player.energy or player.player_id in document.full_frames[1].moves:
                require_same(player.energy, fleets[player.player_id]["bank"], f"player {player.player_id}'s first bank")

        for cell in opening.cells:
            _require_on_map(cell, len(cells), "the first frame")
            cells[cell.y][cell.x] = cell.production
        for event in opening.events:
            if isinstance(event, hlt.Shipwreck) or event.owner_id not in fleets:
                raise Mismatch("the first frame holds an event that cannot be")
            if isinstance(event, hlt.Construct):
                fleets[event.owner_id]["relays"].append([event.location.x, event.location.y])
            else:
                self._our_ids[event.id] = event.id
                ship = {"id": event.id, "x": event.location.x, "y": event.location.y, "cargo": event.energy}
                fleets[event.owner_id]["ships"].append(ship)
        return read_state(self._rules, {"cells": cells, "fleets": list(fleets.values())})

    def _compare_map(self, recorded: State) -> None:
        """A replay does not name its map type, so a map is held to the seed's where it is plainly that one."""
        generated = generated_start(self._document, self._rules).cells
        differences = np.argwhere(recorded.cells != generated).tolist()
        if 0 < len(differences) < generated.size // 2:
            y, x = differences[0]
            raise Mismatch(
                f"the map's cell ({x}, {y}) is recorded as {recorded.cells[y, x]}, but the seed gives {generated[y, x]}"
            )
        if (total := self._document.game_statistics.map_total_halite) is not None:
            require_same(total, int(recorded.cells.sum()), "map_total_halite")

    def _our_id(self, theirs: int) -> int:
        return self._our_ids.get(theirs, -1)

    def _orders(self, commands: list[hlt.FrameCommand]) -> Orders:
        orders = Orders()
        for command in commands:
            if isinstance(command, hlt.SpawnCommand):
                orders.repeated += [None] * orders.build
                orders.build = True
            elif (ship := self._our_id(command.id)) in orders.ships:
                orders.repeated.append(ship)
            else:
                orders.ships[ship] = command.direction.upper() if isinstance(command, hlt.MoveCommand) else "R"
        return orders

    def _compare(self, recorded: hlt.Frame, played: hlt.Frame, where: str) -> None:
        built = {event.owner_id: event.id for event in played.events if isinstance(event, hlt.Spawn)}
        for event in recorded.events:
            if isinstance(event, hlt.Spawn):
                self._our_ids[event.id] = built.get(event.owner_id, -1)
        for fleet in {*recorded.entities, *played.entities}:
            ships = {self._our_id(ship): entity for ship, entity in recorded.entities.get(fleet, {}).items()}
            require_same(ships, played.entities.get(fleet, {}), f"{where}: player {fleet}'s ships")
        require_same(recorded.energy, played.energy, f"{where}: the bank of player")
        self._compare_cells(recorded, played, where)
        if self._is_recent:
            require_same(recorded.deposited, played.deposited, f"{where}: the deposits of player")
            events = [self._with_our_ids(event) for event in recorded.events]
            require_same(_sorted(events), _sorted(played.events), f"{where}: events")

    def _compare_cells(self, recorded: hlt.Frame, played: hlt.Frame, where: str) -> None:
        cells = self.position.state.cells
        for cell in recorded.cells:
            _require_on_map(cell, len(cells), where)
            require_same(cell.production, int(cells[cell.y, cell.x]), f"{where}: cell ({cell.x}, {cell.y})")
        if missing := {(c.x, c.y) for c in played.cells} - {(c.x, c.y) for c in recorded.cells}:
            raise Mismatch(f"{where}: the rules change cell {min(missing)}, but the replay does not")

    def _with_our_ids(self, event: hlt.FrameEvent) -> hlt.FrameEvent:
        if isinstance(event, hlt.Shipwreck):
            return hlt.Shipwreck(event.location, sorted(map(self._our_id, event.ships)))
        return msgspec.structs.replace(event, id=self._our_id(event.id))

    def _compare_result(self) -> None:
        final: State = self.position.state
        if not final.over:
            raise Mismatch(f"it ends after round {final.turn}, but the rules go on")
        statistics = self._document.game_statistics
        require_same(statistics.number_turns, final.turn + 1, "number_turns")
        recorded = {p.player_id: {"rank": p.rank, "score": p.final_production} for p in statistics.player_statistics}
        played = {
            fleet: {"rank": rank, "score": final.scores[fleet]} for fleet, rank in enumerate(final.per_fleet("rank"))
        }
        require_same(recorded, played, "the result of player")


def _require_on_map(cell: hlt.ChangedCell, size: int, where: str) -> None:
    if not (0 <= cell.x < size and 0 <= cell.y < size):
        raise Mismatch(f"{where}: cell ({cell.x}, {cell.y}) is off the map")


def _sorted(events: list[hlt.FrameEvent]) -> list[hlt.FrameEvent]:
    return sorted(events, key=repr)
