"""Who is out, when the game is over, and how the fleets rank."""

from spielleiter.jit.compiler import compiled, subroutine
from spielleiter.lumen.engine.codes import STILL_IN
from spielleiter.lumen.engine.layout import Board, PackedRules


@subroutine
def close_round(board: Board, rules: PackedRules) -> None:
    note_leads(board)
    ends_early = rules.elimination and _eliminate(board, rules)
    if ends_early or board.turn >= rules.turns:
        board.over = True
        rank_fleets(board, rules)


@compiled
def note_leads(board: Board) -> None:
    """A tie is broken by the last banks that differed, so no history is needed."""
    for one in range(board.fleets):
        for other in range(board.fleets):
            both_in = board.last_alive[one] == STILL_IN and board.last_alive[other] == STILL_IN
            if both_in and board.bank[one] != board.bank[other]:
                board.ahead[one, other] = board.bank[one] > board.bank[other]


@subroutine
def _eliminate(board: Board, rules: PackedRules) -> bool:
    """Put broke fleets out, and tell whether the game ends."""
    with_ships = 0
    afloat = 0
    for ship in range(board.ship_count):
        with_ships |= 1 << board.ship_fleet[ship]
        afloat += board.ship_cargo[ship]
    if board.lumen_left == 0 and (afloat > 0 or not rules.bloom):
        return afloat == 0
    able = 0
    for fleet in range(board.fleets):
        if board.expelled[fleet]:
            continue
        if with_ships >> fleet & 1 or board.bank[fleet] >= rules.ship_cost:
            able += 1
        elif board.last_alive[fleet] == STILL_IN:
            board.last_alive[fleet] = board.turn
            board.exit_bank[fleet] = board.bank[fleet]
    return bool(able < min(2, board.fleets))


@compiled
def rank_fleets(board: Board, rules: PackedRules) -> None:
    for fleet in range(board.fleets):
        board.rank[fleet] = 1
        for other in range(board.fleets):
            board.rank[fleet] += _beats(board, rules, other, fleet)


@subroutine
def _beats(board: Board, rules: PackedRules, one: int, other: int) -> bool:
    left, other_left = board.last_alive[one], board.last_alive[other]
    if left != other_left:
        return bool(left == STILL_IN or (other_left != STILL_IN and left > other_left))
    if left == STILL_IN and board.bank[one] != board.bank[other]:
        return bool(board.bank[one] > board.bank[other])
    if left != STILL_IN and (rules.elimination or rules.tie_break) and board.exit_bank[one] != board.exit_bank[other]:
        return bool(board.exit_bank[one] > board.exit_bank[other])
    if not rules.tie_break:
        return False
    if board.ahead[one, other] != board.ahead[other, one]:
        return bool(board.ahead[one, other])
    return bool(board.lot[one] > board.lot[other])
