"""A series of matches: its maps, its stored settings, bots' labels, and the check that bots start."""
