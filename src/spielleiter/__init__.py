"""A referee for games in which everybody moves at once."""
