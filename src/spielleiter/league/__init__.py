"""Many matches: schedules, statistics, benchmark, compare, tournament, arena, training."""
