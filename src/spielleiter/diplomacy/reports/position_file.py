"""A position as a text that a game master can read and edit, with the game's rules and its centres by year."""

import re
from collections.abc import Iterator
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import asdict

from spielleiter.core.codec import Json, decode
from spielleiter.core.errors import Refused, one_of, quoted, unknown
from spielleiter.core.settings import changed, settings_of
from spielleiter.core.support.files import MEBIBYTE, read_text
from spielleiter.core.support.umlauts import fold
from spielleiter.core.text import LANGUAGES, Language, Text
from spielleiter.diplomacy.model import board_messages, messages
from spielleiter.diplomacy.model.board import Board, load_board, shipped_board
from spielleiter.diplomacy.model.rules import PROFILES, Rules
from spielleiter.diplomacy.model.state import GAME_OVER, Phase, Stage, State, WrittenState, checked_state, read_state
from spielleiter.diplomacy.model.wording import display, display_list, phase_title
from spielleiter.diplomacy.notation.grammar.tokens import find_power, scan
from spielleiter.diplomacy.notation.grammar.vocabulary import vocabulary_of
from spielleiter.diplomacy.reports.report import History

_LABELS = {
    fold(label[language]): label
    for label in (messages.RULES, messages.UNITS, messages.CENTRES, messages.DISLODGED, messages.YEARS)
    for language in LANGUAGES
}
_STAGES: tuple[Stage, ...] = ("movement", "retreat", "winter")
# It names a shipped board, or else the rest of the file is a board's JSON.
_BOARD_LINE = re.compile(rf"^[ \t]*(?:{board_messages.BOARD.en}|{board_messages.BOARD.de})[ \t]*:\s*", re.I | re.M)
_NOTHING = ("", "-", "–")


class SavedPosition(Struct, frozen=True):
    """The content of a position file."""

    state: State
    rules: Rules
    history: History = {}
    language: Language = "en"


def write_position(saved: SavedPosition) -> str:
    state, language = saved.state, saved.language
    lines = [phase_title(state.phase)[language], f"{messages.RULES[language]}: {_written_rules(saved.rules)}"]
    for power in saved.state.board.powers:
        dislodged = [
            (
                messages.DISLODGED,
                f"{display(saved.state.board, unit)} -> {display_list(saved.state.board, state.retreats[province])}",
            )
            for province, unit in sorted(state.dislodged.items())
            if unit.power == power
        ]
        fields = [
            (messages.UNITS, display_list(saved.state.board, state.units_of(power))),
            *dislodged,
            (messages.CENTRES, display_list(saved.state.board, state.centres_of(power))),
            (messages.YEARS, ", ".join(f"{year} = {counts.get(power, 0)}" for year, counts in saved.history.items())),
        ]
        lines += [
            "",
            _heading(state.board, power, language),
            *(f"  {label[language]}: {text}" for label, text in fields if text),
        ]
    board, label = state.board, board_messages.BOARD[language]
    if not board.name:
        lines += ["", f"{label}: {msgspec.json.encode(board.file).decode()}"]
    elif board is not shipped_board():
        lines.insert(2, f"{label}: {board.name}")
    return "\n".join(lines) + "\n"


def _heading(board: Board, power: str, language: Language) -> str:
    """The power's title, or its id where the title would not be read back."""
    title = board.power_title(power)[language]
    return title if not {"#", ":"} & set(title) and _find_power(board, title) == power else power


def _find_power(board: Board, name: str) -> str | None:
    return name if name in board.powers else find_power(board, name)


def _written_rules(rules: Rules) -> str:
    """The nearest profile, and what differs from it."""
    values = asdict(rules).items()
    profiles = {name: changed(base, {"board": rules.board}) for name, base in PROFILES.named.items()}
    differences = {
        name: [f"{key} = {str(value).lower()}" for key, value in values if value != getattr(base, key)]
        for name, base in profiles.items()
    }
    nearest = min(differences, key=lambda name: len(differences[name]))
    return ", ".join([nearest, *differences[nearest]])


def read_position(board: Board | None, path: Path) -> SavedPosition:
    """From a position file, or from a state in JSON as `resolve` writes it. `board` is for one that names none."""
    text = read_text(path, Board.max_bytes + MEBIBYTE)
    try:
        if text.lstrip().startswith("{"):
            rules = PROFILES.by_name(None, {"board": board or shipped_board()})
            return SavedPosition(read_state(rules.board, decode(text, dict[str, Json], "the file")), rules)
        text, own = _split_off_board(text)
        if own and board and own is not board:
            raise Refused(f"the position is on the board {own}, which cannot be changed during a game")
        return _Reader(own or board or shipped_board()).read(text)
    except Refused as error:
        raise Refused(f"{path}: {error}") from None


def _split_off_board(text: str) -> tuple[str, Board | None]:
    """The text without its board, with the same line numbers, and that board."""
    if not (found := _BOARD_LINE.search(text)):
        return text, None
    before, rest = text[: found.start()], text[found.end() :]
    if rest.startswith("{"):
        return before, load_board(rest.encode())
    line, _, after = rest.partition("\n")
    return before + "\n" * (found[0].count("\n") + 1) + after, Board.of("board", line.partition("#")[0].strip().lower())


class _Reader:
    def __init__(self, board: Board) -> None:
        self.board = board
        self._written = WrittenState("", {}, {}, {}, {})
        self._rules = PROFILES.by_name(None, {"board": board})
        self._history: dict[int, dict[str, int]] = {}
        self._language: Language = "en"
        self._power = ""

    def read(self, text: str) -> SavedPosition:
        for number, line in enumerate(text.split("\n"), 1):
            try:
                if content := line.partition("#")[0].strip():
                    self._read_line(content)
            except Refused as error:
                raise Refused(f"line {number}: {error}") from None
        if not self._written.phase:
            raise Refused("the file is empty; a position starts with its season, such as Frühjahr 1901 or Spring 1901")
        return SavedPosition(
            checked_state(self.board, self._written), self._rules, dict(sorted(self._history.items())), self._language
        )

    def _read_line(self, line: str) -> None:
        name, _, value = (part.strip() for part in line.partition(":"))
        label = _LABELS.get(fold(name))
        if not self._written.phase:
            phase, self._language = _read_phase(self.board, line)
            self._written.phase = str(phase)
        elif label is messages.RULES:
            self._rules = _read_rules(self.board, value)
            if self._written.phase.startswith("W"):  # A winter's title is the same in both languages.
                self._language = "en" if fold(name) == fold(label.en) else "de"
        elif label and not self._power:
            raise Refused(f"{quoted(name)} must stand below the name of a power")
        elif label:
            self._read_field(label, value)
        elif not value and (power := _find_power(self.board, name)):
            self._power = power
        else:
            labels = one_of(dict.fromkeys(f"{label[self._language]}:" for label in _LABELS.values()))
            raise Refused(f"{quoted(line)} is no power's name, and does not start with {labels}")

    def _read_field(self, label: Text, value: str) -> None:
        written, power = self._written, self._power
        if label is messages.DISLODGED:
            kind, place, *retreat_options = _values(
                self.board, value, "dislodged_unit", f"{self.board.example_unit()} -> …"
            )
            written.dislodged.setdefault(power, []).append(f"{kind} {place}")
            written.retreats[f"{kind} {place}"] = retreat_options
            return
        for item in _items(value):
            if label is messages.UNITS:
                written.units.setdefault(power, []).append(
                    " ".join(_values(self.board, item, "placed_unit", self.board.example_unit()))
                )
            elif label is messages.CENTRES:
                written.centres.setdefault(power, []).extend(
                    _values(self.board, item, "centres_listed", self.board.example_unit()[2:])
                )
            elif year := re.fullmatch(r"([0-9]{1,5})\s*[=:]\s*([0-9]{1,3})", item):
                self._history.setdefault(int(year[1]), {})[power] = int(year[2])
            else:
                raise Refused(f"cannot read {quoted(item)}; write a year's centres like 1901 = 5")


def _items(value: str) -> Iterator[str]:
    return (item for part in re.split("[,;]", value) if (item := part.strip()) not in _NOTHING)


def _values(board: Board, text: str, production: str, example: str) -> list[str]:
    line = scan(vocabulary_of(board), text)
    if not line.is_all(production):
        raise Refused(f"cannot read {quoted(text)}; write it like {example}")
    kinds = [] if production == "centres_listed" else [line.tokens[0].kind]
    return kinds + [token.meaning.value for token in line.tokens[len(kinds) :] if token.is_a("province")]


def _read_phase(board: Board, line: str) -> tuple[Phase, Language]:
    def key(title: str) -> list[str]:
        return re.findall(r"[^\W\d]+|[1-9][0-9]*", fold(title))

    year = re.search("[0-9]{1,5}", line)
    phases = [Phase(int(year[0]), autumn, stage) for autumn in (True, False) for stage in _STAGES] if year else []
    # On the standard board `Spring 01` is a short 1901, not a season before the game began.
    phases = [phase for phase in phases if phase.year >= min(board.file.first_year, 1000)]
    for phase in (*phases, GAME_OVER):
        for language in LANGUAGES:
            if key(phase_title(phase)[language]) == key(line):
                return phase, language
    raise Refused(
        f"a position starts with its season spelt out, not with {quoted(line)}: Frühjahr 1901 or Spring 1901, "
        "Herbst 1901 or Autumn 1901, either with ', Rückzüge' or ', retreats', or Winter 1901"
    )


def _read_rules(board: Board, value: str) -> Rules:
    declared, profile, changes = settings_of(Rules), None, {"board": board}
    for item in _items(value):
        name, equals, setting = (part.strip() for part in item.partition("="))
        if not equals and profile is None:
            profile = name
        elif name == "board":
            raise Refused(f"the board has a line of its own: {board_messages.BOARD.en}: NAME")
        elif name not in declared:
            raise Refused(unknown("setting", name, declared))
        else:
            changes[name] = declared[name].parsed(setting)
    return PROFILES.by_name(profile, changes)
