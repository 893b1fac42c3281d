"""Diplomacy as the referee meets it. The notation, the report and the map load when they are first needed."""

from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec.structs import replace

from spielleiter.core.bots import BuiltIn, Choice, Player, parameter_values
from spielleiter.core.codec import Json
from spielleiter.core.events import Event, Ruling
from spielleiter.core.game import Setup
from spielleiter.core.postal import Entrant, Picture, Played, Postal, Reading, Report
from spielleiter.core.text import Language, Text
from spielleiter.diplomacy.judge.disclosure import disclosed
from spielleiter.diplomacy.judge.legal_orders import options
from spielleiter.diplomacy.judge.rounds import Round, is_over, play_round, stages
from spielleiter.diplomacy.model.board import HOMES, POWERS, power_title
from spielleiter.diplomacy.model.rules import BOTS_LAST_YEAR, PROFILES, Rules
from spielleiter.diplomacy.model.state import State, opening, read_state, write_state
from spielleiter.diplomacy.model.wording import phase_subject, phase_title, spelt, spelt_order
from spielleiter.diplomacy.notation.plain import read_sheet


class Diplomacy(Postal[Rules, State]):
    name = "diplomacy"
    title = Text.same("Diplomacy")
    rules_version = 1
    profiles = PROFILES
    seat_counts = (len(POWERS),)
    bots = {  # noqa: RUF012
        "random": BuiltIn("Draws each order by lot from the legal ones"),
        "greedy": BuiltIn("Heads for the nearest centres, and supports its own attacks"),
    }
    default_bots = ("greedy",) * len(POWERS)
    bot_profile = "datc"
    bot_settings = ("turns",)
    fixed_seats = POWERS
    score_title = Text("Centres", "Zentren")

    def start(self, rules: Rules, setup: Setup) -> State:
        return replace(opening(), last_year=None if rules.last_year or rules.turns else BOTS_LAST_YEAR)

    def open_table(self, rules: Rules, entrants: Sequence[Entrant]) -> tuple[Rules, State]:
        return rules, opening()

    def seats(self, state: State) -> Sequence[str]:
        return POWERS

    def seats_to_order(self, rules: Rules, state: State) -> Sequence[str]:
        stage = state.phase.stage
        if stage in ("winter", "completed"):
            return list(state.adjustments()) if stage == "winter" else []
        busy = {unit.power for unit in (state.units if stage == "movement" else state.dislodged).values()}
        if "winter" in stages(rules, state.phase):
            busy |= {power for power in POWERS if any(state.owners.get(home) == power for home in HOMES[power])}
        return [power for power in POWERS if power in busy]

    def read_state(self, rules: Rules, data: Json) -> State:
        return read_state(data)

    def write_state(self, state: State) -> Json:
        return write_state(state)

    def resolve(self, rules: Rules, state: State, orders: Mapping[str, str], events: Sequence[Event] = ()) -> Round:
        stage = state.phase.stage
        sheets = {power: read_sheet(orders[power], stage) for power in POWERS if power in orders}
        return play_round(rules, state, sheets, {e.question: e.answer for e in events if isinstance(e, Ruling)})

    def is_over(self, rules: Rules, state: State) -> bool:
        return is_over(rules, state)

    def scores(self, rules: Rules, state: State) -> Mapping[str, int]:
        return state.centre_counts()

    def statistics(self, rules: Rules, state: State) -> Mapping[str, Mapping[str, int]]:
        return {power: {"units": len(state.units_of(power))} for power in POWERS}

    def player(self, bot: Choice, rules: Rules, state: State, seat: str, seed: int) -> Player[State, str]:
        from spielleiter.diplomacy.bots import GreedyBot, RandomBot

        parameter_values(self.bots[bot.name].parameters, bot.parameters)
        return GreedyBot(rules, seat, seed) if bot.name == "greedy" else RandomBot(rules, seat, seed)

    def options(self, rules: Rules, state: State, seat: str) -> Json:
        return options(rules, state, seat)

    def seat_title(self, seat: str) -> Text:
        return power_title(seat)

    def seat_colour(self, seat: str) -> str | None:
        from spielleiter.diplomacy.drawing import POWER_COLOURS

        return POWER_COLOURS[seat]

    def find_seat(self, state: State, name: str) -> str | None:
        from spielleiter.diplomacy.notation.tokens import find_power

        return find_power(name)

    def round_title(self, rules: Rules, state: State) -> Text:
        return phase_title(state.phase)

    def round_subject(self, rules: Rules, state: State) -> Text:
        return phase_subject(state.phase)

    def named_round(self, rules: Rules, state: State, subject: str) -> Literal["this", "other"] | None:
        from spielleiter.diplomacy.notation.subject import named_round

        return named_round(subject, state.phase)

    def warns_of_faults(self, rules: Rules, state: State) -> bool:
        return rules.helps_beginners(state.phase.year)

    def read(self, rules: Rules, state: State, seat: str, text: str) -> Reading:
        from spielleiter.diplomacy.reports.checker import check

        return check(rules, state, seat, text)

    def disclose(self, played: Played) -> Mapping[str, str]:
        return disclosed(self.again(played))

    def report(self, played: Played, language: Language, earlier: Sequence[State] = ()) -> Report:
        from spielleiter.diplomacy.reports.report import history_of, make_report

        return make_report(self.again(played), language, history_of([*earlier, played.before, played.after]))

    def again(self, played: Played) -> Round:
        """A round that was played, with all its outcomes."""
        return self.resolve(played.rules, played.before, played.orders, played.events)

    def picture(
        self, rules: Rules, state: State, language: Language, draft: Mapping[str, str] | None = None
    ) -> Picture:
        from spielleiter.diplomacy.reports.scenes import position_picture

        sheets = {power: read_sheet(text, state.phase.stage) for power, text in (draft or {}).items()}
        return position_picture(rules, state, language, sheets)

    def order_template(self, rules: Rules, state: State, seat: str, language: Language) -> str:
        stage, wanted = state.phase.stage, stages(rules, state.phase)
        lines = [power_title(seat)[language]]
        if stage == "movement":
            lines += [spelt_order(f"{unit} H", language) for unit in state.units_of(seat)]
        if "retreat" in wanted:
            lines.append(Text("Retreats alphabetical, centres first", "Rückzüge alphabetisch, VZ zuerst")[language])
        if "winter" in wanted:
            listed = options(rules, state, seat)
            armies = [spelt(order[:-2]) for order in listed["builds"] if order.startswith("A ")]
            if armies:
                lines.append(f"{Text('Build', 'Aufbau')[language]}: {', '.join(armies)}")
            elif listed["due"] and listed["disbands"]:
                lines += [spelt(order) for order in listed["disbands"][: -listed["due"]]]
        return "\n".join(lines)


GAME = Diplomacy()
