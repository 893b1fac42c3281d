"""The bee swarm race's implementation of the `Postal` interface."""

import re
from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec import structs

from spielleiter.beerace.bots import BOTS, KUJAMBEL_PER_POINT, make_player
from spielleiter.beerace.judge import acts, initial_state
from spielleiter.beerace.judge.round import RaceRound
from spielleiter.beerace.model import messages
from spielleiter.beerace.model.rules import PROFILES, Rules
from spielleiter.beerace.model.state import State, Vote, goal, is_over, read_state, round_number, write_state
from spielleiter.beerace.notation.checker import check
from spielleiter.beerace.notation.writing import order_lines
from spielleiter.core.bots import Choice, Player
from spielleiter.core.codec import Json
from spielleiter.core.events import Event
from spielleiter.core.game import Setup
from spielleiter.core.postal import Entrant, OrderEditor, Picture, Played, Postal, Reading, Report
from spielleiter.core.settings import Settings
from spielleiter.core.text import Language, Text

_NAMED_ROUND = re.compile(r"(?<![^\W_])(?:runde|round|rd)[ .:#_-]*(?:nr\.? *)?([0-9]{1,9})(?![0-9])", re.IGNORECASE)


class BeeRace(Postal[Rules, State]):
    name = "bee-race"
    title = messages.GAME_TITLE
    rules_version = 1
    profiles = PROFILES
    seat_counts = range(2, initial_state.MAX_BOTS + 1)
    bots = BOTS
    default_bots = ("beekeeper",) * 4 + ("random",) * 3
    acts = acts.ACTS
    player_columns = initial_state.PLAYER_COLUMNS
    table_defaults: Mapping[str, Json] = {"nmr": "hold", "counting": "last", "warning_hours": 0, "draw_votes": False}
    unused_table_settings = ("draw_at_limit",)
    bot_settings = ("races", "turns", "bot_swarms", "bot_kujambel")
    score_title = messages.SCORE_TITLE
    words = messages.WORDS
    accounts = ("honey", "kujambel", "points")
    joining_act = "add_player"

    def start(self, rules: Rules, setup: Setup) -> State:
        return initial_state.match_start(rules, setup.seats)

    def open_table(self, rules: Rules, entrants: Sequence[Entrant]) -> tuple[Rules, State]:
        return structs.replace(rules, turns=None), initial_state.table_start(entrants)

    def seats(self, state: State) -> Sequence[str]:
        return list(state.players)

    def seats_to_order(self, rules: Rules, state: State) -> Sequence[str]:
        if state.opens_race:
            return [
                player
                for player, account in state.players.items()
                if account.honey >= rules.lot_jars or state.enterable(player)
            ]
        return self.seats(state) if state.pending() else [p for p in state.players if state.racing_swarms(p)]

    def surviving(self, rules: Rules, state: State) -> Sequence[str]:
        return self.seats(state)

    def read_state(self, rules: Rules, data: Json) -> State:
        return read_state(rules, data)

    def write_state(self, state: State) -> Json:
        return write_state(state)

    def resolve(self, rules: Rules, state: State, orders: Mapping[str, str], events: Sequence[Event] = ()) -> RaceRound:
        return RaceRound(rules, state, orders)

    def amend(self, rules: Rules, state: State, form: Settings) -> State:
        return acts.amend(rules, state, form)

    def is_over(self, rules: Rules, state: State) -> bool:
        return is_over(rules, state)

    def scores(self, rules: Rules, state: State) -> Mapping[str, float]:
        return {
            player: (account.points * KUJAMBEL_PER_POINT + account.kujambel) / KUJAMBEL_PER_POINT
            for player, account in state.players.items()
        }

    def statistics(self, rules: Rules, state: State) -> Mapping[str, Mapping[str, int]]:
        return {
            player: {"points": account.points, "kujambel": account.kujambel, "honey": account.honey}
            for player, account in state.players.items()
        }

    def player(self, bot: Choice, rules: Rules, state: State, seat: str, seed: int) -> Player[State, str]:
        return make_player(bot, rules, seat, seed)

    def options(self, rules: Rules, state: State, seat: str) -> Json:
        enterable = list(state.enterable(seat))
        return {
            "convert": state.opens_race,
            "enter": enterable,
            "vote": list(state.pending()),
            "move": enterable or state.racing_swarms(seat),
            "distances": list(rules.distances),
            "goal": goal(rules, state) - rules.line_step,
        }

    def find_seat(self, state: State, name: str) -> str | None:
        return state.names().players.find(name)

    def round_title(self, rules: Rules, state: State) -> Text:
        return messages.ROUND.format(number=round_number(rules, state))

    def named_round(self, rules: Rules, state: State, subject: str) -> Literal["this", "other"] | None:
        numbers = {int(number) for number in _NAMED_ROUND.findall(" ".join(subject.split()))}
        return None if not numbers else "this" if round_number(rules, state) in numbers else "other"

    def warns_of_faults(self, rules: Rules, state: State) -> bool:
        return True

    def read(self, rules: Rules, state: State, seat: str, text: str) -> Reading:
        return check(rules, state, seat, text)

    def disclose(self, played: Played) -> Mapping[str, str]:
        resolved = RaceRound(played.rules, played.before, played.orders)
        disclosed = {}
        for player, orders in resolved.orders.items():
            counted = {swarm: vote for swarm, vote in orders.votes.items() if player in resolved.counts[swarm].votes}
            moves = {
                swarm: distance
                for swarm in (() if resolved.ends_race else orders.moves)
                if (distance := resolved.new_orders[swarm].distance) is not None
            }
            lines = order_lines("en", counted, moves, orders.entries, orders.conversion)
            if lines and player in played.orders:
                disclosed[player] = "\n".join(lines)
        return disclosed

    def report(self, played: Played, language: Language, earlier: Sequence[State] = ()) -> Report:
        from spielleiter.beerace.reports.report import report

        return report(played, language)

    def picture(
        self, rules: Rules, state: State, language: Language, draft: Mapping[str, str] | None = None
    ) -> Picture:
        from spielleiter.beerace.reports.picture import state_picture

        return state_picture(rules, state, language, draft or {})

    def plays_on_board(self, rules: Rules, state: State) -> bool:
        return not state.only_converts

    def order_template(self, rules: Rules, state: State, seat: str, language: Language) -> str:
        entries = state.enterable(seat)[: rules.free_swarms]
        votes: dict[str, Vote] = dict.fromkeys(state.pending(), "abstain")
        moves = dict.fromkeys(entries or state.racing_swarms(seat), rules.min_distance)
        conversion = rules.default_conversion if state.opens_race else None
        return "\n".join(order_lines(language, votes, moves, entries, conversion))

    def order_editor(self) -> OrderEditor:
        from spielleiter.beerace.editor.buttons import RaceButtons

        return RaceButtons()


GAME = BeeRace()
