"""Lone Number's implementation of `Postal`: first the methods for bot matches, then those for tables by mail."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from random import Random
from typing import Literal

import msgspec

from lone_number import messages
from lone_number.rules import LoneNumberRound, Rules, State, pick, picks_by_line
from spielleiter.core.bots import BuiltIn, Choice, Player
from spielleiter.core.codec import Json, convert
from spielleiter.core.errors import Refused
from spielleiter.core.events import Event
from spielleiter.core.game import Setup
from spielleiter.core.postal import Entrant, Fault, LineReading, Picture, Played, Postal, Reading, Report, says_no_wait
from spielleiter.core.profiles import Profiles
from spielleiter.core.support import svg
from spielleiter.core.text import Language, Text


class RandomBot(Player[State, str]):
    def __init__(self, numbers: range, random: Random) -> None:
        self._numbers, self._random = numbers, random

    def orders(self, state: State) -> str:
        return f"Pick {self._random.choice(self._numbers)}"


class LoneNumber(Postal[Rules, State]):
    name = "lone-number"
    title = messages.TITLE
    rules_version = 1
    profiles = Profiles({"standard": Rules()})
    seat_counts = range(2, 9)
    bots = {"random": BuiltIn("Picks any number"), "high": BuiltIn("Picks from the upper half")}  # noqa: RUF012
    default_bots = ("high", "random", "random")

    def start(self, rules: Rules, setup: Setup) -> State:
        return State({f"Player {number}": 0 for number in range(1, setup.seats + 1)})

    def seats(self, state: State) -> Sequence[str]:
        return list(state.points)

    def read_state(self, rules: Rules, data: Json) -> State:
        state = convert(data, State, "the state")
        if not state.points or min(state.turn, *state.points.values()) < 0:
            raise Refused("the state needs players, and neither its turn nor any points may be negative")
        return state

    def write_state(self, state: State) -> Json:
        return msgspec.to_builtins(state)

    def resolve(
        self, rules: Rules, state: State, orders: Mapping[str, str], events: Sequence[Event] = ()
    ) -> LoneNumberRound:
        return LoneNumberRound(rules, state, orders)

    def is_over(self, rules: Rules, state: State) -> bool:
        return state.turn >= rules.turns

    def scores(self, rules: Rules, state: State) -> Mapping[str, int]:
        return state.points

    def player(self, bot: Choice, rules: Rules, state: State, seat: str, seed: int) -> RandomBot:
        lowest = rules.highest // 2 + 1 if bot.name == "high" else 1
        return RandomBot(range(lowest, rules.highest + 1), Random(f"{seed} {seat}"))

    def open_table(self, rules: Rules, entrants: Sequence[Entrant]) -> tuple[Rules, State]:
        return rules, State({entrant.name: 0 for entrant in entrants})

    def find_seat(self, state: State, name: str) -> str | None:
        return next((seat for seat in state.points if seat.casefold() == name.strip().casefold()), None)

    def round_title(self, rules: Rules, state: State) -> Text:
        return messages.ROUND.format(number=state.turn + 1)

    def named_round(self, rules: Rules, state: State, subject: str) -> Literal["this", "other"] | None:
        numbers = re.findall(r"\b(?:round|runde) ([0-9]+)", subject, re.IGNORECASE)
        return None if not numbers else "this" if str(state.turn + 1) in numbers else "other"

    def read(self, rules: Rules, state: State, seat: str, text: str) -> Reading:
        picks, counting = picks_by_line(rules, text), pick(rules, text)
        understood = {line: [messages.PICK.format(number=number)] for line, number in picks.items() if number}
        invalid = Fault(messages.INVALID.format(highest=rules.highest), always_told=True)
        faults = {line: [invalid] for line in picks.keys() - understood.keys()}
        lines = text.splitlines()
        return Reading(
            lines=[LineReading(n, line, understood.get(n, ()), faults.get(n, ())) for n, line in enumerate(lines, 1)],
            has_orders=bool(picks),
            complete=counting is not None,
            summary=[f"Pick {counting}"] if counting else [],
            no_wait=any(map(says_no_wait, lines)),
        )

    def order_template(self, rules: Rules, state: State, seat: str, language: Language) -> str:
        return messages.PICK.format(number=1)[language]

    def disclose(self, played: Played) -> Mapping[str, str]:
        picks = LoneNumberRound(played.rules, played.before, played.orders).picks
        return {seat: f"Pick {number}" for seat, number in picks.items()}

    def report(self, played: Played, language: Language, earlier: Sequence[State] = ()) -> Report:
        # Imported here, so that loading the game stays cheap.
        from spielleiter.core.support.templates import template_environment

        templates = template_environment(Path(__file__).parent, language=language)
        result = LoneNumberRound(played.rules, played.before, played.orders)
        lines = [
            messages.RESULT.format(
                seat=seat, number=result.picks.get(seat, "–"), gain=result.gains.get(seat, 0), points=points
            )
            for seat, points in result.state.points.items()
        ]
        return Report(
            title=self.round_title(played.rules, played.before)[language],
            text="".join(f"{line[language]}\n" for line in lines),
            html=templates.get_template("report.html").render(lines=lines),
            pictures=[self.picture(played.rules, result.state, language)],
        )

    def picture(
        self, rules: Rules, state: State, language: Language, draft: Mapping[str, str] | None = None
    ) -> Picture:
        most = max(1, *state.points.values())
        shapes = [svg.element("rect", width="100%", height="100%", fill="#fff")]
        for row, (seat, points) in enumerate(state.points.items()):
            shapes.append(svg.element("rect", y=30 * row + 3, width=400 * points // most, height=24, fill="#9cf"))
            shapes.append(svg.text(f"{seat}: {points}", complex(8, 30 * row + 20)))
        drawing = svg.document(400, 30 * len(state.points), *shapes, font_size=14)
        return Picture(f"points-{state.turn}", self.score_title[language], drawing)


GAME = LoneNumber()
