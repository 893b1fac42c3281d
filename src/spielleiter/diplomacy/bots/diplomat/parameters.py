"""The numbers that `train` may change. Values are in centres."""

from spielleiter.core.bots import Parameter

PARAMETERS = {
    # The search. `effort` is in thousands of adjudications for a phase of moves.
    "effort": Parameter(20, 1, 500),
    "own_share": Parameter(0.65, 0.1, 0.9),
    "trust": Parameter(0.25, 0.0, 1.0),
    "noise": Parameter(0.1, 0.01, 1.0),
    # What draws a unit in the plausible orders.
    "grab": Parameter(0.3, 0.0, 1.5),
    "guard": Parameter(0.2, 0.0, 1.5),
    # Centres.
    "future": Parameter(0.5, 0.0, 1.5),
    "home": Parameter(0.15, 0.0, 1.0),
    "leader": Parameter(0.5, 0.0, 3.0),
    "sharpness": Parameter(1.5, 0.3, 4.0),
    "attack": Parameter(0.7, 0.1, 1.0),
    "danger": Parameter(0.7, 0.1, 1.0),
    "spread": Parameter(0.4, 0.0, 1.0),
    # Units.
    "pull": Parameter(0.1, 0.0, 0.5),
    "decay": Parameter(0.4, 0.1, 0.8),
    "alarm": Parameter(0.1, 0.0, 2.0),
    "mobility": Parameter(0.01, 0.0, 0.1),
    "dislodged": Parameter(0.05, 0.0, 0.5),
    "destroyed": Parameter(0.3, 0.0, 1.5),
    "build": Parameter(0.3, 0.0, 1.0),
    "crowding": Parameter(1.5, 0.0, 3.0),
    "other_kind": Parameter(0.1, 0.0, 1.0),
}
