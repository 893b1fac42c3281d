"""The bot that searches. `valuation` says what things are worth, `search` finds moves, `player` gives the orders."""
