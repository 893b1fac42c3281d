"""`admiral`, the strongest built-in bot. `command.py` holds its round, and is the place to start reading."""
