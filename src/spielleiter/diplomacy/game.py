"""The `Postal` implementation for Diplomacy. The full notation, reports and maps are imported on first use."""

from collections.abc import Mapping, Sequence
from typing import Literal, final

from msgspec.structs import replace

from spielleiter.core.bots import Choice, Player, parameter_values
from spielleiter.core.codec import Json, decode
from spielleiter.core.events import Event, Ruling
from spielleiter.core.game import Setup
from spielleiter.core.postal import Entrant, OrderEditor, Picture, Played, Postal, Reading, Report
from spielleiter.core.replay import Replay
from spielleiter.core.text import Language, Text
from spielleiter.diplomacy.bots import BOTS
from spielleiter.diplomacy.judge.disclosure import disclosed
from spielleiter.diplomacy.judge.legal_orders import options
from spielleiter.diplomacy.judge.rounds import RoundResolution, is_over, play_round, stages
from spielleiter.diplomacy.judge.scoring import final_scores, victors
from spielleiter.diplomacy.model import messages
from spielleiter.diplomacy.model.board import Board, shipped_board
from spielleiter.diplomacy.model.board_file import MAX_YEAR
from spielleiter.diplomacy.model.rules import BOTS_YEARS, HOUSE_LAST_YEAR, PROFILES, Rules
from spielleiter.diplomacy.model.state import State, opening, read_state, write_state
from spielleiter.diplomacy.model.wording import display, display_order, phase_subject, phase_title
from spielleiter.diplomacy.notation.sheets import read_sheet


@final
class Diplomacy(Postal[Rules, State]):
    name = "diplomacy"
    title = Text.same("Diplomacy")
    rules_version = 1
    profiles = PROFILES
    bots = BOTS
    bot_profile = "datc"
    table_defaults: Mapping[str, Json] = {"draw_at_limit": True}
    offered_rules: Mapping[str, Mapping[str, Json]] = {"house": {"last_year": HOUSE_LAST_YEAR}}
    stand_in_bot = "diplomat"
    bot_settings = ("turns",)
    words = {"house": Text("House rules", "Hausregeln"), "datc": Text("DATC rules", "DATC-Regeln")}  # noqa: RUF012
    score_title = messages.CENTRES
    imported_formats = ("saved games of the PyPI package diplomacy",)
    exported_format = Text(
        "The whole game for the Python package “diplomacy”", "Die ganze Partie für das Python-Paket „diplomacy“"
    )

    def __init__(self, board: Board) -> None:
        """The board gives the seats. A method that gets a state uses that state's board, or else that of the rules."""
        self.board = board
        self.seat_counts = (len(board.powers),)
        self.default_bots = ("greedy",) * len(board.powers)
        self.fixed_seats = board.powers

    def for_rules(self, rules: Rules) -> "Diplomacy":
        return self if rules.board is self.board else Diplomacy(rules.board)

    def start(self, rules: Rules, setup: Setup) -> State:
        last_year = None if rules.last_year or rules.turns else rules.board.opening_year + BOTS_YEARS - 1
        return replace(opening(rules.board), last_year=last_year)

    def bot_limits(self, rules: Rules, state: State) -> dict[str, Json]:
        if rules.last_year or rules.turns or state.last_year:
            return {}
        return {"last_year": min(state.phase.year + BOTS_YEARS - 1, MAX_YEAR)}

    def open_table(self, rules: Rules, entrants: Sequence[Entrant]) -> tuple[Rules, State]:
        from spielleiter.diplomacy.drawing import with_map

        board = with_map(rules.board)
        return replace(rules, board=board), opening(board)

    def seats(self, state: State) -> Sequence[str]:
        return state.board.powers

    def seats_to_order(self, rules: Rules, state: State) -> Sequence[str]:
        stage = state.phase.stage
        if stage in ("winter", "completed"):
            return list(state.adjustments()) if stage == "winter" else []
        busy = {unit.power for unit in (state.units if stage == "movement" else state.dislodged).values()}
        if "winter" in stages(rules, state.phase):
            busy |= {
                power
                for power in state.board.powers
                if any(state.owners.get(home) == power for home in state.board.build_sites[power])
            }
        return [power for power in state.board.powers if power in busy]

    def read_state(self, rules: Rules, data: Json) -> State:
        return read_state(rules.board, data)

    def write_state(self, state: State) -> Json:
        return write_state(state)

    def resolve(
        self, rules: Rules, state: State, orders: Mapping[str, str], events: Sequence[Event] = ()
    ) -> RoundResolution:
        sheets = {power: read_sheet(state, power, orders[power]) for power in state.board.powers if power in orders}
        return play_round(rules, state, sheets, {e.question: e.answer for e in events if isinstance(e, Ruling)})

    def is_over(self, rules: Rules, state: State) -> bool:
        return is_over(rules, state)

    def scores(self, rules: Rules, state: State) -> Mapping[str, int]:
        return state.centre_counts()

    def final_scores(self, rules: Rules, state: State, agreed: Sequence[str]) -> Mapping[str, float] | None:
        return final_scores(rules, state, agreed)

    def victors(self, rules: Rules, state: State) -> Sequence[str]:
        return victors(state)

    def statistics(self, rules: Rules, state: State) -> Mapping[str, Mapping[str, int]]:
        return {power: {"units": len(state.units_of(power))} for power in state.board.powers}

    def player(self, bot: Choice, rules: Rules, state: State, seat: str, seed: int) -> Player[State, str]:
        parameters = parameter_values(self.bots[bot.name].parameters, bot.parameters)
        if bot.name == "diplomat":
            from spielleiter.diplomacy.bots.diplomat.player import Diplomat

            return Diplomat(rules, seat, seed, parameters)
        from spielleiter.diplomacy.bots.simple import GreedyBot, RandomBot

        return GreedyBot(rules, seat, seed) if bot.name == "greedy" else RandomBot(rules, seat, seed)

    def options(self, rules: Rules, state: State, seat: str) -> Json:
        return options(rules, state, seat)

    def import_replay(self, data: bytes, what: str) -> Replay | None:
        if b'"phases"' not in data:
            return None
        from spielleiter.diplomacy.saved_games.reading import read_saved_game
        from spielleiter.diplomacy.saved_games.record import replay_of
        from spielleiter.diplomacy.saved_games.schema import SavedGame

        return replay_of(self, read_saved_game(decode(data, SavedGame, what), what))

    def export_replay(self, replay: Replay) -> Json:
        from spielleiter.diplomacy.saved_games.record import record_of
        from spielleiter.diplomacy.saved_games.writing import write_saved_game

        return write_saved_game(record_of(replay))

    def seat_title(self, seat: str) -> Text:
        return self.board.power_title(seat)

    def seat_colour(self, seat: str) -> str | None:
        return self.board.colours[seat]

    def find_seat(self, state: State, name: str) -> str | None:
        from spielleiter.diplomacy.notation.grammar.tokens import find_power

        return find_power(state.board, name)

    def round_title(self, rules: Rules, state: State) -> Text:
        return phase_title(state.phase)

    def round_subject(self, rules: Rules, state: State) -> Text:
        return phase_subject(state.phase)

    def named_round(self, rules: Rules, state: State, subject: str) -> Literal["this", "other"] | None:
        from spielleiter.diplomacy.notation.subject import named_round

        return named_round(state.board, subject, state.phase)

    def warns_of_faults(self, rules: Rules, state: State) -> bool:
        return rules.helps_beginners(state.phase.year)

    def read(self, rules: Rules, state: State, seat: str, text: str) -> Reading:
        from spielleiter.diplomacy.reports.checker import check

        return check(rules, state, seat, text)

    def disclose(self, played: Played) -> Mapping[str, str]:
        return disclosed(self.resolve_again(played))

    def report(self, played: Played, language: Language, earlier: Sequence[State] = ()) -> Report:
        from spielleiter.diplomacy.reports.report import history_of, make_report

        history = history_of([*earlier, played.before, played.after])
        return make_report(self.resolve_again(played), language, history, played.is_last)

    def resolve_again(self, played: Played) -> RoundResolution:
        """A round that was played, with all its outcomes."""
        return self.resolve(played.rules, played.before, played.orders, played.events)

    def picture(
        self, rules: Rules, state: State, language: Language, draft: Mapping[str, str] | None = None
    ) -> Picture:
        from spielleiter.diplomacy.reports.scenes import position_picture

        sheets = {power: read_sheet(state, power, text) for power, text in (draft or {}).items()}
        return position_picture(rules, state, language, sheets)

    def order_editor(self) -> OrderEditor:
        from spielleiter.diplomacy.editor import MapEditor

        return MapEditor()

    def order_template(self, rules: Rules, state: State, seat: str, language: Language) -> str:
        stage, wanted = state.phase.stage, stages(rules, state.phase)
        lines = [state.board.power_title(seat)[language]]
        if stage == "movement":
            lines += [display_order(state.board, f"{unit} H", language) for unit in state.units_of(seat)]
        if "retreat" in wanted:
            lines.append(messages.DEFAULT_RETREATS[language])
        if "winter" in wanted:
            listed = options(rules, state, seat)
            armies = [display(state.board, order[:-2]) for order in listed["builds"] if order.startswith("A ")]
            if armies:
                lines.append(f"{messages.BUILD[language]}: {', '.join(armies)}")
            elif listed["due"] and listed["disbands"]:
                lines += [display(state.board, order) for order in listed["disbands"][: -listed["due"]]]
        return "\n".join(lines)


GAME = Diplomacy(shipped_board())
