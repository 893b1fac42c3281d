"""Tuning a bot's parameters by CMA-ES: `plan` says what is played, and `trainer` plays it."""
