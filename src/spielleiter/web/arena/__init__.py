"""Pages about many matches: the arena's, and a tournament's report."""
