"""The records of a `.hlt` replay, under Halite III's names."""

from typing import Literal

import msgspec
from msgspec import Struct

from spielleiter.core.codec import Json


class Location(Struct, frozen=True, gc=False):
    x: int
    y: int


class Entity(Struct, gc=False):
    energy: int
    is_inspired: bool
    x: int
    y: int


class ChangedCell(Struct, gc=False):
    production: int
    x: int
    y: int


class MoveCommand(Struct, tag="m", gc=False):
    direction: Literal["n", "s", "e", "w", "o"]
    id: int


class ConstructCommand(Struct, tag="c"):
    id: int


class SpawnCommand(Struct, tag="g"):
    pass


class Spawn(Struct, tag="spawn"):
    energy: int
    id: int
    location: Location
    owner_id: int


class Construct(Struct, tag="construct"):
    id: int
    location: Location
    owner_id: int


class Shipwreck(Struct, tag="shipwreck"):
    location: Location
    ships: list[int]


FrameCommand = MoveCommand | ConstructCommand | SpawnCommand
FrameEvent = Spawn | Construct | Shipwreck


class Frame(Struct):
    """`entities` are from before the round; `cells`, `deposited` and `energy` from after it."""

    cells: list[ChangedCell]
    energy: dict[int, int]
    entities: dict[int, dict[int, Entity]]
    events: list[FrameEvent]
    moves: dict[int, list[FrameCommand]]
    deposited: dict[int, int] = {}


class PlayerStatistics(Struct):
    player_id: int
    rank: int = 0
    random_id: int = 0
    final_production: int = 0
    total_production: int = 0
    last_turn_alive: int = 0
    last_turn_ship_spawn: int = 0
    ships_spawned: int = 0
    ships_peak: int = 0
    number_dropoffs: int = 0
    halite_per_dropoff: list[tuple[Location, int]] = []
    all_collisions: int = 0
    self_collisions: int = 0
    dropoff_collisions: int = 0
    total_dropped: int = 0
    total_mined: int = 0
    total_bonus: int = 0
    carried_at_end: int = 0
    mining_efficiency: float | None = 0.0
    max_entity_distance: int = 0
    average_entity_distance: int = 0
    interaction_opportunities: int = 0


class GameStatistics(Struct):
    number_turns: int
    player_statistics: list[PlayerStatistics]
    execution_time: int = 0
    map_total_halite: int | None = None


class PlayerEntry(Struct):
    energy: int
    factory_location: Location
    name: str
    player_id: int
    entities: list[Json] = []


class GridCell(Struct, gc=False):
    energy: int


class ProductionMap(Struct):
    grid: list[list[GridCell]]
    height: int
    width: int


class HltDocument(Struct, kw_only=True):
    engine_version: str = msgspec.field(name="ENGINE_VERSION")
    constants: dict[str, Json] = msgspec.field(name="GAME_CONSTANTS")
    file_version: int = msgspec.field(name="REPLAY_FILE_VERSION", default=3)
    full_frames: list[Frame]
    game_statistics: GameStatistics
    map_generator_seed: int
    # The number that the map was made for, which may be above the number of players.
    number_of_players: int
    players: list[PlayerEntry]
    production_map: ProductionMap


def encode(document: HltDocument, compress: bool) -> bytes:
    data = msgspec.json.encode(document)
    if not compress:
        return data
    import zstandard

    return zstandard.ZstdCompressor(level=6).compress(data)
