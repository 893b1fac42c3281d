"""A bot as its author hands it over: `bot.toml`, archives, and the layouts that need no `bot.toml`."""
