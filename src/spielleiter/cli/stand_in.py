"""One match as the official Halite III engine runs and reports it."""

import json
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from spielleiter.cli.output import note
from spielleiter.core.codec import Json
from spielleiter.core.errors import printable
from spielleiter.core.game import Setup
from spielleiter.core.support.files import prepare_to_write, write_atomically
from spielleiter.lumen.game import GAME
from spielleiter.lumen.halite import hlt
from spielleiter.lumen.halite.opening import Opening
from spielleiter.lumen.halite.protocol import HaliteProtocol
from spielleiter.lumen.halite.recorder import HltRecorder
from spielleiter.lumen.halite.snapshot import write_snapshot
from spielleiter.lumen.resolution import LumenResolution
from spielleiter.match.bots import CommandBot
from spielleiter.match.match import NO_CLOCK, Clock, Match, MatchConfig

_LEVELS = {"error": 1, "warn": 2, "info": 3}


class Outputs(NamedTuple):
    folder: Path
    replay: bool
    compress: bool
    logs: bool
    as_json: bool
    verbosity: int

    def log(self, level: str, message: str) -> None:
        """Scripts search these lines, so they keep the official form."""
        if not self.as_json and self.verbosity >= _LEVELS[level]:
            note(f"[{level}] {printable(message)}")


def stand_in(
    opening: Opening, commands: Sequence[str], names: Sequence[str], timed: bool, outputs: Outputs, started: float
) -> None:
    """`started` is by the monotonic clock."""
    start, seed = opening.start, opening.seed
    if outputs.replay:
        prepare_to_write(outputs.folder / "replay.hlt")
    outputs.log("info", f"Map seed is {seed}")
    terms = MatchConfig(
        GAME, "halite3", opening.rules, Setup(start.fleets, seed, start.size), Clock() if timed else NO_CLOCK
    )
    bots = [CommandBot(command, command) for command in commands]
    chronicle = HltRecorder(opening.generated, start) if outputs.replay else None
    with Match(terms, bots, start=start, wire=HaliteProtocol(opening.constants, start, seed)) as match:
        while not match.position.is_over:
            resolution = match.step()
            if chronicle and isinstance(resolution, LumenResolution):
                chronicle.add(resolution)
        chatter = match.last_stderr()
    names = [*names, *list(match.names.values())[len(names) :]][: len(bots)]
    milliseconds = round(1000 * (time.monotonic() - started))

    results = _results(opening, match, milliseconds)
    stem = _free_stem(outputs.folder, f"{seed}-{start.size}-{start.size}")
    if chronicle:
        path = outputs.folder / f"replay-{stem}.hlt"
        write_atomically(
            path, hlt.encode(chronicle.finish(opening.constants, seed, names, milliseconds), outputs.compress)
        )
        results["replay"] = str(path)
        outputs.log("info", f"Opening a file at {path}")
    for seat, name in zip(match.result().seats, names, strict=True):
        lines = [f"The bot is {seat.failure}", *seat.failure.stderr] if seat.failure else chatter.get(seat.seat, [])
        if lines:
            results["terminated"][seat.seat] = bool(seat.failure)
        if lines and (outputs.logs or seat.failure):
            path = outputs.folder / f"errorlog-{stem}-{seat.seat}.log"
            write_atomically(path, "\n".join([*lines, ""]).encode())
            results["error_logs"][seat.seat] = str(path)
        for line in lines if seat.failure else ():
            outputs.log("error", f"[P{seat.seat}] {line}")
        outputs.log("info", f"Player {seat.seat}, '{name}', was rank {seat.rank} with {seat.score} halite")
    if outputs.as_json:
        print(json.dumps(results, indent=4, sort_keys=True))


def _results(opening: Opening, match: Match, milliseconds: int) -> dict[str, Json]:
    return {
        "error_logs": {},
        "execution_time": milliseconds,
        "final_snapshot": write_snapshot(match.position.state, opening.seed),
        "map_generator": "fractal",
        "map_height": opening.start.size,
        "map_seed": opening.seed,
        "map_total_halite": int(opening.generated.cells.sum()),
        "map_width": opening.start.size,
        "stats": {seat.seat: {"rank": seat.rank, "score": seat.score} for seat in match.result().seats},
        "terminated": {},
    }


def _free_stem(folder: Path, game: str) -> str:
    """Names go by the second, so a quick second game on the same map takes the next one."""
    moment = time.time()
    while True:
        stem = f"{time.strftime('%Y%m%d-%H%M%S%z', time.localtime(moment))}-{game}"
        if not (folder / f"replay-{stem}.hlt").exists():
            return stem
        moment += 1
