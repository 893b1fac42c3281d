"""Runs one match for the `halite` command, with the official Halite III engine's logs, replay and results."""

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
from spielleiter.lumen.halite.game_start import GameStart
from spielleiter.lumen.halite.protocol import HaliteProtocol
from spielleiter.lumen.halite.recorder import HltRecorder
from spielleiter.lumen.halite.snapshot import write_snapshot
from spielleiter.lumen.resolution import LumenResolution
from spielleiter.match.bots import CommandBot
from spielleiter.match.game_loop import NO_CLOCK, Clock, Match, MatchConfig

_LEVELS = {"error": 1, "warn": 2, "info": 3}


class EngineOutput(NamedTuple):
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


def run_engine(
    opening: GameStart, commands: Sequence[str], names: Sequence[str], timed: bool, output: EngineOutput, started: float
) -> None:
    """`started` is the command's start time, from `time.monotonic`."""
    start, seed = opening.start, opening.seed
    if output.replay:
        prepare_to_write(output.folder / "replay.hlt")
    output.log("info", f"Map seed is {seed}")
    config = MatchConfig(
        GAME, "halite3", opening.rules, Setup(start.fleets, seed, start.size), Clock() if timed else NO_CLOCK
    )
    bots = [CommandBot(command, command) for command in commands]
    recorder = HltRecorder(opening.generated, start) if output.replay else None
    with Match(config, bots, start=start, protocol=HaliteProtocol(opening.constants, start, seed)) as match:
        while not match.position.is_over:
            resolution = match.step()
            if recorder and isinstance(resolution, LumenResolution):
                recorder.add(resolution)
        stderr = match.last_stderr()
    names = [*names, *list(match.names.values())[len(names) :]][: len(bots)]
    milliseconds = round(1000 * (time.monotonic() - started))

    results = _results(opening, match, milliseconds)
    stem = _unused_file_stem(output.folder, f"{seed}-{start.size}-{start.size}")
    if recorder:
        path = output.folder / f"replay-{stem}.hlt"
        write_atomically(
            path, hlt.encode(recorder.finish(opening.constants, seed, names, milliseconds), output.compress)
        )
        results["replay"] = str(path)
        output.log("info", f"GameStart a file at {path}")
    for seat, name in zip(match.result().seats, names, strict=True):
        lines = [f"The bot is {seat.failure}", *seat.failure.stderr] if seat.failure else stderr.get(seat.seat, [])
        if lines:
            results["terminated"][seat.seat] = bool(seat.failure)
        if lines and (output.logs or seat.failure):
            path = output.folder / f"errorlog-{stem}-{seat.seat}.log"
            write_atomically(path, "\n".join([*lines, ""]).encode())
            results["error_logs"][seat.seat] = str(path)
        for line in lines if seat.failure else ():
            output.log("error", f"[P{seat.seat}] {line}")
        output.log("info", f"Player {seat.seat}, '{name}', was rank {seat.rank} with {seat.score} halite")
    if output.as_json:
        print(json.dumps(results, indent=4, sort_keys=True))


def _results(opening: GameStart, match: Match, milliseconds: int) -> dict[str, Json]:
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


def _unused_file_stem(folder: Path, game: str) -> str:
    """Names hold the time in seconds; if one is taken, the next second is used."""
    moment = time.time()
    while True:
        stem = f"{time.strftime('%Y%m%d-%H%M%S%z', time.localtime(moment))}-{game}"
        if not (folder / f"replay-{stem}.hlt").exists():
            return stem
        moment += 1
