"""Bots in seats: a bot's process, the bots that a table runs itself, and the agent that plays a seat from afar."""
