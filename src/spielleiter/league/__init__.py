"""Many matches: benchmark, comparison, tournament, arena and training, and the runners that play them."""
