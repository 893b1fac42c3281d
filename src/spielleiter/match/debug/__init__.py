"""Feeding a bot a replay's history, and stopping it in a debugger."""
