"""The JSON Lines protocol for external bots, and their messages to each other."""
