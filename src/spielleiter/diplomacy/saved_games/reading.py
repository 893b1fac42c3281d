"""Reads a saved game, and checks it by playing every phase again."""

from collections.abc import Iterator
from itertools import pairwise

from msgspec.structs import replace

from spielleiter.core.errors import Refused, one_of, quoted, unknown
from spielleiter.core.postal import MAX_ORDER_CHARACTERS
from spielleiter.core.protocol.negotiation import Message
from spielleiter.core.referee.verify import Mismatch
from spielleiter.core.replay import Ending
from spielleiter.core.settings import from_values
from spielleiter.diplomacy.judge.rounds import RoundResolution
from spielleiter.diplomacy.model.board import Board
from spielleiter.diplomacy.model.places import province_of
from spielleiter.diplomacy.model.rules import PROFILES, Rules
from spielleiter.diplomacy.model.state import COMPLETED, State, WrittenState, checked_state
from spielleiter.diplomacy.saved_games.phases import as_the_package_plays, phase_rules
from spielleiter.diplomacy.saved_games.record import Record, RoundInput
from spielleiter.diplomacy.saved_games.schema import (
    BUILD_ANYWHERE,
    EVERYBODY,
    MAPS,
    WINNERS_NOTE,
    SavedGame,
    SavedPhase,
)

_NO_POWERS = (EVERYBODY, "SYSTEM", "OBSERVER", "OMNISCIENT")


def read_saved_game(saved: SavedGame, what: str, board: Board | None = None) -> Record:
    """`board` stands in for a map of the package that is not shipped. Raises `Refused`, naming the phase and cause."""
    try:
        return _read(saved, _rules(saved, board))
    except Refused as error:
        raise Refused(f"{what}: {error}") from None


def _rules(saved: SavedGame, board: Board | None) -> Rules:
    if saved.spielleiter:
        return from_values(Rules, saved.spielleiter.rules)
    if board is None and saved.map not in MAPS:
        raise Refused(
            f"its map {quoted(saved.map)} is not {one_of(MAPS)}; in Python, pass its board to Game.from_saved_game"
        )
    anywhere = BUILD_ANYWHERE in saved.rules
    rules = PROFILES.by_name("datc", {"board": board or MAPS[saved.map]})
    if anywhere and rules.board.file.build == "home":
        return PROFILES.by_name("datc", {"board": rules.board.content() | {"build": "anywhere"}})
    return rules


def _read(saved: SavedGame, rules: Rules) -> Record:
    board, extension = rules.board, saved.spielleiter
    # The package measures forced disbands as the older rule books do.
    played_by = replace(
        phase_rules(rules), disband_distance="home", disband_fleet_routes=True, disband_alphabet="codes"
    )
    state, ending = _state(board, saved.phases[0]), extension.ending if extension else None
    turns: list[RoundInput] = []
    messages: list[Message] = []
    for phase, following in pairwise(saved.phases):
        if phase.name == COMPLETED:
            raise Refused(f"{quoted(following.name)} follows the end of the game")
        messages += _messages(board, phase)
        recorded, orders = _state(board, following), _orders(board, phase)
        agreed = following.name == COMPLETED and not orders and not _wins(rules, recorded)
        if agreed and (state.units, state.owners) == (recorded.units, recorded.owners):
            ending = _draw(state, following)
            continue
        # Under the package's rule DONT_SKIP_PHASES, phases in which nobody has anything to order are listed too.
        if phase.name == str(state.phase):
            turn, played = as_the_package_plays(RoundInput(played_by, state, orders, tuple(messages)))
            turns.append(turn)
            state, messages, recorded = played.state, [], _with_true_retreats(recorded, played)
        if _is_empty(recorded):
            recorded = replace(recorded, phase=state.phase, owners=state.owners)
        if difference := _difference(state, recorded):
            raise Mismatch(f"after {phase.name}, {difference}")
    messages += _messages(board, saved.phases[-1])
    if extension:
        state = replace(state, last_year=extension.last_year, rounds=extension.rounds)
    for winner in ending.winners if ending else ():
        if winner not in board.powers:
            raise Refused(f"its ending: {unknown('power', winner, board.powers)}")
    profile = extension.profile if extension else "datc"
    return Record(profile, rules, state, tuple(turns), tuple(messages), ending, saved.id or "")


def _with_true_retreats(recorded: State, played: RoundResolution) -> State:
    """For a unit that a convoyed army dislodged, the package lists every neighbour, free or not."""
    movement, true = played.movement, played.state.retreats
    if movement is None:
        return recorded
    retreats = {
        province: true.get(province, ()) if movement.dislodgers.get(province) in movement.routes else places
        for province, places in recorded.retreats.items()
    }
    dislodged = {province: unit for province, unit in recorded.dislodged.items() if retreats[province]}
    return replace(recorded, dislodged=dislodged, retreats=retreats)


def _wins(rules: Rules, state: State) -> bool:
    return max(state.centre_counts().values()) >= rules.centres_to_win


def _is_empty(state: State) -> bool:
    stage = state.phase.stage
    return (stage == "retreat" and not state.dislodged) or (stage == "winter" and not state.adjustments())


def _draw(state: State, last: SavedPhase) -> Ending:
    """The note names the powers in the draw by their first three letters."""
    named = (last.state.note or "").removeprefix(WINNERS_NOTE).split(", ")
    powers = state.board.powers
    winners = [power for power in powers if power[:3] in named] or [power for power in powers if state.units_of(power)]
    return Ending("draw" if len(winners) > 1 else "concession", winners)


def _state(board: Board, phase: SavedPhase) -> State:
    saved = phase.state
    units = {power: [unit for unit in own if unit[:1] != "*"] for power, own in saved.units.items() if own}
    dislodged = {power: [unit[1:] for unit in own if unit[:1] == "*"] for power, own in saved.units.items() if own}
    centres = {power: own for power, own in saved.centers.items() if own}
    occupied = {province_of(unit[2:]) for own in units.values() for unit in own}
    retreats = {
        unit: [place for place in places if province_of(place) not in occupied]
        for own in saved.retreats.values()
        for unit, places in own.items()
    }
    try:
        if saved.name not in (None, phase.name):
            raise Refused(f"its state is that of {quoted(saved.name)}")
        return checked_state(board, WrittenState(phase.name, units, centres, dislodged, retreats))
    except Refused as error:
        raise Refused(f"phase {quoted(phase.name)}: {error}") from None


def _orders(board: Board, phase: SavedPhase) -> dict[str, str]:
    orders = {power: "\n".join(own) for power, own in phase.orders.items() if own}
    for power, text in orders.items():
        if power not in board.powers:
            raise Refused(f"the orders of {phase.name}: {unknown('power', power, board.powers)}")
        if len(text) > MAX_ORDER_CHARACTERS:
            raise Refused(f"{power}'s orders of {phase.name} have more than {MAX_ORDER_CHARACTERS} characters")
    return orders


def _messages(board: Board, phase: SavedPhase) -> Iterator[Message]:
    for each in phase.messages:
        for name in (each.sender, each.recipient):
            if name not in board.powers and name not in _NO_POWERS:
                raise Refused(f"a message of {phase.name}: {unknown('power', name, board.powers)}")
        to = () if each.recipient == EVERYBODY else (each.recipient,)
        yield Message(each.sender, to, each.message, time=each.time_sent or 0)


def _difference(played: State, recorded: State) -> str:
    """Empty if there is none."""
    ours, theirs = _facts(played), _facts(recorded)
    sides = {"the file has": theirs - ours, "the rules give": ours - theirs}
    if ours != theirs:
        return ", but ".join(
            f"{side} {', '.join(sorted(facts)[:4]) or 'no such thing'}" for side, facts in sides.items()
        )
    if played.phase != recorded.phase:
        return f"the file goes on with {recorded.phase}, but the rules give {played.phase}"
    return ""


def _facts(state: State) -> set[str]:
    facts = {f"{unit} of {unit.power}" for unit in state.units.values()}
    facts |= {f"{centre} owned by {power}" for centre, power in state.owners.items()}
    for province, unit in state.dislodged.items():
        facts.add(f"{unit} of {unit.power} dislodged (may retreat to {' '.join(sorted(state.retreats[province]))})")
    return facts
