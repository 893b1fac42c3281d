"""The expected gain or loss of a collision."""

from spielleiter.jit.compiler import subroutine
from spielleiter.lumen.bots.admiral.geometry import steps_between
from spielleiter.lumen.bots.admiral.records import MOVES, Tuning, Workspace
from spielleiter.lumen.engine.codes import EAST, NOBODY, NORTH, SOUTH, WAIT, WEST
from spielleiter.lumen.engine.layout import Board, PackedRules

# For each move, the one that leads back.
_OPPOSITE = (WAIT, SOUTH, NORTH, WEST, EAST)


@subroutine
def collision_gain(
    board: Board, rules: PackedRules, tuning: Tuning, work: Workspace, ship: int, rival: int, cell: int
) -> float:
    """In Lumen, if an own ship meets a rival on a cell. The spill goes to whoever has more free holds nearby."""
    own_cargo, rival_cargo = board.ship_cargo[ship], board.ship_cargo[rival]
    if rules.port_salvage and work.port[cell] != NOBODY:
        share = 1.0 * (work.port[cell] == work.fleet)
    else:
        # The two wrecks will pick up nothing.
        own = (1 - own_cargo / rules.hold) * tuning.force_decay ** steps_between(work, cell, work.cell_of[ship])
        other = (1 - rival_cargo / rules.hold) * tuning.force_decay ** steps_between(work, cell, work.cell_of[rival])
        own = max(0.0, work.own_force[cell] - own) + tuning.even_force
        other = max(0.0, work.rival_force[cell] - other) + tuning.even_force
        share = 1 / (1 + (tuning.force_doubt * other / own) ** tuning.force_power)
    # Near the end there is no time to bring a spill home.
    spill = (own_cargo + rival_cargo) * min(1.0, max(0.0, (work.rounds_left - work.home_steps[cell] - 3) / 8))
    gain = share * spill - own_cargo - work.spite * ((1 - share) * spill - rival_cargo)
    # In a duel the two ships about cancel out, and the larger fleet gains by the trade. Among four, the others do.
    lead = 2 * work.own_count / board.ship_count - 1
    trade = tuning.trade_duel - tuning.trade_lead * lead if work.duel else tuning.trade_crowd
    return float(gain - trade * work.ship_worth)


@subroutine
def expected_collisions(
    board: Board, rules: PackedRules, tuning: Tuning, work: Workspace, ship: int, cell: int
) -> float:
    """The gain from the rivals that may come to a cell too. Losses weigh more, but keep no ship out of its port."""
    total = 0.0
    for side in range(MOVES):
        rival = work.ship_at[work.neighbour[cell, side]]
        if rival != NOBODY and board.ship_fleet[rival] != work.fleet:
            gain = collision_gain(board, rules, tuning, work, ship, rival, cell)
            odds = work.odds[rival, _OPPOSITE[side]]
            if gain > 0:
                total += tuning.ram * gain * odds
            elif work.port[cell] != work.fleet and odds > 0:
                fear = tuning.fear_duel if work.duel else tuning.fear_crowd
                total += fear * gain * (odds + (tuning.wary_duel if work.duel else tuning.wary_crowd))
    return total
