"""Writes a game as a saved game."""

from collections.abc import Iterable, Iterator, Mapping
from hashlib import blake2b

import msgspec

from spielleiter.core.codec import Json
from spielleiter.core.protocol.negotiation import Message
from spielleiter.core.settings import as_values
from spielleiter.diplomacy.model.board import Board
from spielleiter.diplomacy.model.state import State
from spielleiter.diplomacy.saved_games.phases import PlayedPhase, phases_of
from spielleiter.diplomacy.saved_games.position_hash import position_hash
from spielleiter.diplomacy.saved_games.record import Record
from spielleiter.diplomacy.saved_games.schema import BUILD_ANYWHERE, EVERYBODY, WINNERS_NOTE, Extension, map_for


def write_saved_game(record: Record) -> dict[str, Json]:
    """The same game gives the same data."""
    last = record.state
    name, map_board = map_for(last.board)
    writer = _PhaseWriter(map_board)
    phases = [writer.phase(phase) for phase in phases_of(record)]
    phases[-1] |= {"orders": dict.fromkeys(map_board.powers), "results": {}}

    rules = ["POWER_CHOICE"] + ["NO_PRESS"] * (not any(phase["messages"] for phase in phases))
    rules += [BUILD_ANYWHERE] * (last.board.file.build != "home")
    game_id = record.id or blake2b(msgspec.json.encode(phases), digest_size=8).hexdigest()
    for phase in phases:
        phase["state"] |= {"game_id": game_id, "map": name, "rules": list(rules)}
    extension = Extension(record.profile, as_values(record.rules), last.last_year, last.rounds, record.ending)
    return {"id": game_id, "map": name, "rules": rules, "phases": phases, "spielleiter": msgspec.to_builtins(extension)}


class _PhaseWriter:
    """Writes the phases of one game, in their order."""

    def __init__(self, map_board: Board) -> None:
        self._map_board = map_board
        self._powers = map_board.powers
        self._last_occupants: dict[str, str] = {}
        self._time = 0

    def phase(self, played: PlayedPhase) -> dict[str, Json]:
        name = str(played.state.phase)
        return {
            "name": name,
            "state": self._state(played.state),
            "orders": {power: played.orders.get(power, []) for power in self._powers},
            "results": played.results,
            "messages": list(self._messages(name, played.messages)),
        }

    def _messages(self, phase: str, messages: Iterable[Message]) -> Iterator[Json]:
        for message in messages:
            for recipient in message.to or [EVERYBODY]:
                # The package files messages by their time, so no two may share one.
                self._time = max(self._time + 1, message.time)
                yield {
                    "sender": message.sender,
                    "recipient": recipient,
                    "time_sent": self._time,
                    "phase": phase,
                    "message": message.text,
                }

    def _state(self, state: State) -> dict[str, Json]:
        self._last_occupants |= {str(province): unit.power for province, unit in state.units.items()}
        by_power = {power: self._power(state, power) for power in self._powers}
        counts = state.centre_counts()
        leaders = [power[:3] for power, count in counts.items() if count == max(counts.values())]
        return {
            "timestamp": self._time,
            "zobrist_hash": position_hash(self._map_board, state),
            "note": WINNERS_NOTE + ", ".join(leaders) if state.phase.stage == "completed" else "",
            "name": str(state.phase),
            **{key: {power: own[key] for power, own in by_power.items()} for key in by_power[self._powers[0]]},
        }

    def _power(self, state: State, power: str) -> Mapping[str, Json]:
        dislodged = [unit for _, unit in sorted(state.dislodged.items()) if unit.power == power]
        due = state.adjustments().get(power, 0) if state.phase.stage == "winter" else 0
        sites = state.free_homes(power) if due > 0 else []
        return {
            "units": [*map(str, state.units_of(power)), *(f"*{unit}" for unit in dislodged)],
            "retreats": {str(unit): list(state.retreats[unit.province]) for unit in dislodged},
            "centers": state.centres_of(power),
            "homes": list(state.board.homes.get(power, ())),
            "influence": sorted(province for province, last in self._last_occupants.items() if last == power),
            "civil_disorder": 0,
            "builds": {"count": min(due, len(sites)), "homes": sites},
        }
