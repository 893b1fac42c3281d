"""A series of matches: its maps, its stored settings, and repeating one game."""
