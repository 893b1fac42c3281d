"""All that can be tapped in a position: each power's legal orders, its lists, and the parts of conditions."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from spielleiter.core.codec import Json
from spielleiter.core.support.umlauts import dictionary_key
from spielleiter.core.text import Language, Text
from spielleiter.diplomacy.editor import messages
from spielleiter.diplomacy.editor.wording import ListKind, entry_text, place_name, unit_name
from spielleiter.diplomacy.judge.legal_orders import legal_orders_by_unit, options
from spielleiter.diplomacy.judge.rounds import stages
from spielleiter.diplomacy.judge.winter import names_place_after_moves
from spielleiter.diplomacy.model.board import BoardUnit
from spielleiter.diplomacy.model.orders import Instruction, LegalOrder, ListEntry
from spielleiter.diplomacy.model.places import province_of
from spielleiter.diplomacy.model.rules import Rules
from spielleiter.diplomacy.model.state import State
from spielleiter.diplomacy.model.wording import display


class TapOption(Struct, frozen=True, omit_defaults=True):
    """Something to tap: its notation, its full name, and where it is on the map."""

    text: str
    label: str
    place: str = ""
    # Of a unit in a condition, where it may move.
    targets: Sequence["TapOption"] = ()


class OrderList(Struct, frozen=True):
    """A list of retreats, builds or disbands that a power may give in this round."""

    kind: ListKind
    # Of a retreat list: the unit's province and place, and the unit in notation.
    province: str
    place: str
    unit: str
    title: str
    help: str
    choices: Sequence[TapOption]
    # Whether a new entry replaces the old one, because only one can count.
    single: bool
    # The wording of each test that its conditions may use, and that of its negation.
    tests: Sequence[tuple[str, str]] = ()
    # The numbers of builds or disbands that a condition may ask about.
    amounts: Sequence[TapOption] = ()


class Choices:
    def __init__(self, rules: Rules, state: State, language: Language) -> None:
        self._rules, self._state, self._language = rules, state, language
        self._board = state.board
        self._stage = state.phase.stage

    def orders(self, power: str) -> dict[BoardUnit, list[LegalOrder]]:
        return legal_orders_by_unit(self._state, power) if self._stage == "movement" else {}

    def lists(self, power: str) -> list[OrderList]:
        listed = options(self._rules, self._state, power)
        return [*self._retreat_lists(power, listed.get("retreats", {})), *self._winter_lists(power, listed)]

    def condition_parts(self) -> Json:
        """What can fill each placeholder of a test."""
        board, state = self._board, self._state
        if len(stages(self._rules, state.phase)) == 1:
            return {}
        moves = [
            TapOption(display(board, unit), unit_name(board, unit)[self._language], unit.place, self._targets(orders))
            for power in board.powers
            for unit, orders in self.orders(power).items()
        ]
        powers = [board.power_title(power)[self._language] for power in board.powers]
        return {
            "unit": _by_label(moves),
            "province": self._places(board.provinces),
            "centre": self._places(board.centres),
            "power": [TapOption(power, power) for power in powers],
        }

    def _targets(self, orders: Iterable[LegalOrder]) -> list[TapOption]:
        return self._places({province_of(order.target) for order in orders if order.verb == "move"})

    def _places(self, places: Iterable[str]) -> list[TapOption]:
        board = self._board
        return _by_label(
            TapOption(display(board, each), place_name(board, each)[self._language], each) for each in places
        )

    def _instructions(self, *names: Instruction) -> list[TapOption]:
        texts = [messages.INSTRUCTIONS[name][self._language] for name in names]
        return [TapOption(text, text) for text in texts]

    def _list(
        self,
        kind: ListKind,
        title: Text,
        choices: Sequence[TapOption],
        tests: Sequence[tuple[Text, Text]] = (),
        unit: BoardUnit | None = None,
        amounts: Sequence[TapOption] = (),
    ) -> OrderList:
        language = self._language
        return OrderList(
            kind,
            unit.province if unit else "",
            unit.place if unit else "",
            display(self._board, unit) if unit else "",
            title[language],
            messages.LIST_HELP[kind][language],
            choices,
            kind == "general" or (kind == "retreat" and self._stage == "retreat"),
            [(plain[language], negated[language]) for plain, negated in tests],
            amounts,
        )

    def _retreat_lists(self, power: str, retreats: Json) -> Iterator[OrderList]:
        tests = [*messages.MOVE_TESTS, *messages.PLACE_TESTS] if self._stage == "movement" else []
        for name, orders in retreats.items():
            unit = self._board.possible_units[power][name]
            places = self._places(order.rpartition(" ")[2] for order in orders if order != f"{name} D")
            title = messages.RETREATS_OF.format(unit=unit_name(self._board, unit))
            yield self._list("retreat", title, places + self._instructions("dissolve"), tests, unit)
        if retreats and self._rules.round == "season":
            yield self._list("general", messages.OTHER_RETREATS, self._instructions("centres_first", "alphabetical"))

    def _winter_lists(self, power: str, listed: Json) -> Iterator[OrderList]:
        tests = [] if self._stage == "winter" else [*messages.CENTRE_TESTS, messages.DUE_TEST, *messages.PLACE_TESTS]
        tests += messages.MOVE_TESTS if self._stage == "movement" else []
        # A tap names a unit by where it stands now, which must be said where the rules expect otherwise.
        says_before = self._stage != "winter" and names_place_after_moves(self._rules, ListEntry())
        kinds: list[tuple[ListKind, Text]] = [("build", messages.BUILDS), ("disband", messages.DISBANDS)]
        for kind, title in kinds:
            units = [self._board.possible_units[power][each[:-2]] for each in listed.get(f"{kind}s", ()) if " " in each]
            if not units:
                continue
            timing = False if kind == "disband" and says_before else None
            choices = _by_label(self._unit_entry(unit, timing) for unit in units)
            choices += self._instructions("waive_rest") if kind == "build" else []
            title = messages.DUE.format(title=title, count=abs(listed["due"])) if listed["due"] else title
            one, many = messages.AMOUNTS[kind]
            most = len({unit.province for unit in units})
            amounts = [(many if n > 1 else one).format(count=n)[self._language] for n in range(1, most + 1)]
            yield self._list(kind, title, choices, tests, amounts=[TapOption(each, each) for each in amounts])

    def _unit_entry(self, unit: BoardUnit, after_moves: bool | None) -> TapOption:
        text = entry_text(self._board, ListEntry(unit.place, unit.kind, after_moves=after_moves), self._language)
        return TapOption(text, unit_name(self._board, unit)[self._language], unit.place)


def _by_label(choices: Iterable[TapOption]) -> list[TapOption]:
    return sorted(choices, key=lambda choice: dictionary_key(choice.label))
