"""The numbers that shape `admiral`'s play. Its defaults are those that `train` wrote to `trained.json`.

A name that ends in `_duel` holds for one or two fleets, and one that ends in `_crowd` for four.
"""

import json
from pathlib import Path

from msgspec.structs import replace

from spielleiter.core.bots import Parameter

# Where that training started, and the ranges.
UNTRAINED = {
    # Rivals inspire later if they are about this far beyond the radius, across an edge this wide.
    "inspired_reach": Parameter(1.59, -1.0, 4.0),
    "inspired_blur": Parameter(4.04, 1.0, 10.0),
    # What each of them adds to the chance of a bonus, and how much of that bonus counts.
    "inspired_slope": Parameter(0.38, 0.1, 1.0),
    "inspired_duel": Parameter(0.882, 0.2, 1.8),
    "inspired_crowd": Parameter(1.0, 0.2, 1.8),
    # With each step to a target, so much more of its worth is the later one.
    "inspired_fade": Parameter(0.088, 0.0, 0.5),
    # The weight of a bonus given to rivals, in targets and in moves.
    "gift_target": Parameter(0.28, -0.2, 1.0),
    "gift_move": Parameter(0.29, 0.0, 1.0),
    # What is left after each step of a cell's part in an area, and of a ship's force.
    "area_decay": Parameter(0.31, 0.2, 0.7),
    "force_decay": Parameter(0.718, 0.5, 0.9),
    # The pace, from the mean and from the root mean square of the cells.
    "pace_mean": Parameter(0.31, 0.0, 0.7),
    "pace_peak": Parameter(0.24, 0.0, 0.6),
    # A target's prize: its area counts, less where own ships crowd and where rivals are stronger; the cell itself
    # counts up to a multiple of the free hold.
    "area_weight": Parameter(2.77, 0.5, 6.0),
    "throng": Parameter(0.22, 0.0, 0.8),
    "contest_duel": Parameter(0.527, -0.2, 1.0),
    "contest_crowd": Parameter(0.43, -0.2, 1.0),
    "room_cap": Parameter(2.04, 0.6, 4.0),
    # Discounts for each step there and home; charges in paces for each step home, and in cargo for danger.
    "way_discount": Parameter(0.18, 0.04, 0.4),
    "home_discount": Parameter(0.083, 0.0, 0.25),
    "home_cost": Parameter(0.26, -0.4, 0.8),
    "laden_home_cost": Parameter(0.822, 0.0, 1.5),
    "caution": Parameter(0.061, 0.0, 0.4),
    # Paces for keeping the last target.
    "loyalty": Parameter(0.18, -0.3, 2.0),
    # The share of a collision's gain that draws a ship to a rival, and what is added at the end.
    "hunt": Parameter(0.28, 0.0, 1.0),
    "hunt_late": Parameter(0.22, 0.0, 2.0),
    # The share of the hold that counts as full, and how much less it is beside a port.
    "full": Parameter(0.819, 0.65, 1.0),
    "full_near": Parameter(0.519, 0.0, 1.0),
    # The cost of a cell on the way home: paces for the step, holds for danger and for a rival on it.
    "home_step": Parameter(1.01, 0.3, 3.0),
    "home_danger": Parameter(0.041, 0.0, 0.12),
    "home_blocked": Parameter(0.051, 0.0, 0.2),
    # After so many rounds without progress, a step home is worth the whole cargo.
    "home_patience": Parameter(16.6, 5.0, 40.0),
    # Spare rounds for the last trip, and for each ship in the queue.
    "last_call": Parameter(2.58, 0.0, 6.0),
    "queue": Parameter(1.28, 0.3, 2.5),
    "queue_salvage": Parameter(0.21, 0.05, 0.7),
    # A step toward the target, from the pace and from the prize; a step away costs a multiple of that.
    "step_pace": Parameter(0.655, 0.0, 1.2),
    "step_prize": Parameter(0.33, 0.0, 0.8),
    "step_back": Parameter(1.28, 0.4, 2.0),
    "long_axis": Parameter(0.063, 0.0, 0.4),
    # How much the fuel that mining saves counts, and the next cell's yield, its later worth and its fuel.
    "stay_fuel": Parameter(0.768, 0.0, 1.5),
    "next_yield": Parameter(0.35, 0.0, 1.0),
    "next_later": Parameter(0.47, 0.0, 1.0),
    "next_fuel": Parameter(0.064, -0.3, 0.7),
    # Weights on a collision's gain and on its loss, and what is added to the chance of a loss.
    "ram": Parameter(0.46, 0.0, 2.0),
    "fear_duel": Parameter(2.42, 0.5, 4.0),
    "fear_crowd": Parameter(1.7, 0.1, 3.0),
    "wary_duel": Parameter(0.17, 0.0, 0.5),
    "wary_crowd": Parameter(0.12, 0.0, 0.3),
    # Who gets a spill: force that both sides are granted, a factor on the rivals', and the power of their ratio.
    "even_force": Parameter(0.035, 0.002, 0.15),
    "force_doubt": Parameter(0.976, 0.5, 2.0),
    "force_power": Parameter(2.95, 1.0, 5.0),
    # The cost of trading a ship for a rival's, in ships' worth, and what a lead in ships takes off it.
    "trade_duel": Parameter(-0.022, -0.3, 0.3),
    "trade_lead": Parameter(1.15, -1.0, 3.0),
    "trade_crowd": Parameter(0.25, 0.0, 1.2),
    # How much a rival's loss counts among four.
    "spite_crowd": Parameter(0.3, 0.0, 0.7),
    # A ship's worth: the share of a mean cell that it takes in a round, overall factors, more when outnumbered, and
    # how much of inspiration and bloom counts as supply. It is at most a hold for each `trip` of rounds.
    "harvest": Parameter(0.055, 0.02, 0.14),
    "build_duel": Parameter(1.45, 0.6, 2.5),
    "build_crowd": Parameter(1.3, 0.4, 2.0),
    "build_behind": Parameter(0.24, -1.5, 1.5),
    "build_inspired": Parameter(0.39, 0.0, 0.8),
    "build_bloom": Parameter(0.702, 0.1, 1.5),
    "trip": Parameter(102.0, 40.0, 180.0),
    # A relay needs so many ships for each port, rounds left, steps from the next port, and prices nearby.
    "relay_ships": Parameter(12.3, 5.0, 26.0),
    "relay_time": Parameter(86.6, 40.0, 200.0),
    "relay_gap": Parameter(9.39, 4.0, 16.0),
    "relay_worth": Parameter(1.98, 0.5, 4.0),
    # A site's wealth: its reach, the share of future blooms, the steps from which it counts in full, and what rivals
    # and the lack of own ships take off it.
    "relay_decay": Parameter(0.697, 0.5, 0.85),
    "relay_bloom": Parameter(0.38, 0.0, 1.5),
    "relay_far": Parameter(9.54, 5.0, 20.0),
    "relay_rivals": Parameter(0.33, -0.5, 1.0),
    "relay_lonely": Parameter(0.17, 0.0, 0.8),
}

TRAINED = Path(__file__).with_name("trained.json")
# Without the file, the training that made it can be repeated.
_TRAINED_VALUES = json.loads(TRAINED.read_bytes())["parameters"] if TRAINED.exists() else {}
PARAMETERS = {
    name: replace(given, default=_TRAINED_VALUES.get(name, given.default)) for name, given in UNTRAINED.items()
}
