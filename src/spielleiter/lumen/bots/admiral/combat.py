"""What a collision would gain or lose."""

from spielleiter.lumen.bots.admiral.geometry import steps_between
from spielleiter.lumen.bots.admiral.parts import part
from spielleiter.lumen.bots.admiral.records import Chart, Tuning
from spielleiter.lumen.codes import NOBODY
from spielleiter.lumen.layout import Board, PackedRules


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
        share = own * own / (own * own + other * other)
    spill = (own_cargo + rival_cargo) * min(1.0, max(0.0, (chart.rounds_left - chart.home_steps[cell] - 3) / 8))
    own_gain, rival_gain = share * spill - own_cargo, (1 - share) * spill - rival_cargo
    if chart.duel:
        return float(own_gain - rival_gain - tuning.trade_duel * chart.ship_worth)
    return float(own_gain - tuning.spite_crowd * rival_gain - tuning.trade_crowd * chart.ship_worth)
