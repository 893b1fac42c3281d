"""The numbers that shape `admiral`'s play. Its defaults are those that `train` wrote to `trained.json`."""

from spielleiter.core.bots import Parameter

STARTING_POINT = {
    # survey
    "inspired_reach": Parameter(1.44, -1.5, 3.0),
    "inspired_blur": Parameter(4.72, 1.0, 8.0),
    "inspired_slope": Parameter(0.515, 0.1, 1.5),
    "inspired_hope": Parameter(0.857, 0.2, 1.5),
    "inspired_fade": Parameter(0.3, 0.0, 1.5),
    "area_decay": Parameter(0.514, 0.3, 0.85),
    "force_decay": Parameter(0.702, 0.3, 0.85),
    "pace_mean": Parameter(0.28, 0.0, 1.0),
    "pace_peak": Parameter(0.16, 0.0, 0.6),
    # targets
    "area_weight": Parameter(1.24, 0.0, 3.0),
    "contest": Parameter(-0.45, -0.6, 1.0),
    "room_cap": Parameter(1.42, 0.6, 4.0),
    "way_discount": Parameter(0.14, 0.02, 0.6),
    "home_discount": Parameter(0.061, 0.0, 0.2),
    "way_cost": Parameter(0.086, 0.0, 1.5),
    "home_cost": Parameter(0.25, -0.3, 0.8),
    "laden_home_cost": Parameter(0.558, 0.0, 1.5),
    "stay_bonus": Parameter(0.012, -0.2, 0.8),
    "occupied": Parameter(0.518, 0.0, 1.0),
    "hunt": Parameter(0.12, 0.0, 1.5),
    # homing
    "full": Parameter(0.903, 0.7, 1.0),
    "full_near": Parameter(0.22, 0.0, 0.8),
    "full_early": Parameter(0.032, 0.0, 0.5),
    "home_step": Parameter(1.52, 0.3, 4.0),
    "home_danger": Parameter(0.066, 0.0, 0.2),
    "last_call": Parameter(2.55, 0.0, 8.0),
    "queue": Parameter(0.884, 0.3, 2.5),
    # traffic
    "step_pace": Parameter(0.532, 0.0, 2.0),
    "step_prize": Parameter(0.24, 0.0, 1.0),
    "next_yield": Parameter(0.35, 0.0, 1.0),
    "next_fuel": Parameter(0.49, 0.0, 2.0),
    "long_axis": Parameter(0.045, 0.0, 0.4),
    # combat
    "ram": Parameter(0.905, 0.0, 2.0),
    "fear": Parameter(1.32, 0.2, 3.0),
    "wariness": Parameter(0.1, 0.0, 0.3),
    "even_force": Parameter(0.051, 0.01, 0.5),
    "trade_duel": Parameter(0.036, -0.3, 0.6),
    "trade_crowd": Parameter(0.8, 0.1, 2.0),
    "spite_crowd": Parameter(0.2, 0.0, 0.7),
    # economy
    "harvest": Parameter(0.097, 0.02, 0.2),
    "build_duel": Parameter(1.22, 0.4, 2.5),
    "build_crowd": Parameter(1.0, 0.4, 2.5),
    "build_inspired": Parameter(0.32, 0.0, 0.8),
    "build_bloom": Parameter(0.7, 0.1, 1.5),
    "trip": Parameter(71.6, 25.0, 160.0),
    # relays
    "relay_decay": Parameter(0.718, 0.55, 0.9),
    "relay_gap": Parameter(9.11, 4.0, 16.0),
    "relay_far": Parameter(9.75, 8.0, 24.0),
    "relay_ships": Parameter(12.6, 5.0, 26.0),
    "relay_worth": Parameter(1.85, 0.5, 4.0),
    "relay_time": Parameter(95.1, 40.0, 220.0),
    "relay_rivals": Parameter(0.14, -0.5, 1.0),
    "relay_errand": Parameter(0.01, 0.0, 0.2),
}
PARAMETERS = STARTING_POINT
