"""`admiral`, the strongest built-in bot. `round.py` calls its steps in order, and is the place to start reading."""
