"""What a collision would gain or lose."""

from spielleiter.lumen.bots.admiral.geometry import steps_between
from spielleiter.lumen.bots.admiral.parts import part
from spielleiter.lumen.bots.admiral.records import MOVES, Chart, Tuning
from spielleiter.lumen.engine.codes import EAST, NOBODY, NORTH, SOUTH, WAIT, WEST
from spielleiter.lumen.engine.layout import Board, PackedRules

# For each move, the one that leads back.
_OPPOSITE = (WAIT, SOUTH, NORTH, WEST, EAST)


@part
def collision_gain(
    board: Board, rules: PackedRules, tuning: Tuning, chart: Chart, ship: int, rival: int, cell: int
) -> float:
    """In Lumen, if an own ship meets a rival on a cell. The spill goes to whoever has more free holds nearby."""
    own_cargo, rival_cargo = board.ship_cargo[ship], board.ship_cargo[rival]
    if rules.port_salvage and chart.port[cell] != NOBODY:
        share = 1.0 * (chart.port[cell] == chart.fleet)
    else:
        # The two wrecks will pick up nothing.
        own = (1 - own_cargo / rules.hold) * tuning.force_decay ** steps_between(chart, cell, chart.cell_of[ship])
        other = (1 - rival_cargo / rules.hold) * tuning.force_decay ** steps_between(chart, cell, chart.cell_of[rival])
        own = max(0.0, chart.own_force[cell] - own) + tuning.even_force
        other = max(0.0, chart.rival_force[cell] - other) + tuning.even_force
        share = 1 / (1 + (tuning.force_doubt * other / own) ** tuning.force_power)
    # Near the end there is no time to bring a spill home.
    spill = (own_cargo + rival_cargo) * min(1.0, max(0.0, (chart.rounds_left - chart.home_steps[cell] - 3) / 8))
    gain = share * spill - own_cargo - chart.spite * ((1 - share) * spill - rival_cargo)
    # In a duel the two ships about cancel out, and the larger fleet gains by the trade. Among four, the others do.
    lead = 2 * chart.crew_count / board.ship_count - 1
    trade = tuning.trade_duel - tuning.trade_lead * lead if chart.duel else tuning.trade_crowd
    return float(gain - trade * chart.ship_worth)


@part
def expected_collisions(board: Board, rules: PackedRules, tuning: Tuning, chart: Chart, ship: int, cell: int) -> float:
    """The gain from the rivals that may come to a cell too. Losses weigh more, but keep no ship out of its port."""
    total = 0.0
    for side in range(MOVES):
        rival = chart.ship_at[chart.beside[cell, side]]
        if rival != NOBODY and board.ship_fleet[rival] != chart.fleet:
            gain = collision_gain(board, rules, tuning, chart, ship, rival, cell)
            odds = chart.odds[rival, _OPPOSITE[side]]
            if gain > 0:
                total += tuning.ram * gain * odds
            elif chart.port[cell] != chart.fleet and odds > 0:
                fear = tuning.fear_duel if chart.duel else tuning.fear_crowd
                total += fear * gain * (odds + (tuning.wary_duel if chart.duel else tuning.wary_crowd))
    return total
